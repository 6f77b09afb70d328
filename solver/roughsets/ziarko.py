"""Ziarko's β-reducts: minimal sets B with γ_β(B) = γ_β(C).

γ_β can fall as B grows, so no family of clauses describes them. Subsets are tried one by one, the cheapest first.
"""

import heapq
from collections.abc import Callable, Iterator
from fractions import Fraction

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError
from ..hitting.minimum import Elements, HittingSet, Progress, Status
from .approximations import Regions

_LISTABLE = 12  # with no more attributes than this, listing every β-reduct for the core takes no time


def _cheapest_first(elements: Elements[str]) -> Iterator[tuple[int, list[int]]]:
    """Every allowed set that has the required attributes, with its cost, by cost and then by size."""
    required, costs = sorted(elements.required), elements.costs
    order = sorted(elements.optional, key=costs.__getitem__)
    queue = [(sum(costs[attribute] for attribute in required), 0, tuple[int, ...]())]
    while queue:
        cost, size, ranks = heapq.heappop(queue)
        yield cost, required + [order[rank] for rank in ranks]
        if (following := ranks[-1] + 1 if ranks else 0) < len(order):  # add the next attribute, or swap the last for it
            cost += costs[order[following]]
            heapq.heappush(queue, (cost, size + 1, (*ranks, following)))
            if ranks:
                heapq.heappush(queue, (cost - costs[order[ranks[-1]]], size, (*ranks[:-1], following)))


class BetaReducts:
    """The β-reducts of one table."""

    def __init__(self, regions: Regions) -> None:
        self.regions = regions
        self.dependency: Fraction = regions.dependency(range(regions.coded.size))

    def qualifies(self, attributes: list[int]) -> bool:
        return self.regions.dependency(attributes) == self.dependency

    def each(
        self, elements: Elements[str], budget: Budget, wanted: Callable[[int, int], bool] = lambda cost, size: True
    ) -> Iterator[list[int]]:
        """Every β-reduct, cheapest first, until `wanted` turns a cost and size down."""
        found: list[set[int]] = []
        for cost, attributes in _cheapest_first(elements):
            budget.check()
            if not wanted(cost, len(attributes)):
                return
            if not any(map(set(attributes).issuperset, found)) and self.qualifies(attributes):
                found.append(set(attributes))
                yield attributes
                if len(attributes) == len(elements.required):
                    return

    def core(self) -> list[int] | None:
        """The attributes that are in every β-reduct; `None` if there are too many subsets to tell."""
        if (size := self.regions.coded.size) > _LISTABLE:
            return None
        reducts = self.each(Elements([str(attribute) for attribute in range(size)]), Budget())
        return sorted(set(range(size)).intersection(*reducts))

    def minimum(self, elements: Elements[str], budget: Budget, progress: Progress | None) -> HittingSet[str]:
        """The cheapest. If stopped early, a set that qualifies and from which no single attribute can go."""
        best, lower, interrupted = self._thinned(elements, budget), 0, False
        upper = sum(elements.costs[attribute] for attribute in (elements.allowed if best is None else best))

        def reached(cost: int, size: int) -> bool:
            nonlocal lower
            if progress and cost > lower:
                progress(elements.price(cost), elements.price(upper))
            lower = cost
            return True

        try:
            best, status = next(self.each(elements, budget, reached), None), Status.OPTIMAL
            if best is None:
                return HittingSet((), None, Status.INFEASIBLE, None, budget.elapsed)
        except (OutOfTime, KeyboardInterrupt) as stop:
            if best is None:
                raise RoughcutError(
                    "stopped before any β-reduct was found, and it is not known if one exists"
                ) from None
            status, interrupted = Status.FEASIBLE, isinstance(stop, KeyboardInterrupt)
        cost = elements.price(sum(elements.costs[attribute] for attribute in best))
        return HittingSet(elements.named(best), cost, status, elements.price(lower), budget.elapsed, interrupted)

    def _thinned(self, elements: Elements[str], budget: Budget) -> list[int] | None:
        if not self.qualifies(kept := elements.allowed):
            return None
        for attribute in sorted(elements.optional, key=elements.costs.__getitem__, reverse=True):
            if not budget.spent and self.qualifies(rest := [other for other in kept if other != attribute]):
                kept = rest
        return kept
