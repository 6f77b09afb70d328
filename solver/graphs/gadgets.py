"""Reductions that build gadgets: from 3SAT to graphs and numbers, and from directed cycles to undirected ones."""

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

import networkx as nx

from ..errors import RoughcutError
from .covering_reductions import independent_set_to_vertex_cover, vertex_cover_to_reduct
from .inputs import holders
from .problems import Formula, HamiltonianCycle, IndependentSet, SubsetSum, literal_name
from .reduction import Mapped, reduction


class Occurrence(NamedTuple):
    """A literal in a clause. Clauses count from 1."""

    clause: int
    literal: int

    def __str__(self) -> str:
        return f"c{self.clause}:{literal_name(self.literal)}"


@reduction(Formula, IndependentSet)
def sat_to_independent_set(formula: Formula) -> Mapped:
    """One node for each occurrence of a literal, joined to the rest of its clause and to its negations.

    An independent set with a node in every clause picks literals that can all be true together.
    """
    graph = nx.Graph()
    for number, clause in enumerate(formula.clauses, 1):
        occurrences = [Occurrence(number, literal) for literal in clause]
        graph.add_nodes_from(occurrences)
        graph.add_edges_from(combinations(occurrences, 2))
    nodes_of = holders({node: [node.literal] for node in graph})
    for variable in formula.variables:
        graph.add_edges_from(product(nodes_of.get(variable, ()), nodes_of.get(-variable, ())))

    def back(nodes: Collection[Occurrence]) -> dict[int, bool]:
        picked = {literal for _, literal in nodes}
        return {variable: variable in picked for variable in formula.variables}

    return IndependentSet(graph, len(formula.clauses)), back


@reduction(Formula, HamiltonianCycle)
def sat_to_hamiltonian_cycle(formula: Formula) -> Mapped:
    """A row of nodes for each variable, run left to right for true. A clause is a detour from its literals' rows.

    Node (i, p) is place p in the row of variable i. The spare places between detours keep a cycle in its row.
    """
    length = 3 * len(formula.clauses) + 3
    graph = nx.DiGraph([("t", "s")])
    layers: list[list[Hashable]] = [["s"]]
    for variable in formula.variables:
        row = [(variable, place) for place in range(1, length + 1)]
        nx.add_path(graph, row)
        nx.add_path(graph, reversed(row))
        layers.append([row[0], row[-1]])
    layers.append(["t"])
    for above, below in pairwise(layers):
        graph.add_edges_from(product(above, below))
    for number, clause in enumerate(formula.clauses, 1):
        graph.add_node(f"c{number}")
        for literal in clause:
            detour = [(abs(literal), 3 * number), f"c{number}", (abs(literal), 3 * number + 1)]
            nx.add_path(graph, detour if literal > 0 else reversed(detour))

    def back(cycle: Sequence[Hashable]) -> dict[int, bool]:
        start = cycle.index("s")
        visit = {node: (index - start) % len(cycle) for index, node in enumerate(cycle)}
        return {variable: visit[variable, 1] < visit[variable, 2] for variable in formula.variables}

    return HamiltonianCycle(graph), back


@reduction(HamiltonianCycle, HamiltonianCycle)
def directed_to_undirected(directed: HamiltonianCycle) -> Mapped:
    """Split each node into a path in - mid - out, and join out to in along each arc.

    The middle node makes a cycle that enters by one end leave by the other.
    """
    if not directed.graph.is_directed():
        raise RoughcutError("this reduction starts from a directed graph, and the graph is undirected")
    graph = nx.Graph()
    for node in directed.graph:
        nx.add_path(graph, [(node, "in"), (node, "mid"), (node, "out")])
    graph.add_edges_from(((u, "out"), (v, "in")) for u, v in directed.graph.edges())

    def back(cycle: Sequence[tuple[Hashable, str]]) -> tuple[Hashable, ...]:
        middles = [index for index, (_, part) in enumerate(cycle) if part == "mid"]
        forwards = cycle[middles[0] - 1][1] == "in"
        return tuple(cycle[index][0] for index in (middles if forwards else reversed(middles)))

    return HamiltonianCycle(graph), back


@reduction(Formula, SubsetSum)
def sat_to_subset_sum(formula: Formula) -> Mapped:
    """Numbers with a decimal digit for each variable and then each clause: x1, ¬x1, x2, ... and two slacks a clause.

    A variable's digit must total 1, and a clause's 4, of which slack gives at most 3. No digit can carry.
    """
    if any(len(clause) > 3 for clause in formula.clauses):
        raise RoughcutError("the reduction to subset sum needs clauses of at most three literals")
    variables = formula.variables
    digits = [10**power for power in reversed(range(len(variables) + len(formula.clauses)))]
    variable_digits, clause_digits = digits[: len(variables)], digits[len(variables) :]
    numbers = [
        own + sum(digit for digit, clause in zip(clause_digits, formula.clauses, strict=True) if literal in clause)
        for variable, own in zip(variables, variable_digits, strict=True)
        for literal in (variable, -variable)
    ]
    numbers += [slack * digit for digit in clause_digits for slack in (1, 2)]

    def back(positions: Collection[int]) -> dict[int, bool]:
        return {variable: 2 * index in positions for index, variable in enumerate(variables)}

    return SubsetSum(numbers, sum(variable_digits) + 4 * sum(clause_digits)), back


sat_to_reduct = sat_to_independent_set >> independent_set_to_vertex_cover >> vertex_cover_to_reduct
