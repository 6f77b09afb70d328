"""Work on a thread that does not keep the process alive, as the threads of `concurrent.futures` would."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

Result = TypeVar("Result")


def in_background(work: Callable[[], Result], turn: AbstractContextManager[object] | None = None) -> Future[Result]:
    """Start the work, once it holds the lock `turn` if there is one. Until then it can be cancelled.

    >>> in_background(lambda: 6 * 7).result()
    42
    """
    future: Future[Result] = Future()

    def run() -> None:
        with turn or nullcontext():
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
