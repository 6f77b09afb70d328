import networkx as nx
import pytest
from roughcut.kb.checking.graph import DAMPING, dependency_graph, input_influence
from roughcut.kb.knowledge_base import load, loads
from roughcut.kb.shipped import FOLDER


def test_influence_is_the_page_rank_of_networkx():
    pytest.importorskip("scipy")
    kb = load(FOLDER / "car_faults.kb")
    graph = dependency_graph(kb)
    ranks = nx.pagerank(graph.reverse(), DAMPING, {goal.name: 1 for goal in kb.goals}, max_iter=1000, tol=1e-13)
    assert dict(graph.nodes(data="influence")) == pytest.approx(ranks)
    shares = list(input_influence(kb).values())
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1, abs=1e-4)


def test_attributes_that_lead_to_each_other_share_a_layer():
    graph = dependency_graph(
        loads("""attribute x: number  attribute p: any of one, two  attribute q: any of one, two  goal p
            rule a: if x > 0 then p = one  rule b: if p = one then q = one  rule c: if q = one then p = two""")
    )
    assert dict(graph.nodes(data="layer")) == {"x": 0, "p": 1, "q": 1}
    assert list(graph.edges(data="rules")) == [("x", "p", ["a"]), ("p", "q", ["b"]), ("q", "p", ["c"])]
