"""A problem as independent parts, each with a first solution, and the work of solving them in turn."""

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from ..budget import Budget, OutOfTime
from . import bitsets
from .bounds import Bounds
from .engines import Method, close_gap
from .greedy import greedy_picks, price_bound, pruned, sampled_picks
from .presolve import Presolved
from .source import ClauseSource, ListedClauses

_WIDE, _SHORT = 40, 3


def _listed_if_short(source: ClauseSource) -> ClauseSource:
    """A source with only tiny clauses is a graph problem in disguise, and gains from being listed and presolved."""
    if isinstance(source, ListedClauses) or source.size <= _WIDE:
        return source
    if not 0 < bitsets.sizes(source.missed((), 64)).max(initial=0) <= _SHORT:
        return source
    if (every := source.every_clause(1000)) is None or bitsets.sizes(every).mean() > _SHORT:
        return source
    return ListedClauses(bitsets.to_lists(every, source.size), source.size)


class Parts:
    """Listed clauses are presolved and may fall apart. Lazy ones are one part. Costs are positive and ascending."""

    def __init__(self, source: ClauseSource, costs: Sequence[int], budget: Budget, method: Method) -> None:
        source = _listed_if_short(source)
        self.source, self.costs, self.budget, self.method = source, costs, budget, method
        self.parts: list[tuple[Sequence[int], Bounds]]  # each with its elements
        if isinstance(source, ListedClauses):
            self.presolved = Presolved(source.lists, costs, budget)
            self.parts = [self._listed(clauses) for clauses in sorted(self.presolved.components(), key=len)]
        else:
            self.presolved = Presolved([], costs, budget)
            self.parts = self._lazy()

    def _listed(self, clauses: list[set[int]]) -> tuple[Sequence[int], Bounds]:
        members = sorted(set[int]().union(*clauses))
        numbers, costs = {element: at for at, element in enumerate(members)}, [self.costs[e] for e in members]
        source = ListedClauses([[numbers[element] for element in clause] for clause in clauses], len(members))
        first = pruned(source, greedy_picks(source.lists, costs))
        lower, length = price_bound(source.lists, costs), fmean(map(len, clauses))
        return members, Bounds(source, costs, self.budget, first, lower, length)

    def _lazy(self) -> list[tuple[Sequence[int], Bounds]]:
        start, lower = self._warm_start()
        picks, samples = sampled_picks(self.source, self.costs, start)
        if not picks:
            return []
        first = start if picks == start else pruned(self.source, picks, np.concatenate(samples))
        if start:
            samples.append(self.source.missed((), 4))
        length = float(bitsets.sizes(np.concatenate([sample[:4] for sample in samples])).mean())
        bounds = Bounds(self.source, self.costs, self.budget, first, max(lower, self.costs[0]), length)
        return [(range(len(self.costs)), bounds)]

    def _warm_start(self) -> tuple[list[int], int]:
        """A solution and a lower bound from a sample of a tall table. They often settle the whole in one pass."""
        if (relaxed := self.source.relaxed()) is None:
            return [], 0
        sample = Parts(relaxed, self.costs, self.budget, Method(self.method.engine, self.method.threads, most_work=0.3))
        if sample.solve(None):
            raise KeyboardInterrupt
        return sample.best(), sample.lower

    @property
    def lower(self) -> int:
        return self.presolved.paid + sum(bounds.lower for _, bounds in self.parts)

    @property
    def upper(self) -> int:
        return self.presolved.paid + sum(bounds.upper for _, bounds in self.parts)

    def best(self) -> list[int]:
        """The best minimal hitting set so far."""
        chosen = self.presolved.lifted(members[element] for members, bounds in self.parts for element in bounds.best)
        return pruned(self.source, chosen) if self.presolved.paid and self.lower < self.upper else sorted(chosen)

    def solve(self, progress: Callable[[int, int], None] | None) -> bool:
        """Work until all is proved or time is up. Returns whether Ctrl-C cut it short."""
        others = [self.lower, self.upper]  # the bounds of everything but the part in hand

        def report() -> None:
            if progress:
                progress(others[0] + bounds.lower, others[1] + bounds.upper)

        try:
            with self.budget, self.method.crew() as crew:
                for _, bounds in self.parts:
                    others[:] = others[0] - bounds.lower, others[1] - bounds.upper
                    bounds.changed = report
                    report()
                    close_gap(bounds, self.method, crew)
                    others[:] = others[0] + bounds.lower, others[1] + bounds.upper
        except OutOfTime:
            return False
        except KeyboardInterrupt:
            return True
        return False
