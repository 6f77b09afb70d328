"""How alike two normal clouds are, from 0 to 1."""

import math
from collections.abc import Callable

from ...solver.errors import RoughcutError, unknown_name
from .concepts import Cloud


def similarity(first: Cloud, second: Cloud, measure: str = "expectation") -> float:
    """The overlap of the `expectation` curves, which ignores He, or of the outer `envelope` curves of width En + 3 He;
    or one minus the `hellinger` distance between the laws of the drops, taken as normal.

    >>> round(similarity(Cloud(25, 3, 0.1), Cloud(20, 3.5, 0.1)), 6)
    0.441756
    """
    if measure not in MEASURES:
        raise RoughcutError(unknown_name("measure", measure, MEASURES))
    if not (isinstance(first, Cloud) and isinstance(second, Cloud)):
        raise RoughcutError("similarity is defined for normal clouds, not for half clouds or trapezoids")
    width, compare = MEASURES[measure]
    narrow, wide = sorted([width(first), width(second)])
    distance = abs(first.ex - second.ex)
    return float(distance == 0) if wide == 0 else compare(distance / wide, narrow / wide)


def _overlap(distance: float, narrow: float) -> float:
    """Twice the area under both of two Gaussian curves, of widths `narrow` and 1, over the sum of their areas."""
    outer = (1 - narrow) / (1 + narrow) * math.erfc(distance / (1 - narrow) / math.sqrt(2)) if narrow < 1 else 0
    return math.erfc(distance / (1 + narrow) / math.sqrt(2)) - outer


def _hellinger(distance: float, narrow: float) -> float:
    variances = 1 + narrow**2
    affinity = math.sqrt(2 * narrow / variances) * math.exp(-distance * distance / (4 * variances))
    return 1 - math.sqrt(max(1 - affinity, 0))


MEASURES: dict[str, tuple[Callable[[Cloud], float], Callable[[float, float], float]]] = {
    "expectation": (lambda cloud: cloud.en, _overlap),
    "envelope": (lambda cloud: cloud.en + 3 * cloud.he, _overlap),
    "hellinger": (lambda cloud: math.hypot(cloud.en, cloud.he), _hellinger),
}
