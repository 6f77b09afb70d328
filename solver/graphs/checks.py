"""The definition of each problem's solution. These checkers share no code with the solvers."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import combinations

from networkx import Graph

from ..tables.table import Table


def is_vertex_cover(graph: Graph, nodes: Iterable[Hashable]) -> bool:
    """Whether the nodes touch every edge. Only its own node touches a self-loop."""
    chosen = set(nodes)
    return _are_nodes(graph, chosen) and all(u in chosen or v in chosen for u, v in graph.edges())


def is_independent_set(graph: Graph, nodes: Iterable[Hashable]) -> bool:
    """Whether no edge joins two of the nodes, or one of them to itself."""
    chosen = set(nodes)
    return _are_nodes(graph, chosen) and not any(u in chosen and v in chosen for u, v in graph.edges())


def is_clique(graph: Graph, nodes: Iterable[Hashable]) -> bool:
    """Whether an edge joins every two of the nodes."""
    chosen = set(nodes)
    return _are_nodes(graph, chosen) and all(graph.has_edge(u, v) for u, v in combinations(chosen, 2))


def is_dominating_set(graph: Graph, nodes: Iterable[Hashable]) -> bool:
    """Whether every node of the graph is one of these or next to one."""
    chosen = set(nodes)
    return _are_nodes(graph, chosen) and all(node in chosen or not chosen.isdisjoint(graph[node]) for node in graph)


def is_hamiltonian_cycle(graph: Graph, cycle: Sequence[Hashable]) -> bool:
    """Whether the nodes, in this order and back to the first, visit each node once and use no edge twice."""
    if not cycle or len(cycle) != len(graph) or set(cycle) != set(graph):
        return False
    edges_needed = 2 if len(cycle) == 2 and not graph.is_directed() else 1
    return all(graph.number_of_edges(cycle[i - 1], cycle[i]) >= edges_needed for i in range(len(cycle)))


def is_set_cover(
    universe: Iterable[Hashable], sets: Mapping[Hashable, Collection[Hashable]], names: Collection[Hashable]
) -> bool:
    """Whether the named sets hold the whole universe between them."""
    return all(name in sets for name in names) and set(universe) <= {item for name in names for item in sets[name]}


def is_hitting_set(sets: Iterable[Collection[Hashable]], elements: Iterable[Hashable]) -> bool:
    """Whether every set holds one of the elements."""
    chosen = set(elements)
    return not any(chosen.isdisjoint(members) for members in sets)


def is_model(clauses: Iterable[Iterable[int]], values: Mapping[int, bool]) -> bool:
    """Whether every clause has a true literal. Literal 3 is variable 3, and -3 is its negation."""
    return all(any(values.get(abs(literal)) == (literal > 0) for literal in clause) for clause in clauses)


def is_subset_sum(numbers: Sequence[int], total: int, positions: Collection[int]) -> bool:
    """Whether the numbers at these distinct positions add up to the total."""
    distinct = set(positions).intersection(range(len(numbers)))
    return len(distinct) == len(positions) and sum(numbers[position] for position in positions) == total


def keeps_positive_region(table: Table, names: Collection[str]) -> bool:
    """Whether these attributes settle the decision of every row that all the attributes settle."""

    def settled(attributes: Collection[str]) -> list[bool]:
        columns = table.select(attributes).attributes
        descriptions = [tuple(column[row] for column in columns) for row in range(len(table))]
        decisions: dict[Hashable, set[Hashable]] = {}
        for row, description in enumerate(descriptions):
            decisions.setdefault(description, set()).add(table.decision[row])
        return [len(decisions[description]) == 1 for description in descriptions]

    return set(names) <= set(table.names) and settled(names) == settled(table.names)


def confirm(correct: bool) -> None:
    """Stop an answer that its checker has refused from reaching the user."""
    if not correct:
        raise AssertionError("an answer failed its check; this is a bug in Roughcut")


def _are_nodes(graph: Graph, nodes: Iterable[Hashable]) -> bool:
    return all(node in graph for node in nodes)
