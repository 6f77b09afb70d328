"""One field of a goal's outcome for many cases at once: the array form of `status.py`.

Graded degrees and numbers differ in nearly every case, so judging only the distinct outcomes would save nothing.
"""

from typing import Any, NamedTuple

import numpy as np

from .circuit import Array, Floats
from .distinct import distinct_cases
from .readings import Reading
from .status import TIE, Status, floor


class _Standing(NamedTuple):
    """The bounds of each value as `[value, case]`, the reading's two flags for each case, and the least degree."""

    lower: Array
    upper: Array
    denied: Array
    sure: Array
    least: float


def outcome_column(reading: Reading, field: str, degrees: Array, numbers: Floats) -> Array:
    """The `value`, `status` or `certainty` in each case, from a goal's part of a summary.

    The goal is not a number that has rival formulas.
    """
    bounds, flags = degrees[:-2], degrees[-2:, 0] == 1
    if reading.has_one_number:  # its rule, or the fact that overrides it
        bounds = bounds.max(axis=0, keepdims=True)
    standing = _Standing(bounds[:, 0], bounds[:, -1], flags[0], flags[1], floor(reading.threshold))
    values = np.array([None, *reading.attribute.values], object)
    if reading.attribute.kind == "any_of":
        return _of_several(standing, field, values[1:])
    if field != "value":
        return _of_one(standing, field)
    best, concluded = _leading(standing)
    if reading.has_one_number:
        found: Array = np.where(concluded, numbers[0].astype(object), values[0])
        return found
    # Of equal leaders the first is concluded, and counting those before it is quicker than `argmax` across rows.
    position, waiting = np.zeros(len(best), np.intp), concluded
    for lower in standing.lower:
        position += waiting
        waiting &= lower < best
    chosen: Array = values.take(position)
    return chosen


def _leading(standing: _Standing) -> tuple[Array, Array]:
    """The highest lower degree, and whether its value is concluded."""
    lower, upper, denied, sure, least = standing
    best = lower.max(axis=0)
    alone = _count(upper >= np.maximum(best - TIE, least)) == 1
    return best, np.where(best == 1, _count(lower == 1) == 1, (best >= least) & (sure | alone)) & ~denied


def _of_one(standing: _Standing, field: str) -> Array:
    lower, upper, denied, _, least = standing
    best, concluded = _leading(standing)
    undecided = ((upper >= np.maximum(best - TIE, least)) & (lower < upper)).any(axis=0)
    tied = (lower >= best - TIE) & (lower == upper)
    ambiguous = (_count(tied) > 1) & (best * _count(tied) >= least) & (best > TIE)
    tests = [denied, concluded, best == 1, undecided, ambiguous]
    if field == "certainty":
        return np.select(tests, [0.0, best, 1.0, 0.0, np.where(tied, lower, 1.0).min(axis=0)], 0.0)
    return _statuses(tests, [Status.CONFLICT, Status.CONCLUDED, Status.CONFLICT, Status.UNDECIDED, Status.AMBIGUOUS])


def _of_several(standing: _Standing, field: str, values: Array) -> Array:
    lower, upper, denied, _, least = standing
    holding = (lower >= least) & ~denied
    if field == "certainty":
        return np.where(holding.any(axis=0), np.where(holding, lower, 1.0).min(axis=0), 0.0)
    if field == "status":
        tests = [denied, (~holding & (upper >= least)).any(axis=0), holding.any(axis=0)]
        return _statuses(tests, [Status.CONFLICT, Status.UNDECIDED, Status.CONCLUDED])
    examples, codes = distinct_cases(list(holding))
    return np.fromiter((values[held].tolist() or None for held in holding.T[examples]), object).take(codes)


def _count(flags: Array) -> Array:
    counts: Array = flags.sum(axis=0, dtype=np.min_scalar_type(len(flags)))
    return counts


def _statuses(tests: list[Any], statuses: list[Status]) -> Array:
    """In each case the status of the first test that holds, or else `uncovered`."""
    return np.array([*statuses, Status.UNCOVERED], object).take(np.select(tests, range(len(tests)), len(tests)))
