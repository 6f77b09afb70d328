"""Beam search for the premise whose rule would lower the loss most."""

import heapq
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grid import Blocks, Grid, Premise, Test
from .rules import Operator

Floats = NDArray[np.float64]

MAX_CONDITIONS = 8

_WIDTH = 4
_FIRST_WIDTH = 16  # a test that helps only together with another, as in a XOR b, looks like any other at first
_FIRST_CELLS = 400_000  # the first tests are fewer where following them all would read more cells than this
_TRIES = 4
_SAMPLE_CELLS = 50_000
_LEAST_SAMPLE = 2_000
_CHOICE_PRICE = 0.6
_DIGITS = 8  # merits are rounded, so that a tie goes to the first column and not to rounding error


@dataclass(frozen=True)
class Penalty:
    """What a rule pays, in nats, for its weight w and for its tests."""

    linear: float
    """Times w."""
    square: float
    """Times w² / 2."""
    test: float
    """Times the price of its premise."""

    def merit(self, slope: Floats, curvature: Floats, price: Floats | float) -> Floats:
        """How far Newton's step on a new rule's weight, which may not be negative, would lower the penalised loss."""
        gain = np.maximum(slope - self.linear, 0) ** 2 / (2 * (curvature + self.square))
        merit: Floats = (gain - self.test * price).round(_DIGITS)
        return merit


class Candidate(NamedTuple):
    """A premise, and the merit of a rule with it."""

    merit: float
    premise: Premise


class _Branch(NamedTuple):
    merit: float
    premise: Premise
    blocks: Blocks


