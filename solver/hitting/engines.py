"""Which engine works when. No choice here reads a clock, so a problem takes the same course on every run."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Any

from ..errors import RoughcutError, unknown_name
from . import pairs
from .bounds import Bounds, Engine
from .checkpoints import Checkpoint
from .crews import Crew, available_cores, thread_crew
from .improve import improvement_engine
from .pieces import LARGEST_COST
from .sat import sat_engine
from .search import Round, search_engine
from .source import ListedClauses
from .swaps import swap_engine

ENGINES = ("auto", "sat", "search")

_LONG_CLAUSE = 12
_SAT_STALLS = math.log(3000)  # with long clauses and a tree of this size, SAT does not finish within its head start
_SEARCH_STALLS = 9  # times the clauses' length: the logarithm of a tree that is better left to SAT


@dataclass(frozen=True)
class Method:
    """How to solve, which changes the time but never the least cost."""

    engine: str = "auto"
    threads: int | None = None
    scheduler: Any = None
    checkpoint: Checkpoint | None = None
    most_work: float = math.inf
    """Give up on a part when the engines' clocks pass this."""

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise RoughcutError(unknown_name("engine", str(self.engine), ENGINES))
        if self.threads is not None and not 1 <= self.threads <= 4096:
            raise RoughcutError(f"the number of threads must be from 1 to 4096, not {self.threads}")

    @contextmanager
    def crew(self) -> Iterator[Crew]:
        if self.scheduler is None:
            yield thread_crew(self.threads or available_cores())
        else:
            from .cluster import cluster_crew

            with cluster_crew(self.scheduler) as crew:
                yield crew


@dataclass
class _Turn:
    """The engine with the lowest `clock` goes next. Its work moves its clock, more slowly if its share is large."""

    engine: Engine
    clock: float = 0.0
    share: float = 1.0


def _line_up(bounds: Bounds, engine: str, search: Engine) -> list[_Turn]:
    """SAT wins where clauses are short or the optimum is large; the search, where they are long and it is small."""
    fits = bounds.costs[-1] * len(bounds.best) < LARGEST_COST
    if engine == "search" and not fits:
        raise RoughcutError("the costs have too many digits for the search, which adds them in 64 bits; use SAT")
    if engine == "sat" or not fits:
        return [_Turn(sat_engine(bounds))]
    source, length, depth = bounds.source, bounds.clause_length, len(bounds.best)
    sat_stalls = length > _LONG_CLAUSE and (depth - 1) * math.log(length) - math.lgamma(depth) > _SAT_STALLS
    search_stalls = engine == "auto" and depth * math.log(length) > min(_SEARCH_STALLS * length, 150)
    if not isinstance(source, ListedClauses):
        head_start, share = 0.04, 1 if search_stalls else 0.05  # what SAT finishes at all on a table, it finishes soon
        others = [_Turn(search), _Turn(improvement_engine(bounds), clock=0.02, share=0.1)]
    elif length == 2 and source.size <= pairs.MOST_ELEMENTS:
        head_start, share = 0.03, 1
        others = [_Turn(pairs.pair_engine(bounds, source.lists)), _Turn(swap_engine(bounds, source.lists), share=0.3)]
    else:
        head_start, share = 0.15, 1 if search_stalls else min((_LONG_CLAUSE / 2 / length) ** 3, 4)
        # Many pairs among longer clauses give a high bound at once, so what is missing is more often the solution.
        many_pairs = length > 2 and 3 * sum(len(clause) == 2 for clause in source.lists) > source.size
        others = [] if search_stalls else [_Turn(search)]
        others.append(_Turn(swap_engine(bounds, source.lists), share=2 if many_pairs else 0.3))
    if engine == "search":
        return others
    if isinstance(source, ListedClauses):  # an unlucky run of cores can take ages, and a second is seldom as unlucky
        others.append(_Turn(sat_engine(bounds, newest_first=True), clock=0.7, share=share / 2))
    return [_Turn(sat_engine(bounds), 0.5 if sat_stalls else -head_start / share, share), *others]


def close_gap(bounds: Bounds, method: Method, crew: Crew) -> None:
    """Let the engines take turns until the bounds meet. Raises `OutOfTime`."""
    checkpoint = method.checkpoint
    current = checkpoint.restore(bounds) if checkpoint else Round()
    if bounds.closed:
        return
    turns = _line_up(bounds, method.engine, search_engine(bounds, crew, current))
    with ExitStack() as stack:
        if checkpoint:
            stack.callback(checkpoint.save, bounds, current)
        for turn in turns:
            stack.enter_context(closing(turn.engine))
        while not bounds.closed:
            bounds.budget.check()
            turn = min(turns, key=lambda turn: turn.clock)
            if turn.clock > method.most_work:
                return
            turn.clock += next(turn.engine, math.inf) / turn.share
            if checkpoint:
                checkpoint.save(bounds, current, only_if_due=True)
