"""Many cases at once, through the same circuit as one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, overload

import numpy as np

from ...solver.collector import building
from ...solver.display import html_grid
from ...solver.errors import RoughcutError, likely_word, listing
from ...solver.tables.read import read_cases
from ...solver.tables.sheet import Sheet
from ...solver.tables.table import Column
from ..attributes import Attribute
from ..dependencies import depended_on
from .circuit import Array, Floats, both_bounds
from .columns import outcome_column
from .diagnosis import Diagnosis
from .distinct import distinct_cases, distinct_outcomes
from .engine import Engine
from .facts import GIVEN, block, block_height
from .outcome import Outcome
from .status import Status

_MOST_NAMED = 12
_ENDINGS = {"value": "", "status": "_status", "certainty": "_certainty"}


@dataclass(frozen=True)
class Answers:
    """A column of cases, and the block of each of its distinct cells as `[row of the block, code]`."""

    column: Column
    blocks: Floats


class Diagnoses(Sequence[Diagnosis]):
    """A diagnosis for each case. `column` reads one goal for all of them, which is much faster than a loop."""

    def __init__(
        self,
        engine: Engine,
        sheet: Sheet,
        answers: Mapping[Attribute, Answers],
        notes: Sequence[str] = (),
        rng: np.random.Generator | None = None,
    ) -> None:
        self.sheet, self.goals = sheet, tuple(engine.judges)
        self.notes = tuple(notes)
        """What became of the columns that were not used as facts."""
        self._engine, self._answers = engine, answers
        self._outcomes: dict[str, tuple[list[Outcome], Array]] = {}
        rows, self._positions = np.unique(engine.goal_rows, return_inverse=True)
        self._degrees: Array = np.empty((len(rows), 1, len(sheet)), engine.dtype)
        """Each of the goals' rows once, and one bound until a case needs two."""
        self._numbers = np.empty((len(engine.goal_number_rows), len(sheet)))
        nothing = engine.layout.one_case({})
        varied = {attribute: (given.blocks, given.column.codes) for attribute, given in answers.items()}
        for start in range(0, len(sheet), engine.cases_at_once):
            stop = min(start + engine.cases_at_once, len(sheet))
            state = engine.run(engine.layout.many_cases(nothing, varied, range(start, stop)), rng)
            if state.degrees.shape[1] > self._degrees.shape[1]:
                self._degrees, done = np.empty((len(rows), 2, len(sheet)), engine.dtype), self._degrees[:, :, :start]
                self._degrees[:, :, :start] = done
            self._degrees[:, :, start:stop] = state.held(rows)
            self._numbers[:, start:stop] = state.numbers[engine.goal_number_rows]

    def __len__(self) -> int:
        return len(self.sheet)

    @overload
    def __getitem__(self, case: int) -> Diagnosis: ...
    @overload
    def __getitem__(self, case: slice) -> list[Diagnosis]: ...
    def __getitem__(self, case: int | slice) -> Diagnosis | list[Diagnosis]:
        if isinstance(case, slice):
            return [self[each] for each in range(len(self))[case]]
        summary = both_bounds(self._degrees[self._positions, :, case]).tobytes(), self._numbers[:, case].tobytes()
        return Diagnosis(self._engine, _Case(self._answers, case), summary)

    def __repr__(self) -> str:
        return f"<Diagnoses: {len(self):,} cases; goals {listing(self.goals)}>"

    def _repr_html_(self) -> str:
        header = ["case", *(goal + end for goal in self.goals for end in _ENDINGS.values())]
        rows = (
            [case, *(getattr(outcome, field) for outcome in diagnosis.values() for field in _ENDINGS)]
            for case, diagnosis in enumerate(self, 1)
        )
        return html_grid("Diagnoses", header, rows, len(self))

    def column(self, goal: str, field: str = "value") -> list[Any]:
        """For each case, one field of a goal's outcome: `value`, `status`, `certainty`, `candidates` or `needs`."""
        cells, codes = self._coded(goal, field)
        column: list[Any] = (cells if codes is None else cells.take(codes)).tolist()
        return list(map(list, column)) if field == "needs" else column

    def outcomes(self, goal: str) -> tuple[list[Outcome], Array]:
        """A goal's distinct outcomes, without their needs, and the position among them of each case's."""
        if (found := self._outcomes.get(goal)) is None:
            *_, judge = self._engine.judges[self._engine.goal(goal).name]
            degrees, numbers = self._summary(goal)
            with building():
                found = distinct_outcomes(judge, both_bounds(degrees), numbers)
            self._outcomes = {goal: found}  # another field of this goal is likely to be read next
        return found

    def to_dict(self) -> dict[str, list[Any]]:
        """Three columns for each goal, ready for a data frame: its value, status and certainty."""
        return {goal + end: self.column(goal, field) for goal in self.goals for field, end in _ENDINGS.items()}

    def columns(self) -> Iterator[Column]:
        """Each goal's value, status, certainty and needs, as columns to stand beside those of the cases."""
        taken = set(self.sheet.names)
        for goal in self.goals:
            for field, end in (_ENDINGS | {"needs": "_needs"}).items():
                name = goal + end
                while name in taken:
                    name += "_diagnosed"
                taken.add(name)
                cells, codes = self._coded(goal, field)
                flat = [", ".join(map(str, c)) or None if isinstance(c, list) else c for c in cells.tolist()]
                column = Column.of(name, flat)
                yield column if codes is None else replace(column, codes=column.codes.take(codes))

    def _coded(self, goal: str, field: str) -> tuple[Array, Array | None]:
        """Some cells, and for each case the position of its own; or, with `None`, a cell for every case."""
        reading = self._engine.wiring.readings[self._engine.goal(goal)]
        if field == "needs":
            return self._needs(reading.attribute.name)
        is_graded = not reading.number_rows and not self._engine.circuit.crisp
        if field in _ENDINGS and (is_graded or reading.has_one_number):
            return outcome_column(reading, field, *self._summary(goal)), None
        outcomes, codes = self.outcomes(goal)
        return np.fromiter((getattr(outcome, field) for outcome in outcomes), object), codes

    def _summary(self, goal: str) -> tuple[Array, Floats]:
        rows, number_rows = self._engine.spans[self._engine.goal(goal).name]
        return self._degrees.take(self._positions[rows], 0), self._numbers[number_rows]

    def _needs(self, goal: str) -> tuple[Array, Array]:
        """Backward chaining takes one case at a time, so it is done once for each set of relevant facts."""
        statuses, codes = self._coded(goal, "status")
        undecided = np.flatnonzero((statuses == Status.UNDECIDED)[slice(None) if codes is None else codes])
        model = self._engine.model
        relevant = depended_on(model, [model.attributes[goal]]) if undecided.size else ()
        cells = [given.column.codes[undecided] for each, given in self._answers.items() if each in relevant]
        examples, kinds = distinct_cases(cells or [np.zeros(len(undecided), bool)])
        found = [self[case].needs(goal) for case in undecided[examples].tolist()]
        positions = np.full(len(self), len(found))
        positions[undecided] = kinds
        return np.fromiter([*found, []], object), positions


