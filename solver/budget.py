"""Time limits."""

import math
import time
from contextvars import ContextVar

from .errors import RoughcutError


class OutOfTime(Exception):  # it unwinds a search, and never reaches the user
    """The time limit has passed."""


class Budget:
    """The time that a job may take. Inside `with budget:`, waiting for the compiler respects it too."""

    def __init__(self, time_limit: float | None = None) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise RoughcutError(f"the time limit must be 0 seconds or more, not {time_limit}")
        self.started = time.perf_counter()
        self.deadline = math.inf if time_limit is None else self.started + time_limit

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    @property
    def spent(self) -> bool:
        return time.perf_counter() >= self.deadline

    @property
    def left(self) -> float | None:
        """The seconds that remain, as a time limit for a step of the job."""
        return None if self.deadline == math.inf else max(self.deadline - time.perf_counter(), 0)

    def check(self) -> None:
        """Raise `OutOfTime` if the limit has passed."""
        if self.spent:
            raise OutOfTime

    def __enter__(self) -> "Budget":
        self._token = current_budget.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        current_budget.reset(self._token)


current_budget: ContextVar[Budget | None] = ContextVar("current_budget", default=None)
