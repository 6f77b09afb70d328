"""The operations of the cloud model: the degrees of a number's terms, and the number that cloud rules conclude."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..attributes import Attribute
from ..clouds.rules import Antecedent, CloudRule, CloudRules
from ..clouds.widths import FAR
from ..conditions import Condition, IsTerm, Or, conjuncts
from ..model import Rule
from .circuit import Array, Floats, Node, Operation, State, Step, rows_of
from .gates import DIGITS

_SCALE = 10.0**DIGITS
_BLOCK = 40_000  # rules times cases


@dataclass(eq=False)
class Terms(Operation):
    """The degree of each term of a number. The one input says whether there is a number.

    Its note has the deviation from each term, for cloud rules to use: NaN while the number is open.
    """

    attribute: Attribute
    number_row: int
    term_row: int | None
    """Where the facts say which term was named instead of a number."""

    def step(self, nodes: list[Node]) -> Step:
        concepts, has_number = list(self.attribute.terms.values()), nodes[0].inputs[0].row

        def degrees(state: State, out: Array) -> None:
            numbers = state.numbers[self.number_row]
            if len(numbers) == 1 and state.rng is None:
                number = numbers.item()
                deviations, complete = (
                    np.array([concept.deviation(number) for concept in concepts])[:, None],
                    number == number,
                )
            else:
                deviations = np.array([concept.deviations(numbers, state.rng) for concept in concepts])
                complete = not np.isnan(numbers).any()
            if not complete:
                deviations[:, state.degrees[has_number, 1] == 0] = FAR
                if self.term_row is not None:
                    named = state.numbers[self.term_row]
                    np.copyto(deviations, FAR * (named != np.arange(len(concepts))[:, None]), where=named >= 0)
            state.notes[self] = deviations
            out[:] = _rounded(np.exp(-0.5 * deviations * deviations))[:, None]
            if not complete:
                np.copyto(out, [[0], [1]], where=np.isnan(out))

        return degrees


@dataclass(frozen=True)
class Branch:
    """A cloud rule's premise, or one side of the `or` at its top. The part that is not terms is its gate."""

    rule: Rule
    premise: Condition
    terms: Sequence[IsTerm]
    gate: Sequence[Condition]


def branches_of(rules: Iterable[Rule]) -> Iterator[Branch]:
    for rule in rules:
        for premise in rule.premise.parts if isinstance(rule.premise, Or) else (rule.premise,):
            terms = [part for part in conjuncts(premise) if isinstance(part, IsTerm)]
            yield Branch(rule, premise, terms, [part for part in conjuncts(premise) if not isinstance(part, IsTerm)])


class Clouds(Operation):
    """The number that cloud rules conclude, with the activation of the strongest as its degree.

    The inputs are each branch's gate, and then its premise, which only leads backward chaining to the questions.
    For one case, its note is the `Inference`.
    """

    def __init__(
        self,
        attribute: Attribute,
        branches: Sequence[Branch],
        terms: Mapping[Attribute, Terms],
        falling: Sequence[Attribute],
        result_row: int,
    ) -> None:
        self.rules, self._result_row = [branch.rule for branch in branches], result_row
        self._is_gated = any(branch.gate or branch.rule.cf != 1 for branch in branches)
        used = list(dict.fromkeys(part.attribute for branch in branches for part in branch.terms))
        self._sources = [terms[input] for input in used]
        rows = {name: row for row, name in enumerate((input, term) for input in used for term in input.terms)}

        def antecedent(part: IsTerm) -> Antecedent:
            """Each term counts as an input of its own, numbered as it stands in the notes of the sources."""
            direction = -1 if part.attribute in falling else 1
            return Antecedent(rows[part.attribute, part.term], part.attribute.terms[part.term], direction)

        rules = [CloudRule(tuple(map(antecedent, b.terms)), attribute.terms[str(b.rule.value)]) for b in branches]
        self._clouds = CloudRules(rules, attribute.combine, (attribute.low, attribute.high))

    def step(self, nodes: list[Node]) -> Step:
        gate_rows = rows_of(nodes[0].inputs[: len(self.rules)])
        factors = np.array([rule.cf for rule in self.rules], np.float64)
        term_rows = np.array([part.input for part in self._clouds.antecedents], np.intp)

        size = max(_BLOCK // len(self.rules), 16)

        def conclude(state: State, out: Array) -> None:
            count = out.shape[2]
            notes = [state.notes[source] for source in self._sources] or [np.empty((0, count))]
            # One case goes as plain vectors, which is quicker; many go in blocks that stay in the processor's cache.
            for cases in [0] if count == 1 else [slice(start, start + size) for start in range(0, count, size)]:
                deviations, gates, unsure = np.concatenate([note[:, cases] for note in notes])[term_rows], None, None
                if self._is_gated:
                    lower, gates = (state.degrees[gate_rows, bound, cases].T * factors for bound in (0, 1))
                    gates, unsure = gates.T, (lower < gates).T
                found = state.notes[self] = self._clouds.conclude(deviations, gates, unsure, state.rng)
                state.numbers[self._result_row, cases] = found.value
                out[0, 0, cases] = degree = _rounded(found.certainty)
                out[0, 1, cases] = degree + found.undecided

        return conclude


def _rounded(degrees: Floats) -> Floats:
    """As `round(DIGITS)`, which is slow for a few numbers."""
    rounded: Floats = np.rint(degrees * _SCALE) / _SCALE
    return rounded
