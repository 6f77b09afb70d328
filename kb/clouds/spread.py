"""How far a concluded number varies from one draw of the clouds' widths to the next."""

from dataclasses import dataclass

import numpy as np

from .widths import Floats


@dataclass(frozen=True)
class Spread:
    """Quantiles, because a cloud rule's output is a ratio of normal numbers and has no mean."""

    median: float
    low: float
    """5% of the conclusions lie below this."""
    high: float
    """5% of the conclusions lie above this."""
    concluded: float
    """The share of the draws that reached a conclusion."""


def spread_of(values: Floats) -> Spread | None:
    """Summarise the draws, among which NaN is one that concluded nothing. `None` if none did.

    >>> spread_of(np.array([10, 20, np.nan, 30]))
    Spread(median=20.0, low=11.0, high=29.0, concluded=0.75)
    """
    concluded = values[~np.isnan(values)]
    if not concluded.size:
        return None
    median, low, high = np.quantile(concluded, [0.5, 0.05, 0.95]).tolist()
    return Spread(median, low, high, concluded.size / values.size)
