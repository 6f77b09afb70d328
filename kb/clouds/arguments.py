"""Checks on the numbers, certainties, counts and seeds that the generators are given."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ...solver.errors import RoughcutError
from .widths import Floats

Seed: TypeAlias = "int | np.random.Generator | None"
"""A whole number, a NumPy generator to draw from, or `None` for fresh randomness."""

LARGEST = 1e100
"""No parameter or value may be larger than this, so that squares stay finite."""


def as_numbers(values: ArrayLike, what: str) -> Floats:
    """An array of finite numbers. `what` names them in the error."""
    try:
        numbers = np.asarray(values, np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise RoughcutError(f"{what} must be numeric: {error}") from None
    if not (usable := np.abs(numbers) <= LARGEST).all():
        raise RoughcutError(f"{what} must be a number from -1e100 to 1e100, not {numbers[~usable][0]}")
    return numbers


def deviation_sizes(certainties: ArrayLike) -> Floats:
    """|z| = √(−2 ln μ): how many widths from the top each certainty is reached."""
    degrees = as_numbers(certainties, "a certainty")
    if (outside := (degrees <= 0) | (degrees > 1)).any():
        raise RoughcutError(f"a certainty must be above 0 and at most 1, not {degrees[outside][0]:g}")
    sizes: Floats = np.sqrt(np.abs(2 * np.log(degrees)))
    return sizes


def as_count(count: int, what: str) -> int:
    """A whole number that is not negative. `what` names it in the error."""
    if not isinstance(count, int | np.integer) or count < 0:
        raise RoughcutError(f"{what} must be a whole number, 0 or more, not {count!r}")
    return count


def generator(seed: Seed) -> np.random.Generator:
    """The source of randomness that a seed stands for."""
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(as_count(seed, "the seed"))
