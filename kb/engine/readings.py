"""Where an attribute's values stand in the circuit, and the outcome that their degrees amount to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..attributes import Attribute, Value
from .circuit import Array, Node, State
from .outcome import Outcome
from .sources import Source
from .status import Status, Verdict, floor, judge_each, judge_one


@dataclass(frozen=True, eq=False)
class Reading:
    """`nodes` has the degree of each value; then whether certain rules deny a certain value; then whether a vote's
    leader is sure. A number has candidates in place of values, and `number_rows` says where they are calculated."""

    attribute: Attribute
    nodes: tuple[Node, ...]
    threshold: float
    number_rows: tuple[int, ...] = ()

    def outcome(self, lower: list[float], upper: list[float], numbers: Sequence[float] = ()) -> Outcome:
        """The outcome for one case, from the bounds of `nodes` and the contents of `number_rows`."""
        (*lower, denied, sure), upper = lower, upper[:-2]
        values: Sequence[Value] = self.attribute.values
        if self.number_rows:
            values, lower, upper = _merged(numbers, lower, upper)
        if denied == 1:
            verdict = Verdict(Status.CONFLICT)
        elif self.attribute.kind == "any_of":
            verdict = judge_each(lower, upper, self.threshold)
        else:
            verdict = judge_one(lower, upper, self.threshold, sure == 1)
        return Outcome(self.attribute, verdict, values, lower, upper)

    @property
    def has_one_number(self) -> bool:
        """Whether this is a number from one formula or from cloud rules, which has no rival to be judged against."""
        return len(self.number_rows) == 2

    def unsettled(self, outcome: Outcome) -> Sequence[Node]:
        """The nodes that keep an outcome undecided."""
        if self.number_rows:
            return self.nodes[:-2] if outcome.verdict.unsettled else ()
        return [self.nodes[position] for position in outcome.verdict.unsettled]


@dataclass(eq=False)
class Choosing(Source):
    """Picks a derived number from its candidates, the first of which is the fact that overrides the rest.

    The degree says whether there is a number: true if it is concluded, open if undecided, and otherwise false.
    """

    crisp = True

    reading: Reading

    def compute(self, state: State, inputs: Array) -> Array:
        result_row, *rows = self.reading.number_rows
        if self.reading.has_one_number:
            degree: Array = (inputs[:2].max(axis=0) >= floor(self.reading.threshold)) & (inputs[2, 0] < 1)
            np.copyto(state.numbers[result_row], state.numbers[rows[0]], where=degree[0] & (inputs[0, 0] == 0))
            return degree[None]
        degrees = np.empty((1, *inputs.shape[1:]), bool)
        numbers = state.numbers[[result_row, *rows]].T.tolist()
        for case, (lower, upper) in enumerate(inputs.T.tolist()):
            outcome = self.reading.outcome(lower, upper, numbers[case])
            degrees[0, :, case] = bool(outcome.values), outcome.status in (Status.CONCLUDED, Status.UNDECIDED)
            state.numbers[result_row, case] = outcome.values[0] if outcome.values else math.nan
        return degrees


def _merged(
    numbers: Sequence[float], lower: list[float], upper: list[float]
) -> tuple[list[Value], list[float], list[float]]:
    """Candidates that come to the same number are one value, with the highest of their degrees."""
    bounds: dict[Value, tuple[float, float]] = {}
    for number, least, most in zip(numbers, lower, upper, strict=True):
        if most:
            value = int(number) if number.is_integer() else number  # each NaN is a candidate of its own
            before = bounds.get(value, (0, 0))
            bounds[value] = max(before[0], least), max(before[1], most)
    return list(bounds), [least for least, _ in bounds.values()], [most for _, most in bounds.values()]
