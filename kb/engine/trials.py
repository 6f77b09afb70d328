"""Tries out every answer to a few open questions, to find those that only seem to matter.

Degrees treat conditions as independent, so `a and b or a and not b` seems to depend on b. Trying both answers shows
that it does not.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..attributes import Answer, Attribute
from .distinct import distinct_outcomes
from .engine import Engine
from .facts import Facts, block

_MOST_TRIALS = 512
_MOST_WORK = 1_000_000
"""Trials times nodes times goals. This keeps the time for all the goals' needs to a few milliseconds."""


def affordable_trials(engine: Engine) -> int:
    """How many cases may be tried for one goal."""
    return min(_MOST_TRIALS, _MOST_WORK // (len(engine.circuit.nodes) * max(len(engine.judges), 1)))


def decisive(engine: Engine, facts: Facts, goal: str, names: Sequence[str]) -> Sequence[str]:
    """Those of a goal's unasked inputs whose answer changes its outcome, for some answers to the others.

    All are kept if they cannot all be tried; or if none matters, since the degrees cannot settle without them.
    """
    inputs = [engine.model.attributes[name] for name in names]
    if len(inputs) < 2 or any(input.kind != "choice" or input not in engine.layout.starts for input in inputs):
        return names
    answers = [_answers(engine, input) for input in inputs]
    shape = [len(each) for each in answers]
    if math.prod(shape) > affordable_trials(engine) or len(shape) > math.log2(_MOST_TRIALS):
        return names
    varied = {
        input: (np.array([block(input, answer) for answer in each], np.float64).T, picks.ravel())
        for input, each, picks in zip(inputs, answers, np.indices(shape), strict=True)
    }
    state = engine.run(engine.layout.many_cases(facts, varied, range(math.prod(shape))))
    (rows, number_rows), (*_, judge) = engine.spans[goal], engine.judges[goal]
    summary = state.read(engine.goal_rows[rows]), state.numbers[engine.goal_number_rows[number_rows]]
    outcomes, codes = distinct_outcomes(judge, *summary)
    kinds: dict[object, int] = {}
    grid = np.array([kinds.setdefault((o.status, o.leaders), len(kinds)) for o in outcomes])[codes].reshape(shape)
    return [name for axis, name in enumerate(names) if np.diff(grid, axis=axis).any()] or names


def _answers(engine: Engine, input: Attribute) -> list[Answer]:
    return [*input.values, *[None] * (input in engine.wiring.tested_unknown)]
