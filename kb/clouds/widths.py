"""A cloud's random width s ~ N(En, He²), and the mean over s of the certainty exp(−d² / 2s²) at a distance d."""

from __future__ import annotations  # so that `np.random` is not imported for a type's sake

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Real = TypeVar("Real", float, Floats)
"""One number, or an array of them."""

FAR = 1e6
"""Distances are cut off at this many widths, so that no deviation is infinite."""
_NARROWEST = 1e-300  # stands in for a width of 0, to keep division defined


class Width:
    """The law of s, as a quadrature rule that gives the expected certainty to within 1e-6."""

    def __init__(self, en: float, he: float) -> None:
        self.en, self.he = en, he
        widths, weights = _nodes(en, he)
        self._widest = max(float(widths.max()), _NARROWEST)
        rates = (1 - (self._widest / np.maximum(widths, _NARROWEST)) ** 2) / 2
        self._nodes = list(zip(rates.tolist(), weights.tolist(), strict=True))
        self._total = self._mixture(
            0.0, math.exp
        )  # rounded as every other sum is, so that certainty at Ex is exactly 1

    def draw(self, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
        """Random widths |s|."""
        widths = rng.normal(self.en, self.he, shape)
        return np.abs(widths, out=widths)

    def log_certainty(self, distance: Real) -> Real:
        """ln E[exp(−d² / 2s²)]. The widest node's curve is factored out of the sum, which thus never underflows."""
        if isinstance(distance, float):
            squared = (min(abs(distance), FAR * self._widest) / self._widest) ** 2
            return math.log(self._mixture(squared, math.exp) / self._total) - squared / 2
        squares = in_widths(distance, self._widest) ** 2
        logs: Floats = np.log(self._mixture(squares, np.exp) / self._total) - squares / 2
        return logs

    def _mixture(self, squared: Any, exp: Callable[[Any], Any]) -> Any:
        total = 0.0
        for rate, weight in self._nodes:
            total += weight * exp(rate * squared)
        return total


def in_widths(distance: Floats, width: Floats | float) -> Floats:
    """|distance| / width, at most FAR. A width of 0 gives 0 at no distance and FAR elsewhere."""
    width = np.maximum(width, _NARROWEST)
    ratio: Floats = np.minimum(np.abs(distance), FAR * width) / width
    return ratio


def _nodes(en: float, he: float) -> tuple[Floats, Floats]:
    """Widths, and weights in proportion to their probability."""
    if he <= en * 1e-9:
        return np.array([en]), np.ones(1)
    if he <= en / 7:
        points, weights = _gauss("hermite", 8)
        return en + he * points, weights
    # Once s comes near 0 the integrand has a notch there, on which Gauss–Hermite stalls. So fold the law of s at 0, and
    # integrate over the cube root of |s|, which crowds the nodes into the notch.
    points, weights = _gauss("legendre", 64)
    centre = en / he
    low, high = math.cbrt(max(centre - 8, 0)), math.cbrt(centre + 8)
    roots = low + (high - low) * (points + 1) / 2
    density = np.exp(-((roots**3 - centre) ** 2) / 2) + np.exp(-((roots**3 + centre) ** 2) / 2)
    return he * roots**3, weights * roots**2 * density


@lru_cache
def _gauss(family: str, count: int) -> tuple[Floats, Floats]:
    from numpy.polynomial import hermite_e, legendre

    return hermite_e.hermegauss(count) if family == "hermite" else legendre.leggauss(count)
