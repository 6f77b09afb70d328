"""Approximations on graphs and sets, each with its guarantee, and the exact maximum flow."""

import math
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import networkx as nx

from ..errors import RoughcutError, listing
from ..exact import Number, plain
from ..hitting.minimum import greedy_hitting_set
from .checks import confirm, is_set_cover, is_vertex_cover
from .inputs import (
    Exact,
    Sets,
    Weight,
    Weights,
    edge_amounts,
    holders,
    named,
    node_weights,
    require_count,
    require_undirected,
    weights_of,
)
from .optima import minimum_set_cover
from .results import Approximation, Flow, uninterrupted


def cover_by_pricing(graph: nx.Graph, weight: Weight = None) -> Approximation:
    """A vertex cover within twice the optimum: each edge pays what both its ends can still take, and full nodes join.

    No cover weighs less than the prices paid, which are the `bound`.

    >>> cover_by_pricing(nx.path_graph(2))
    Approximation(solution=(0, 1), value=2, ratio=Fraction(2, 1), bound=1)
    """
    weights = node_weights(graph, weight)
    room, paid = dict(weights), Fraction(0)
    for u, v in graph.edges():
        price = min(room[u], room[v])
        paid += price
        for end in {u, v}:
            room[end] -= price
    return _rated_cover(graph, weights, [node for node in graph if graph[node] and not room[node]], paid)


def cover_by_rounding(graph: nx.Graph, weight: Weight = None) -> Approximation:
    """A vertex cover within twice the optimum: the nodes that the linear programme takes at least half of.

    The programme's optimum is the `bound`. It is half a minimum cover of the graph's bipartite double, where each node
    has a left and a right copy, so a minimum cut finds it with no rounding error.
    """
    weights = node_weights(graph, weight)
    double = nx.DiGraph()
    double.add_nodes_from("st")
    unlimited = sum(weights.values()) + 1
    for node, own in weights.items():
        double.add_edges_from([("s", (node, "left")), ((node, "right"), "t")], capacity=own)
        double.add_edges_from((((node, "left"), (other, "right")) for other in graph[node]), capacity=unlimited)
    value, _, near = _cut(double, "s", "t")
    cover = [node for node in graph if graph[node] and ((node, "left") not in near or (node, "right") in near)]
    return _rated_cover(graph, weights, cover, value / 2)


def greedy_set_cover(
    sets: Sets, universe: Iterable[Hashable] | None = None, weights: Mapping[Any, Number] | None = None
) -> Approximation:
    """Keep taking the set with the most new items for its weight: within 1 + 1/2 + ... + 1/s, for sets of s items."""
    members = named(sets)
    prices, needs = weights_of(members, weights, "set"), holders(dict(enumerate(members.values())), universe)
    if lost := [item for item in needs if not needs[item]]:
        raise RoughcutError(f"there is no cover: no set holds {listing(lost)}")
    names = list(members)
    chosen = [names[pick] for pick in greedy_hitting_set(needs.values(), dict(enumerate(prices.values())))]
    confirm(is_set_cover(needs, members, chosen))
    largest = max(map(len, holders(needs).values()), default=1)
    harmonic = sum(Fraction(1, size) for size in range(1, largest + 1))
    return Approximation(tuple(chosen), _total(prices, chosen), Fraction(harmonic))


def farthest_first(graph: nx.Graph, k: int, length: str | None = None) -> Approximation:
    """At most k centres, within twice the least radius: start at the first node and keep adding the farthest one.

    Distance is in hops, or by the edge attribute `length`. The centres and the last farthest node are k + 1 nodes at
    least the radius apart. Two of them share any k centres' nearest one, so half the radius is a `bound`.
    """
    roads = _roads(graph, k, length)
    away: dict[Hashable, Any] = dict.fromkeys(graph, math.inf)
    centres: list[Hashable] = []
    while len(centres) < k and any(away.values()):
        centres.append(max(away, key=away.__getitem__))
        for node, distance in nx.single_source_dijkstra_path_length(roads, centres[-1]).items():
            away[node] = min(away[node], distance)
    radius = Fraction(max(away.values(), default=0))
    return Approximation(tuple(centres), plain(radius), Fraction(2), plain(radius / 2))


