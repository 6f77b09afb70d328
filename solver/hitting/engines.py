"""Which engine works when. Nothing here reads a clock, so a problem takes the same course on every run."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any, Literal, get_args

from ..errors import RoughcutError, unknown_name
from ..files import FileName
from .bounds import Bounds, Engine
from .crews import available_cores, thread_crew
from .sat import sat_engine
from .search import Round, search_engine

EngineName = Literal["auto", "sat", "search"]


@dataclass(frozen=True)
class Method:
    """How to solve, which changes the time but never the least cost."""

    engine: str = "auto"
    threads: int | None = None
    scheduler: Any = None
    checkpoint: FileName | None = None

    def __post_init__(self) -> None:
        if self.engine not in get_args(EngineName):
            raise RoughcutError(unknown_name("engine", str(self.engine), get_args(EngineName)))
        if self.threads is not None and not 1 <= self.threads <= 4096:
            raise RoughcutError(f"the number of threads must be from 1 to 4096, not {self.threads}")


@dataclass
class _Turn:
    """An engine gets the next turn when its `clock` is the lowest. Work moves the clock, more slowly for a large share."""

    engine: Engine
    clock: float = 0.0
    share: float = 1.0


def close_gap(bounds: Bounds, method: Method) -> None:
    """Let the engines take turns until the bounds meet. Raises `OutOfTime`."""
    if bounds.closed:
        return
    crew = thread_crew(method.threads or available_cores())
    turns = [_Turn(search_engine(bounds, crew, Round()) if method.engine == "search" else sat_engine(bounds))]
    with ExitStack() as stack:
        for turn in turns:
            stack.enter_context(closing(turn.engine))
        while not bounds.closed:
            bounds.budget.check()
            turn = min(turns, key=lambda turn: turn.clock)
            turn.clock += next(turn.engine, float("inf")) / turn.share
