"""Proved optima of the covering problems, all through the hitting-set solver.

Each function takes the solver's `Options`. At the time limit, or on Ctrl-C, the result is the best so far.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypedDict, Unpack

import networkx as nx

from ..budget import Budget, OutOfTime
from ..collector import building
from ..exact import Number, plain
from ..hitting.engines import Method
from ..hitting.minimum import Elements, HittingSet, Progress, Status, solve, whole_costs
from ..hitting.source import ListedClauses
from . import checks
from .cliques import CliqueSearch
from .inputs import Sets, Weight, Weights, holders, named, node_weights, weights_of
from .results import Selection
from .shrinking import Shrinker

_FEW_NODES = 100
_DENSE = 0.9


class Options(TypedDict, total=False):
    """How to solve. `progress` is called with the lower and the upper bound as they move."""

    time_limit: float | None
    engine: str
    threads: int | None
    progress: Progress | None


def minimum_vertex_cover(graph: nx.Graph, weight: Weight = None, **options: Unpack[Options]) -> Selection:
    """The lightest set of nodes that touches every edge.

    >>> minimum_vertex_cover(nx.path_graph("abc"), weight={"b": 2.5})
    Selection(solution=('a', 'c'), weight=2, status='optimal', lower_bound=2, upper_bound=2)
    """
    job = _Job(node_weights(graph, weight), **options)
    total = sum(job.weights)
    independent, ceiling = _independent(
        job, job.neighbours(graph), lambda low, high: job.report(total - high, total - low)
    )
    found = job.result(set(range(len(graph))) - independent, total - ceiling)
    checks.confirm(checks.is_vertex_cover(graph, found.solution))
    return found


def maximum_independent_set(graph: nx.Graph, weight: Weight = None, **options: Unpack[Options]) -> Selection:
    """The heaviest set of nodes with no edge among them: the nodes that a minimum vertex cover leaves out."""
    job = _Job(node_weights(graph, weight), **options)
    found = job.result(*_independent(job, job.neighbours(graph), job.report))
    checks.confirm(checks.is_independent_set(graph, found.solution))
    return found


def maximum_clique(graph: nx.Graph, weight: Weight = None, **options: Unpack[Options]) -> Selection:
    """The heaviest set of nodes that are all joined to each other: an independent set of the complement.

    >>> maximum_clique(nx.karate_club_graph()).size
    5
    """
    job = _Job(node_weights(graph, weight), **options)
    neighbours = job.neighbours(graph)
    if len(graph) <= _FEW_NODES or sum(map(len, neighbours)) > _DENSE * len(graph) ** 2 or job.method.engine == "sat":
        nodes = set(range(len(graph)))
        complement = [nodes.difference(others, [node]) for node, others in enumerate(neighbours)]
        found = job.result(*_independent(job, complement, job.report))
    else:
        found = job.result(*_clique(job, neighbours))
    checks.confirm(checks.is_clique(graph, found.solution))
    return found


def minimum_dominating_set(graph: nx.Graph, weight: Weight = None, **options: Unpack[Options]) -> Selection:
    """The lightest set of nodes that, with its neighbours, makes up the whole graph."""
    job = _Job(node_weights(graph, weight), **options)
    found = job.cover([sorted({node, *others}) for node, others in enumerate(job.neighbours(graph))])
    checks.confirm(checks.is_dominating_set(graph, found.solution))
    return found


def minimum_set_cover(
    sets: Sets,
    universe: Iterable[Hashable] | None = None,
    weights: Mapping[Any, Number] | None = None,
    **options: Unpack[Options],
) -> Selection:
    """The names of the lightest sets that hold the whole universe, which is their union unless it is given.

    >>> minimum_set_cover({"low": [1, 2], "middle": [2, 3], "high": [3, 4]}).solution
    ('low', 'high')
    """
    members = named(sets)
    job = _Job(weights_of(members, weights, "set"), **options)
    needs = holders(dict(enumerate(members.values())), universe)
    if not all(needs.values()):
        return Selection((), None, Status.INFEASIBLE, None, None, job.budget.elapsed)
    found = job.cover(sorted(needs.values()))  # in an order that owes nothing to the items' hashes
    checks.confirm(checks.is_set_cover(needs, members, found.solution))
    return found


class _Job:
    """One run. Its items are numbered from 0 in the input's order, and their weights are whole multiples of a unit."""

    def __init__(
        self,
        weights: Weights,
        time_limit: float | None = None,
        engine: str = "auto",
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.budget, self.method, self.interrupted = Budget(time_limit), Method(engine, threads), False
        self.weights, self._unit = whole_costs(weights.values())
        self._items, self._progress = list(weights), progress

    @building()
    def neighbours(self, graph: nx.Graph) -> list[list[int]]:
        number = {node: index for index, node in enumerate(self._items)}.__getitem__
        adjacent = dict(graph.adjacency())
        return [list(map(number, adjacent[node])) for node in self._items]

    def hit(self, clauses: list[list[int]], costs: Sequence[int], report: Progress) -> HittingSet[int]:
        elements = Elements(range(len(costs)), dict(enumerate(costs)))
        source = ListedClauses(clauses, len(costs))
        found = solve(source, elements, self.budget, self.method, report if self._progress else None)
        self.interrupted = found.interrupted
        return found

    def cover(self, clauses: list[list[int]]) -> Selection:
        found = self.hit(clauses, self.weights, self.report)
        return self.result(found.solution, int(found.lower_bound or 0))

    def report(self, lower: float, upper: float) -> None:
        if self._progress:
            self._progress(self._price(lower), self._price(upper))

    def result(self, chosen: Collection[int], bound: int) -> Selection:
        """The answer, given a weight that no solution can beat."""
        weight = sum(self.weights[index] for index in chosen)
        return Selection(
            tuple(self._items[index] for index in sorted(chosen)),
            self._price(weight),
            Status.OPTIMAL if weight == bound else Status.FEASIBLE,
            self._price(min(weight, bound)),
            self._price(max(weight, bound)),
            self.budget.elapsed,
            self.interrupted,
        )

    def _price(self, whole: float) -> int | float:
        return plain(int(whole) * self._unit)


@building()
def _independent(job: _Job, neighbours: Sequence[Collection[int]], report: Progress) -> tuple[set[int], int]:
    """The heaviest independent set found, and a weight that none exceeds."""
    allowed = [node for node, others in enumerate(neighbours) if node not in others]
    rest = Shrinker(neighbours, job.weights)
    for node in set(rest.closed).difference(node for node in allowed if job.weights[node]):
        rest.remove(node)
    with suppress(OutOfTime):
        rest.shrink(job.budget)
    number = {node: index for index, node in enumerate(rest.closed)}
    edges = [[number[u], number[v]] for u, others in rest.closed.items() for v in others if u < v]
    weights = [rest.weights[node] for node in number]
    total = rest.gain + sum(weights)
    cover = job.hit(edges, weights, lambda low, high: report(total - high, total - low))
    covered = set(cover.solution)
    chosen = rest.restored(node for node in number if number[node] not in covered)
    for node in allowed:  # nodes of weight 0 fit in here, and so may others if time ran out
        if node not in chosen and chosen.isdisjoint(neighbours[node]):
            chosen.add(node)
    return chosen, total - int(cover.lower_bound or 0)


@building()
def _clique(job: _Job, neighbours: Sequence[Collection[int]]) -> tuple[list[int], int]:
    """The heaviest clique found, and a weight that none exceeds."""
    ranked = sorted((node for node, weight in enumerate(job.weights) if weight), key=lambda node: len(neighbours[node]))
    ranks = [-1] * len(neighbours)
    for rank, node in enumerate(ranked):
        ranks[node] = rank
    above = [{ranks[other] for other in neighbours[node] if ranks[other] > rank} for rank, node in enumerate(ranked)]
    search = CliqueSearch(above, [job.weights[node] for node in ranked])
    try:
        with job.budget:
            search.run(job.budget, lambda: job.report(search.weight, search.ceiling))
    except (OutOfTime, KeyboardInterrupt) as stop:
        job.interrupted = isinstance(stop, KeyboardInterrupt)
    return [ranked[rank] for rank in search.best], search.ceiling
