"""Backward generators: from drops to the cloud that they fell from, with the uncertainty of the estimate."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...solver.errors import RoughcutError, unknown_name
from .arguments import as_numbers, deviation_sizes
from .concepts import Cloud
from .widths import Floats

_NEAR_THE_TOP = math.sqrt(-2 * math.log(0.999))  # such a drop's width is an error in Ex divided by almost 0


@dataclass(frozen=True)
class Estimate:
    """A cloud fitted to `count` drops. The errors are standard errors, and they are rough for a small sample."""

    ex: float
    en: float
    he_squared: float
    """As it came out, which is often below 0."""
    ex_error: float
    en_error: float
    he_squared_error: float
    count: int
    method: str

    @property
    def he(self) -> float:
        return math.sqrt(max(self.he_squared, 0))

    @property
    def clamped(self) -> bool:
        """Whether He is 0 only because its square came out negative."""
        return self.he_squared < 0

    @property
    def he_interval(self) -> tuple[float, float]:
        """Where He lies, with about 95% confidence. It starts at 0 when the drops cannot tell He from 0."""
        margin = 1.96 * self.he_squared_error
        return math.sqrt(max(self.he_squared - margin, 0)), math.sqrt(self.he**2 + margin)

    @property
    def cloud(self) -> Cloud:
        return Cloud(self.ex, self.en, self.he)

    def __repr__(self) -> str:
        low, high = self.he_interval
        return (
            f"<Estimate from {self.count:,} drops: Ex {self.ex:g} ± {self.ex_error:.2g}, "
            f"En {self.en:g} ± {self.en_error:.2g}, He {self.he:g} ({low:.2g} to {high:.2g})"
            f"{', clamped' if self.clamped else ''}>"
        )


def fit_cloud(values: ArrayLike, certainties: ArrayLike | None = None, *, method: str | None = None) -> Estimate:
    """Estimate (Ex, En, He) from drops.

    From values alone, En comes from their `first-moment` (the default) or `fourth-moment`, and He² is the variance that
    is left. With certainties, every drop shows its own width, which gives He far more exactly.

    >>> fit_cloud([1, 4, 5, 5, 5, 6, 9]).cloud  # doctest: +ELLIPSIS
    Cloud(ex=5.0, en=1.790448..., he=1.568744...)
    """
    sample = as_sample(values)
    if certainties is not None:
        if method is not None:
            raise RoughcutError("a method can be chosen only for values without certainties")
        return _from_certainties(sample, deviation_sizes(certainties))
    method = "first-moment" if method is None else method
    if method not in METHODS:
        raise RoughcutError(unknown_name("method", method, METHODS))
    if np.ptp(sample) == 0:
        return Estimate(float(sample[0]), 0.0, 0.0, 0.0, 0.0, 0.0, len(sample), method)

    ex, spread = float(sample.mean()), float(sample.std(ddof=1))
    if spread == 0:
        raise RoughcutError("the values are too close together to square their differences; use a smaller unit")
    scores = (sample - ex) / spread
    estimator, normal_en_variance, normal_he_variance = METHODS[method]
    en, influence = estimator(scores)
    # The delta method: an estimate's error is that of the mean of each drop's influence on it. A small sample
    # understates this, so it is never put below its value for normal data.
    en_noise = max(float(influence.std()), math.sqrt(normal_en_variance) * en)
    he_noise = max(float((scores**2 - 2 * en * influence).std()), math.sqrt(normal_he_variance) * en**2)
    unit = spread / math.sqrt(len(sample))
    he_squared = (1 - en**2) * spread**2
    return Estimate(ex, en * spread, he_squared, unit, en_noise * unit, he_noise * spread * unit, len(sample), method)


def _first_moment(scores: Floats) -> tuple[float, Floats]:
    """En = √(π/2) · mean |d| for standard scores d, and each one's influence on it, up to a constant."""
    factor = math.sqrt(math.pi / 2)
    return factor * float(np.abs(scores).mean()), factor * (np.abs(scores) - np.sign(scores).mean() * scores)


def _fourth_moment(scores: Floats) -> tuple[float, Floats]:
    """En⁴ = (9 − c₄) / 6 for standard scores, and each one's influence on En, up to a constant."""
    fourth = float((scores**4).sum()) / (len(scores) - 1)
    if fourth >= 9:
        raise RoughcutError("these values have heavier tails than any cloud's fourth moment allows; use first-moment")
    en = ((9 - fourth) / 6) ** 0.25
    return en, (18 * scores**2 - scores**4 + 4 * (scores**3).mean() * scores) / (24 * en**3)


METHODS = {
    "first-moment": (_first_moment, math.pi / 2 - 1, 2 * math.pi - 6),
    "fourth-moment": (_fourth_moment, 13 / 24, 1 / 6),
}
"""Each estimator, with n times the variance of its En and of its He² on n standard normal numbers."""


def _from_certainties(sample: Floats, sizes: Floats) -> Estimate:
    if sizes.shape != sample.shape:
        raise RoughcutError(f"there are {len(sample):,} values but {sizes.size:,} certainties")
    weights = 1 / np.maximum(sizes**2, 1e-16)  # the nearer to the top a drop is, the better it pins Ex down
    ex = float(sample[0] + np.average(sample - sample[0], weights=weights))
    sloping = sizes >= _NEAR_THE_TOP
    if np.ptp(sample) == 0 and not sloping.any():
        return Estimate(ex, 0.0, 0.0, 0.0, 0.0, 0.0, len(sample), "certainties")
    if sloping.sum() < 2:
        raise RoughcutError("at least 2 drops need a certainty of 0.999 or less, to show how wide the cloud is")
    widths = np.abs(sample[sloping] - ex) / sizes[sloping]
    en, he = float(widths.mean()), float(widths.std(ddof=1))
    scatter = float(np.linalg.norm(weights / weights.sum() * (sample - ex)))
    ex_error = max(scatter, math.hypot(en, he) / math.sqrt(weights.sum()))
    he_squared_error = he**2 * math.sqrt(2 / (len(widths) - 1))
    return Estimate(ex, en, he**2, ex_error, he / math.sqrt(len(widths)), he_squared_error, len(sample), "certainties")


def as_sample(values: ArrayLike) -> Floats:
    """A column of at least two finite numbers."""
    sample = as_numbers(values, "each value")
    if sample.ndim > 1:
        raise RoughcutError("the values must be one column; take several columns one at a time")
    if sample.size < 2:
        raise RoughcutError(f"a cloud needs at least 2 values, not {sample.size}")
    return sample
