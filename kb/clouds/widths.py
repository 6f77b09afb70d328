"""A cloud's random width s ~ N(En, He²), and the mean over s of the certainty exp(−d² / 2s²) at a distance d."""

from __future__ import annotations  # so that `np.random` is not imported for a type's sake

import math
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FAR = 1e6
"""Distances are cut off at this many widths, so that no deviation is infinite."""
_NARROWEST = 1e-300  # stands in for a width of 0, to keep division defined
_GENTLE = 0.16  # up to this He / En, a few quadrature nodes are enough
_STEPS = 8192


class Width:
    """The law of s. It gives the expected certainty to within 1e-6."""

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
        self._is_tabled = he > _GENTLE * en and bool(self._narrower)

    def draw(self, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
        """Random widths |s|."""
        widths = rng.normal(self.en, self.he, shape)
        return np.abs(widths, out=widths)

    def deviation(self, distance: float) -> float:
        """The z ≥ 0 for which exp(−z² / 2) is the expected certainty at a distance."""
        scaled = min(distance / self._widest, FAR)
        if not self._is_tabled:
            return float(self._integrated(scaled, math))
        place = _STEPS * math.sqrt(scaled / (scaled + 1))
        excess, slopes, step = *self._table, int(place)
        return scaled + excess.item(step) + slopes.item(step) * (place - step)

    def deviations(self, distances: Floats) -> Floats:
        """`deviation` for an array."""
        scaled = in_widths(distances, self._widest)
        if not self._is_tabled:
            return np.asarray(self._integrated(scaled, np))
        places = _STEPS * np.sqrt(scaled / (scaled + 1))
        excess, slopes, steps = *self._table, np.fmax(places, 0).astype(np.intp)  # NaN takes step 0, and stays NaN
        return np.asarray(scaled + excess.take(steps) + slopes.take(steps) * (places - steps))

    def _integrated(self, scaled: Any, library: Any) -> Any:
        """√(−2 ln Σ weight · exp(−d² / 2s²)), with the widest node's curve factored out so that it never underflows."""
        total, squared = self._widest_weight, scaled * scaled
        for rate, weight in self._narrower:
            total += weight * library.exp(rate * squared)
        return library.sqrt(squared - 2 * library.log(total))

    @cached_property
    def _table(self) -> tuple[Floats, Floats]:
        """Where the nodes are many: z − u at even steps of √(u / (u + 1)), for u widest widths, and its slopes."""
        shares = (np.arange(_STEPS) / _STEPS) ** 2
        scaled = shares / (1 - shares)
        excess = self._integrated(scaled, np) - scaled
        return excess, np.diff(excess, append=0)


def in_widths(distance: Floats, width: Floats | float) -> Floats:
    """|distance| / width, at most FAR. A width of 0 gives 0 at no distance and FAR elsewhere."""
    width = np.maximum(width, _NARROWEST)
    ratio: Floats = np.minimum(np.abs(distance), FAR * width) / width
    return ratio


def _nodes(en: float, he: float) -> tuple[Floats, Floats]:
    """Rising widths, and weights in proportion to their probability."""
    if he <= max(en * 1e-9, _NARROWEST):
        return np.array([en]), np.ones(1)
    if he <= _GENTLE * en:
        points, weights = _gauss("hermite", 5 if he <= 0.11 * en else 8)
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
