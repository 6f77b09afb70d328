"""The cloud transform: from a column of numbers to a few named concepts."""

import math
from collections.abc import Sequence

from numpy.typing import ArrayLike

from ...solver.errors import RoughcutError
from ...solver.mixture import Component, fit_mixture
from .backward import as_sample
from .concepts import Cloud, Falling, Rising

_NAMES = {
    1: ["typical"],
    2: ["low", "high"],
    3: ["low", "medium", "high"],
    4: ["very_low", "low", "high", "very_high"],
    5: ["very_low", "low", "medium", "high", "very_high"],
}


def cloud_transform(
    values: ArrayLike,
    count: int | None = None,
    *,
    most: int = 5,
    names: Sequence[str] | None = None,
    closed: bool = False,
) -> dict[str, Cloud | Falling | Rising]:
    """Named concepts for a column, in rising order: one for each name, or `count`, or as many as the data show.

    The two outer concepts are half clouds, so that a value beyond the data still has a word, unless `closed`.

    >>> for name, term in cloud_transform([1, 2, 2, 3, 21, 22, 22, 23]).items():
    ...     print(name, term)
    low falling(2, 0.764, 0)
    high rising(22, 0.764, 0)
    """
    if names is not None:
        if len(set(names)) < len(names):
            raise RoughcutError("the terms' names must all differ")
        if count not in (None, len(names)):
            raise RoughcutError(f"{count} terms need {count} names, not {len(names)}")
        count = len(names)
    components = fit_mixture(as_sample(values), count, most)
    if count is not None and len(components) < count:
        raise RoughcutError(f"{count} terms need {count} different values, but there are only {len(components)}")
    shapes: list[type[Cloud | Falling | Rising]] = [Cloud] * len(components)
    if len(shapes) > 1 and not closed:
        shapes[0], shapes[-1] = Falling, Rising
    names = names or _NAMES.get(len(shapes)) or [f"level_{number + 1}" for number in range(len(shapes))]
    return {name: shape(*_rounded(part)) for name, shape, part in zip(names, shapes, components, strict=True)}


def _rounded(component: Component) -> list[float]:
    """Ex, En and He, all to the decimal place of En's third digit."""
    numbers = [component.ex, component.en, component.he]
    if component.en == 0:
        return numbers
    return [round(number, 2 - math.floor(math.log10(component.en))) + 0.0 for number in numbers]
