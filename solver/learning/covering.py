"""LEM2 (Grzymala-Busse): few, short premises that together match some blocks and stay inside others."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from ..budget import Budget
from .grid import Blocks, Grid, Mask, Premise, Slots, Test


class Region(NamedTuple):
    """Rules for `value` have to match the blocks of `goal`, and may match those of `allowed`."""

    value: int
    goal: Mask
    allowed: Mask


Relax = Callable[[int, Premise], Premise]


def lem2(
    grid: Grid, regions: Sequence[Region], budget: Budget, relax: Relax | None = None
) -> tuple[list[list[Premise]], bool]:
    """A cover of each region, in which each premise is minimal and is needed; and whether there was time to finish.

    The regions take turns, so that all have rules if time runs out. `relax` may widen a premise beyond what is allowed.
    """
    covers: list[list[Premise]] = [[] for _ in regions]
    for turn in zip_longest(*(_premises(grid, region, relax) for region in regions)):
        if budget.spent:
            return covers, False
        for cover, premise in zip(covers, turn, strict=True):
            if premise is not None:
                cover.append(premise)
    return [without_redundant(grid, cover, region.goal) for cover, region in zip(covers, regions, strict=True)], True


def _premises(grid: Grid, region: Region, relax: Relax | None) -> Iterator[Premise]:
    uncovered = np.flatnonzero(region.goal)
    relevance = grid.rows_by_slot(uncovered)
    while len(uncovered):
        premise = generalize(grid, _narrowed(grid, uncovered, relevance, region.allowed), region.allowed)
        yield (premise := relax(region.value, premise) if relax else premise)
        uncovered, relevance = _kept(grid, uncovered, relevance, ~grid.matches(premise)[uncovered])


def _narrowed(grid: Grid, wanted: Blocks, relevance: Slots, allowed: Mask) -> Premise:
    """Add the value that most wanted rows have, and of those the rarest in all, until only `allowed` blocks match."""
    premise: Premise = ()
    offenders, unused = np.flatnonzero(~allowed), np.ones(len(relevance), bool)
    while len(offenders):
        open_slots = relevance * unused
        tied = np.flatnonzero(open_slots == open_slots.max())
        slot = int(tied[grid.all_rows_by_slot[tied].argmin()])
        unused[slot] = False
        for test in grid.tightest_tests(*grid.axis_and_code(slot)):
            premise += (test,)
            offenders = offenders.compress(grid.passes(test, offenders))
            wanted, relevance = _kept(grid, wanted, relevance, grid.passes(test, wanted))
    return premise


def _kept(grid: Grid, blocks: Blocks, rows_by_slot: Slots, keep: Mask) -> tuple[Blocks, Slots]:
    """Some of the blocks, and their rows by slot. It counts those that stay or those that go, whichever are fewer."""
    kept = blocks.compress(keep)
    if len(kept) == len(blocks):
        return blocks, rows_by_slot
    if 2 * len(kept) < len(blocks):
        return kept, grid.rows_by_slot(kept)
    return kept, rows_by_slot - grid.rows_by_slot(blocks.compress(~keep))


def generalize(grid: Grid, premise: Premise, allowed: Mask) -> Premise:
    """Drop each test that can go, then move each threshold outwards, while only `allowed` blocks are matched."""
    keeps_out = {test: ~grid.passes(test) & ~allowed for test in premise}
    barriers = np.zeros(len(grid), np.min_scalar_type(len(premise)))  # how many tests keep each offender out
    for offenders in keeps_out.values():
        barriers += offenders
    for test in premise:
        if not (keeps_out[test] & (barriers == 1)).any():
            barriers -= keeps_out.pop(test)
    general = []
    for test, offenders in keeps_out.items():
        wider = _widened(grid, test, offenders & (barriers == 1))
        barriers -= offenders & grid.passes(wider)
        general.append(wider)
    return tuple(sorted(general))


def _widened(grid: Grid, test: Test, offenders: Mask) -> Test:
    """The widest test that these blocks still fail."""
    if test.operator in ("=", "!="):
        return test
    codes, known = grid.codes[test.axis][offenders], grid.axes[test.axis].known
    if not len(codes := codes[codes < known]):
        return Test(test.axis, "!=", known)
    return test._replace(code=int(codes.min()) - 1 if test.operator == "<=" else int(codes.max()))


def shorten(grid: Grid, confidence: Fraction, value: int, premise: Premise) -> Premise:
    """Drop tests one at a time, each time for the best confidence in the value, while that is at least `confidence`."""

    def confidence_of(tests: Premise) -> Fraction:
        counts = grid.tally(tests)
        return Fraction(int(counts[value]), int(counts.sum()))

    while premise:
        shorter = max((premise[:i] + premise[i + 1 :] for i in range(len(premise))), key=confidence_of)
        if confidence_of(shorter) < confidence:
            break
        premise = shorter
    return premise


def without_redundant(grid: Grid, premises: Sequence[Premise], goal: Mask) -> list[Premise]:
    """Leave out, the narrowest first, each premise whose part of the goal is matched by the others."""
    covers = {premise: np.flatnonzero(grid.matches(premise) & goal) for premise in premises}
    times = np.zeros(len(grid), int)
    for blocks in covers.values():
        times[blocks] += 1
    for premise in sorted(covers, key=lambda premise: len(covers[premise])):
        if (times[covers[premise]] > 1).all():
            times[covers.pop(premise)] -= 1
    return list(covers)
