"""The search engine: rounds of depth-first search with a rising budget. A round that finds nothing is a lower bound."""

from collections import deque
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from . import bitsets
from .bounds import Bounds, Engine
from .crews import Crew
from .greedy import pruned
from .pieces import STEP_WORK, Explorer, Outcome, Piece, Task

_POOL_WORDS = 1 << 17
_SOLO_STEPS = 150_000  # a round this small ends before threads would pay
_PIECE_STEPS = 200_000
_FEWEST_PIECES, _MOST_PIECES = 32, 20_000
_GROWTH = 10  # roughly, from one round to the next


@dataclass
class Round:
    """A hitting set that costs at most `budget` can only be in one of `pieces`. This is all that a resumed search needs."""

    budget: int = -1
    pieces: deque[Piece] = field(default_factory=deque)


def search_engine(bounds: Bounds, crew: Crew, current: Round) -> Engine:
    """Deepen until a round just below the best solution finds nothing. `current` is kept up to date."""
    task, steps = Task.of(bounds.source, bounds.costs, bounds.upper / len(bounds.best), _POOL_WORDS), 0
    while not bounds.closed:
        outcomes: list[Outcome] = []
        task = replace(task, budget=current.budget if current.pieces else _next_budget(bounds))
        if not current.pieces:
            explorer = Explorer(task)
            if steps * _GROWTH < 2 * _SOLO_STEPS:
                outcomes.append(explorer.explore(task.whole, bounds.budget.check, _SOLO_STEPS))
                yield _report(outcomes[0], bounds)
            if not outcomes or (outcomes[0].solution is None and not outcomes[0].finished):
                count = min(max(steps * _GROWTH // _PIECE_STEPS, _FEWEST_PIECES), _MOST_PIECES)
                current.budget, current.pieces = task.budget, deque(explorer.split(count, bounds.budget.check))
            elif outcomes[0].solution is not None:
                task = _with_drawn(task, outcomes)
                continue
        while current.pieces and not bounds.closed:
            # What was refuted for a larger budget stays refuted, so a better solution restarts only the rest.
            task = replace(task, budget=min(task.budget, bounds.upper - 1))
            with closing(crew(task, list(current.pieces), bounds.budget)) as explored:
                for outcome in explored:
                    outcomes.append(outcome)
                    if outcome.finished:
                        current.pieces.popleft()
                    yield _report(outcome, bounds)
                    if bounds.upper <= task.budget:
                        current.budget = bounds.upper - 1
                        break
        if not current.pieces:
            bounds.prove(min(task.budget + 1, bounds.upper))
        task, steps = _with_drawn(task, outcomes), sum(outcome.steps for outcome in outcomes)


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
    if not drawn or task.pool.size > 8 * _POOL_WORDS:
        return task
    clauses = np.concatenate(drawn)
    fresh = clauses[bitsets.shortest(clauses, _POOL_WORDS // clauses.shape[1])]
    return replace(task, pool=np.concatenate([task.pool, fresh]))