def diagnose_cases(engine: Engine, cases: Any, override: Iterable[str], layout: Mapping[str, Any]) -> Diagnoses:
    """Read cases, match their columns with attributes, and diagnose them."""
    model = engine.model
    sheet = read_cases(cases, **layout)
    withheld = {goal for goal in model.goals if goal in model.derived} - {model.attribute(name) for name in override}
    answers: dict[Attribute, Answers] = {}
    notes, strangers = list(sheet.notes), list[str]()
    for column in sheet.columns:
        if (name := model.spellings.find(column.name)) is None:
            likely = len(strangers) < _MOST_NAMED and likely_word(column.name, model.attributes.keys() - sheet.names)
            strangers.append(column.name + (f" (did you mean {likely}?)" if likely else ""))
        elif (attribute := model.attributes[name]) in answers:
            raise RoughcutError(f"two columns are both named {name}")
        elif attribute in withheld:
            notes.append(f"The column {name} is a goal, so it was not used as a fact.")
        else:
            answers[attribute] = Answers(column, _blocks(engine, attribute, column, sheet))
    if strangers and not answers:
        inputs = listing(attribute.name for attribute in model.inputs)
        raise RoughcutError(f"no column is an input: there are {listing(strangers)}, but the inputs are {inputs}")
    if strangers:
        notes.append(f"Not attributes, so not used: {listing(strangers)}.")
    return Diagnoses(engine, sheet, answers, notes)


def _blocks(engine: Engine, attribute: Attribute, column: Column, sheet: Sheet) -> Floats:
    """An empty cell has not been asked, unless a rule looks for `unknown` there, as rules learned from gaps do."""
    blocks = np.full((block_height(attribute), len(column.values)), np.nan)
    codes: Iterable[int] = range(len(column.values))
    if attribute.kind == "number" and column.numbers is not None:
        blocks[0], blocks[1] = GIVEN, column.numbers
        codes = np.flatnonzero(~attribute.holds(column.numbers)).tolist()
    for code in codes:
        cell = column.values[code]
        try:
            asked = cell is not None or attribute in engine.wiring.tested_unknown
            blocks[:, code] = block(attribute, attribute.read(cell)) if asked else np.nan
        except RoughcutError as error:
            if (rows := np.flatnonzero(column.codes == code)).size:
                raise RoughcutError(f"case {rows[0] + 1}: {error.message}", sheet.place(int(rows[0]))) from None
    return blocks


class _Case(Mapping[str, object]):
    """The facts of one row, read only if its diagnosis is asked for more than its outcomes."""

    def __init__(self, answers: Mapping[Attribute, Answers], case: int) -> None:
        self._answers, self._case = answers, case

    def __getitem__(self, name: str) -> object:
        return self._cells[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    @cached_property
    def _cells(self) -> dict[str, object]:
        return {
            attribute.name: given.column[self._case]
            for attribute, given in self._answers.items()
            if not np.isnan(given.blocks[0, given.column.codes[self._case]])
        }
