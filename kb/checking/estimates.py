"""Quantities that clauses describe only in part: sums of evidence, votes, arithmetic and cloud rules.

Where the solver assumes a value that the engine does not give, `lemma` finds a box of operand values around the case in
which that assumption is wrong throughout, and the solver learns it as a clause.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..attributes import Attribute
from ..conditions import Expression, calculate
from ..engine.circuit import Array
from .intervals import interval_of
from .quantities import ONE, AtLeast, Clauses, Quantity
from .widening import droppable, furthest

Image = Callable[[Array], Array]
"""From boxes as `[operand, end, box]` to an interval, `[end, box]`, that holds the result throughout each."""

_MOST_STRETCHED = 6
_SHARES = np.array([0, *np.geomspace(1e-12, 1, 40)])


@dataclass(eq=False, repr=False, slots=True)
class Estimate(Quantity):
    """It is never below `least` nor above `most`, and equals the second of a pair in `equals` if the first is true."""

    image: Image | None = None
    least: Quantity | None = None
    most: Quantity | None = None
    equals: Sequence[tuple[Quantity, Quantity]] = ()

    def clauses(self, level: float, literal: int, at_least: AtLeast) -> Clauses:
        if self.least:
            yield [literal, -at_least(self.least, level)]
        if self.most:
            yield [-literal, at_least(self.most, level)]
        for truth, other in self.equals:
            when, same = at_least(truth, ONE), at_least(other, level)
            yield from ([-when, -literal, same], [-when, literal, -same])

    def twin(self, operands: tuple[Quantity, ...]) -> Quantity:
        return Estimate(operands, low=self.low, high=self.high, step=self.step)

    def bounds(self, boxes: Array) -> Array:
        """Its `Image`."""
        return self.image(boxes) if self.image else np.tile([[self.low], [self.high]], boxes.shape[2])

    def lemma(self, point: Array, level: float, reached: bool, at_least: AtLeast) -> list[int]:
        """A clause that says: around these values of the operands, `level` is reached; or, it is not."""

        def holds(boxes: Array) -> Array:
            low, high = self.bounds(boxes)
            return low >= level if reached else high < level  # type: ignore[no-any-return]

        clause = [at_least(self, level) * (1 if reached else -1)]
        for operand, (start, end) in zip(self.operands, _widened(self.operands, point, holds).tolist(), strict=True):
            clause.append(-at_least(operand, start))
            if end < operand.high:
                clause.append(at_least(operand, operand.above(end)))
        return clause


@dataclass(eq=False, repr=False, slots=True)
class Evidence(Estimate):
    """The sum of premises with these certainty factors. Whether it is 0, and whether it is certain, need no lemma."""

    factors: Sequence[float] = field(default=(), kw_only=True)

    def clauses(self, level: float, literal: int, at_least: AtLeast) -> Clauses:
        support = list(zip(self.operands, self.factors, strict=True))
        if level in (1, ONE):
            enough = [at_least(premise, level) for premise, cf in support if level == 1 or cf == 1]
            yield [-literal, *enough]
        else:
            yield from ([-literal, at_least(self, 1)], [literal, -at_least(self, ONE)])
            enough = [at_least(premise, ONE) for premise, cf in support if cf * ONE >= level]
        yield from ([literal, -premise] for premise in enough)

    def twin(self, operands: tuple[Quantity, ...]) -> Quantity:
        return Evidence(operands, step=1, factors=self.factors)


@dataclass(eq=False, repr=False, slots=True)
class Difference(Estimate):
    """`left` less `right`, which are formulas. The operands are the numbers of their `attributes`."""

    left: Expression = field(default=0, kw_only=True)
    right: Expression = field(default=0, kw_only=True)
    attributes: Sequence[Attribute] = field(default=(), kw_only=True)

    def compute(self, operands: Sequence[Array]) -> Array:
        numbers = {a: np.where(np.isinf(x), np.nan, x) for a, x in zip(self.attributes, operands, strict=True)}
        left, right = (calculate(side, numbers.__getitem__) for side in (self.left, self.right))
        return np.fmax(left - right, -math.inf)  # type: ignore[no-any-return]

    def bounds(self, boxes: Array) -> Array:
        intervals = dict(zip(self.attributes, boxes, strict=True))
        left, right = (interval_of(side, intervals) for side in (self.left, self.right))
        return np.broadcast_to(left - right[::-1], boxes.shape[1:])


def _widened(operands: Sequence[Quantity], point: Array, holds: Callable[[Array], Array]) -> Array:
    """A large box around a point, as `[operand, end]`, in which something holds. At worst it is the point."""
    box = np.repeat(point, 2)
    limits = np.array([(operand.low, operand.high) for operand in operands]).ravel()

    def passes(ends: Array, positions: Array) -> Array:
        boxes = np.repeat(box[:, None], positions.shape[1], axis=1)
        boxes[ends] = positions
        return holds(boxes.reshape(len(operands), 2, positions.shape[1]))

    def stretch(ends: Array) -> None:
        start, reach = box[ends, None], 1000 * np.abs(box[ends, None]) + 1000
        way = np.clip(limits[ends, None] - start, -reach, reach)
        box[ends] = (start + way * furthest(lambda shares: passes(ends, start + way * shares), _SHARES))[:, 0]

    ends = np.flatnonzero(box != limits)
    if ends.size and passes(ends, box[ends, None])[0]:
        freed = droppable(len(ends), lambda free: passes(ends, np.where(free, limits[ends, None], box[ends, None])))
        box[ends[freed]] = limits[ends[freed]]
        graded = np.array([e for e in ends[~freed] if operands[e // 2].step != ONE and np.isfinite(box[e])], np.intp)
        if len(graded) > 1:  # together first, so that no end takes all the room
            stretch(graded)
        for end in graded[:_MOST_STRETCHED]:
            stretch(np.array([end]))
    return box.reshape(-1, 2)