def optimal_centres(graph: nx.Graph, k: int, length: str | None = None) -> Approximation:
    """At most k centres with the least radius, by bisection: a radius will do if k of its balls cover the nodes."""
    distances = dict(nx.all_pairs_dijkstra_path_length(_roads(graph, k, length)))
    radii = sorted({0}.union(*(row.values() for row in distances.values())))

    def centres(radius: Exact) -> tuple[Hashable, ...]:
        balls = {centre: [node for node in row if row[node] <= radius] for centre, row in distances.items()}
        return uninterrupted(minimum_set_cover(balls)).solution

    radius = radii[bisect_left(radii, True, key=lambda radius: len(centres(radius)) <= k)]
    return Approximation(centres(radius), plain(Fraction(radius)))


def maximum_flow(graph: nx.Graph, source: Hashable, sink: Hashable, capacity: str | None = "capacity") -> Flow:
    """A maximum flow, with the minimum cut that proves it. An undirected edge carries flow either way.

    `capacity` names the edge attribute, which every edge must have; with `None`, each edge carries 1.

    >>> flow = maximum_flow(nx.karate_club_graph(), 0, 33, capacity="weight")
    >>> flow.value, len(flow.cut)
    (22, 10)
    """
    edges = edge_amounts(graph, capacity)
    for end in source, sink:
        if end not in graph:
            raise RoughcutError(f"{end!r} is not a node of the graph")
    if source == sink:
        raise RoughcutError("the source and the sink must be different nodes")
    network = nx.create_empty_copy(nx.DiGraph(graph))
    for u, v, limit in edges if graph.is_directed() else edges + [(v, u, limit) for u, v, limit in edges]:
        network.add_edge(u, v, capacity=limit + network.get_edge_data(u, v, {"capacity": 0})["capacity"])
    value, flows, near = _cut(network, source, sink)
    cut = tuple((u, v) for u, v in network.edges if u in near and v not in near)
    return Flow(plain(value), flows, tuple(node for node in graph if node in near), cut)


def _cut(network: nx.DiGraph, source: Hashable, sink: Hashable) -> tuple[Fraction, dict[Any, Any], set[Hashable]]:
    """The flow's value, its amount on each arc, and the nodes that the source still reaches in the residual graph."""
    residual = nx.flow.shortest_augmenting_path(network, source, sink)  # a backward arc holds a negative flow
    spare = nx.subgraph_view(residual, filter_edge=lambda u, v: residual[u][v]["flow"] < residual[u][v]["capacity"])
    near = {source} | nx.descendants(spare, source)
    value = Fraction(residual.graph["flow_value"])
    confirm(value == sum(limit for u, v, limit in network.edges(near, data="capacity") if v not in near))
    return value, {(u, v): plain(flow) for u, v, flow in residual.edges(data="flow") if flow > 0}, near


def _roads(graph: nx.Graph, k: int, length: str | None) -> nx.MultiGraph:
    require_undirected(graph)
    require_count(k, "the number of centres")
    if (parts := nx.number_connected_components(graph)) > k:
        raise RoughcutError(f"the graph has {parts} separate parts, so it needs at least {parts} centres")
    roads = nx.empty_graph(graph.nodes, create_using=nx.MultiGraph)
    roads.add_weighted_edges_from(edge_amounts(graph, length))
    return roads


def _rated_cover(graph: nx.Graph, weights: Weights, cover: list[Hashable], bound: Fraction) -> Approximation:
    confirm(is_vertex_cover(graph, cover))
    return Approximation(tuple(cover), _total(weights, cover), Fraction(2), plain(bound))


def _total(weights: Weights, chosen: Iterable[Hashable]) -> int | float:
    return plain(Fraction(sum(weights[item] for item in chosen)))
