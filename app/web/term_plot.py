"""A number drawn on the cloud terms of its attribute. Positions are percentages, so the picture takes any width."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...kb.attributes import Attribute
from ...kb.clouds.concepts import Concept, span

_POINTS = 120
_DROPS = 90
_TICKS = 6


class Curve(NamedTuple):
    """A term's expected certainty and some of its drops, as SVG paths; and its certainty at the number."""

    term: str
    line: str
    drops: str
    certainty: float | None


@dataclass(frozen=True)
class TermPlot:
    """The terms of an attribute over the stretch from `low` to `high`."""

    attribute: Attribute
    number: float | None
    low: float
    high: float

    @classmethod
    def of(cls, attribute: Attribute, answer: object = None) -> "TermPlot":
        """The stretch shows every term, and the answer if that is a number."""
        number = answer if isinstance(answer, int | float) else None
        low, high = span(attribute.terms.values())
        if low < attribute.high and attribute.low < high:
            low, high = max(low, attribute.low), min(high, attribute.high)
        if number is not None:
            low, high = min(low, number), max(high, number)
        return cls(attribute, number, low, max(high, low + 1e-9 * max(abs(low), 1)))

    def percent(self, value: float) -> float:
        """How far along the axis a value lies."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    @property
    def ticks(self) -> list[float]:
        """A few round numbers on the axis."""
        least = (self.high - self.low) / _TICKS
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        return [step * count for count in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]

    @property
    def curves(self) -> list[Curve]:
        return [self._curve(term, concept) for term, concept in self.attribute.terms.items()]

    def _curve(self, term: str, concept: Concept) -> Curve:
        # The points lie where the curve bends, so that a narrow term on a long axis keeps its shape.
        bends = [*np.linspace(*span([concept]), _POINTS), *concept.outline[:2], self.low, self.high]
        values = np.unique(np.clip(bends, self.low, self.high))
        line = "M" + " ".join(self._points(values, concept.certainty(values)))
        drops = "".join(f"M{point}h0" for point in self._points(*concept.drops(_DROPS, seed=0)))
        return Curve(term, line, drops, None if self.number is None else concept.certainty(self.number))

    def _points(self, values: ArrayLike, certainties: ArrayLike) -> list[str]:
        pairs = np.column_stack([values, certainties]).tolist()
        return [f"{self.percent(x)},{100 - 100 * y:.1f}" for x, y in pairs if self.low <= x <= self.high]
