"""The rough-set learners. A certain rule stays inside a lower approximation, a boundary rule inside an upper one."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError
from ..roughsets.approximations import compare_shares
from ..roughsets.reducts import minimum_reduct
from ..tables.table import Column, Table
from .covering import lem2, shorten
from .grid import Grid, Mask, Premise
from .minimal import MAX_RULES, all_minimal, fewest
from .rules import Rule

Bounds = tuple[Fraction, Fraction]


class Region(NamedTuple):
    """Rules for `value` have to match the blocks of `goal`, and may match those of `allowed`."""

    value: int
    goal: Mask
    allowed: Mask


def _approximations(grid: Grid, precision: Bounds | None) -> tuple[Mask, Mask]:
    low, high = precision or (Fraction(0), Fraction(1))
    return compare_shares(grid.counts, grid.sizes, high) >= 0, compare_shares(grid.counts, grid.sizes, low) > 0


def regions(grid: Grid, precision: Bounds | None) -> list[Region]:
    """For each value, its lower approximation, and its boundary within the upper one; empty ones are left out."""
    both = []
    for value, (lower, upper) in enumerate(zip(*_approximations(grid, precision), strict=True)):
        both += [Region(value, lower, lower), Region(value, upper & ~lower, upper)]
    return [region for region in both if region.goal.any()]


def lem2_rules(grid: Grid, precision: Bounds | None) -> list[Rule]:
    """LEM2's cover of each region. With variable precision, a rule sheds tests while its confidence reaches u."""
    found: dict[tuple[Premise, int], None] = {}
    for value, goal, allowed in regions(grid, precision):
        relax = partial(shorten, grid, value, precision[1]) if precision and precision[1] < 1 else None
        found |= {(premise, value): None for premise in lem2(grid, goal, allowed, relax)}
    return [grid.rule(premise, value) for premise, value in found]


def minimal_rules(grid: Grid, precision: Bounds | None, budget: Budget) -> list[Rule]:
    """All the minimal certain rules, and all the minimal possible rules that match a row of the boundary."""
    found: list[tuple[Premise, int]] = []
    try:
        for value, goal, allowed in regions(grid, precision):
            found += [(premise, value) for premise in all_minimal(grid, goal, allowed, budget, MAX_RULES - len(found))]
    except OutOfTime:
        raise RoughcutError("time ran out before all the minimal rules were listed; use lem2, or allow more") from None
    return [grid.rule(premise, value) for premise, value in found]


def fewest_rules(grid: Grid, precision: Bounds | None, budget: Budget) -> tuple[list[Rule], int]:
    """The fewest rules found that cover every region, and a lower bound on their number."""
    rules, lower_bound = [], 0
    waiting = sorted(regions(grid, precision), key=lambda region: -region.goal.sum())
    while waiting:  # the smallest first, so that the time that they leave goes to the larger ones
        left = budget.left
        turn = Budget(None if left is None else left / len(waiting))
        value, goal, allowed = waiting.pop()
        premises, bound = fewest(grid, goal, allowed, turn)
        rules += [grid.rule(premise, value) for premise in premises]
        lower_bound += bound
    return rules, lower_bound


def reduct_rules(grid: Grid, precision: Bounds | None, budget: Budget) -> tuple[list[Rule], str]:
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
    result = minimum_reduct(Table(tuple(columns), (labels,)), time_limit=budget.left)
    if result.interrupted:
        raise KeyboardInterrupt
    reduced = grid.select(result.reduct)
    rules = []
    for label in range(len(labels.values)):
        alike = labels.codes == label
        for premise in lem2(reduced, alike, alike):
            counts = reduced.tally(premise)
            votes = {value: count for value, count in zip(grid.values, counts.tolist(), strict=True) if count}
            rules.append(replace(reduced.rule(premise, int(counts.argmax())), votes=votes))
    proof = "A proved minimum reduct" if result.status == "optimal" else "The smallest reduct found in the time"
    return rules, f"{proof} is {{{', '.join(result.reduct)}}}."
