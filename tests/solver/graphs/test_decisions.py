"""The checkers, the yes-or-no solvers, and searching with them as oracles."""

import networkx as nx
import pytest
from brute_graphs import formulas, small_graphs, solutions, verdict
from hypothesis import given, settings
from hypothesis import strategies as st
from roughcut import RoughcutError, graphs
from roughcut.solver.graphs import inputs

PATH = nx.path_graph("abc")
ANY_GRAPH = small_graphs(6) | small_graphs(6, nx.DiGraph)


@pytest.mark.parametrize(
    ("instance", "right", "wrong"),
    [
        (graphs.VertexCover(PATH, 2), ["b", "ac"], ["a", "abc", "bz"]),
        (graphs.IndependentSet(PATH, 2), ["ac"], ["ab", "a", "aa", "az"]),
        (graphs.IndependentSet(nx.Graph(["aa"]), 0), [""], ["a"]),
        (graphs.Clique(PATH, 1), ["ab", "c"], ["ac", "", "z"]),
        (graphs.DominatingSet(PATH, 2), ["b", "ac"], ["a", "abc", "bz"]),
        (graphs.SetCover([1, 2], {"a": [1], "b": [2], "c": [1]}, 2), ["ab"], ["ac", "abc", "az"]),
        (graphs.HittingSet(["ab", "bc"], 1), ["b"], ["a", "ac"]),
        (graphs.HamiltonianCycle(nx.cycle_graph("abc", nx.DiGraph)), ["abc", "bca"], ["cba", "ab", "abcabc"]),
        (graphs.HamiltonianCycle(nx.Graph(["ab"])), [], ["ab"]),
        (graphs.HamiltonianCycle(nx.MultiGraph(["ab", "ab"])), ["ab"], ["a"]),
        (graphs.Formula([[1, -2]]), [{1: True, 2: True}], [{1: False, 2: True}, {}]),
        (graphs.SubsetSum([2, 2, 3], 4), [[0, 1]], [[0, 0], [0, 2], [0, -2]]),
    ],
)
def test_checkers(instance, right, wrong):
    assert all(map(instance.accepts, right))
    assert not any(map(instance.accepts, wrong))


@given(formulas())
def test_satisfiability(formula):
    models, questions = solutions(formula), []
    searched = graphs.model_by_oracle(formula, lambda asked: questions.append(asked) or bool(solutions(asked)))
    for answer in formula.solve(), searched:
        assert answer.solution in models if models else answer.status == "no"
    assert len(questions) == 1 + (len(formula.variables) if models else 0)


def test_huge_variable_numbers_cost_nothing():
    assert graphs.satisfy([[10**15], [-(10**15), -3]]).solution == {3: False, 10**15: True}


@settings(max_examples=150)
@given(ANY_GRAPH)
def test_hamiltonian_cycles(graph):
    instance = graphs.HamiltonianCycle(graph)
    assert instance.solve().status == graphs.cycle_by_oracle(graph).status == verdict(instance)


@pytest.mark.parametrize(
    ("graph", "status"),
    [
        (nx.grid_2d_graph(12, 12), "yes"),
        (nx.complete_graph(60), "yes"),
        (nx.gnp_random_graph(100, 0.1, seed=1, directed=True), "yes"),
        (nx.dodecahedral_graph(), "yes"),
        (nx.grid_2d_graph(13, 13), "no"),
        (nx.complete_multipartite_graph(8, 8, 17), "no"),
        (nx.tutte_graph(), "no"),
    ],
)
def test_larger_cycles(graph, status):
    assert graphs.hamiltonian_cycle(graph).status == status


@settings(max_examples=30)
@given(small_graphs(6))
def test_a_cover_from_an_oracle_is_minimum(graph):
    assert len(graphs.cover_by_oracle(graph)) == len(solutions(graphs.VertexCover(graph, len(graph)))[0])


@given(st.lists(st.integers(-9, 20), max_size=7), st.integers(-10, 40))
def test_subset_sum(numbers, total):
    instance = graphs.SubsetSum(numbers, total)
    assert instance.solve().status == verdict(instance)


def test_a_table_of_sums_that_grows_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(inputs, "MOST_ENTRIES", 20)
    with pytest.raises(RoughcutError, match="too large"):
        graphs.subset_sum([1000 + 2**power for power in range(10)], 5500)
