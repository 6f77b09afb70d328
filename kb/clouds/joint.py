"""Concepts in several dimensions. The axes are independent, so their certainties multiply."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...solver.errors import RoughcutError
from .arguments import Seed, as_numbers, deviation_sizes, generator
from .concepts import Concept, Drops
from .widths import Floats


@dataclass(frozen=True, init=False)
class JointCloud:
    """One concept for each axis. A point's coordinates run along the last axis of an array.

    >>> from roughcut.cloud import Cloud
    >>> print(JointCloud(Cloud(25, 3, 0.1), Cloud(1, 3, 0.7)).certainty([28, 4]).round(4))
    0.3487
    """

    axes: tuple[Concept, ...]

    def __init__(self, *axes: Concept) -> None:
        if not axes or not all(isinstance(axis, Concept) for axis in axes):
            raise RoughcutError("give one concept for each axis, as in JointCloud(Cloud(0, 1), Cloud(5, 2))")
        object.__setattr__(self, "axes", axes)

    def certainty(self, points: ArrayLike) -> Floats:
        """The expected certainty at each point."""
        return self._product(points, Concept.certainty)

    def drops(self, count: int, seed: Seed = None) -> Drops:
        """The forward generator: a row of values for each drop."""
        rng = generator(seed)
        values, certainties = zip(*(axis.drops(count, rng) for axis in self.axes), strict=True)
        return Drops(np.stack(values, axis=-1), np.prod(certainties, axis=0))

    def sample_certainty(self, points: ArrayLike, seed: Seed = None) -> Floats:
        """The X-condition generator: a random certainty for each point."""
        rng = generator(seed)
        return self._product(points, lambda axis, x: axis.sample_certainty(x, rng))

    def sample_value(self, certainty: ArrayLike, seed: Seed = None) -> Floats:
        """The Y-condition generator: for each certainty, a point in a random direction from the top."""
        rng = generator(seed)
        sizes = deviation_sizes(certainty)
        directions = rng.standard_normal((len(self.axes), *sizes.shape))
        deviations = sizes * directions / np.linalg.norm(directions, axis=0)
        return np.stack([axis.values_at(z, rng) for axis, z in zip(self.axes, deviations, strict=True)], axis=-1)

    def _product(self, points: ArrayLike, degree: Callable[[Concept, Floats], Floats]) -> Floats:
        coordinates = np.atleast_1d(as_numbers(points, "each coordinate"))
        if coordinates.shape[-1] != len(self.axes):
            raise RoughcutError(f"a point needs {len(self.axes)} coordinates, not {coordinates.shape[-1]}")
        product: Floats = np.prod([degree(axis, coordinates[..., k]) for k, axis in enumerate(self.axes)], axis=0)
        return product
