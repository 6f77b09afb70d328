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

_HEAD_START = 0.15  # SAT's work before the search is loaded: about as long as the loading takes
_SHORT_CLAUSE = 6  # SAT and the search do about equally well on clauses of this length
_SAT_STALLS = math.log(3000)  # with long clauses and a tree of this size, SAT needs longer than its head start
_SEARCH_STALLS = 9  # times the clauses' length: the logarithm of a tree that is better left to SAT


@dataclass(frozen=True)
class Method:
    """How to solve, which changes the time but never the least cost."""

    engine: str = "auto"
    threads: int | None = None
    scheduler: Any = None
    checkpoint: Checkpoint | None = None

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


def _line_up(bounds: Bounds, engine: str, crew: Crew, current: Round) -> list[_Turn]:
    """SAT wins where clauses are short or the optimum is large; the search, where they are long and it is small."""
    source, length, depth = bounds.source, bounds.clause_length, len(bounds.best)
    lists, fits = source.lists if isinstance(source, ListedClauses) else None, bounds.costs[-1] * depth < LARGEST_COST
    sat, others, head_start = _Turn(sat_engine(bounds)), [], _HEAD_START
    if engine == "sat":
        return [sat]
    if lists and length == 2 and source.size <= pairs.MOST_ELEMENTS:
        others.append(_Turn(pairs.pair_engine(bounds, lists)))
        head_start /= 5
    elif fits and (engine == "search" or depth * math.log(length) < min(_SEARCH_STALLS * length, 150)):
        others.append(_Turn(search_engine(bounds, crew, current)))
        sat.share = min((_SHORT_CLAUSE / length) ** 3, 4)
        if length > 2 * _SHORT_CLAUSE and (depth - 1) * math.log(length) - math.lgamma(depth) > _SAT_STALLS:
            head_start = -0.5 * sat.share
    elif engine == "search":
        raise RoughcutError("the costs have too many digits for the search, which adds them in 64 bits; use SAT")
    if fits and lists:
        # Many pairs among longer clauses give a high bound at once, so what is missing is more often the solution.
        many_pairs = length > 2 and 3 * sum(len(clause) == 2 for clause in lists) > source.size
        others.append(_Turn(swap_engine(bounds, lists), share=2 if many_pairs else 0.3))
    elif fits:
        others.append(_Turn(improvement_engine(bounds), 0.02, share=0.1))
    if engine == "search":
        return others
    sat.clock = -head_start / sat.share
    if lists:  # an unlucky run of cores can take ages, and a second run is seldom as unlucky
        others.append(_Turn(sat_engine(bounds, newest_first=True), clock=0.7, share=sat.share / 2))
    return [sat, *others]


def close_gap(bounds: Bounds, method: Method, crew: Crew) -> None:
    """Let the engines take turns until the bounds meet. Raises `OutOfTime`."""
    checkpoint = method.checkpoint
    current = checkpoint.restore(bounds) if checkpoint else Round()
    if bounds.closed:
        return
    turns = _line_up(bounds, method.engine, crew, current)
    with ExitStack() as stack:
        if checkpoint:
            stack.callback(checkpoint.save, bounds, current)
        for turn in turns:
            stack.enter_context(closing(turn.engine))
        while not bounds.closed:
            bounds.budget.check()
            turn = min(turns, key=lambda turn: turn.clock)
            turn.clock += next(turn.engine, math.inf) / turn.share
            if checkpoint:
                checkpoint.save(bounds, current, only_if_due=True)
