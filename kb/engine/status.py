"""The five statuses, and how the degrees of an attribute's values decide between them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

TIE = 1e-9
"""Degrees that differ by less than this are equal."""


class Status(StrEnum):
    CONCLUDED = "concluded"
    UNDECIDED = "undecided"
    AMBIGUOUS = "ambiguous"
    CONFLICT = "conflict"
    UNCOVERED = "uncovered"

    def __repr__(self) -> str:
        return repr(self.value)


class Verdict(NamedTuple):
    """Values are given by position. `leaders` are concluded, tied or in conflict; `unsettled` keep it undecided."""

    status: Status
    leaders: Sequence[int] = ()
    unsettled: Sequence[int] = ()


def judge_one(lower: Sequence[float], upper: Sequence[float], threshold: float, sure: bool = False) -> Verdict:
    """The status of an attribute that has one value. With `sure`, the leader is known to stay ahead of its rivals.

    >>> judge_one([0.5, 0.5], [0.5, 0.5], 0.2).status, judge_one([0.5, 0], [0.5, 0.4], 0.2).status
    ('ambiguous', 'concluded')
    """
    best, least = max(lower, default=0), floor(threshold)
    if best == 1:
        certain = [value for value, degree in enumerate(lower) if degree == 1]
        return Verdict(Status.CONCLUDED if len(certain) == 1 else Status.CONFLICT, certain)
    bar = max(best - TIE, least)
    contenders = [value for value, degree in enumerate(upper) if degree >= bar]
    if best >= least and (sure or len(contenders) == 1):
        return Verdict(Status.CONCLUDED, [lower.index(best)])
    if unsettled := [value for value in contenders if lower[value] < upper[value]]:
        return Verdict(Status.UNDECIDED, (), unsettled)
    # Six classes that tie at 1/6 are a boundary region too, so a tie reaches the threshold by its sum.
    tied = [value for value, degree in enumerate(lower) if best - TIE <= degree == upper[value]]
    if len(tied) > 1 and best * len(tied) >= least and best > TIE:
        return Verdict(Status.AMBIGUOUS, tied)
    return Verdict(Status.UNCOVERED)


def judge_each(lower: Sequence[float], upper: Sequence[float], threshold: float) -> Verdict:
    """The status of an `any of` attribute. It is undecided while any value is, though others may hold already."""
    least = floor(threshold)
    holding = [value for value, degree in enumerate(lower) if degree >= least]
    unsettled = [] if lower == upper else [v for v, degree in enumerate(upper) if lower[v] < least <= degree]
    status = Status.UNDECIDED if unsettled else Status.CONCLUDED if holding else Status.UNCOVERED
    return Verdict(status, holding, unsettled)


def floor(threshold: float) -> float:
    """The least degree that reaches a threshold. A degree of 0 reaches none."""
    return max(threshold - TIE, TIE)
