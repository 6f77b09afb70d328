"""Quantities: the answers, degrees and numbers of a case, each of which can state "I am at least this" in clauses.

Degrees are counted in the engine's smallest unit, so they are whole numbers from 0 to `ONE` and compare exactly. A
truth value is a degree that is 0 or `ONE`. A number that has no value is −∞.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..clouds.arguments import LARGEST
from ..clouds.concepts import Concept
from ..dependencies import reachable
from ..engine.circuit import Array, State
from ..engine.gates import DIGITS

ONE = 10.0**DIGITS

AtLeast = Callable[["Quantity", float], int]
"""Gives the literal that says that a quantity is at least some level."""

Clauses = Iterator[list[int]]


@dataclass(eq=False, repr=False, slots=True)
class Quantity:
    """It lies from `low` to `high`, and is a multiple of `step` unless that is 0. Its operands fix its value."""

    operands: tuple[Quantity, ...] = ()
    low: float = field(default=0, kw_only=True)
    high: float = field(default=ONE, kw_only=True)
    step: float = field(default=ONE, kw_only=True)
    read: Callable[[State], Array] | None = field(default=None, kw_only=True)
    """Takes its values from a run of the engine. Without this, they are computed."""
    serial: int = field(default_factory=count().__next__, init=False)
    """Higher than that of any operand."""

    def compute(self, operands: Sequence[Array]) -> Array:
        """Its value in each case, from those of its operands."""
        return np.array(self.low)

    def clauses(self, level: float, literal: int, at_least: AtLeast) -> Clauses:
        """Tie `literal`, which says that it is at least `level`, to its operands."""
        yield from ()

    def twin(self, operands: tuple[Quantity, ...]) -> Quantity:
        """The same quantity in a second case, for use in clauses only."""
        return replace(self, operands=operands)

    def ceiling(self, number: float) -> float:
        """The least value that it can take from this number on."""
        return math.ceil(number / self.step) * self.step if self.step else number

    def above(self, number: float) -> float:
        """The least value that it can take above this number."""
        return (number // self.step + 1) * self.step if self.step else self.ceiling(math.nextafter(number, math.inf))

    def below(self, number: float) -> float:
        return -self.above(-number)


@dataclass(eq=False, repr=False, slots=True)
class Fact(Quantity):
    """One row of the engine's matrix of facts. A number has at most so many decimal `places`, if they are given."""

    row: int = 0
    places: int | None = None

    def ceiling(self, number: float) -> float:
        if self.places is None:
            return Quantity.ceiling(self, number)
        rounded = round(number, self.places)
        return rounded if rounded >= number else max(round(rounded + 10.0**-self.places, self.places), number)


class Minimum(Quantity):
    def compute(self, operands: Sequence[Array]) -> Array:
        return reduce(np.minimum, operands)

    def clauses(self, level: float, literal: int, at_least: AtLeast) -> Clauses:
        return _conjunction(literal, [at_least(operand, level) for operand in self.operands])


class Maximum(Quantity):
    def compute(self, operands: Sequence[Array]) -> Array:
        return reduce(np.maximum, operands)

    def clauses(self, level: float, literal: int, at_least: AtLeast) -> Clauses:
        return _conjunction(-literal, [-at_least(operand, level) for operand in self.operands])


class Complement(Quantity):
    """It needs no clauses: its literals are its operand's, negated."""

    def compute(self, operands: Sequence[Array]) -> Array:
        return ONE - operands[0]


@dataclass(eq=False, repr=False, slots=True)
class Between(Quantity):
    """Whether the operand lies from `start` to `end`."""

    start: float = -LARGEST
    end: float = LARGEST

    def compute(self, operands: Sequence[Array]) -> Array:
        return ONE * ((self.start <= operands[0]) & (operands[0] <= self.end))

    def clauses(self, level: float, literal: int, at_least: AtLeast) -> Clauses:
        return _interval(literal, self.operands[0], self.start, self.end, at_least)


@dataclass(eq=False, repr=False, slots=True)
class Term(Quantity):
    """A concept's certainty at a number. It falls away on both sides, so it reaches a level on just one interval."""

    concept: Concept = field(kw_only=True)

    def compute(self, operands: Sequence[Array]) -> Array:
        certainties = self.concept.certainty(np.maximum(operands[0], -LARGEST))
        return np.where(operands[0] < -LARGEST, 0, np.rint(ONE * certainties))

    def clauses(self, level: float, literal: int, at_least: AtLeast) -> Clauses:
        return _interval(literal, self.operands[0], self._edge(level, -1), self._edge(level, 1), at_least)

    def _edge(self, level: float, side: int) -> float:
        def reaches(number: float) -> bool:
            return round(ONE * self.concept.certainty(number)) >= level

        inside, stride = self.concept.centre, float(side)
        if math.isinf(self.concept.outline.high if side > 0 else self.concept.outline.low):
            return side * LARGEST
        while reaches(inside + stride):
            stride *= 2
        outside = inside + stride
        while inside != (middle := (inside + outside) / 2) != outside:
            inside, outside = (middle, outside) if reaches(middle) else (inside, middle)
        return inside


class Bounds(NamedTuple):
    """A node's lower and upper degree. They are one quantity unless an answer, such as `unknown`, can leave it open."""

    lower: Quantity
    upper: Quantity


FALSE, TRUE = Quantity(high=0), Quantity(low=ONE)
NEVER, ALWAYS = Bounds(FALSE, FALSE), Bounds(TRUE, TRUE)


def minimum(operands: Iterable[Quantity]) -> Quantity:
    """`and`."""
    parts = tuple(operands) or (TRUE,)
    return Minimum(parts, step=min(part.step for part in parts))


def maximum(operands: Iterable[Quantity]) -> Quantity:
    """`or`."""
    parts = tuple(operands) or (FALSE,)
    return Maximum(parts, step=min(part.step for part in parts))


def complement(operand: Quantity) -> Quantity:
    """`not`."""
    return Complement((operand,), step=operand.step)


def reaches(degree: Quantity, least: float) -> Quantity:
    """Whether a degree is at least `least`, which is above 0 and at most 1."""
    return degree if degree.step == ONE else Between((degree,), round(ONE * least))


def two_of(truths: Iterable[Quantity]) -> Quantity:
    """Whether at least two are true."""
    one, pairs = FALSE, []
    for truth in truths:
        pairs.append(minimum([one, truth]))
        one = maximum([one, truth])
    return maximum(pairs)


def each_bound(join: Callable[[Sequence[Quantity]], Quantity], operands: Iterable[Bounds]) -> Bounds:
    """A function of the lower degrees and of the upper, made only once if they are the same."""
    lower, upper = zip(*operands, strict=True)
    result = join(lower)
    return Bounds(result, result if lower == upper else join(upper))


def cone(
    starts: Iterable[Quantity], onward: Callable[[Quantity], Iterable[Quantity]] = attrgetter("operands")
) -> list[Quantity]:
    """These quantities and all that they lead to, each after its operands. By default they lead to their operands."""
    return sorted(reachable(starts, onward), key=attrgetter("serial"))


def _conjunction(literal: int, parts: list[int]) -> Clauses:
    yield [literal, *(-part for part in parts)]
    yield from ([-literal, part] for part in parts)


def _interval(literal: int, number: Quantity, start: float, end: float, at_least: AtLeast) -> Clauses:
    return _conjunction(literal, [at_least(number, start), -at_least(number, number.above(min(end, LARGEST)))])
