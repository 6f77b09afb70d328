"""Slow work, done once and in the background, so that consultations go on meanwhile."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any

from ..background import Result, in_background

_one_at_a_time = threading.Lock()


class Jobs:
    """The jobs of one edition of a knowledge base."""

    def __init__(self) -> None:
        self._futures: dict[Hashable, Future[Any]] = {}

    def start(self, key: Hashable, work: Callable[[], Result]) -> Future[Result]:
        """The job with this key, which is started if it is new."""
        if key not in self._futures:
            self._futures[key] = in_background(work, _one_at_a_time)
        return self._futures[key]

    def cancel(self) -> None:
        """Drop the jobs that are still waiting for their turn."""
        for future in list(self._futures.values()):
            future.cancel()
