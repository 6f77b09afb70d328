"""Concepts on one axis: the normal cloud, the two half clouds and the trapezoid, with their generators."""

from __future__ import annotations  # so that `np.random` is not imported for a type's sake

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from ...solver.errors import RoughcutError, unknown_name
from .arguments import LARGEST, Seed, as_count, as_numbers, deviation_sizes, generator
from .widths import Floats, Width, in_widths


class Drops(NamedTuple):
    """Values, each with the certainty that it belongs to the concept."""

    values: Floats
    certainties: Floats


class Outline(NamedTuple):
    """Certainty is 1 from `low` to `high`, and slopes away with the width `left` below them and `right` above."""

    low: float
    high: float
    left: Width
    right: Width


class Concept(ABC):
    """A word's meaning on a numeric axis. Every generator follows from its `outline`."""

    keyword: ClassVar[str]
    """What the concept is called in a `.kb` file."""

    @cached_property
    def outline(self) -> Outline:
        return self._outline()

    @abstractmethod
    def _outline(self) -> Outline: ...

    @cached_property
    def centre(self) -> float:
        """The most typical value: Ex, or the middle of a trapezoid's top."""
        edges = [edge for edge in self.outline[:2] if math.isfinite(edge)]
        return sum(edges) / len(edges)

    @overload
    def certainty(self, x: float) -> float: ...
    @overload
    def certainty(self, x: ArrayLike) -> Floats: ...
    def certainty(self, x: ArrayLike) -> float | Floats:
        """The expected certainty that x belongs to the concept, to within 1e-6 and without sampling.

        >>> round(Cloud(25, 3, 0.1).certainty(28), 6)
        0.605857
        """
        if isinstance(x, int | float) and abs(x) <= LARGEST:
            return math.exp(-(self.deviation(float(x)) ** 2) / 2)
        return np.exp(-(self.deviations(as_numbers(x, "x")) ** 2) / 2)

    def deviation(self, x: float) -> float:
        """The z for which exp(−z² / 2) is the expected certainty at x; negative below the concept. NaN gives NaN."""
        low, high, left, right = self.outline
        if x < low:
            return -left.deviation(low - x)
        return 0.0 if x <= high else right.deviation(x - high)

    def deviations(self, x: Floats, rng: np.random.Generator | None = None) -> Floats:
        """`deviation` for an array. With `rng`, each value meets a width of its own, drawn at random."""
        low, high, left, right = self.outline
        offsets = x - (low if low == high else np.minimum(np.maximum(x, low), high))

        def sizes(width: Width) -> Floats:
            return width.deviations(offsets) if rng is None else in_widths(offsets, width.draw(x.shape, rng))

        return np.copysign(sizes(left) if left is right else np.where(offsets < 0, sizes(left), sizes(right)), offsets)

    def values_at(self, deviations: Floats, rng: np.random.Generator | None = None) -> Floats:
        """The values that lie these many widths from the top: En each, or random widths with `rng`.

        A half cloud has one slope, which serves either sign.
        """
        low, high, left, right = self.outline

        def reach(width: Width) -> Floats:
            return deviations * (width.en if rng is None else width.draw(deviations.shape, rng))

        if low == high and left is right:
            return low + reach(left)
        if high == math.inf:
            return low - np.abs(reach(left))
        if low == -math.inf:
            return high + np.abs(reach(right))
        return np.select([deviations < 0, deviations == 0], [low + reach(left), self.centre], high + reach(right))

    def drops(self, count: int, seed: Seed = None) -> Drops:
        """The forward generator. A half cloud's drops all fall on its slope, since its flat side has no end."""
        rng = generator(seed)
        deviations = rng.standard_normal(as_count(count, "the number of drops"))
        values = self.values_at(deviations, rng)
        deviations *= deviations
        deviations *= -0.5
        return Drops(values, np.exp(deviations, out=deviations))

    def sample_certainty(self, x: ArrayLike, seed: Seed = None) -> Floats:
        """The X-condition generator: a random certainty for each x."""
        return np.exp(-(self.deviations(as_numbers(x, "x"), generator(seed)) ** 2) / 2)

    def sample_value(
        self, certainty: ArrayLike, side: Literal["below", "above"] | None = None, seed: Seed = None
    ) -> Floats:
        """The Y-condition generator: a random value for each certainty, on the given side or else by a fair coin."""
        signs = {"below": -1.0, "above": 1.0}
        if side is not None and side not in signs:
            raise RoughcutError(unknown_name("side", str(side), signs))
        rng = generator(seed)
        sizes = deviation_sizes(certainty)
        return self.values_at(sizes * (signs[side] if side else rng.choice([-1.0, 1.0], sizes.shape)), rng)


@dataclass(frozen=True)
class _OneWidth(Concept):
    ex: float
    en: float
    he: float = 0.0

    def __post_init__(self) -> None:
        _settle_parameters(self)

    def __str__(self) -> str:
        return _written(self.keyword, astuple(self))

    @cached_property
    def _width(self) -> Width:
        return Width(self.en, self.he)


