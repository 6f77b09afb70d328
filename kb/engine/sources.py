"""The operations that bring in other mathematics: arithmetic and votes."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...solver.learning.voting import nearest_rules
from ..attributes import Attribute
from ..clouds.rules import FIRING
from ..conditions import COMPARISONS, Expression, calculate, conjuncts
from ..model import Vote
from .circuit import Array, Floats, Node, Operation, State, Step, rows_of
from .gates import DIGITS


class Source(Operation):
    """An operation whose nodes all have the same inputs. A node's detail is its position among the results."""

    def step(self, nodes: list[Node]) -> Step:
        rows = rows_of(nodes[0].inputs)
        return lambda state, out: np.copyto(out, state.algebra.pack(self.compute(state, state.read(rows))))

    @abstractmethod
    def compute(self, state: State, inputs: Array) -> Array:
        """The nodes' degrees from those of their inputs, both as `[node, bound, case]`."""


@dataclass(eq=False)
class Calculation(Source):
    """A comparison of two expressions; or, with a `result_row` to keep it in, whether `left` has a value.

    The inputs say whether each attribute has a number. It is open while one is, and false if there is no result.
    """

    crisp = True

    number_rows: Mapping[Attribute, int]
    left: Expression
    operator: str = "="
    right: Expression = 0
    result_row: int | None = None

    def compute(self, state: State, inputs: Array) -> Array:
        def number_of(attribute: Attribute) -> Floats:
            return state.numbers[self.number_rows[attribute]]  # type: ignore[no-any-return]

        left = calculate(self.left, number_of)
        if self.result_row is None:
            holds = COMPARISONS[self.operator](left, calculate(self.right, number_of))
        else:
            state.numbers[self.result_row], holds = left, ~np.isnan(left)
        known, possible = inputs[:, 0].all(axis=0), inputs[:, 1].all(axis=0)
        return np.array([[known & holds, np.where(known, holds, possible)]])


@dataclass(eq=False)
class Voting(Source):
    """Each value's degree by a vote, and then whether the leader is sure to stay ahead.

    The inputs are the premises. With `nearest` their conjuncts follow, each made false while any rule matches.
    """

    vote: Vote

    def compute(self, state: State, inputs: Array) -> Array:
        ballot, count = self.vote.ballot, len(self.vote.rules)
        # Beyond three widths a term casts no vote; its faint tail would otherwise break every tie.
        inputs = np.where(inputs < FIRING, 0.0, inputs)
        lower, upper = inputs[:count, 0].T, inputs[:count, 1].T
        unsettled: Array = np.zeros(len(lower), bool)
        if self.vote.nearest:
            unmatched, parts = lower.sum(axis=1) == 0, inputs[count:] > 0
            unsettled = unmatched & (upper.any(axis=1) | (parts[:, 0] != parts[:, 1]).any(axis=0))
            ends = np.cumsum([0, *(len(conjuncts(rule.premise)) for rule in self.vote.rules)])
            failures = np.cumsum(np.pad(~parts[:, 1], ((1, 0), (0, 0))), axis=0)
            nearest = nearest_rules(np.diff(failures[ends], axis=0).T)
            lower, upper = (np.where(unmatched[:, None], nearest, bound) for bound in (lower, upper))
        least, most = ballot.bounds(lower, upper)
        least[unsettled], most[unsettled] = 0, 1
        sure = np.zeros((len(least), 1))
        if (open_cases := np.flatnonzero((lower != upper).any(axis=1) & least.any(axis=1))).size:
            leaders = ballot.sure_leader(lower[open_cases], upper[open_cases])
            sure[open_cases, 0] = leaders == least[open_cases].argmax(axis=1)
        return np.stack([np.hstack([least, sure]).T, np.hstack([most, sure]).T], axis=1).round(DIGITS)

    def deciding(self, node: Node, lower: Sequence[float], upper: Sequence[float]) -> Iterable[Node]:
        return [source for source in node.inputs if upper[source.row] >= FIRING]
