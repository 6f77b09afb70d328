"""A table as the learners see it: its blocks of equal rows, and the tests that a rule may put to them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..tables.table import Codes, Column, Table, Value
from .discretize import cut_column, shortest
from .rules import COMPARISONS, Condition, Operator, Rule

Mask = NDArray[np.bool_]
Blocks = NDArray[np.intp]
Slots = NDArray[np.float64]

_CELLS_AT_ONCE = 2_000_000


class Test(NamedTuple):
    """A `Condition` in codes: which axis, compared how, with which code."""

    axis: int
    operator: Operator
    code: int


Premise = tuple[Test, ...]


@dataclass(frozen=True, eq=False)
class Axis:
    """An attribute whose cells are coded from 0 to `known` - 1, and as `known` where they are missing."""

    name: str
    labels: Sequence[Value]
    """What a condition shows for each code: the category, or the threshold at the top of the interval."""
    ordered: bool

    @property
    def known(self) -> int:
        return len(self.labels) + self.ordered


@dataclass(frozen=True, eq=False)
class Grid:
    """Block b has the code `codes[a, b]` on axis a, and `counts[v, b]` rows with the decision `values[v]`.

    Blocks and codes are sorted, so nothing that is learned depends on the order of the rows.
    """

    axes: tuple[Axis, ...]
    codes: Codes
    counts: NDArray[np.int64]
    values: tuple[Value, ...]

    @classmethod
    def of(cls, table: Table, thresholds: Mapping[str, Sequence[float]]) -> "Grid":
        """Attributes that have thresholds are cut at them; the others are categories."""
        coded = [_code(column, thresholds.get(column.name)) for column in table.attributes]
        cells = np.stack([np.zeros(len(table), np.uint8), *(codes for _, codes in coded)], axis=1)
        _, firsts, blocks = np.unique(cells.view(f"V{cells[0].nbytes}")[:, 0], return_index=True, return_inverse=True)
        decision = table.decision
        sizes = np.bincount(decision.codes)
        order = sorted(np.flatnonzero(sizes).tolist(), key=lambda code: (-sizes[code], str(decision.values[code])))
        counts = np.stack([np.bincount(blocks[decision.codes == code], minlength=len(firsts)) for code in order])
        values = tuple(decision.values[code] for code in order)
        return cls(tuple(axis for axis, _ in coded), np.ascontiguousarray(cells[firsts, 1:].T), counts, values)

    def select(self, names: Collection[str]) -> "Grid":
        """The same blocks, seen on these axes alone."""
        kept = [position for position, axis in enumerate(self.axes) if axis.name in names]
        return replace(self, axes=tuple(self.axes[position] for position in kept), codes=self.codes[kept])

    def __len__(self) -> int:
        return int(self.counts.shape[1])

    @cached_property
    def sizes(self) -> NDArray[np.int64]:
        """How many rows each block holds."""
        sizes: NDArray[np.int64] = self.counts.sum(axis=0)
        return sizes

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        """Every code of every axis has a *slot*. This is each axis's first, and last of all the number of slots."""
        return np.cumsum([0, *(axis.known + 1 for axis in self.axes)])

    @cached_property
    def incomplete(self) -> Mask:
        """Which axes have missing cells."""
        return np.array([codes.max() == axis.known for axis, codes in zip(self.axes, self.codes, strict=True)], bool)

    @cached_property
    def _slots(self) -> Codes:
        kind = np.min_scalar_type(self.starts[-1])
        slots: Codes = np.add(self.codes.T, self.starts[:-1].astype(kind), dtype=kind, order="C")
        return slots

    def histograms(self, blocks: Blocks, *weights: NDArray[np.number]) -> NDArray[np.float64]:
        """For each array of `weights`, its sum in each slot over these blocks."""
        sums, step = np.zeros((len(weights), self.starts[-1])), _CELLS_AT_ONCE // (len(self.axes) + 1) + 1
        for start in range(0, len(blocks), step):
            some = blocks[start : start + step]
            slots = self._slots.take(some, axis=0).ravel().astype(np.intp)
            for row, weight in zip(sums, weights, strict=True):
                row += np.bincount(slots, weight[some].repeat(len(self.axes)), len(row))
        return sums

    def rows_by_slot(self, blocks: Blocks) -> Slots:
        """How many of these blocks' rows are in each slot."""
        rows: Slots = self.histograms(blocks, self.sizes)[0]
        return rows

    @cached_property
    def all_rows_by_slot(self) -> Slots:
        return self.rows_by_slot(np.arange(len(self)))

    def axis_and_code(self, slot: int) -> tuple[int, int]:
        """What a slot stands for."""
        axis = int(self.starts.searchsorted(slot, "right")) - 1
        return axis, int(slot - self.starts[axis])

    def passes(self, test: Test, blocks: Blocks | slice = slice(None)) -> Mask:
        """Which of these blocks pass a test."""
        codes, known = self.codes[test.axis][blocks], self.axes[test.axis].known
        passed: Mask = COMPARISONS[test.operator](codes, test.code)
        return passed & (codes < known) if self.incomplete[test.axis] and test.operator != "=" else passed

    def matches(self, premise: Iterable[Test]) -> Mask:
        """Which blocks pass all the tests."""
        matched = np.ones(len(self), bool)
        for test in premise:
            matched &= self.passes(test)
        return matched

    def matches_any(self, premises: Iterable[Premise]) -> Mask:
        """Which blocks match at least one of the premises."""
        return reduce(np.logical_or, map(self.matches, premises), np.zeros(len(self), bool))

    def tightest_tests(self, axis: int, code: int) -> Premise:
        """The tests that only this code passes: an equality, or the ends of its interval."""
        known = self.axes[axis].known
        if not self.axes[axis].ordered or code == known:
            return (Test(axis, "=", code),)
        ends = (Test(axis, ">", code - 1),) * (code > 0) + (Test(axis, "<=", code),) * (code < known - 1)
        return ends or (Test(axis, "!=", known),)

    def tests_passed(self, axis: int, code: int) -> Premise:
        """The tightest tests for this code, and all the wider ones of an ordered axis."""
        known = self.axes[axis].known
        if not self.axes[axis].ordered or code == known:
            return self.tightest_tests(axis, code)
        return (Test(axis, "!=", known), *(Test(axis, ">" if cut < code else "<=", cut) for cut in range(known - 1)))

    def rule(self, premise: Premise, value: int, votes: int | None = None) -> Rule:
        """A rule in the user's words. It gives its value `votes`, or else a vote for each row that supports it."""
        counts = self.tally(premise)
        support, label = int(counts[value]), self.values[value]
        tests = sorted(premise, key=lambda test: (test.axis, test.operator != ">", test.code))
        coverage = support / int(self.counts[value].sum())
        cast = {label: support if votes is None else votes}
        return Rule(tuple(map(self._condition, tests)), label, cast, support, int(counts.sum()), coverage)

    def tally(self, premise: Premise) -> NDArray[np.int64]:
        """How many of the rows that a premise matches have each decision."""
        counts: NDArray[np.int64] = self.counts[:, np.flatnonzero(self.matches(premise))].sum(axis=1)
        return counts

    def _condition(self, test: Test) -> Condition:
        axis = self.axes[test.axis]
        return Condition(axis.name, test.operator, None if test.code == axis.known else axis.labels[test.code])


def _code(column: Column, thresholds: Sequence[float] | None) -> tuple[Axis, Codes]:
    if thresholds is not None:
        return Axis(column.name, [shortest(t) for t in thresholds], ordered=True), cut_column(column, thresholds).codes
    present = [code for code in np.flatnonzero(np.bincount(column.codes)).tolist() if code != column.missing_code]
    present.sort(key=lambda code: str(column.values[code]))
    recoded = np.full(len(column.values), len(present), np.min_scalar_type(len(present)))
    recoded[present] = np.arange(len(present))
    return Axis(column.name, [column.values[code] for code in present], ordered=False), recoded[column.codes]
