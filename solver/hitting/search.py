"""The search engine: rounds of depth-first search with a rising budget. A round that finds nothing is a lower bound."""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from . import bitsets
from .bounds import Bounds, Engine
from .crews import Crew
from .greedy import pruned
from .pieces import STEP_WORK, Explorer, Outcome, Piece, Task

_FIRST_POOL, _POOL = 1 << 12, 1 << 17  # clauses; the large pool is drawn only when a round turns out to be long
_SOLO_STEPS = 500_000  # a round this small ends before threads would pay
_POOL_PAYS = 8  # and one this many times larger, before drawing the large pool would
_PIECE_STEPS, _LONGEST_PIECE = 600_000, 10_000_000
_FEWEST_PIECES, _MOST_PIECES = 32, 20_000
_GROWTH = 10  # roughly, from one round to the next


@dataclass
class Round:
    """A hitting set that costs at most `budget` can only be in one of `pieces`. A search can resume from this."""

    budget: int = -1
    pieces: deque[Piece] = field(default_factory=deque)


def search_engine(bounds: Bounds, crew: Crew, current: Round) -> Engine:
    """Deepen until a round just below the best solution finds nothing. `current` is kept up to date."""
    typical_cost = bounds.upper / len(bounds.best)
    task = Task.of(bounds.source, bounds.costs, typical_cost, _FIRST_POOL)
    while not bounds.closed and not current.pieces:
        task = replace(task, budget=_next_budget(bounds), most_steps=_SOLO_STEPS * (1 if task.complete else _POOL_PAYS))
        outcome = Explorer(task).explore(task.whole, bounds.budget.check)
        if outcome.solution is None and not outcome.rest:
            bounds.prove(task.budget + 1)
        yield _report(outcome, bounds)
        task = _with_drawn(task, [outcome])
        if outcome.solution is None and outcome.rest:
            break
    if not task.complete and not bounds.closed:
        task = Task.of(bounds.source, bounds.costs, typical_cost, _POOL)
    steps = 0
    while not bounds.closed:
        if not current.pieces:
            current.budget = _next_budget(bounds)
            count = min(max(steps * _GROWTH // _PIECE_STEPS, _FEWEST_PIECES), _MOST_PIECES)
            current.pieces = deque(Explorer(replace(task, budget=current.budget)).split(count, bounds.budget.check))
        task = replace(task, most_steps=max(_LONGEST_PIECE, 10 * steps * _GROWTH // _MOST_PIECES))
        outcomes = yield from _finish(current, task, bounds, crew)
        task, steps = _with_drawn(task, outcomes), sum(outcome.steps for outcome in outcomes)


def _finish(current: Round, task: Task, bounds: Bounds, crew: Crew) -> Generator[float, None, list[Outcome]]:
    """Explore a round's pieces. A better solution restarts only those that the larger budget has not refuted."""
    outcomes = []
    while current.pieces:
        current.budget = min(current.budget, bounds.upper - 1)
        with closing(crew(replace(task, budget=current.budget), list(current.pieces), bounds.budget)) as explored:
            for outcome in explored:
                outcomes.append(outcome)
                if outcome.solution is None:
                    current.pieces.extend(outcome.rest)
                    current.pieces.popleft()
                yield _report(outcome, bounds)
                if bounds.upper <= current.budget:
                    break
    bounds.prove(current.budget + 1)
    return outcomes


def _report(outcome: Outcome, bounds: Bounds) -> float:
    if outcome.solution is not None:
        bounds.offer(pruned(bounds.source, outcome.solution))
    return outcome.steps * STEP_WORK


def _next_budget(bounds: Bounds) -> int:
    """Budgets rise by about one element's cost, and land just below the best solution."""
    stride = max(1, bounds.upper // len(bounds.best))
    return bounds.upper - 1 - (bounds.upper - 1 - bounds.lower) // stride * stride


def _with_drawn(task: Task, outcomes: list[Outcome]) -> Task:
    """Keep the best of the clauses that false candidates brought in, for the next round."""
    drawn = [outcome.drawn for outcome in outcomes if len(outcome.drawn)]
    if not drawn or task.pool.size > 1 << 22:
        return task
    clauses = np.concatenate(drawn)
    fresh = clauses[bitsets.shortest(clauses, (1 << 17) // clauses.shape[1])]
    return replace(task, pool=np.concatenate([task.pool, fresh]))
