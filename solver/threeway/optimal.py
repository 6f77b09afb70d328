"""Optimal scales (Wu and Leung 2013) and optimal scale combinations (Li and Hu 2017).

A finer scale tells apart all that a coarser one does. So a sufficient choice of scales is a hitting set for the table
of all the columns, and it is optimal if it is minimal and no column of it can be swapped for a coarser one.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from ..budget import Budget
from ..errors import RoughcutError
from ..exact import Number, as_fraction, plain
from ..hitting.engines import Method
from ..hitting.listing import minimal_batches
from ..hitting.minimum import Elements, Progress, Status, solve
from ..roughsets.kinds import Kind
from ..roughsets.problem import ReductProblem
from ..tables.table import Table
from .multiscale import MultiScaleTable, Scales

Combination = dict[str, int | None]
"""Each attribute's scale, where 1 is the finest and `None` drops the attribute."""


@dataclass(frozen=True)
class Cheapest:
    """An optimal combination. No other costs less than `lower_bound`, which is its own cost if `status` is optimal."""

    combination: Combination
    columns: tuple[str, ...]
    cost: int | float
    status: Status
    lower_bound: int | float
    interrupted: bool = field(default=False, repr=False)


class ScaleProblem:
    """Which scales keep the labels that the finest ones give. With `drop`, an attribute may be left out altogether.

    >>> from roughcut import read_table
    >>> table = read_table({"a^1": [1, 2, 3, 4], "a^2": [0, 0, 1, 1], "b": [0, 1, 0, 0], "d": [0, 1, 0, 0]})
    >>> ScaleProblem(table).optimal_scale(), ScaleProblem(table, drop=True).cheapest().combination
    (2, {'a': None, 'b': 1})
    """

    def __init__(
        self, table: Table, scales: Scales | None = None, *, kind: str = "generalized", drop: bool = False
    ) -> None:
        self.scaled = MultiScaleTable.of(table, scales)
        self.drop = drop
        self._names = [column for columns in self.scaled.scales.values() for column in reversed(columns)]
        self._source = ReductProblem(table.select(self._names), Kind.of(kind)).pairs
        self._positions = {name: position for position, name in enumerate(self._names)}
        self._coarsest = {self._positions[columns[-1]] for columns in self.scaled.scales.values()}
        self._fixed = [] if drop else sorted(self._coarsest)  # any other column's next coarser one stands before it

    def optimal_scale(self) -> int:
        """The coarsest scale that is sufficient when every attribute takes it."""
        scales = range(self.scaled.depth, 0, -1)
        return next(scale for scale in scales if self.is_sufficient(self.scaled.columns_at(scale)))

    def is_sufficient(self, columns: Iterable[str]) -> bool:
        """Whether these columns tell apart all the rows that must be told apart."""
        return self._source.is_hit_by([self._positions[column] for column in columns])

    def combinations(self, time_limit: float | None = None) -> Iterator[Combination]:
        """Each sufficient combination that stops being so when any one scale is made coarser. Raises `OutOfTime`."""
        if self._source.is_hit_by(self._fixed):
            yield self._combination(self._fixed)
            return
        free = [position for position in range(len(self._names)) if position not in self._fixed]
        source, budget = self._source.narrowed(self._fixed, free), Budget(time_limit)
        for batch in minimal_batches(source, None, budget):
            for flags in batch.flags():
                budget.check()
                chosen = [free[element] for element in flags.nonzero()[0]]
                if not any(self._can_coarsen(chosen, position) for position in chosen):
                    yield self._combination(self._fixed + chosen)

    def cheapest(
        self,
        costs: Mapping[str, Number] | None = None,
        *,
        time_limit: float | None = None,
        engine: str = "auto",
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Cheapest:
        """The optimal combination whose columns cost least. A column costs 1 more than the next coarser by default."""
        prices = self._prices(costs or {})
        extra = dict(prices)
        if not self.drop:  # the coarsest scales are paid for in any case
            for *finer, coarsest in self.scaled.scales.values():
                extra |= {column: prices[column] - prices[coarsest] for column in finer}
        elements = Elements(self._names, extra, [self._names[position] for position in self._fixed])
        found = solve(self._source, elements, Budget(time_limit), Method(engine, threads), progress)
        chosen = [self._positions[name] for name in found.solution if self._positions[name] not in self._fixed]
        for index in range(len(chosen)):  # equal costs, or a time limit, may have left a scale finer than it need be
            while self._can_coarsen(chosen, chosen[index]):
                chosen[index] -= 1
        combination = self._combination(self._fixed + chosen)
        columns = self.columns(combination)
        cost = plain(sum((prices[column] for column in columns), Fraction()))
        status = Status.OPTIMAL if cost == found.lower_bound else found.status
        return Cheapest(combination, columns, cost, status, found.lower_bound or 0, found.interrupted)

    def columns(self, combination: Combination) -> tuple[str, ...]:
        """The columns that a combination chooses."""
        return tuple(self.scaled.scales[name][scale - 1] for name, scale in combination.items() if scale)

    def _can_coarsen(self, chosen: list[int], position: int) -> bool:
        if position in self._coarsest or position - 1 in self._fixed:
            return False
        return self._source.is_hit_by(self._fixed + [other - (other == position) for other in chosen])

    def _combination(self, chosen: Iterable[int]) -> Combination:
        names = {self._names[position] for position in chosen}
        return {
            attribute: next((scale for scale, column in enumerate(columns, 1) if column in names), None)
            for attribute, columns in self.scaled.scales.items()
        }

    def _prices(self, costs: Mapping[str, Number]) -> dict[str, Fraction]:
        for column in costs:
            self.scaled.table.position(column)
        prices = {}
        for columns in self.scaled.scales.values():
            price = Fraction(0)
            for column in reversed(columns):
                prices[column] = price = as_fraction(costs.get(column, price + 1), f"the cost of {column}")
            for fine, coarse in pairwise(columns):
                if prices[fine] < prices[coarse]:
                    raise RoughcutError(f"{fine} cannot cost less than {coarse}, which follows from it")
        return prices
