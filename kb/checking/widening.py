"""How far a statement stays true. The test is called with many trials at once, since a batch costs little more."""

from collections.abc import Callable

import numpy as np

from ..engine.circuit import Array

Test = Callable[[Array], Array]

_POINTS = 65


def droppable(count: int, passes: Test) -> Array:
    """Which of some items to drop, so that the test passes and no more can go. It is given `[item, trial]`.

    >>> droppable(4, lambda dropped: ~dropped[0] & ~(dropped[1] & dropped[3])).tolist()
    [False, True, True, False]
    """
    dropped = np.zeros(count, bool)
    pending = np.flatnonzero(passes(np.eye(count, dtype=bool))) if count else np.arange(0)
    while pending.size:
        trials = np.repeat(dropped[:, None], len(pending), axis=1)
        trials[pending] = np.tri(len(pending), dtype=bool).T
        good = _leading(passes(trials))
        dropped[pending[:good]] = True
        pending = pending[good + 1 :]
    return dropped


def furthest(passes: Test, points: Array, zooms: int = 3) -> float:
    """The last point before the test first fails, found ever more finely. The first point must pass.

    >>> round(furthest(lambda x: x * x < 2, np.arange(10.0)), 4)
    1.4142
    """
    while True:
        good = max(_leading(passes(points)), 1)
        if good == len(points) or not zooms:
            return float(points[good - 1])
        points, zooms = np.linspace(points[good - 1], points[good], _POINTS), zooms - 1


def _leading(passed: Array) -> int:
    return len(passed) if passed.all() else int(passed.argmin())
