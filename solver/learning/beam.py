"""Beam search for the premise whose rule would lower the loss most."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grid import Blocks, Grid, Premise, Test
from .rules import Operator

Floats = NDArray[np.float64]

MAX_CONDITIONS = 8

_NOISE = 1e-9


@dataclass(frozen=True)
class Penalty:
    """What a rule pays, in nats, for its weight w and for each of its tests."""

    linear: float
    """Times w."""
    square: float
    """Times w² / 2."""
    test: float
    """Times 1 for a first test and more for a later one, and more again for one that is chosen from many."""

    def gain(self, slope: Floats, curvature: Floats) -> Floats:
        """How far Newton's step on a new rule's weight, which may not be negative, would lower the penalised loss."""
        return np.maximum(slope - self.linear, 0) ** 2 / (2 * (curvature + self.square))


class _Branch(NamedTuple):
    merit: float
    premise: Premise
    price: float
    blocks: Blocks


class Beam:
    """Each slot offers two tests: `=` and `!=` for a category or a missing cell, `<=` and `>` for an interval."""

    def __init__(self, grid: Grid, width: int) -> None:
        self._grid, self._width = grid, width
        axes = np.repeat(np.arange(len(grid.axes)), np.diff(grid.starts))
        slots = np.arange(len(axes))
        ordered = np.array([axis.ordered for axis in grid.axes], bool)[axes]
        self._first, self._last = grid.starts[axes], grid.starts[axes + 1] - 1
        self._is_known = slots < self._last
        self._is_interval = ordered & self._is_known
        self._summed_from = np.where(self._is_interval, self._first, slots)
        known = self._last - self._first
        offered = np.where(self._is_known, ~ordered | (slots < self._last - 1), grid.incomplete[axes])
        opposite_offered = offered & (ordered | ~self._is_known | (known > 2))  # of two categories, != is the other =
        self._offered = np.concatenate([offered, opposite_offered])
        self._choice = np.tile(np.log(np.where(known > 2, known - ordered, 1)), 2)

    def sums(self, blocks: Blocks, *weights: Floats) -> Floats:
        """For each array of `weights` and each test, the sum over those of the blocks that pass."""
        running = np.pad(self._grid.histograms(blocks, *weights).cumsum(axis=1), ((0, 0), (1, 0)))
        inside = running[:, 1:] - running[:, self._summed_from]
        known = running[:, self._last] - running[:, self._first]
        return np.concatenate([inside, known - inside * self._is_known], axis=1) * self._offered

    def test(self, index: int) -> Test:
        """The test at a position of `sums`."""
        opposite, slot = divmod(index, len(self._first))
        axis, code = self._grid.axis_and_code(slot)
        operators: tuple[Operator, Operator] = ("<=", ">") if self._is_interval[slot] else ("=", "!=")
        return Test(axis, operators[opposite], code)
