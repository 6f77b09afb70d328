"""Hamiltonian cycles, through PySAT: give every node a successor, and forbid short cycles as they appear."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, count

import networkx as nx
from pysat.solvers import Minisat22

from ..budget import Budget, OutOfTime
from ..hitting.oracle import satisfiable
from .checks import confirm, is_hamiltonian_cycle
from .inputs import require_graph
from .results import Answer

Arcs = list[dict[int, int]]
"""For each node, its neighbours in one direction, with the variable that says that the cycle uses that arc."""


def hamiltonian_cycle(graph: nx.Graph, *, time_limit: float | None = None) -> Answer:
    """The nodes in the order of a cycle that passes through each once. The graph may be directed.

    >>> hamiltonian_cycle(nx.cycle_graph("abc", nx.DiGraph))
    Answer(status='yes', solution=('a', 'b', 'c'))
    >>> hamiltonian_cycle(nx.petersen_graph()).status
    'no'
    """
    require_graph(graph)
    budget, nodes = Budget(time_limit), tuple(graph)
    if len(nodes) < 3:
        return Answer("yes", nodes) if is_hamiltonian_cycle(graph, nodes) else Answer("no")
    try:
        order = None if _plainly_has_none(graph) else _search(graph, budget)
    except OutOfTime:
        return Answer("unknown")
    if order is None:
        return Answer("no")
    cycle = tuple(nodes[index] for index in order)
    confirm(is_hamiltonian_cycle(graph, cycle))
    return Answer("yes", cycle)


def _plainly_has_none(graph: nx.Graph) -> bool:
    """A cut node, or an independent set of more than half the nodes, which a SAT solver is very slow to refute."""
    plain = nx.Graph((u, v) for u, v in graph.edges() if u != v)
    if len(plain) < len(graph) or not nx.is_biconnected(plain):
        return True
    colourings = (nx.greedy_color(plain, order) for order in ("connected_sequential_bfs", "largest_first"))
    return any(2 * max(Counter(colours.values()).values()) > len(plain) for colours in colourings)


def _search(graph: nx.Graph, budget: Budget) -> list[int] | None:
    index, variables = {node: number for number, node in enumerate(graph)}, count(1)
    leaving: Arcs = [{index[v]: next(variables) for v in graph[u] if v != u} for u in graph]
    entering: Arcs = [{} for _ in leaving]
    with Minisat22() as solver:
        for u, arcs in enumerate(leaving):
            for v, variable in arcs.items():
                entering[v][u] = variable
                if u < v and u in leaving[v]:
                    solver.add_clause([-variable, -leaving[v][u]])
        for arcs in leaving + entering:
            budget.check()
            solver.append_formula(_exactly_one(list(arcs.values()), variables))
        while satisfiable(solver, budget):
            model = solver.get_model()
            successor = [next(v for v, variable in arcs.items() if model[variable - 1] > 0) for arcs in leaving]
            found = _cycles(successor)
            joined = _joined(successor, leaving, reversible=not graph.is_directed())
            if len(joined) == 1:
                return joined[0]
            for inside in map(set, found + [cycle for cycle in joined if cycle not in found]):
                for side in leaving, entering:
                    solver.add_clause([variable for u in inside for v, variable in side[u].items() if v not in inside])
    return None


def _exactly_one(literals: list[int], variables: Iterator[int]) -> Iterator[list[int]]:
    """Few literals exclude each other in pairs. Of many, a new variable keeps standing in for three."""
    yield literals
    while len(literals) > 5:
        taken = next(variables)
        yield from ([-one, -other] for one, other in combinations([*literals[:3], -taken], 2))
        literals = [taken, *literals[3:]]
    yield from ([-one, -other] for one, other in combinations(literals, 2))


def _cycles(successor: list[int]) -> list[list[int]]:
    cycles, seen = [], set()
    for start in range(len(successor)):
        if start not in seen:
            cycles.append(cycle := _cycle(successor, start))
            seen.update(cycle)
    return cycles


def _cycle(successor: list[int], start: int) -> list[int]:
    cycle = [start]
    while successor[cycle[-1]] != start:
        cycle.append(successor[cycle[-1]])
    return cycle


def _joined(successor: list[int], leaving: Arcs, reversible: bool) -> list[list[int]]:
    """Grow each cycle by others, wherever two of their arcs can be swapped for two arcs that link them."""
    predecessor = {v: u for u, v in enumerate(successor)}
    done: set[int] = set()
    for start in range(len(successor)):
        grown = [] if start in done else _cycle(successor, start)
        done.update(grown)
        for u in grown:  # the list grows as other cycles join
            for v in leaving[u]:
                if v in done:
                    continue
                if successor[u] in leaving[predecessor[v]]:
                    other = _cycle(successor, v)
                elif reversible and successor[u] in leaving[successor[v]]:
                    other = _cycle(successor, successor[v])[::-1]
                else:
                    continue
                for before, after in zip([u, *other], [*other, successor[u]], strict=True):
                    successor[before], predecessor[after] = after, before
                grown.extend(other)
                done.update(other)
    return _cycles(successor)
