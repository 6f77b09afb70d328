"""Slow work, done once and in the background, so that consultations go on meanwhile."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")

_one_at_a_time = threading.Lock()


class Jobs:
    """The jobs of one edition of a knowledge base. Their threads do not keep the process alive after Ctrl-C."""

    def __init__(self) -> None:
        self._futures: dict[Hashable, Future[Any]] = {}

    def start(self, key: Hashable, work: Callable[[], Result]) -> Future[Result]:
        """The job with this key, which is started if it is new."""
        if key not in self._futures:
            self._futures[key] = Future()
            threading.Thread(target=_run, args=(work, self._futures[key]), daemon=True).start()
        return self._futures[key]

    def cancel(self) -> None:
        """Drop the jobs that are still waiting for their turn."""
        for future in list(self._futures.values()):
            future.cancel()


def _run(work: Callable[[], Result], future: Future[Result]) -> None:
    with _one_at_a_time:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
