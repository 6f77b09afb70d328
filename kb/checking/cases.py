"""Concrete cases: made at random or from a solution, run through the engine, and cut down to the facts that count."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from ..attributes import Attribute
from ..clouds.arguments import LARGEST
from ..engine.circuit import Array, State
from ..engine.facts import GIVEN, UNKNOWN, Facts
from ..engine.status import Status
from .estimates import Estimate
from .quantities import Between, Fact, Quantity, Term
from .translation import Translation

_CHANCE_OF_ANY_FORM = 0.25  # the other answers are plain values and numbers


class Cases:
    """`answers[row, case]` is laid out as the engine's facts are."""

    def __init__(self, translation: Translation, answers: Array) -> None:
        self.translation, self.answers = translation, answers
        self._values: dict[Quantity, Array] = {}

    @cached_property
    def state(self) -> State:
        """The engine's run. Until it is needed, quantities are computed, which is quicker for a few of a great many."""
        matrix = self.answers.copy()
        for form, *facts in self.translation.facts.values():
            if form.low < form.high:
                matrix[facts[0].row : facts[-1].row + 1, self.answers[form.row] > form.low] = np.nan
                matrix[form.row, self.answers[form.row] == form.low] = GIVEN
        return self.translation.engine.run(Facts(matrix, {}))

    def __len__(self) -> int:
        return int(self.answers.shape[1])

    def __getitem__(self, quantity: Quantity) -> Array:
        """A quantity's value in each case."""
        values, pending = self._values, [quantity]
        while pending:
            top = pending[-1]
            if top in values:
                pending.pop()
            elif isinstance(top, Fact):
                values[top] = self.answers[top.row]
            elif top.read and (isinstance(top, Estimate) or "state" in vars(self)):
                values[top] = top.read(self.state)
            elif missing := [operand for operand in top.operands if operand not in values]:
                pending += missing
            else:
                value = top.compute([values[operand] for operand in top.operands])
                values[top] = value if value.ndim else np.full(len(self), value)
        return values[quantity]

    def only(self, case: int) -> Cases:
        return Cases(self.translation, self.answers[:, [case]])

    def have_status(self, attribute: Attribute, status: Status, cases: Sequence[int] | Array) -> Array:
        """Whether `diagnose` gives an attribute this status, in each of some cases."""
        reading = self.translation.engine.wiring.readings[attribute]
        lower, upper = self.state.read([node.row for node in reading.nodes])[:, :, cases].transpose(1, 2, 0).tolist()
        numbers = self.state.numbers[list(reading.number_rows)][:, cases].T.tolist()
        keys = [tuple(map(tuple, parts)) for parts in zip(lower, upper, numbers, strict=True)]
        found = {key: reading.outcome(*map(list, key)).status == status for key in set(keys)}
        return np.array([found[key] for key in keys], bool)

    def facts(self, inputs: Iterable[Attribute]) -> dict[str, object]:
        """Some answers of the first case, as `diagnose` takes them."""
        return {input.name: self._answer(input) for input in inputs}

    def _answer(self, input: Attribute) -> object:
        facts = self.translation.facts[input]
        form, first, *rest = (self[fact].item(0) for fact in facts)
        if form >= 0:
            return list(input.terms)[int(form)]
        if form == UNKNOWN > facts[0].low:
            return "unknown" if input.word("unknown") is None else None
        if input.kind == "any_of":
            return [value for value, holds in zip(input.values, [first, *rest], strict=True) if holds]
        if input.kind == "choice":
            return input.values[int(first)]
        return int(first) if first.is_integer() and abs(first) < 1e15 else first


def solution_answers(translation: Translation, cells: Mapping[Quantity, tuple[float, float]]) -> Array:
    """One case in which each fact lies in its cell."""
    answers = translation.blank(1)
    for facts in translation.facts.values():
        for fact in facts:
            low, high = cells.get(fact, (fact.low, fact.high))
            answers[fact.row] = low if fact.step else roundest(low, high)
    return answers


def random_answers(translation: Translation, quantities: Iterable[Quantity], count: int) -> Array:
    """The same cases every time. Numbers are round, and favour the places where the `quantities` change."""
    marks: dict[Quantity, set[float]] = {}
    for quantity in quantities:
        if isinstance(quantity, Between | Term) and isinstance(fact := quantity.operands[0], Fact) and not fact.step:
            ends = quantity.concept.outline[:2] if isinstance(quantity, Term) else (quantity.start, quantity.end)
            marks.setdefault(fact, set()).update(round(end, 9) for end in ends if fact.low <= end <= fact.high)
    rng, answers = np.random.default_rng(0), translation.blank(count)
    for form, *facts in translation.facts.values():
        forms = rng.integers(int(form.low), int(form.high) + 1, count)
        answers[form.row] = np.where(rng.random(count) < _CHANCE_OF_ANY_FORM, forms, form.low)
        for fact in facts:
            if fact.step:
                answers[fact.row] = rng.integers(0, int(fact.high) + 1, count)
            else:
                answers[fact.row] = _random_numbers(fact, sorted(marks.get(fact, ())), count, rng)
    return answers


def roundest(low: float, high: float) -> float:
    """A number with few digits, well inside a range.

    >>> roundest(11.5, 16), roundest(11.5, 11.5), roundest(0.311, 0.332), roundest(65, 1e100)
    (14.0, 11.5, 0.32, 70.0)
    """
    start, end = _finite(low, high)
    middle = (start + end) / 2
    first = -math.floor(math.log10(abs(middle) or 1))
    rounded = (round(middle, digits) + 0.0 for digits in range(first, first + 17))
    return next((number for number in rounded if low <= number <= high), low + 0.0)


def _finite(low: float, high: float) -> tuple[float, float]:
    """A modest part of a range that may have no ends."""
    if low > -LARGEST / 2:
        return low, high if high < LARGEST / 2 else low + abs(low) / 5 + 2
    return (high - abs(high) / 5 - 2, high) if high < LARGEST / 2 else (0, 2)


def _random_numbers(fact: Fact, marks: list[float], count: int, rng: np.random.Generator) -> Array:
    first, last = (marks[0], marks[-1]) if marks else (0, 100)
    start = fact.low if fact.low > -LARGEST / 2 else _finite(fact.low, first)[0]
    end = fact.high if fact.high < LARGEST / 2 else _finite(last, fact.high)[1]
    edges = np.array([start, *marks, end])
    stretch = rng.integers(0, len(edges) - 1, count)
    numbers = edges[stretch] + rng.random(count) * np.diff(edges)[stretch]
    # Early cases are the roundest, and the first that shows a fault is the one reported.
    digits = 1 - math.floor(math.log10(end - start or 1)) + np.arange(count) * 3 // count
    numbers = np.array(
        [round(number, places) for number, places in zip(numbers.tolist(), digits.tolist(), strict=True)]
    )
    on_edge = (rng.random(count) < 0.2) & (np.arange(count) > count // 8)
    chosen: Array = np.where(on_edge, rng.choice(edges, count), numbers).clip(fact.low, fact.high) + 0.0
    return chosen
