"""The evaluator: nodes sorted into steps, each of which computes many nodes for many cases in a few array calls.

Every node has a lower and an upper degree in each case. They are held as `degrees[row, bound, case]`, and the nodes of
a step have consecutive rows. If all degrees can only be 0 or 1 they are held as truth values, eight cases to a byte.
Where gates alone work on inputs that are all answered, the two bounds are equal, and only one is held.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]

PHASES = 4
"""Operations take turns, so that nodes of one kind and one depth share a step."""


class Algebra(NamedTuple):
    """How degrees are stored, and what `and`, `or` and `not` are in that form."""

    dtype: type
    both: np.ufunc
    either: np.ufunc
    negate: Callable[..., Any]
    cases_per_item: int = 1

    def pack(self, degrees: Array) -> Array:
        return degrees if self.cases_per_item == 1 else np.packbits(degrees.astype(bool, copy=False), axis=-1)

    def unpack(self, stored: Array, cases: int) -> Array:
        return stored if self.cases_per_item == 1 else np.unpackbits(stored, axis=-1, count=cases).view(bool)


GRADED = Algebra(np.float64, np.minimum, np.maximum, lambda degrees, out: np.subtract(1, degrees, out=out))
CRISP = Algebra(np.bool_, np.logical_and, np.logical_or, np.logical_not)
PACKED = Algebra(np.uint8, np.bitwise_and, np.bitwise_or, np.invert, 8)


@dataclass(slots=True)
class State:
    """One run. `numbers[row, case]` holds the facts, and then what is calculated from them; NaN is no number."""

    algebra: Algebra
    degrees: Array
    numbers: Floats
    rng: np.random.Generator | None
    notes: dict[Operation, Any] = field(default_factory=dict)
    """What operations keep for explanations."""

    def read(self, rows: Array | Sequence[int]) -> Array:
        """The degrees of some rows, as `[row, bound, case]` with one item for each case."""
        return both_bounds(self.held(rows))

    def held(self, rows: Array | Sequence[int]) -> Array:
        """As `read`, but with one bound if it stands for both."""
        return self.algebra.unpack(self.degrees.take(rows, 0), self.numbers.shape[1])


Step = Callable[[State, Array], object]
"""Fills in the degrees of its nodes, which it is given as its second argument."""


class Operation(ABC):
    """What some nodes compute. It is `crisp` if inputs that are all 0 or 1 give outputs that are."""

    phase = PHASES - 1
    crisp = False
    needs_both_bounds = True

    def groups(self, nodes: list[Node]) -> Iterable[list[Node]]:
        """Split nodes that are ready together into those that should share a step."""
        return [nodes]

    @abstractmethod
    def step(self, nodes: list[Node]) -> Step: ...

    def deciding(self, node: Node, lower: Sequence[float], upper: Sequence[float]) -> Iterable[Node]:
        """The inputs that could still move a node's degree, given the bounds of every row."""
        return node.inputs


class Node:
    """One degree. `detail` is for its operation, and `asks` has a bit for each attribute whose answer would set it."""

    __slots__ = ("asks", "crisp", "detail", "inputs", "level", "operation", "row")

    def __init__(self, operation: Operation, inputs: Sequence[Node] = (), detail: Any = None, asks: int = 0) -> None:
        self.operation, self.inputs, self.detail, self.asks = operation, inputs, detail, asks
        self.crisp: bool = operation.crisp and all(node.crisp for node in inputs)
        after: int = max([node.level for node in inputs]) + 1 if inputs else 0
        self.level: int = after + (operation.phase - after) % PHASES
        self.row = -1


Forced = dict[Node, tuple[Any, Any]]
"""For some nodes: in which cases a fact overrides them, and whether it makes them true."""


class Circuit:
    """Nodes in an order in which they can be computed."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        ready: dict[tuple[int, Operation], list[Node]] = {}
        for node in nodes:
            ready.setdefault((node.level, node.operation), []).append(node)
        self.nodes: list[Node] = []
        self._steps: list[tuple[Step, slice]] = []
        for level, operation in sorted(ready, key=lambda key: key[0]):
            for group in operation.groups(ready[level, operation]):
                start = len(self.nodes)
                for row, node in enumerate(group, start):
                    node.row = row
                self.nodes += group
                self._steps.append((operation.step(group), slice(start, len(self.nodes))))
        self.crisp = all(node.crisp for node in self.nodes)
        self._can_hold_one_bound = not self.crisp and not any(operation.needs_both_bounds for _, operation in ready)
        self._facts_read = np.array(sorted({node.detail[0] for node in self.nodes if node.level == 0}), np.intp)
        """The rows of numbers that the first step tests."""

    def run(self, numbers: Floats, forced: Forced | None = None, rng: np.random.Generator | None = None) -> State:
        """Compute every degree, for the cases that are the columns of `numbers`."""
        bounds = 1 if self._can_hold_one_bound and not np.isnan(numbers.take(self._facts_read, 0)).any() else 2
        cases = numbers.shape[1]
        algebra = GRADED if not self.crisp else CRISP if cases == 1 else PACKED
        degrees: Array = np.empty((len(self.nodes), bounds, -(-cases // algebra.cases_per_item)), algebra.dtype)
        state = State(algebra, degrees, numbers, rng)
        waiting = sorted(forced, key=lambda node: -node.row) if forced else []
        for step, rows in self._steps:
            step(state, degrees[rows])
            while forced and waiting and waiting[-1].row < rows.stop:
                node = waiting.pop()
                degrees[node.row] = algebra.pack(np.where(*forced[node], state.held([node.row])[0]))
        return state


def both_bounds(degrees: Array) -> Array:
    return degrees if degrees.shape[1] == 2 else degrees.repeat(2, 1)


def rows_of(nodes: Iterable[Node]) -> NDArray[np.intp]:
    return np.array([node.row for node in nodes], np.intp)


def by_width(nodes: list[Node]) -> Iterator[list[Node]]:
    """Group nodes so that little is wasted if those of a group are all padded to the same number of inputs."""
    group: list[Node] = []
    used = 0
    for node in sorted(nodes, key=lambda node: -len(node.inputs)):
        if group and len(group[0].inputs) * (len(group) + 1) > 1.5 * (used + len(node.inputs)) + 500:
            yield group
            group, used = [], 0
        group.append(node)
        used += len(node.inputs)
    yield group
