from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import pytest
from brute_graphs import set_families, small_graphs, subsets
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError, graphs

NUMBERS = st.lists(st.integers(0, 9), max_size=7)


@pytest.mark.parametrize("method", [graphs.cover_by_pricing, graphs.cover_by_rounding])
@given(small_graphs(7), NUMBERS)
def test_covers_certify_themselves(method, graph, numbers):
    weights = dict(zip(graph, numbers, strict=False))
    found = method(graph, weights)
    assert graphs.is_vertex_cover(graph, found.solution)
    assert found.bound <= graphs.minimum_vertex_cover(graph, weights).weight <= found.value <= 2 * found.bound


@pytest.mark.parametrize(
    ("name", "relaxed", "radii"),
    [
        ("karate_club", 13.5, [3, 2, 2]),
        ("petersen", 5, [2, 2, 1]),
        ("les_miserables", 32.5, [3, 2, 2]),
        ("florentine_families", 7.5, [3, 2, 2]),
        ("davis_southern_women", 14, [3, 2, 2]),
    ],
)
def test_known_relaxations_and_radii(name, relaxed, radii):
    graph = graphs.read_graph(name)
    assert graphs.cover_by_rounding(graph).bound == relaxed
    assert [graphs.optimal_centres(graph, k).value for k in (1, 2, 3)] == radii


@given(set_families(), NUMBERS)
def test_greedy_set_cover_keeps_its_guarantee(sets, numbers):
    weights = dict(zip(range(len(sets)), numbers, strict=False))
    found, best = graphs.greedy_set_cover(sets, weights=weights), graphs.minimum_set_cover(sets, weights=weights)
    assert best.weight <= found.value <= found.ratio * best.weight


@given(small_graphs(6), st.integers(0, 2), st.randoms())
def test_centres(graph, extra, draw):
    nx.set_edge_attributes(graph, {edge: draw.randint(0, 5) for edge in graph.edges}, "miles")
    k, miles = max(1, nx.number_connected_components(graph)) + extra, nx.floyd_warshall(graph, weight="miles")

    def radius(centres):
        return max((min(miles[centre][node] for centre in centres) for node in graph), default=0)

    least = min(map(radius, combinations(graph, min(k, len(graph)))))
    quick, best = graphs.farthest_first(graph, k, "miles"), graphs.optimal_centres(graph, k, "miles")
    assert quick.bound <= least == best.value == radius(best.solution)
    assert quick.value == radius(quick.solution) <= 2 * least
    assert max(len(quick.solution), len(best.solution)) <= k


@given(NUMBERS, st.integers(1, 3))
def test_schedules(times, machines):
    least = min(
        max(
            sum(time for time, place in zip(times, places, strict=True) if place == machine)
            for machine in range(machines)
        )
        for places in product(range(machines), repeat=len(times))
    )
    for method in graphs.list_scheduling, graphs.longest_first, graphs.optimal_schedule:
        found = method(times, machines)
        assert sorted(job for jobs in found.solution for job in jobs) == list(range(len(times)))
        assert found.value == max(sum(times[job] for job in jobs) for jobs in found.solution)
        assert found.bound <= least <= found.value <= found.ratio * least


@pytest.mark.parametrize(
    ("method", "times", "machines", "values"),
    [
        (graphs.list_scheduling, [1] * 90 + [10], 10, (19, 10)),
        (graphs.longest_first, [3, 3, 2, 2, 2], 2, (7, 6)),
        (graphs.longest_first, [5, 5, 4, 4, 3, 3, 3], 3, (11, 9)),
    ],
)
def test_tight_schedules(method, times, machines, values):
    found = method(times, machines)
    assert (found.value, graphs.optimal_schedule(times, machines).value) == values
    assert found.ratio == Fraction(*values)


@given(st.lists(st.tuples(st.integers(-5, 1000), st.integers(0, 20)), max_size=7), st.integers(0, 40))
def test_knapsack(items, capacity):
    values, weights = [value for value, _ in items], [weight for _, weight in items]
    loads = [load for load in subsets(range(len(items))) if sum(weights[item] for item in load) <= capacity]
    most = max(sum(values[item] for item in load) for load in loads)
    for epsilon in 0, Fraction(1, 10), Fraction(9, 10):
        found = graphs.knapsack(values, weights, capacity, epsilon)
        assert found.solution in loads
        assert found.value == sum(values[item] for item in found.solution) >= (1 - epsilon) * most


def test_an_item_that_cannot_fit_does_not_round_the_others_away():
    assert graphs.knapsack([1000, 10], [99, 1], 1, epsilon=0.5).value == 10


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 4)), max_size=8))
def test_intervals(spans):
    intervals = [(start, start + length) for start, length in spans]
    hours = [set(range(*interval)) for interval in intervals]
    fits = [
        chosen
        for chosen in subsets(range(len(intervals)))
        if all(hours[one].isdisjoint(hours[other]) for one, other in combinations(chosen, 2))
    ]
    found = graphs.schedule_intervals(intervals)
    assert tuple(sorted(found.solution)) in fits
    assert found.value == len(fits[-1])


@given(st.lists(st.tuples(st.sampled_from("sabt"), st.sampled_from("sabt"), st.integers(0, 30)), max_size=10))
def test_the_flow_equals_the_least_cut(arcs):
    network = nx.empty_graph("sabt", nx.MultiDiGraph)
    network.add_weighted_edges_from(((u, v, tenths / 10) for u, v, tenths in arcs), weight="capacity")
    cuts = {
        ("s", *rest): sum(tenths for u, v, tenths in arcs if u in ("s", *rest) and v not in ("s", *rest)) / 10
        for rest in subsets("ab")
    }
    flow = graphs.maximum_flow(network, "s", "t")
    assert flow.value == min(cuts.values()) == cuts[flow.source_side]


def test_known_flows():
    assert graphs.maximum_flow(nx.karate_club_graph(), 0, 33, None).value == 10
    assert graphs.maximum_flow(nx.DiGraph(["sa", "ab", "sb", "bt"]), "s", "t", None).source_side == ("s", "a", "b")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: graphs.greedy_set_cover([[1]], [1, 2]), "no set holds 2"),
        (lambda: graphs.farthest_first(nx.empty_graph(3), 2), "3 separate parts"),
        (lambda: graphs.optimal_centres(nx.path_graph(3), 0), "whole number from 1"),
        (lambda: graphs.list_scheduling([1, -1], 2), "cannot be negative"),
        (lambda: graphs.knapsack([1], [1], 1, epsilon=1), "below 1"),
        (lambda: graphs.knapsack([1], [], 1), "1 values and 0 weights"),
        (lambda: graphs.schedule_intervals([(2, 1)]), "start before"),
        (lambda: graphs.maximum_flow(nx.path_graph(2), 0, 1), "has no 'capacity'"),
        (lambda: graphs.maximum_flow(nx.path_graph(2), 0, 0, None), "different nodes"),
        (lambda: graphs.maximum_flow(nx.path_graph(2), 0, 2, None), "not a node"),
    ],
)
def test_mistakes(mistake, message):
    with pytest.raises(RoughcutError, match=message):
        mistake()
