"""The Gaussian cloud transform (Liu, Li, He and Wang 2013): a column of numbers as a mixture of a few clouds."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import RoughcutError, require_extra

MOST_COMPONENTS = 12
CONFUSION_LIMIT = 0.5
"""The most that 3 He / En may be when the number of clouds is chosen. At 0.5, neighbours' one-σ ranges touch."""

_POINTS = 2000  # a longer column is stood in for by this many of its quantiles


@dataclass(frozen=True)
class Component:
    """One cloud of a mixture, and its share of the values. He measures its overlap with its neighbours."""

    ex: float
    en: float
    he: float
    share: float = 1.0


def fit_mixture(values: ArrayLike, count: int | None = None, most: int = 5) -> list[Component]:
    """Clouds for finite values, in rising order: `count` of them, or as many as there are distinct values if fewer.

    With no count, it is the mixture of up to `most` clouds with the best BIC among those within `CONFUSION_LIMIT`.
    """
    largest = most if count is None else count
    if not 1 <= largest <= MOST_COMPONENTS:
        raise RoughcutError(f"the number of terms must be from 1 to {MOST_COMPONENTS}, not {largest}")
    points = np.sort(np.asarray(values, np.float64), axis=None)
    if not (np.abs(points) <= 1e150).all():
        raise RoughcutError("these numbers are too large to fit clouds to; the limit is 1e150")
    if len(points) > _POINTS:
        points = points[((np.arange(_POINTS) + 0.5) * len(points) / _POINTS).astype(int)]
    largest = min(largest, len(np.unique(points)))
    if largest == 1:
        return [Component(float(points.mean()), float(points.std()), 0.0)]
    if count is not None:
        return _fit(points, largest)[1]
    fits = [_fit(points, size) for size in range(1, largest + 1)]
    clear = [fit for fit in fits if all(3 * cloud.he <= CONFUSION_LIMIT * cloud.en for cloud in fit[1])]
    return min(clear, key=lambda fit: fit[0])[1]


def as_clouds(means: ArrayLike, deviations: ArrayLike, shares: ArrayLike) -> list[Component]:
    """Normal laws, in rising order, as clouds. Each shrinks by the factor that parts its 3σ range from its neighbours'.

    >>> [(round(c.en, 4), round(c.he, 4)) for c in as_clouds([0, 5], [1, 1.5], [0.6, 0.4])]
    [(0.8333, 0.0556), (1.25, 0.0833)]
    """
    sigma = np.asarray(deviations)
    parting = np.pad(np.minimum(1, np.diff(means) / (3 * (sigma[:-1] + sigma[1:]))), 1, constant_values=1)
    shrink = np.minimum(parting[:-1], parting[1:])
    rows = np.column_stack([means, (1 + shrink) * sigma / 2, (1 - shrink) * sigma / 6, shares])
    return [Component(*row) for row in rows.tolist()]


def crossings(components: Sequence[Component]) -> list[float]:
    """Where the expectation curves of neighbouring clouds cross.

    >>> crossings([Component(0, 1, 0), Component(6, 2, 0)])
    [2.0]
    """
    return [(low.ex * high.en + high.ex * low.en) / (low.en + high.en) for low, high in pairwise(components)]


def _fit(points: NDArray[np.float64], count: int) -> tuple[float, list[Component]]:
    """A mixture of `count` normal laws: its BIC, and its clouds."""
    require_extra("sklearn", "science")
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    centre, scale = points.mean(), np.ptp(points)
    scaled = ((points - centre) / scale)[:, None]
    # Values rounded to a step are blurred by step² / 12. As a floor on the variance, that stops a law collapsing.
    floor = max(float(np.median(np.diff(np.unique(scaled)))) ** 2 / 12, 1e-14)
    mixture = GaussianMixture(count, covariance_type="spherical", reg_covar=floor, tol=1e-5, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # overlapping laws drift on for long
        mixture.fit(scaled)
    order = np.argsort(mixture.means_[:, 0])
    means, deviations = centre + scale * mixture.means_[order, 0], scale * np.sqrt(mixture.covariances_[order])
    return mixture.bic(scaled), as_clouds(means, deviations, mixture.weights_[order])
