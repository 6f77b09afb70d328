"""Cases that might have been: the answers worth trying for an attribute, and many such cases in one run."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import combinations, count, pairwise
from weakref import WeakKeyDictionary

import numpy as np

from ..attributes import Answer, Attribute, Value
from ..clouds.concepts import span
from ..conditions import Among, Comparison, IsTerm, attributes_in, tests_in
from ..engine.circuit import Array, Floats
from ..engine.engine import Engine
from ..engine.facts import block, block_height
from ..model import Model, Rule

_MOST_COMBINED = 6
"""Every combination of an `any of` attribute's values is tried, if the rules test no more than this many."""


class Unasked(Enum):
    UNASKED = "not asked"


UNASKED = Unasked.UNASKED


@dataclass(frozen=True)
class Options:
    """Answers that an attribute could get. They are `exhaustive` if any other would act just as one of them does."""

    answers: tuple[Answer, ...]
    exhaustive: bool = True


def blocks_of(attribute: Attribute, answers: Sequence[Answer | Unasked]) -> Floats:
    """The facts that answers amount to, with a column for each."""
    blank = [math.nan] * block_height(attribute)
    return np.array([blank if answer is UNASKED else block(attribute, answer) for answer in answers], np.float64).T


def cell_answer(attribute: Attribute, cell: Value | None) -> Answer:
    """The answer that a cell of one of the model's tables amounts to."""
    return (cell,) if attribute.kind == "any_of" and cell is not None else cell


def suppose(
    engine: Engine, facts: Mapping[str, Answer], varied: Mapping[Attribute, tuple[Floats, Array]], rows: Array
) -> Iterator[Array]:
    """Run cases that share some facts. Each varied attribute has its blocks, and for every case the position of one.

    Yields the degrees of the circuit's `rows` as `[row, bound, case]`, for some of the cases at a time.
    """
    shared, cases = engine.layout.one_case(facts), range(max(len(codes) for _, codes in varied.values()))
    for first in cases[:: engine.cases_at_once]:
        yield engine.run(engine.layout.many_cases(shared, varied, cases[first : first + engine.cases_at_once])).read(
            rows
        )


class Alternatives:
    """The answers that a model's rules can tell apart."""

    def __init__(self, model: Model) -> None:
        self._tested: dict[Attribute, set[Value]] = {}
        self._cuts: dict[Attribute, set[float]] = {}
        self._graded: set[Attribute] = set()
        if all(attribute.kind == "choice" for attribute in model.attributes.values()):
            return
        for rule in model.all_rules:
            if isinstance(rule, Rule) and rule.formula is not None:
                self._graded.update(attributes_in(rule.formula))
            for test in tests_in(rule.premise):
                match test:
                    case Among(attribute, values):
                        self._tested.setdefault(attribute, set()).update(values)
                    case Comparison(Attribute() as attribute, _, int() | float() as cut):
                        self._cuts.setdefault(attribute, set()).add(cut)
                    case Comparison() | IsTerm():
                        self._graded.update(attributes_in(test))

    @classmethod
    def of(cls, model: Model) -> "Alternatives":
        """Worked out once for each model."""
        if model not in _alternatives:
            _alternatives[model] = cls(model)
        return _alternatives[model]

    def options(self, attribute: Attribute) -> Options:
        """Each value; or a number on and between all that it is compared with; or each combination of values."""
        if attribute.kind == "choice":
            return Options(attribute.values)
        if attribute.kind == "number":
            graded = attribute in self._graded
            return Options((*self._numbers(attribute), *(attribute.terms if graded else ())), not graded)
        tested = [value for value in attribute.values if value in self._tested.get(attribute, ())]
        if len(tested) > _MOST_COMBINED:
            return Options(((), *((value,) for value in tested), tuple(tested)), exhaustive=False)
        return Options(tuple(some for size in range(len(tested) + 1) for some in combinations(tested, size)))

    def _numbers(self, attribute: Attribute) -> list[Value]:
        marks = set(self._cuts.get(attribute, ()))
        if attribute in self._graded:
            marks.update(concept.centre for concept in attribute.terms.values())
            if math.isfinite(attribute.low):
                marks.update(_roundest(*gap) for gap in pairwise(np.linspace(attribute.low, attribute.high, 13)))
            else:
                marks.update(span(attribute.terms.values()) if attribute.terms else (1, 10, 100, 1000))
        inside = sorted(mark for mark in marks if attribute.holds(mark)) or [0 if attribute.holds(0) else attribute.low]
        reach = 1 + abs(inside[0]) + abs(inside[-1])
        edges = [max(attribute.low, inside[0] - reach), *inside, min(attribute.high, inside[-1] + reach)]
        numbers = {*inside, *(_roundest(low, high) for low, high in pairwise(edges) if low < high)}
        return [int(number) if number == int(number) else float(number) for number in sorted(numbers)]


_alternatives: WeakKeyDictionary[Model, Alternatives] = WeakKeyDictionary()


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits near the middle of a gap.

    >>> _roundest(65, 120), _roundest(11.5, 12), _roundest(0.25, 0.26)
    (100.0, 11.8, 0.255)
    """
    middle = float(low + high) / 2
    rounded = (round(middle, digits) for digits in count(-math.ceil(math.log10(high - low))))
    return next(number for number in rounded if low < number < high or number == middle)
