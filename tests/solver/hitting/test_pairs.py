import random

import networkx as nx
import pytest
from roughcut.solver.budget import Budget
from roughcut.solver.hitting import pairs
from roughcut.solver.hitting.bounds import Bounds
from roughcut.solver.hitting.source import ListedClauses


@pytest.mark.parametrize("heaviest", [1, 3, 100, 10**30])
@pytest.mark.parametrize(
    ("size", "density"), [(2, 1), (12, 0.3), (30, 0.15), (40, 0.3), (64, 0.5), (65, 0.5), (130, 0.8)]
)
def test_the_engine_agrees_with_networkx_and_its_bounds_stay_true(size, density, heaviest):
    graph, draw = nx.gnp_random_graph(size, density, seed=size), random.Random(heaviest)
    costs, complement = sorted(draw.randint(1, heaviest) for _ in graph), nx.complement(graph)
    nx.set_node_attributes(complement, dict(enumerate(costs)), "weight")
    least = sum(costs) - nx.max_weight_clique(complement)[1]
    bounds = Bounds(ListedClauses(list(graph.edges), size), costs, Budget(), best=range(size))
    for _ in pairs.pair_engine(bounds, list(graph.edges)):
        assert bounds.lower <= least <= bounds.upper
        assert bounds.source.is_hit_by(bounds.best)
    assert bounds.lower == bounds.upper == least


def test_weights_that_differ_beyond_64_bits_are_told_apart():
    ring = [(node, (node + 1) % 6) for node in range(6)]
    for parity in 0, 1:
        costs = [10**30 + (node % 2 == parity) for node in range(6)]
        bounds = Bounds(ListedClauses(ring, 6), costs, Budget(), best=range(6))
        list(pairs.pair_engine(bounds, ring))
        assert bounds.upper == 3 * 10**30


def test_a_search_resumes_from_slice_to_slice():
    paley = nx.to_numpy_array(nx.paley_graph(401), dtype=bool)  # its largest clique is known to have 9 nodes
    search, best, slices = pairs.PairSearch(paley, [1] * 401), 0, 0
    while search.ceiling > best:
        best, slices = max(best, len(search.advance(best) or ())), slices + 1
    assert best == 9
    assert slices > 20