class Cloud(_OneWidth):
    """The normal cloud: expectation Ex, entropy En (its width) and hyper-entropy He (the uncertainty of the width).

    >>> print(Cloud.between(10, 40, he=0.1))
    cloud(25, 5, 0.1)
    """

    keyword = "cloud"

    @classmethod
    def between(cls, low: float, high: float, he: float = 0.0, certainty: float | None = None) -> Cloud:
        """The cloud whose bounds lie 3 En from Ex, or where the expectation curve falls to `certainty`."""
        if not low < high:
            raise RoughcutError(f"the lower bound must be below the upper one, but they are {low} and {high}")
        reach = 3.0 if certainty is None else float(deviation_sizes(certainty))
        if reach == 0:
            raise RoughcutError("the certainty at the bounds must be below 1")
        return cls((low + high) / 2, (high - low) / 2 / reach, he)

    def _outline(self) -> Outline:
        return Outline(self.ex, self.ex, self._width, self._width)


class Rising(_OneWidth):
    """A half cloud such as "far": certainty rises to 1 at Ex and stays there."""

    keyword = "rising"

    def _outline(self) -> Outline:
        return Outline(self.ex, math.inf, self._width, self._width)


class Falling(_OneWidth):
    """A half cloud such as "near": certainty is 1 up to Ex, and then falls."""

    keyword = "falling"

    def _outline(self) -> Outline:
        return Outline(-math.inf, self.ex, self._width, self._width)


@dataclass(frozen=True)
class Trapezoid(Concept):
    """A rising half cloud (Ex1, En1, He1), certainty 1 up to Ex2, then a falling half cloud (Ex2, En2, He2)."""

    keyword = "trapezoid"

    ex1: float
    en1: float
    he1: float
    ex2: float
    en2: float
    he2: float

    def __post_init__(self) -> None:
        _settle_parameters(self)
        if self.ex1 > self.ex2:
            raise RoughcutError(f"a trapezoid's Ex1 must not be above its Ex2, but they are {self.ex1} and {self.ex2}")

    def __str__(self) -> str:
        return _written(self.keyword, astuple(self))

    def _outline(self) -> Outline:
        return Outline(self.ex1, self.ex2, Width(self.en1, self.he1), Width(self.en2, self.he2))

    def drops(self, count: int, seed: Seed = None) -> Drops:
        """The forward generator. The two slopes and the top get drops in proportion to their areas."""
        rng = generator(seed)
        count = as_count(count, "the number of drops")
        areas = np.array([self.en1, (self.ex2 - self.ex1) / math.sqrt(math.pi / 2), self.en2])
        sides = rng.choice([-1.0, 0.0, 1.0], count, p=areas / areas.sum() if areas.any() else None)
        deviations = sides * np.abs(rng.standard_normal(count))
        values = np.where(sides == 0, rng.uniform(self.ex1, self.ex2, count), self.values_at(deviations, rng))
        return Drops(values, np.exp(-(deviations**2) / 2))


SHAPES: dict[str, type[Concept]] = {shape.keyword: shape for shape in (Cloud, Rising, Falling, Trapezoid)}


def concept(shape: str, *parameters: float) -> Concept:
    """The concept that a `.kb` file writes as `shape(parameters)`.

    >>> concept("rising", 39.5, 0.45, 0.04)
    Rising(ex=39.5, en=0.45, he=0.04)
    """
    if shape not in SHAPES:
        raise RoughcutError(unknown_name("shape", shape, SHAPES))
    names = parameter_names(shape)
    if len(parameters) != len(names):
        raise RoughcutError(f"{shape} takes {len(names)} numbers ({', '.join(names)}), not {len(parameters)}")
    return SHAPES[shape](*parameters)


def parameter_names(shape: str) -> list[str]:
    """What the numbers in `shape(...)` stand for."""
    return ["Ex1", "En1", "He1", "Ex2", "En2", "He2"] if shape == Trapezoid.keyword else ["Ex", "En", "He"]


def span(concepts: Iterable[Concept]) -> tuple[float, float]:
    """A stretch of the axis that shows all of the concepts, with some of any flat side."""
    ends = []
    for concept in concepts:
        low, high, left, right = concept.outline
        for edge, width, side in ((low, left, -1), (high, right, 1)):
            reach = side * (3.5 * (width.en + width.he) or 1)
            ends.append(edge + reach if math.isfinite(edge) else concept.centre + reach / 2)
    return min(ends), max(ends)


def _settle_parameters(shape: _OneWidth | Trapezoid) -> None:
    """Check each parameter, and keep it as a float."""
    for name in parameter_names(shape.keyword):
        number = getattr(shape, name.lower())
        if isinstance(number, str) or as_numbers(number, name).ndim:
            raise RoughcutError(f"{name} must be a number, not {number!r}")
        if number < 0 and not name.startswith("Ex"):
            raise RoughcutError(f"{name} must not be negative, but it is {number}")
        object.__setattr__(shape, name.lower(), float(number))


def _written(keyword: str, parameters: tuple[float, ...]) -> str:
    return f"{keyword}({', '.join(repr(number).removesuffix('.0') for number in parameters)})"
