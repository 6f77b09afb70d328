"""The rough-set learners. A certain rule stays inside a lower approximation, a boundary rule inside an upper one."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError
from ..roughsets.approximations import compare_shares
from ..roughsets.reducts import minimum_reduct
from ..tables.table import Column, Table
from .covering import Region, lem2, shorten
from .grid import Grid, Mask, Premise
from .minimal import MAX_RULES, all_minimal, fewest
from .rules import Rule

Bounds = tuple[Fraction, Fraction]


class Learned(NamedTuple):
    """What a learner gives back."""

    rules: list[Rule]
    finished: bool = True
    """False if time ran out while rules were still being added."""
    lower_bound: int | None = None
    notes: tuple[str, ...] = ()


def for_greedy(budget: Budget) -> Budget:
    """What is left of a budget, but at least a second, so that a small table always gets whole rules."""
    return Budget(None if (left := budget.left) is None else max(left, 1))


def _approximations(grid: Grid, precision: Bounds | None) -> tuple[Mask, Mask]:
    low, high = precision or (Fraction(0), Fraction(1))
    return compare_shares(grid.counts, grid.sizes, high) >= 0, compare_shares(grid.counts, grid.sizes, low) > 0


def regions(grid: Grid, precision: Bounds | None) -> list[Region]:
    """For each value, its lower approximation, and its boundary within the upper one; empty ones are left out."""
    both = []
    for value, (lower, upper) in enumerate(zip(*_approximations(grid, precision), strict=True)):
        both += [Region(value, lower, lower), Region(value, upper & ~lower, upper)]
    return [region for region in both if region.goal.any()]


def lem2_rules(grid: Grid, precision: Bounds | None, budget: Budget) -> Learned:
    """LEM2's cover of each region. With variable precision, a rule sheds tests while its confidence reaches u."""
    relax = partial(shorten, grid, precision[1]) if precision and precision[1] < 1 else None
    parts = regions(grid, precision)
    covers, finished = lem2(grid, parts, for_greedy(budget), relax)
    return Learned(_rules(grid, parts, covers), finished)


def _rules(grid: Grid, parts: list[Region], covers: list[list[Premise]]) -> list[Rule]:
    found = ((premise, part.value) for part, cover in zip(parts, covers, strict=True) for premise in cover)
    return [grid.rule(premise, value) for premise, value in dict.fromkeys(found)]


def minimal_rules(grid: Grid, precision: Bounds | None, budget: Budget) -> Learned:
    """All the minimal certain rules, and all the minimal possible rules that match a row of the boundary."""
    found: list[tuple[Premise, int]] = []
    try:
        for value, goal, allowed in regions(grid, precision):
            found += [(premise, value) for premise in all_minimal(grid, goal, allowed, budget, MAX_RULES - len(found))]
    except OutOfTime:
        raise RoughcutError("time ran out before all the minimal rules were listed; use lem2, or allow more") from None
    return Learned([grid.rule(premise, value) for premise, value in found])


def fewest_rules(grid: Grid, precision: Bounds | None, budget: Budget) -> Learned:
    """The fewest rules found that cover every region, and a lower bound on their number."""
    parts = sorted(regions(grid, precision), key=lambda region: region.goal.sum())
    covers, finished = lem2(grid, parts, for_greedy(budget))
    if not finished:
        return Learned(_rules(grid, parts, covers), finished)
    lower_bound = 0
    for done, part in enumerate(parts):  # the smallest first, so that the time that they leave goes to the larger ones
        covers[done], bound = fewest(grid, part, covers[done], Budget(_share(budget, len(parts) - done)))
        lower_bound += bound
    return Learned(_rules(grid, parts, covers), lower_bound=lower_bound)


def _share(budget: Budget, parts: int) -> float | None:
    return None if (left := budget.left) is None else left / parts


def reduct_rules(grid: Grid, precision: Bounds | None, budget: Budget) -> Learned:
    """Rules on a minimum distribution reduct, and a sentence about that reduct.

    A rule matches only blocks with one distribution of decisions and votes with their counts, so any rules that match a
    row give back that distribution. With variable precision, the blocks need only lie in the same approximations.
    """
    if precision:
        profiles = np.concatenate(_approximations(grid, precision))
    else:
        profiles = grid.counts // np.gcd.reduce(grid.counts)
    labels = Column.of("", (profile.tobytes().hex() for profile in profiles.T))
    columns = (Column(a.name, codes, range(a.known + 1)) for a, codes in zip(grid.axes, grid.codes, strict=True))
    result = minimum_reduct(Table(tuple(columns), (labels,)), time_limit=_share(budget, 2))
    if result.interrupted:
        raise KeyboardInterrupt
    reduced = grid.select(result.reduct)
    parts = [Region(label, alike := labels.codes == label, alike) for label in range(len(labels.values))]
    covers, finished = lem2(reduced, parts, for_greedy(budget))
    rules = []
    for premise in chain.from_iterable(covers):
        counts = reduced.tally(premise)
        votes = {value: count for value, count in zip(grid.values, counts.tolist(), strict=True) if count}
        rules.append(replace(reduced.rule(premise, int(counts.argmax())), votes=votes))
    proof = "A proved minimum reduct" if result.status == "optimal" else "The smallest reduct found in the time"
    return Learned(rules, finished, notes=(f"{proof} is {{{', '.join(result.reduct)}}}.",))
