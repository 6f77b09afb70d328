"""What a `scale` statement declares: the value of a coarse attribute for each value of a fine one."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...solver.tables.table import Column, Table, Value
from ..attributes import Attribute
from ..conditions import COMPARISONS, Among, And, Comparison, Condition, Not, Or, tests_in


@dataclass(frozen=True)
class Coarsening:
    """Each of `rows` is a crisp condition on `fine` alone, and the value of `coarse` where it holds."""

    fine: Attribute
    coarse: Attribute
    rows: Sequence[tuple[Condition, Value]]

    def matches(self, column: Column) -> NDArray[np.bool_]:
        """For each row and each of a fine column's values, whether the row covers it. None covers a missing value."""
        known = np.array([value is not None for value in column.values], np.bool_)
        return np.array([known & _holds(condition, column) for condition, _ in self.rows]).reshape(-1, len(known))

    def applied(self, column: Column) -> Column:
        """The coarse column for a fine one."""
        matches = self.matches(column)
        results = [*(value for _, value in self.rows), None]
        chosen = np.where(matches.any(axis=0), matches.argmax(axis=0), -1)
        coarser = Column.of(self.coarse.name, [results[row] for row in chosen.tolist()])
        return replace(coarser, codes=coarser.codes[column.codes])

    def probes(self) -> Column:
        """Fine values that stand for all others: each value, or else each threshold and a number in each gap."""
        if self.fine.kind != "number":
            return Column.of(self.fine.name, self.fine.values)
        tests = [test for condition, _ in self.rows for test in tests_in(condition) if isinstance(test, Comparison)]
        marks = {test.right for test in tests if isinstance(test.right, int | float)} or {0}
        ends = {self.fine.low, self.fine.high, min(marks) - 1, max(marks) + 1}
        points = sorted(point for point in marks | ends if math.isfinite(point) and self.fine.holds(point))
        return Column.of(self.fine.name, sorted({*points, *((low + high) / 2 for low, high in pairwise(points))}))


@dataclass(frozen=True)
class Declarations:
    """What a `.kb` file says about its table's columns."""

    attributes: Mapping[str, Attribute]
    scales: Sequence[Coarsening]


def is_crisp(condition: Condition) -> bool:
    """Whether a condition only lists values or compares with plain numbers, as the rows of a scale must."""
    return all(
        isinstance(test, Among) or (isinstance(test, Comparison) and isinstance(test.right, int | float))
        for test in tests_in(condition)
    )


def with_scales(table: Table, coarsenings: Iterable[Coarsening]) -> tuple[Table, dict[str, list[str]]]:
    """The table with each coarse column that it lacks but implies, and each attribute's columns from fine to coarse."""
    coarser: dict[str, list[Coarsening]] = {}
    for each in coarsenings:
        coarser.setdefault(each.fine.name, []).append(each)
    columns = {column.name: column for column in table.attributes}
    links: dict[str, str] = {}
    pending = list(columns)
    for fine in pending:
        for each in coarser.get(fine, ()):
            if (name := each.coarse.name) not in (decision.name for decision in table.decisions):
                links.setdefault(fine, name)  # a second way to coarsen one attribute is an attribute of its own
                if name not in columns:
                    columns[name] = each.applied(columns[fine])
                    pending.append(name)
    scales = {fine: [fine] for fine in links if fine not in links.values()}
    for chain in scales.values():
        while chain[-1] in links:
            chain.append(links[chain[-1]])
    return replace(table, attributes=tuple(columns.values())), scales


def _holds(condition: Condition, column: Column) -> NDArray[np.bool_]:
    holds: NDArray[np.bool_]
    match condition:
        case Among():
            among = set(condition.values)
            holds = np.array([value in among for value in column.values], np.bool_)
        case Comparison() if column.numbers is not None:
            holds = COMPARISONS[condition.operator](column.numbers, np.float64(condition.right))  # type: ignore[arg-type]
        case Not():
            holds = ~_holds(condition.part, column)
        case And():
            holds = np.all([_holds(part, column) for part in condition.parts], axis=0)
        case Or():
            holds = np.any([_holds(part, column) for part in condition.parts], axis=0)
        case _:
            holds = np.zeros(len(column.values), np.bool_)
    return holds
