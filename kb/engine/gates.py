"""The operations of logic and of certainty factors. Each computes all the nodes of a step at once."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .circuit import Array, Node, Operation, State, Step, by_width, rows_of

DIGITS = 12
"""Degrees are rounded to this many places, so that the order of the rules does not show in them."""


class Logic(Operation):
    """An operation whose two bounds are equal if those of its inputs are."""

    needs_both_bounds = False


class Within(Logic):
    """Whether a number lies in a range: [0, 1] if it is NaN. A node's detail is (row of the number, low, high)."""

    phase, crisp = 0, True

    def step(self, nodes: list[Node]) -> Step:
        details = np.array([node.detail for node in nodes], np.float64)
        rows, low, high = details[:, 0].astype(np.intp), details[:, 1:2].copy(), details[:, 2:].copy()

        def within(state: State, out: Array) -> None:
            numbers = state.numbers.take(rows, 0)
            holds = state.algebra.pack((numbers >= low) & (numbers <= high))
            out[:, 0] = holds
            out[:, -1] = holds | state.algebra.pack(np.isnan(numbers))

        return within


class Negation(Logic):
    """not [a, b] is [1 − b, 1 − a]."""

    phase, crisp = 1, True

    def step(self, nodes: list[Node]) -> Step:
        rows = rows_of(node.inputs[0] for node in nodes)
        return lambda state, out: state.algebra.negate(state.degrees.take(rows, 0)[:, ::-1], out=out)


class Gate(Logic):
    """An operation with any number of inputs."""

    def groups(self, nodes: list[Node]) -> Iterable[list[Node]]:
        return by_width(nodes)

    @staticmethod
    def inputs(nodes: list[Node]) -> Array:
        """The rows of the inputs as `[input, node]`. A node that has too few repeats its first."""
        return _padded([[source.row for source in node.inputs] for node in nodes], np.intp)


class Minimum(Gate):
    phase, crisp = 2, True

    def step(self, nodes: list[Node]) -> Step:
        rows = self.inputs(nodes)
        return lambda state, out: state.algebra.both.reduce(state.degrees.take(rows, 0), 0, None, out)

    def deciding(self, node: Node, lower: Sequence[float], upper: Sequence[float]) -> Iterable[Node]:
        return [source for source in node.inputs if lower[source.row] < upper[node.row]]


class Maximum(Gate):
    crisp = True

    def step(self, nodes: list[Node]) -> Step:
        rows = self.inputs(nodes)
        return lambda state, out: state.algebra.either.reduce(state.degrees.take(rows, 0), 0, None, out)

    def deciding(self, node: Node, lower: Sequence[float], upper: Sequence[float]) -> Iterable[Node]:
        return [source for source in node.inputs if upper[source.row] > lower[node.row]]


class Evidence(Gate):
    """MYCIN's sum of evidence on one side, 1 − Π(1 − cf · degree). A node's detail has the cf of each input."""

    def step(self, nodes: list[Node]) -> Step:
        rows = self.inputs(nodes)
        factors = _padded([node.detail for node in nodes], np.float64, filler=0)[:, :, None, None]

        def accumulate(state: State, out: Array) -> None:
            doubts = state.degrees.take(rows, 0)
            doubts *= factors
            doubt = np.subtract(1, doubts, out=doubts).prod(axis=0)
            # No heap of uncertain evidence makes a certainty.
            np.minimum((1 - doubt).round(DIGITS), np.where(doubt > 0, 1 - 10.0**-DIGITS, 1), out=out)

        return accumulate


class Balance(Logic):
    """MYCIN's (for − against) / (1 − the smaller), or 0 where the evidence against is at least as strong."""

    def step(self, nodes: list[Node]) -> Step:
        pro_rows, contra_rows = (rows_of(node.inputs[side] for node in nodes) for side in (0, 1))

        def balance(state: State, out: Array) -> None:
            pro, contra = state.degrees.take(pro_rows, 0), state.degrees.take(contra_rows, 0)[:, ::-1]
            net = np.divide(pro - contra, 1 - contra, out=np.zeros_like(pro), where=pro > contra)
            np.minimum(net.round(DIGITS), pro, out=out)

        return balance


class Reaches(Logic):
    """Whether a degree is at least the node's detail."""

    crisp = True

    def step(self, nodes: list[Node]) -> Step:
        rows = rows_of(node.inputs[0] for node in nodes)
        least = np.array([node.detail for node in nodes])[:, None, None]
        return lambda state, out: np.copyto(out, state.algebra.pack(state.held(rows) >= least))


WITHIN, NOT, ALL, ANY = Within(), Negation(), Minimum(), Maximum()
EVIDENCE, BALANCE, REACHES = Evidence(), Balance(), Reaches()


def _padded(lists: list[list[Any]], dtype: type, filler: float | None = None) -> Array:
    width = max(map(len, lists))
    full = [items + [items[0] if filler is None else filler] * (width - len(items)) for items in lists]
    return np.array(full, dtype).T.copy()
