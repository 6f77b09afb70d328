"""How far a diagnosis varies when each cloud's width is drawn at random, rather than taken at its expectation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...solver.errors import RoughcutError
from ...solver.tables.sheet import Sheet
from ...solver.tables.table import Column
from ..attributes import Value
from ..clouds.arguments import generator
from .batch import Answers, Diagnoses
from .engine import Engine
from .facts import block
from .status import Status

MAX_SAMPLES = 1_000_000

Quantiles = tuple[float, float, float]
"""The 5th percentile, the median and the 95th percentile."""


@dataclass(frozen=True)
class Variation:
    """One goal over all the samples."""

    shares: Mapping[tuple[Status, tuple[Value, ...]], float]
    """How often each status came up with each set of values, the commonest first. Numbers are left out here."""
    certainty: Quantiles
    number: Quantiles | None
    """For a number, over the samples that conclude one."""


def sample(engine: Engine, facts: Mapping[str, object], samples: int, seed: int) -> dict[str, Variation]:
    """Diagnose one case many times over, as a batch."""
    if not 1 <= samples <= MAX_SAMPLES:
        raise RoughcutError(f"the number of samples must lie from 1 to {MAX_SAMPLES:,}, not {samples}")
    copies = Column("", np.zeros(samples, np.uint8), (None,))
    answers = {}
    for name, answer in engine.model.read_facts(facts).items():
        attribute = engine.model.attributes[name]
        answers[attribute] = Answers(copies, np.array(block(attribute, answer), np.float64)[:, None])
    batch = Diagnoses(engine, Sheet((copies,)), answers, rng=generator(seed))
    variations = {}
    for goal in engine.model.goals:
        outcomes, codes = batch.outcomes(goal.name)
        drawn = [outcomes[code] for code in codes]
        is_number = goal.kind == "number"
        counts = Counter((outcome.status, () if is_number else outcome.values) for outcome in drawn)
        numbers = [float(value) for outcome in drawn for value in outcome.values] if is_number else []
        variations[goal.name] = Variation(
            {kind: count / samples for kind, count in counts.most_common()},
            _quantiles([outcome.certainty for outcome in drawn]),
            _quantiles(numbers) if numbers else None,
        )
    return variations


def _quantiles(numbers: list[float]) -> Quantiles:
    low, median, high = np.quantile(numbers, [0.05, 0.5, 0.95]).tolist()
    return low, median, high
