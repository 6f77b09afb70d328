"""Finds a case in which something is true, or proves that there is none.

Random cases answer most questions. The rest go to the SAT solver. The engine runs each case that the solver proposes,
and if it is not what the solver took it for, the solver learns why and tries again.
"""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from ...solver.budget import Budget
from ..attributes import Attribute
from ..clouds.arguments import LARGEST
from ..engine.circuit import Array
from ..engine.status import Status
from .cases import Cases, random_answers, roundest, solution_answers
from .estimates import Difference, Estimate
from .formula import Formula
from .quantities import ONE, Fact, Quantity, cone
from .translation import Translation
from .widening import furthest

MOST_ROUNDS = 100
"""How many of the solver's cases may fail before a question is left undecided."""

_PATIENCE = 5  # after so many undecided questions, the rest get a tenth of the rounds
_LEMMAS_A_ROUND = 8
_ROUNDINGS = np.geomspace(1, 1e-16, 33)
RANDOM_CASES = range(64, 1025)
_RANDOM_DEGREES = 3_000_000  # a large knowledge base gets fewer cases, to stay within this

Cells = Mapping[Quantity, tuple[float, float]]
Sought = tuple[Attribute, Status]


class Undecided(Exception):
    """No case was found, but neither was it proved that there is none."""


class Search:
    """A question is a quantity that is true or false in each case."""

    def __init__(self, translation: Translation, budget: Budget) -> None:
        self.translation, self.budget, self.formula = translation, budget, Formula(budget)
        self.quantities = cone(degree for bounds in translation.nodes.values() for degree in bounds)
        count = min(max(_RANDOM_DEGREES // len(self.quantities), RANDOM_CASES[0]), RANDOM_CASES[-1])
        self.random = Cases(translation, random_answers(translation, self.quantities, count))
        self.random.state  # noqa: B018 - most quantities will be wanted, so the engine runs now
        self._undecided = 0

    def close(self) -> None:
        self.formula.close()

    def possible(self, question: Quantity) -> bool:
        """Whether there is a case in which the question is true."""
        self.budget.check()
        if self.random[question].any():
            return True
        if not self.formula.satisfiable(self.formula.at_least(question, ONE)):
            return False
        return self.formula.exact or self._solve(question, None) is not None

    def find(self, question: Quantity, sought: Sought) -> Cases | None:
        """A case in which the question is true and an attribute has the status sought, if there is one."""
        self.budget.check()
        hits = np.flatnonzero(self.random[question])
        for some in (hits[:4], hits[4:]):
            if some.size and (confirmed := some[self.random.have_status(*sought, some)]).size:
                return self.random.only(confirmed[0])
        return self._solve(question, sought)

    def _solve(self, question: Quantity, sought: Sought | None) -> Cases | None:
        formula, used = self.formula, cone([question, *(self.translation.summary(sought[0]) if sought else ())])
        asked = formula.variable()
        formula.add([-asked, formula.at_least(question, ONE)])

        def shows(case: Cases) -> bool:
            return bool(case[question][0] and (sought is None or case.have_status(*sought, [0])[0]))

        for attempt in range(MOST_ROUNDS if self._undecided < _PATIENCE else MOST_ROUNDS // 10):
            if not formula.satisfiable(asked):
                return None
            cells = formula.cells(used)
            if shows(case := Cases(self.translation, solution_answers(self.translation, cells))):
                return case
            wrong = [q for q in used if isinstance(q, Estimate) and q in cells and not _within(case[q][0], cells[q])]
            # Steering is slow, so it is tried ever more rarely.
            if attempt.bit_count() < 2 and (steered := self._steered(case, wrong, cells)) and shows(steered):
                return steered
            for estimate in wrong[:_LEMMAS_A_ROUND]:
                formula.add(self._lemma(case, estimate, *cells[estimate]))
            if not wrong:  # the question is true and yet the status is another, as it is wherever the degrees recur
                same = self.translation.summary(sought[0]) if sought else [q for q in used if isinstance(q, Fact)]
                formula.add([-asked, *self._elsewhere(case, same)])
        self._undecided += 1
        raise Undecided

    def _lemma(self, case: Cases, estimate: Estimate, low: float, high: float) -> list[int]:
        point = np.array([case[operand][0] for operand in estimate.operands])
        reached = bool(case[estimate][0] > high)
        return estimate.lemma(point, estimate.above(high) if reached else low, reached, self.formula.at_least)

    def _elsewhere(self, case: Cases, quantities: Iterable[Quantity]) -> Iterable[int]:
        """Literals, one of which is true wherever any of the quantities is not as it is in this case."""
        for quantity in quantities:
            value = case[quantity].item(0)
            yield -self.formula.at_least(quantity, value)
            yield self.formula.at_least(quantity, quantity.above(value))

    def _steered(self, case: Cases, wrong: list[Estimate], cells: Cells) -> Cases | None:
        """The case with numbers moved inside their cells so that formulas land in theirs, as an equation needs."""
        answers = case.answers.copy()
        for formula in wrong:
            if isinstance(formula, Difference):
                values = [answers[q.row] if isinstance(q, Fact) else case[q] for q in formula.operands]
                moves = [
                    (len(repr(root)), fact.row, root)
                    for at, fact in enumerate(formula.operands)
                    if isinstance(fact, Fact)
                    for root in _roots(formula, values, at, cells.get(fact, (fact.low, fact.high)), cells[formula])
                ]
                if moves:
                    _, row, answers[row] = min(moves)
        return None if np.array_equal(answers, case.answers, equal_nan=True) else Cases(self.translation, answers)


def _within(value: Array, cell: tuple[float, float]) -> Array:
    return (cell[0] <= value) & (value <= cell[1])


def _roots(
    formula: Difference, values: list[Array], position: int, cell: tuple[float, float], target: tuple[float, float]
) -> Iterator[float]:
    """Numbers in its cell, for the operand at `position`, that put the formula in its target."""

    def result(numbers: Array) -> Array:
        return formula.compute([*values[:position], numbers, *values[position + 1 :]])

    start, below = values[position].item(), result(values[position]).item() < target[0]
    for end in cell:
        strides = np.geomspace(1e-3, min(abs(end - start), LARGEST / 10) or 1e-3, 200)
        line = np.array([start, *(start + np.copysign(strides, end - start))]).clip(*cell)
        edge = furthest(lambda x: result(x) < target[0] if below else result(x) > target[1], line, zooms=10)
        nearby = np.array([roundest(edge - reach, edge + reach) for reach in (abs(edge) * _ROUNDINGS).tolist()])
        nearby = np.append(nearby, np.nextafter(edge, end))
        yield from nearby[_within(nearby, cell) & _within(result(nearby), target)].tolist()
