"""A model made ready to run."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ...solver.errors import RoughcutError, unknown_name
from ..attributes import Attribute
from ..model import Model
from .circuit import Array, Circuit, Floats, Forced, State, rows_of
from .facts import GIVEN, Facts, Layout
from .outcome import Outcome
from .readings import Reading
from .wiring import Wiring

_REMEMBERED_OUTCOMES = 2048
"""For all the goals together. Many more would make the garbage collector pause a consultation."""

_BYTES_AT_ONCE = 4 << 20


class Engine:
    """Runs facts through the model's circuit. It keeps nothing of a case, so threads may share it.

    A *summary* of a run is all that the goals' outcomes depend on: the degrees of `goal_rows`, and the numbers in
    `goal_number_rows`. Equal summaries have equal outcomes, so each goal remembers those that it met last.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.layout = Layout(model)
        self.wiring = Wiring(model, self.layout)
        self.circuit = Circuit(self.wiring.nodes)
        self.dtype = np.dtype(np.bool_ if self.circuit.crisp else np.float64)
        bytes_a_case = len(self.circuit.nodes) * (0.25 if self.circuit.crisp else 16) + 16 * self.layout.height
        self.cases_at_once = max(int(_BYTES_AT_ONCE / bytes_a_case), 32)
        """How many cases to run together, for their degrees to stay in the processor's cache."""
        readings = [self.wiring.readings[goal] for goal in model.goals]
        self.goal_rows = rows_of(node for reading in readings for node in reading.nodes)
        self.goal_number_rows = np.array([row for reading in readings for row in reading.number_rows], np.intp)
        self.spans: dict[str, tuple[slice, slice]] = {}
        """Each goal's part of `goal_rows` and of `goal_number_rows`."""
        self.judges: dict[str, tuple[slice, slice, Callable[[bytes], Outcome]]] = {}
        """Each goal's two parts of a summary's bytes, and what turns them into its outcome."""
        rows = numbers = slice(0, 0)
        for reading in readings:
            rows = slice(rows.stop, rows.stop + len(reading.nodes))
            numbers = slice(numbers.stop, numbers.stop + len(reading.number_rows))
            judge = lru_cache(max(_REMEMBERED_OUTCOMES // len(readings), 8))(partial(self._judge, reading))
            self.spans[reading.attribute.name] = rows, numbers
            self.judges[reading.attribute.name] = _scaled(rows, 2 * self.dtype.itemsize), _scaled(numbers, 8), judge

    def run(self, facts: Facts, rng: np.random.Generator | None = None) -> State:
        """Evaluate any number of cases. With `rng`, clouds are sampled. Calculated numbers are added to the matrix."""
        forced: Forced = {}
        for attribute, block in facts.overrides.items():
            forced.update(self._override(attribute, block, facts.matrix))
        return self.circuit.run(facts.matrix, forced, rng)

    def goal(self, name: str) -> Attribute:
        """The goal that a typed name means."""
        if (attribute := self.model.attribute(name)).name not in self.judges:
            raise RoughcutError(unknown_name("goal", name, self.judges))
        return attribute

    def _override(self, attribute: Attribute, block: Floats, matrix: Floats) -> Forced:
        """What facts about a derived attribute do to its nodes. A term's name stands for the term's centre."""
        reading = self.wiring.readings[attribute]
        given = (block[0] == GIVEN) | (block[0] >= 0)
        *values, denied, _ = reading.nodes
        truths: Array
        if attribute.kind == "number":
            centres = np.array([np.nan, *(concept.centre for concept in attribute.terms.values())])
            named = centres[np.fmax(block[0], -1).astype(int) + 1]
            matrix[reading.number_rows[0]] = np.where(block[0] >= 0, named, block[1])
            truths = np.arange(len(values)) == 0
        else:
            truths = block[1:] == 1 if attribute.kind == "any_of" else block[1] == np.arange(len(values))[:, None]
        return {node: (given, truth) for node, truth in zip([*values, denied], [*truths, np.False_], strict=True)}

    def _judge(self, reading: Reading, summary: bytes) -> Outcome:
        view, size = memoryview(summary), 2 * len(reading.nodes) * self.dtype.itemsize
        degrees: list[Any] = (view[:size].cast("?") if self.circuit.crisp else view[:size].cast("d")).tolist()
        return reading.outcome(degrees[::2], degrees[1::2], view[size:].cast("d") if reading.number_rows else ())


def _scaled(span: slice, size: int) -> slice:
    return slice(span.start * size, span.stop * size)
