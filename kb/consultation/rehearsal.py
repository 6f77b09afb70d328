"""What the rest of a consultation would cost, if it began with one question or another.

Imagine some ways in which all the open questions could be answered. In each, take the answers back one by one, the
least promising first, and keep only those without which a goal would be open again. What is left is a reduct of that
case: answers that suffice, none of them spare. A good question is one that belongs to cheap reducts.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ..attributes import Answer, Attribute
from ..engine.circuit import Array, rows_of
from ..engine.engine import Engine
from ..engine.facts import Facts, block_height
from ..engine.readings import Reading
from ..engine.status import TIE, floor
from ..explanation.supposing import blocks_of


def remaining_costs(
    engine: Engine,
    facts: Mapping[str, Answer],
    goals: Sequence[Reading],
    imagined: Mapping[Attribute, tuple[Sequence[Answer], Array]],
    favourites: Sequence[Attribute],
) -> dict[Attribute, float]:
    """For each question, the mean cost of the cheapest reduct found that includes it.

    `imagined` has the least promising question first, each with some answers and for every case the position of one.
    """
    doubts, layout = Doubts(goals), engine.layout
    # There is a copy of the cases for each favourite, from which that one is never taken back.
    varied = {
        each: (blocks_of(each, answers), np.tile(codes, len(favourites))) for each, (answers, codes) in imagined.items()
    }
    count = len(varied[favourites[0]][1])
    matrix, overrides = layout.many_cases(layout.one_case(facts), varied, range(count))

    def open_values() -> Array:
        return doubts.count(engine.run(Facts(matrix.copy(), overrides)).read(doubts.rows))

    unavoidable, kept = open_values(), {}
    for attribute in imagined:
        start = layout.starts.get(attribute)
        block = matrix[start : start + block_height(attribute)] if start else overrides[attribute]
        given, spared = block.copy(), np.repeat([first is attribute for first in favourites], count // len(favourites))
        block[:] = np.nan
        needed = spared | (open_values() > unavoidable)
        np.copyto(block, given, where=needed)
        kept[attribute] = needed.reshape(len(favourites), -1)
    costs = sum(attribute.cost * needed for attribute, needed in kept.items())
    return {first: float(np.min(costs + first.cost * ~kept[first], axis=0).mean()) for first in imagined}


class Doubts:
    """Counts the values that keep goals undecided, as `judge_one` and `judge_each` do, for many goals and cases."""

    def __init__(self, goals: Sequence[Reading]) -> None:
        width = max(len(goal.nodes) for goal in goals) - 2
        padded = [
            [*goal.nodes[:-2], *goal.nodes[-1:] * (width + 2 - len(goal.nodes)), *goal.nodes[-2:]] for goal in goals
        ]
        self.rows = rows_of(node for nodes in padded for node in nodes)
        self._real = np.arange(width)[:, None] < np.array([len(goal.nodes) - 2 for goal in goals])[:, None, None]
        self._least = np.array([floor(goal.threshold) for goal in goals])[:, None, None]
        self._each = np.array([goal.attribute.kind == "any_of" for goal in goals])[:, None, None]

    def count(self, degrees: Array) -> Array:
        """For each case, from the degrees of `rows`."""
        by_goal = degrees.reshape(len(self._least), -1, *degrees.shape[1:])
        lower, upper = by_goal[:, :-2, 0] * self._real, by_goal[:, :-2, 1] * self._real
        denied, sure = by_goal[:, -2:-1, 0] == 1, by_goal[:, -1:, 0] == 1
        best = lower.max(axis=1, keepdims=True)
        contenders = upper >= np.maximum(best - TIE, self._least)
        decided = (best == 1) | (best >= self._least) & (sure | (contenders.sum(axis=1, keepdims=True) == 1))
        doubtful = contenders & (lower < upper) & ~decided
        if self._each.any():
            doubtful = np.where(self._each, (lower < self._least) & (self._least <= upper), doubtful)
        counts: Array = (doubtful & ~denied).sum(axis=(0, 1))
        return counts
