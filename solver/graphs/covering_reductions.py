"""Reductions among the covering problems, down to the minimum reduct. Each takes an optimum back to an optimum."""

from collections.abc import Collection, Hashable, Iterable
from itertools import combinations
from typing import Any

import networkx as nx

from ..hitting.minimum import numbered
from ..roughsets.export import discernibility_clauses
from ..tables.table import Column, Table
from .inputs import holders
from .problems import Clique, DominatingSet, HittingSet, IndependentSet, Reduct, SetCover, VertexCover
from .reduction import Mapped, reduction

_IMPOSSIBLE = -1  # no solution is this small


@reduction(VertexCover, IndependentSet)
def vertex_cover_to_independent_set(cover: VertexCover) -> Mapped:
    """Nodes touch every edge exactly when the other nodes hold none."""
    return IndependentSet(cover.graph, len(cover.graph) - cover.size), lambda nodes: _others(cover.graph, nodes)


@reduction(IndependentSet, VertexCover)
def independent_set_to_vertex_cover(independent: IndependentSet) -> Mapped:
    """Nodes hold no edge exactly when the other nodes touch them all."""
    graph = independent.graph
    return VertexCover(graph, len(graph) - independent.size), lambda nodes: _others(graph, nodes)


@reduction(IndependentSet, Clique)
def independent_set_to_clique(independent: IndependentSet) -> Mapped:
    """An independent set is a clique of the complement. A node with a self-loop is in none, so it goes."""
    complement = nx.complement(nx.Graph(independent.graph))
    complement.remove_nodes_from(nx.nodes_with_selfloops(independent.graph))
    return Clique(complement, independent.size), tuple


@reduction(Clique, IndependentSet)
def clique_to_independent_set(clique: Clique) -> Mapped:
    """A clique is an independent set of the complement."""
    return IndependentSet(nx.complement(nx.Graph(clique.graph)), clique.size), tuple


@reduction(VertexCover, SetCover)
def vertex_cover_to_set_cover(cover: VertexCover) -> Mapped:
    """The universe is the edges, and each node gives the set of those that it touches."""
    edges = list(cover.graph.edges())
    return SetCover(edges, holders({edge: edge for edge in edges}, cover.graph), cover.size), tuple


@reduction(VertexCover, HittingSet)
def vertex_cover_to_hitting_set(cover: VertexCover) -> Mapped:
    """The sets to hit are the edges."""
    return HittingSet(list(cover.graph.edges()), cover.size), lambda nodes: tuple(filter(cover.graph.has_node, nodes))


@reduction(DominatingSet, SetCover)
def dominating_set_to_set_cover(dominating: DominatingSet) -> Mapped:
    """The universe is the nodes, and each gives the set of itself and its neighbours."""
    graph = dominating.graph
    return SetCover(list(graph), {node: [node, *graph[node]] for node in graph}, dominating.size), tuple


@reduction(SetCover, HittingSet)
def set_cover_to_hitting_set(cover: SetCover) -> Mapped:
    """Transpose: each item asks for one of the sets that hold it."""
    needs = list(holders(cover.sets, cover.universe).values())
    return HittingSet(needs, cover.size), lambda names: tuple(name for name in names if name in cover.sets)


@reduction(HittingSet, SetCover)
def hitting_set_to_set_cover(hitting: HittingSet) -> Mapped:
    """Transpose: each element covers the sets that it meets."""
    return SetCover(range(len(hitting.sets)), holders(dict(enumerate(hitting.sets))), hitting.size), tuple


@reduction(VertexCover, DominatingSet)
def vertex_cover_to_dominating_set(cover: VertexCover) -> Mapped:
    """Make each edge a triangle with a new node, for which either end can stand in. Isolated nodes go."""
    graph = nx.Graph()
    for u, v in cover.graph.edges():
        graph.add_edges_from(combinations([("node", u), ("node", v), ("edge", u, v)], 2))
    return DominatingSet(graph, cover.size), lambda nodes: _distinct(node[1] for node in nodes)


@reduction(SetCover, DominatingSet)
def set_cover_to_dominating_set(cover: SetCover) -> Mapped:
    """Join the sets to each other and to their items. Any set that holds an item can stand in for it."""
    names = holders(cover.sets, cover.universe)
    graph = nx.complete_graph([("set", name) for name in cover.sets if names])
    graph.add_edges_from((("item", item), ("set", name)) for item in names for name in names[item])

    def back(nodes: Collection[tuple[str, Hashable]]) -> tuple[Hashable, ...]:
        return _distinct(label if kind == "set" else names[label][0] for kind, label in nodes)

    return DominatingSet(graph, cover.size if all(names.values()) else _IMPOSSIBLE), back


@reduction(HittingSet, Reduct)
def hitting_set_to_reduct(hitting: HittingSet) -> Mapped:
    """One attribute for each element. A row of zeros decides 0, and each set's row of ones and zeros decides 1.

    Only a set's own elements tell its row from the first, so the reducts are the minimal hitting sets.
    """
    rows = [set(), *map(set, hitting.sets)]
    _, found = numbered(hitting.sets)
    elements = {str(element): element for element in found}
    if len(elements) < len(found) or "decision" in elements:  # such as 1 beside "1"
        elements = {f"a{number}": element for number, element in enumerate(found, 1)}
    attributes = tuple(Column.of(name, (int(element in row) for row in rows)) for name, element in elements.items())
    table = Table(attributes, (Column.of("decision", [0] + [1] * len(hitting.sets)),))
    size = hitting.size if all(rows[1:]) else _IMPOSSIBLE
    return Reduct(table, size), lambda names: tuple(elements[name] for name in names)


@reduction(Reduct, HittingSet)
def reduct_to_hitting_set(reduct: Reduct) -> Mapped:
    """Each two rows that must be told apart ask for one of the attributes on which they differ."""
    clauses = discernibility_clauses(reduct.table)
    return HittingSet(clauses, reduct.size), lambda names: tuple(name for name in reduct.table.names if name in names)


vertex_cover_to_reduct = vertex_cover_to_hitting_set >> hitting_set_to_reduct


def _others(graph: nx.Graph, nodes: Iterable[Hashable]) -> tuple[Hashable, ...]:
    taken = set(nodes)
    return tuple(node for node in graph if node not in taken)


def _distinct(items: Iterable[Any]) -> tuple[Hashable, ...]:
    return tuple(dict.fromkeys(items))
