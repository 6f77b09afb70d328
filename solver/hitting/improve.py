"""Better solutions for a search that may not end: drop a few elements, and let the search replace them exactly."""

import random
from dataclasses import replace

from .bounds import Bounds, Engine
from .greedy import pruned
from .pieces import STEP_WORK, Explorer, Task

_POOL = 1 << 12
_STEPS = 400_000  # for one replacement; the number of elements dropped adapts to it
_SETUP_WORK = 1e-3


def improvement_engine(bounds: Bounds) -> Engine:
    """Large-neighbourhood search. Moves to equally good solutions keep it from sticking. It proves nothing."""
    chance, current, depth = random.Random(0), list(bounds.best), 3.0
    while True:
        if bounds.cost(current) > bounds.upper:
            current = list(bounds.best)
        barred, *others = chance.sample(current, min(round(depth), len(current)))
        fixed = sorted(set(current).difference([barred], others))
        elements = sorted(set(range(len(bounds.costs))).difference(fixed, [barred]))
        if not bounds.source.is_hit_by([*fixed, *elements]):
            yield _SETUP_WORK
            continue
        source, costs = bounds.source.narrowed(fixed, elements), [bounds.costs[element] for element in elements]
        freed, steps = bounds.cost([barred, *others]), 0
        task = Task.of(source, costs, freed / (1 + len(others)), _POOL)
        for budget in freed - 1, freed:
            outcome = Explorer(replace(task, budget=budget, most_steps=_STEPS)).explore(task.whole, bounds.budget.check)
            steps += outcome.steps
            if outcome.solution is not None:
                current = pruned(bounds.source, [*fixed, *(elements[element] for element in outcome.solution)])
                bounds.offer(current)
                break
        depth = min(max(depth + (-0.1 if outcome.rest else 0.2), 2), len(current))
        yield _SETUP_WORK + steps * STEP_WORK
