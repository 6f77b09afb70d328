"""LEM2 (Grzymala-Busse): few, short premises that together match some blocks and stay inside others."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from .grid import Grid, Mask, Premise, Test


def lem2(grid: Grid, goal: Mask, allowed: Mask, relax: Callable[[Premise], Premise] | None = None) -> list[Premise]:
    """Premises that match every block of `goal` and only blocks of `allowed`. Each is minimal, and each is needed.

    `relax` may widen each premise beyond `allowed` before the next is sought.
    """
    premises = []
    uncovered = goal.copy()
    everywhere = grid.histograms(np.arange(len(grid)), grid.sizes)[0]
    while uncovered.any():
        premise: Premise = ()
        wanted, offenders = np.flatnonzero(uncovered), np.flatnonzero(~allowed)
        used = np.zeros(len(everywhere), bool)
        while len(offenders):
            # The value that most wanted rows have; of those, the one that fewest rows have in all.
            relevance = np.where(used, 0, grid.histograms(wanted, grid.sizes)[0])
            slot = int(np.where(relevance == relevance.max(), everywhere, np.inf).argmin())
            used[slot] = True
            for test in grid.tightest_tests(*grid.axis_and_code(slot)):
                premise += (test,)
                wanted, offenders = wanted[grid.passes(test, wanted)], offenders[grid.passes(test, offenders)]
        premise = generalize(grid, premise, allowed)
        premises.append(relax(premise) if relax else premise)
        uncovered &= ~grid.matches(premises[-1])
    return without_redundant(grid, premises, goal)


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


def shorten(grid: Grid, value: int, confidence: Fraction, premise: Premise) -> Premise:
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
