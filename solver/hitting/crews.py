"""Who explores the pieces of a round. Outcomes come back in the pieces' order, so any crew gives one answer."""

import os
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor

from ..budget import Budget
from .pieces import Explorer, Outcome, Piece, Task

Crew = Callable[[Task, Sequence[Piece], Budget], Generator[Outcome, None, None]]
"""Closing the generator stops the work."""


def available_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_crew(threads: int) -> Crew:
    """Explore on threads of this process. The kernel holds no GIL."""

    def explore(task: Task, pieces: Sequence[Piece], budget: Budget) -> Generator[Outcome, None, None]:
        own, dismissed = threading.local(), threading.Event()

        def check() -> None:
            budget.check()
            if dismissed.is_set():
                raise CancelledError

        def work(piece: Piece) -> Outcome:
            if not hasattr(own, "explorer"):
                own.explorer = Explorer(task)
            outcome: Outcome = own.explorer.explore(piece, check)
            return outcome

        if threads == 1:
            yield from map(work, pieces)
            return
        pool = ThreadPoolExecutor(threads)
        try:
            yield from pool.map(work, pieces)
        finally:
            dismissed.set()
            pool.shutdown(cancel_futures=True)

    return explore
