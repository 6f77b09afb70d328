"""Self-reduction: an oracle that only says yes or no is enough to find a solution."""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from typing import Any

import networkx as nx

from .checks import confirm
from .problems import Formula, HamiltonianCycle, Problem, VertexCover
from .results import Answer

Oracle = Callable[[Any], bool]


def has_solution(instance: Problem) -> bool:
    """The default oracle: solve the instance, and give away only whether that succeeded."""
    return instance.solve().status == "yes"


def model_by_oracle(formula: Formula, oracle: Oracle = has_solution) -> Answer:
    """Make each variable true if the formula can stand it. One question, and one more for each variable."""
    if not oracle(formula):
        return Answer("no")
    clauses, values = list(formula.clauses), {}
    for variable in formula.variables:
        values[variable] = oracle(Formula([*clauses, [variable]]))
        clauses.append([variable if values[variable] else -variable])
    confirm(formula.accepts(values))
    return Answer("yes", values)


def cycle_by_oracle(graph: nx.Graph, oracle: Oracle = has_solution) -> Answer:
    """Delete each edge that a Hamiltonian cycle can do without. One question, and one more for each edge."""
    instance = HamiltonianCycle(graph)
    if not oracle(instance):
        return Answer("no")
    rest = graph.copy()
    for edge in graph.edges:
        rest.remove_edge(*edge)
        if not oracle(HamiltonianCycle(rest)):
            rest.add_edge(*edge)
    cycle = tuple(nx.dfs_preorder_nodes(rest))
    confirm(instance.accepts(cycle))
    return Answer("yes", cycle)


def cover_by_oracle(graph: nx.Graph, oracle: Oracle = has_solution) -> tuple[Hashable, ...]:
    """A minimum vertex cover: bisect for its size, then take each node whose removal lowers that size by one."""
    least = bisect_left(range(len(graph)), True, key=lambda size: oracle(VertexCover(graph, size)))
    cover: list[Hashable] = []
    for node in graph:
        if oracle(VertexCover(nx.restricted_view(graph, [*cover, node], []), least - len(cover) - 1)):
            cover.append(node)
    confirm(VertexCover(graph, least).accepts(cover))
    return tuple(cover)
