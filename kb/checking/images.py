"""Bounds on a degree over boxes of its operands' values: each function, given its first argument, is an `Image`."""

from collections.abc import Sequence

import numpy as np

from ..clouds.rules import FIRING
from ..engine import gates
from ..engine.circuit import GRADED, Array, Node, State
from ..engine.sources import Source
from .quantities import ONE


def operation_image(node: Node, boxes: Array) -> Array:
    """The engine works with lower and upper degrees, so its own operation gives a node's bounds over a box."""
    state = State(GRADED, boxes / ONE, np.empty((0, boxes.shape[2])), None)
    if isinstance(node.operation, Source):
        return np.rint(ONE * node.operation.compute(state, state.degrees)[node.detail])  # type: ignore[no-any-return]
    inputs = [Node(gates.WITHIN) for _ in node.inputs]
    for row, input in enumerate(inputs):
        input.row = row
    result = np.empty((1, *boxes.shape[1:]))
    node.operation.step([Node(node.operation, inputs, node.detail)])(state, result)
    return np.rint(ONE * result[0])  # type: ignore[no-any-return]


def vote_image(node: Node, boxes: Array) -> Array:
    """The operands may be all the lower degrees and then all the upper; a box that spans both bounds both."""
    count = len(node.inputs)
    return operation_image(node, np.stack([boxes[:count, 0], boxes[-count:, 1]], axis=1))


def strongest_activation(products: Sequence[tuple[float, list[int]]], boxes: Array) -> Array:
    """Of cloud rules, each given by its cf and the positions of the operands that it multiplies."""
    strongest = np.max([cf * (boxes[factors] / ONE).prod(axis=0) for cf, factors in products], axis=0)
    return np.where(strongest < FIRING, 0, np.rint(ONE * strongest))
