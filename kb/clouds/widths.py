"""A cloud's random width s ~ N(En, He²), and the mean over s of the certainty exp(−d² / 2s²) at a distance d."""

from __future__ import annotations  # so that `np.random` is not imported for a type's sake

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FAR = 1e6
"""Distances are cut off at this many widths, so that no deviation is infinite."""
_NARROWEST = 1e-300  # stands in for a width of 0, to keep division defined


class Width:
    """The law of s, as a quadrature rule that gives the expected certainty to within 1e-6."""

    def __init__(self, en: float, he: float) -> None:
        self.en, self.he = en, he
        widths, weights = _nodes(en, he)
        self._widest = max(float(widths[-1]), _NARROWEST)
        # Multiples of 2⁻⁵⁰ add up without rounding, so that the certainty at Ex is exactly 1.
        weights = np.ceil(weights / weights.sum() * 2**50) / 2**50
        weights[weights.argmax()] -= weights.sum() - 1
        rates = (1 - (self._widest / widths[:-1]) ** 2) / 2
        self._widest_weight = float(weights[-1])
        self._narrower = list(zip(rates.tolist(), weights[:-1].tolist(), strict=True))

    def draw(self, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
        """Random widths |s|."""
        widths = rng.normal(self.en, self.he, shape)
        return np.abs(widths, out=widths)

    def deviation(self, distance: float) -> float:
        """The z ≥ 0 for which exp(−z² / 2) is the expected certainty at a distance."""
        scaled = min(distance / self._widest, FAR)
        return math.sqrt(self._squared_deviation(scaled * scaled, math))

    def deviations(self, distances: Floats) -> Floats:
        """`deviation` for an array."""
        sizes: Floats = np.sqrt(self._squared_deviation(in_widths(distances, self._widest) ** 2, np))
        return sizes

    def _squared_deviation(self, squared: Any, library: Any) -> Any:
        """−2 ln Σ weight · exp(−d² / 2s²). The widest node's curve is factored out, so the sum never underflows."""
        total, exp = self._widest_weight, library.exp
        if library is np and len(self._narrower) > 8:
            exp = _floored_exp
        for rate, weight in self._narrower:
            total += weight * exp(rate * squared)
        return squared - 2 * library.log(total)


def _floored_exp(exponents: Floats) -> Floats:
    """NumPy's exp is several times slower where it underflows, as it does for the folded rule's narrowest widths."""
    return np.exp(np.maximum(exponents, -100))


def in_widths(distance: Floats, width: Floats | float) -> Floats:
    """|distance| / width, at most FAR. A width of 0 gives 0 at no distance and FAR elsewhere."""
    width = np.maximum(width, _NARROWEST)
    ratio: Floats = np.minimum(np.abs(distance), FAR * width) / width
    return ratio


def _nodes(en: float, he: float) -> tuple[Floats, Floats]:
    """Rising widths, and weights in proportion to their probability."""
    if he <= max(en * 1e-9, _NARROWEST):
        return np.array([en]), np.ones(1)
    if he <= 0.16 * en:
        points, weights = _gauss("hermite", 5 if he <= 0.11 * en else 8)
        return en + he * points, weights
    # Once s comes near 0 the integrand has a notch there, on which Gauss–Hermite stalls. So fold the law of s at 0, and
    # integrate over the cube root of |s|, which crowds the nodes into the notch.
    points, weights = _gauss("legendre", 32 if he <= 0.31 * en else 64)
    centre = en / he
    low, high = math.cbrt(max(centre - 8, 0)), math.cbrt(centre + 8)
    roots = low + (high - low) * (points + 1) / 2
    density = np.exp(-((roots**3 - centre) ** 2) / 2) + np.exp(-((roots**3 + centre) ** 2) / 2)
    return he * roots**3, weights * roots**2 * density


@lru_cache
def _gauss(family: str, count: int) -> tuple[Floats, Floats]:
    from numpy.polynomial import hermite_e, legendre

    return hermite_e.hermegauss(count) if family == "hermite" else legendre.leggauss(count)
