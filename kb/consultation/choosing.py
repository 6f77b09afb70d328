"""Which question to ask next: the one that should settle the goals at the least cost.

Questions are first ranked by promise: how much of the open rules waits for each, and how much it tells about a table's
decision. The best few are then rehearsed on imagined cases, unless the knowledge base is too large for that.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...solver.collector import building
from ..attributes import Answer, Attribute, Value
from ..engine.circuit import Array
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine
from ..explanation.supposing import Alternatives, cell_answer
from .precedents import Precedents
from .rehearsal import remaining_costs
from .waiting import waiting_shares

_FAVOURITES = 6
_MOST_CASES = 48
_FEWEST_CASES = 12
_MOST_WORK = 4_000_000
"""Questions times cases times what a case takes. A count, not a time, so that the choice is the same on any machine."""

_PROMISE_WEIGHT = 0.2
"""A rehearsal knows each case's answers in advance, so it undervalues a question that only tells the cases apart."""

_FREE = 1e-6


class Chooser:
    """The next question for one set of answers."""

    def __init__(self, engine: Engine, diagnosis: Diagnosis, goals: Sequence[str]) -> None:
        self._engine, self._model, self._diagnosis, self._goals = engine, engine.model, diagnosis, goals

    @cached_property
    @building()
    def choice(self) -> Attribute | None:
        needs = [self._model.attributes[name] for name in self._diagnosis.needs(*self._goals)]
        if len(needs) < 2:
            return next(iter(needs), None)
        promise = self._promise()
        favourites = sorted(needs, key=lambda each: -promise[each])[:_FAVOURITES]
        circuit = self._engine.circuit
        work_a_case = len(circuit.nodes) / (8 if circuit.crisp else 1) + 2 * len(self._engine.goal_rows)
        cases = int(_MOST_WORK / (len(promise) * len(favourites) * (work_a_case + self._engine.layout.height)))
        cases = min(cases, self._engine.cases_at_once // len(favourites), _MOST_CASES)
        if cases < _FEWEST_CASES:
            return favourites[0]
        unpromising_first = sorted(promise, key=lambda each: -promise[each])[::-1]
        imagined = self._imagine(unpromising_first, cases)
        readings = [self._engine.wiring.readings[self._model.attributes[goal]] for goal in self._open_goals]
        costs = remaining_costs(self._engine, self._diagnosis.facts, readings, imagined, favourites)
        worth = _PROMISE_WEIGHT * favourites[0].cost ** 2
        return min(needs, key=lambda each: (round(costs[each] - worth * promise[each], 9), -promise[each]))

    def counts(self, attribute: Attribute) -> dict[Value, int]:
        """How often each value occurs among the rows of a table that are most like this case."""
        return next(filter(None, (precedents.counts(attribute.name) for precedents in self._precedents)), {})

    @cached_property
    def _open_goals(self) -> list[str]:
        return [goal for goal in self._goals if self._diagnosis[goal].verdict.unsettled]

    @cached_property
    def _precedents(self) -> list[Precedents]:
        facts, gaps_count = self._diagnosis.facts, self._engine.wiring.tested_unknown
        return [
            Precedents(self._model, table, facts, gaps_count) for table in self._model.tables.values() if len(table)
        ]

    def _promise(self) -> dict[Attribute, float]:
        """For each open question, in the order of their declarations, what it is likely to tell for its cost."""
        diagnosis = self._diagnosis
        waiting = waiting_shares(self._engine, diagnosis.facts, [diagnosis[goal] for goal in self._open_goals])
        questions = (
            self._model.attributes[name] for name in diagnosis.open_inputs(*self._goals) if name not in diagnosis.facts
        )
        promise = {attribute: waiting[attribute] for attribute in questions}
        for precedents in self._precedents:
            decided = [self._model.attributes[column.name] for column in precedents.table.decisions]
            if any(each in self._model.derived and self._diagnosis[each.name].verdict.unsettled for each in decided):
                for attribute in promise.keys() & precedents.columns.keys():
                    promise[attribute] += precedents.information(attribute)
        return {each: round(worth / max(each.cost, _FREE), 9) for each, worth in promise.items()}

    def _imagine(self, questions: Sequence[Attribute], most: int) -> dict[Attribute, tuple[Sequence[Answer], Array]]:
        """Answers for some cases: from the rows that resemble this one where there is a table, else all alike."""
        alternatives = Alternatives.of(self._model)
        sources = {each: found for found in reversed(self._precedents) for each in questions if each in found.columns}
        options = {each: alternatives.options(each).answers for each in questions if each not in sources}
        sizes = [len(answers) for answers in options.values()]
        cases = min(most, math.prod(sizes) * max((len(found.rows) for found in sources.values()), default=1))
        if not sources and cases == math.prod(sizes):
            picks = np.indices(sizes).reshape(len(sizes), cases)
        else:
            draws = np.random.default_rng(0).permuted(np.tile(np.arange(cases), (len(sizes), 1)), axis=1)
            picks = (2 * draws + 1) * np.array(sizes, np.intp)[:, None] // (2 * cases)
        imagined: dict[Attribute, tuple[Sequence[Answer], Array]] = dict(
            zip(options, zip(options.values(), picks, strict=True), strict=True)
        )
        for attribute, precedents in sources.items():
            column = precedents.columns[attribute]
            codes, positions = np.unique(column.codes[np.resize(precedents.sample(cases), cases)], return_inverse=True)
            imagined[attribute] = [cell_answer(attribute, column.values[code]) for code in codes.tolist()], positions
        return {attribute: imagined[attribute] for attribute in questions}
