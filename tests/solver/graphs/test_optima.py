import random
from fractions import Fraction

import networkx as nx
import pytest
from brute_graphs import set_families, small_graphs, subsets
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError, graphs
from roughcut.solver.graphs import cliques, optima

PROBLEMS = [
    (graphs.minimum_vertex_cover, graphs.is_vertex_cover, min),
    (graphs.maximum_independent_set, graphs.is_independent_set, max),
    (graphs.maximum_clique, graphs.is_clique, max),
    (graphs.minimum_dominating_set, graphs.is_dominating_set, min),
]
SOLVERS = [solve for solve, *_ in PROBLEMS]


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("karate_club", [14, 20, 5, 4]),
        ("petersen", [6, 4, 2, 3]),
        ("les_miserables", [42, 35, 10, 10]),
        ("florentine_families", [8, 7, 3, 5]),
        ("davis_southern_women", [14, 18, 2, 5]),
    ],
)
def test_known_optima(name, sizes):
    graph = graphs.read_graph(name)
    found = [solve(graph) for solve in SOLVERS]
    assert [(best.size, best.status, best.lower_bound, best.upper_bound) for best in found] == [
        (size, "optimal", size, size) for size in sizes
    ]
    assert graphs.hamiltonian_cycle(graph).status == "no"


@pytest.mark.parametrize(("solve", "accepts", "best_of"), PROBLEMS)
@given(small_graphs(8), st.lists(st.sampled_from([0, 1, 1, 1, 2, 3, 7, Fraction(1, 2)]), max_size=8))
def test_against_brute_force(solve, accepts, best_of, graph, numbers):
    weights = dict(zip(graph, numbers, strict=False))
    solutions = [nodes for nodes in subsets(graph) if accepts(graph, nodes)]
    found = solve(graph, weights)
    assert found.weight == best_of(sum(weights.get(node, 1) for node in nodes) for nodes in solutions)
    assert found.status == "optimal"
    assert found.solution in solutions


@pytest.mark.parametrize("seed", range(40))
def test_shrinking_keeps_the_optimum_of_sparse_graphs(seed):
    graph, draw = nx.gnm_random_graph(26, 25 + seed, seed), random.Random(seed)
    weights = {node: draw.randint(1, 1 + seed % 4 * 3) for node in graph}
    complement = nx.complement(graph)
    nx.set_node_attributes(complement, weights, "weight")
    found = graphs.maximum_independent_set(graph, weights)
    assert (found.weight, found.status) == (nx.max_weight_clique(complement)[1], "optimal")


@pytest.mark.parametrize("block", [1, 20, 1024])
@pytest.mark.parametrize("seed", range(8))
def test_cliques_by_neighbourhood_agree_with_networkx(monkeypatch, block, seed):
    monkeypatch.setattr(cliques, "_BLOCK", block)
    monkeypatch.setattr(optima, "_FEW_NODES", 0)
    graph, draw = nx.gnp_random_graph(50, (seed + 1) / 12, seed), random.Random(seed)
    nx.set_node_attributes(graph, {node: draw.randint(0, 9) if seed % 2 else 1 for node in graph}, "weight")
    most = nx.max_weight_clique(graph)[1]
    graph.add_edge(0, 0)
    found = graphs.maximum_clique(graph, "weight")
    assert (found.weight, found.status) == (most, "optimal")


def test_a_clique_hidden_among_the_low_degrees_of_a_large_graph():
    graph = nx.disjoint_union(nx.random_regular_graph(8, 5000, seed=1), nx.complete_graph(7))
    assert graphs.maximum_clique(graph).solution == tuple(range(5000, 5007))


@pytest.mark.parametrize(("solve", "accepts", "best_of"), PROBLEMS)
def test_out_of_time_gives_a_solution_and_true_bounds(solve, accepts, best_of):
    graph = nx.gnp_random_graph(110, 0.5, seed=1)
    hurried = solve(graph, time_limit=0)
    assert hurried.status == "feasible"
    assert accepts(graph, hurried.solution)
    assert hurried.lower_bound <= solve(graph).weight <= hurried.upper_bound
    assert hurried.weight == (hurried.upper_bound if best_of is min else hurried.lower_bound)


@pytest.mark.parametrize("solve", SOLVERS)
def test_progress_reports_true_bounds_and_can_be_interrupted(solve):
    graph, seen = nx.gnp_random_graph(110, 0.5, seed=1), []
    best = solve(graph, progress=lambda *bounds: seen.append(bounds))
    assert seen
    assert all(lower <= best.weight <= upper for lower, upper in seen)

    def press_control_c(*_):
        raise KeyboardInterrupt

    stopped = solve(graph, progress=press_control_c)
    assert stopped.interrupted
    assert stopped.lower_bound <= best.weight <= stopped.upper_bound


@pytest.mark.parametrize("solve", SOLVERS)
def test_parallel_edges_change_nothing(solve):
    graph = nx.petersen_graph()
    assert solve(nx.MultiGraph([*graph.edges, *graph.edges])).size == solve(graph).size


@pytest.mark.parametrize("solve", SOLVERS)
@pytest.mark.parametrize(
    ("graph", "weight", "message"),
    [
        (nx.DiGraph([(1, 2)]), None, "the graph is directed"),
        ([(1, 2)], None, "expected a NetworkX graph"),
        (nx.karate_club_graph(), "clubs", "did you mean 'club'"),
        (nx.karate_club_graph(), "club", "weight of node 0 must be a number"),
        (nx.path_graph(2), {0: -1}, "cannot be negative"),
        (nx.path_graph(2), {0: float("nan")}, "must be a number"),
        (nx.path_graph(2), {5: 1}, "not a node"),
    ],
)
def test_bad_input(solve, graph, weight, message):
    with pytest.raises(RoughcutError, match=message):
        solve(graph, weight)


@given(set_families(), st.lists(st.integers(0, 4), max_size=6))
def test_set_cover_against_brute_force(sets, numbers):
    universe, weights = range(4), dict(zip(range(len(sets)), numbers, strict=False))
    covers = [
        names for names in subsets(range(len(sets))) if graphs.is_set_cover(universe, dict(enumerate(sets)), names)
    ]
    found = graphs.minimum_set_cover(sets, universe, weights)
    assert found.status == ("optimal" if covers else "infeasible")
    assert found.weight == min((sum(weights.get(name, 1) for name in names) for names in covers), default=None)
