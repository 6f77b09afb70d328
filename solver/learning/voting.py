"""How learned rules vote as a single source. Models in memory and knowledge bases both decide through this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Degrees = NDArray[np.float64]
Scale = Literal["counts", "points"]

POINTS_TO_DOUBLE = 10
"""A lead of this many points makes one value twice as likely as another."""


@dataclass(frozen=True, eq=False)
class Ballot:
    """Rule r gives `votes[r, v]` to value v, times the degree of its premise. The value with the most votes leads.

    On the `counts` scale a value's share is its part of all the votes cast. On the `points` scale its odds double with
    every ten points. Its certainty is its share, times the highest degree of any premise: 0 if no rule matches.

    Degrees have a row for each case and a column for each rule; results have a column for each value.

    >>> ballot = Ballot(np.array([[3, 1], [0, 4]]), "counts")
    >>> ballot.certainty(np.array([[1, 0], [1, 1], [0, 0]])).tolist()
    [[0.75, 0.25], [0.375, 0.625], [0.0, 0.0]]
    """

    votes: NDArray[np.int64]
    """Whole numbers, none negative, so that a tie is exact."""
    scale: Scale

    @cached_property
    def _weights(self) -> Degrees:
        return self.votes.astype(np.float64)

    def certainty(self, degrees: Degrees) -> Degrees:
        """Each value's certainty when the degree of every premise is known."""
        tally = degrees @ self._weights
        return self._share(tally, tally) * _highest(degrees)

    def bounds(self, lower: Degrees, upper: Degrees) -> tuple[Degrees, Degrees]:
        """Bounds on each value's certainty when every premise's degree lies between `lower` and `upper`.

        They always hold, and they meet when the degrees do. They treat the premises as independent, so may be loose.
        """
        least, most = lower @ self._weights, upper @ self._weights
        return self._share(least, most) * _highest(lower), self._share(most, least) * _highest(upper)

    def sure_leader(self, lower: Degrees, upper: Degrees) -> NDArray[np.intp]:
        """For each case, the value that has the most votes wherever in their bounds the degrees lie, or -1."""
        tally = lower @ self._weights
        leaders = np.where(tally.any(axis=1), tally.argmax(axis=1), -1)
        for value in set(leaders.tolist()) - {-1}:
            cases = np.flatnonzero(leaders == value)
            lead = self._weights[:, [value]] - np.delete(self._weights, value, axis=1)
            worst = lower[cases] @ lead.clip(min=0) + upper[cases] @ lead.clip(max=0)
            leaders[cases[(worst <= 0).any(axis=1)]] = -1
        return leaders

    def _share(self, own: Degrees, rivals: Degrees) -> Degrees:
        """Each value's share if it has its tally in `own` and all the others have theirs in `rivals`."""
        if self.scale == "counts":
            total = own + (rivals.sum(axis=1, keepdims=True) - rivals)
            shares: Degrees = np.divide(own, total, out=np.zeros_like(own), where=total > 0)
            return shares
        # Sum the rivals' odds from both sides as logarithms: they can neither overflow nor cancel.
        logs = np.pad(rivals / POINTS_TO_DOUBLE, ((0, 0), (1, 1)), constant_values=-np.inf)
        before = np.logaddexp2.accumulate(logs, axis=1)[:, :-2]
        after = np.logaddexp2.accumulate(logs[:, ::-1], axis=1)[:, ::-1][:, 2:]
        against = np.logaddexp2(before, after) - own / POINTS_TO_DOUBLE
        return np.exp2(-np.logaddexp2(0, against)).round(12)  # rounded, so that equal tallies give equal shares


def nearest_rules(failed: NDArray[np.integer]) -> Degrees:
    """The degrees to vote with, given how many conditions of each rule a case fails: 1 for the fewest, else 0.

    >>> nearest_rules(np.array([[2, 1, 1], [0, 1, 3]])).tolist()
    [[0.0, 1.0, 1.0], [1.0, 0.0, 0.0]]
    """
    fewest = failed.min(axis=1, keepdims=True, initial=np.iinfo(failed.dtype).max)
    degrees: Degrees = (failed == fewest).astype(np.float64)
    return degrees


def _highest(degrees: Degrees) -> Degrees:
    highest: Degrees = degrees.max(axis=1, keepdims=True, initial=0)
    return highest