class Beam:
    """A slot offers two tests: `=` and `!=` for a category, `<=` and `>` for an interval. "Missing" offers only `=`."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        known = np.array([axis.known for axis in grid.axes], int)
        ordered = np.array([axis.ordered for axis in grid.axes], bool)
        # The best of many tests looks good by chance, so a test costs more on an axis that offers more.
        self._axis_prices = 1 + _CHOICE_PRICE * np.log(np.where(known > 2, known - ordered, 1))
        axes = np.repeat(np.arange(len(grid.axes)), known + 1)
        slots = np.arange(len(axes))
        self._first, self._missing = grid.starts[axes], grid.starts[axes + 1] - 1
        is_known = slots < self._missing
        self._is_interval = ordered[axes] & is_known
        self._summed_from = np.where(self._is_interval, self._first, slots)
        offered = np.where(is_known, ~ordered[axes] | (slots < self._missing - 1), grid.incomplete[axes])
        opposite = offered & is_known & (ordered | (known > 2))[axes]  # of two categories, != is the other's =
        self._offered = np.concatenate([offered, opposite])
        self._families = np.concatenate([self._summed_from, len(slots) + self._summed_from])
        self._prices = np.tile(self._axis_prices[axes], 2)

    def sums(self, blocks: Blocks, *weights: NDArray[np.number]) -> Floats:
        """For each array of `weights` and each test, the sum over those of the blocks that pass; 0 if not offered."""
        running = np.zeros((len(weights), len(self._first) + 1))
        self._grid.histograms(blocks, *weights).cumsum(axis=1, out=running[:, 1:])
        inside = running[:, 1:] - running.take(self._summed_from, axis=1)
        known = running.take(self._missing, axis=1) - running.take(self._first, axis=1)
        sums: Floats = np.concatenate([inside, known - inside], axis=1) * self._offered
        return sums

    def test(self, index: int) -> Test:
        """The test at a position of `sums`."""
        opposite, slot = divmod(index, len(self._first))
        axis, code = self._grid.axis_and_code(slot)
        operators: tuple[Operator, Operator] = ("<=", ">") if self._is_interval[slot] else ("=", "!=")
        return Test(axis, operators[opposite], code)

    def price(self, premise: Premise) -> float:
        """What a premise's tests cost together."""
        return float(sum(self._axis_prices[test.axis] for test in premise))

    def best(self, slope: Floats, curvature: Floats, penalty: Penalty, taken: Container[Premise]) -> Candidate:
        """The best premise found that is not `taken`, given the slope and curvature of the fit in each block."""

        def measured(premise: Premise) -> Candidate:
            blocks = np.flatnonzero(self._grid.matches(premise))
            merit = penalty.merit(slope[blocks].sum(), curvature[blocks].sum(), self.price(premise))
            return Candidate(float(merit), premise)

        found = (branch for branch in self._branches(slope, curvature, penalty) if branch.premise not in taken)
        for branch in heapq.nlargest(_TRIES, found, key=lambda branch: branch.merit):
            best = measured(branch.premise)
            while len(best.premise) > 1:  # a later test may have made an earlier one needless
                rival = max(map(measured, combinations(best.premise, len(best.premise) - 1)))
                if rival.merit < best.merit:
                    break
                best = rival
            if best.premise not in taken:
                return best
        return Candidate(0, ())

    def _branches(self, slope: Floats, curvature: Floats, penalty: Penalty) -> Iterator[_Branch]:
        """The best few premises of one test, then the best few that add a test to one of those and gain, and so on."""
        sample, *weights = self._sample(slope, curvature)
        cells = len(sample) * len(self._grid.axes) + len(self._offered) + 1
        beam, width = [_Branch(-np.inf, (), sample)], min(max(_FIRST_CELLS // cells, _WIDTH), _FIRST_WIDTH)
        for _ in range(MAX_CONDITIONS):
            steps: dict[float, tuple[_Branch, int]] = {}  # equal merits: nearly always the same tests in another order
            for branch in beam:
                slopes, curvatures = self.sums(branch.blocks, *weights)
                merits = penalty.merit(slopes, curvatures, self._prices + self.price(branch.premise))
                merits[(curvatures <= 0) | (merits <= branch.merit)] = -np.inf
                for merit, index in islice(self._descending(merits), width):
                    steps.setdefault(merit, (branch, index))
            beam = [self._grown(*steps[merit], merit) for merit in sorted(steps, reverse=True)[:width]]
            yield from beam
            width = _WIDTH

    def _descending(self, merits: Floats) -> Iterator[tuple[float, int]]:
        """The finite merits from the highest down, with their positions; for `<=` or `>` on one axis, only the best."""
        while (merit := merits.max(initial=-np.inf)) > -np.inf:
            index = int(merits.argmax())
            yield float(merit), index
            merits[self._families == self._families[index]] = -np.inf

    def _grown(self, branch: _Branch, index: int, merit: float) -> _Branch:
        test = self.test(index)
        return _Branch(merit, _with(branch.premise, test), branch.blocks[self._grid.passes(test, branch.blocks)])

    def _sample(self, slope: Floats, curvature: Floats) -> tuple[Blocks, Floats, Floats]:
        """The blocks to search on, and weights that make up for the rest. This is what bounds the time for a rule.

        A block is taken in proportion to how much it could matter, at even steps along the running total.
        """
        size = max(_LEAST_SAMPLE, _SAMPLE_CELLS // max(len(self._grid.axes), 1))
        if len(slope) <= size:
            return np.arange(len(slope)), slope, curvature
        stake = np.abs(slope) + np.abs(curvature) + 1e-12
        chance = np.minimum(stake * size / stake.sum(), 1)
        chance = np.minimum(chance * min(size / chance.sum(), 4), 1)  # hand on some of what the sure ones left over
        return np.flatnonzero(np.diff(chance.cumsum().round(), prepend=0)), slope / chance, curvature / chance


def _with(premise: Premise, test: Test) -> Premise:
    """The premise with one more test, and without those that it makes needless."""
    implied = ("<=", ">", "!=") if test.operator == "=" else () if test.operator == "!=" else (test.operator,)
    return tuple(sorted([test, *(old for old in premise if old.axis != test.axis or old.operator not in implied)]))
