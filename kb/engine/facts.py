"""Facts as the circuit takes them: a matrix of numbers, with a block of rows for each attribute and a column a case.

A block's first row is the form of the answer: NaN if not asked, UNKNOWN, GIVEN, or the position of the term that was
named. The rows after it hold the number, or the position of the value; for `any of`, 1 or 0 for each value.
"""

import math
from array import array
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..attributes import Answer, Attribute
from ..model import Model
from .circuit import Array, Floats

UNKNOWN = -1
GIVEN = -2

ZERO_ROW = 0
"""The row that is always 0, from which constants are made."""


class Facts(NamedTuple):
    """`matrix` has the blocks of the inputs. Facts about derived attributes are rare, so their blocks are apart."""

    matrix: Floats
    overrides: Mapping[Attribute, Floats]


def block_height(attribute: Attribute) -> int:
    return 1 + (len(attribute.values) if attribute.kind == "any_of" else 1)


def block(attribute: Attribute, answer: Answer) -> list[float]:
    """The block for one answer."""
    if answer is None:
        return [UNKNOWN] + [math.nan] * (block_height(attribute) - 1)
    if isinstance(answer, tuple):
        return [GIVEN, *(value in answer for value in attribute.values)]
    if attribute.kind == "choice":
        return [GIVEN, attribute.codes[answer]]
    return [attribute.codes[answer], math.nan] if isinstance(answer, str) else [GIVEN, answer]


class Layout:
    """Where each input's block starts, and the rows after them that hold calculated numbers."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.starts: dict[Attribute, int] = {}
        self.height = 1
        for attribute in model.inputs:
            self.starts[attribute] = self.height
            self.height += block_height(attribute)
        self._positions = {attribute: position for position, attribute in enumerate(model.inputs, 1)}
        self._blank = [_bytes([0]), *(_bytes([math.nan] * block_height(input)) for input in model.inputs), b""]
        self._usual: dict[tuple[str, object], tuple[int, bytes]] = {
            (attribute.name, word): (position, _bytes(block(attribute, word)))
            for attribute, position in self._positions.items()
            if attribute.kind != "any_of"
            for word in attribute.codes
        }

    def add_row(self) -> int:
        """Make room for a calculated number."""
        self._blank[-1] += _bytes([math.nan])
        self.height += 1
        return self.height - 1

    def one_case(self, facts: Mapping[str, object]) -> Facts:
        """Read and lay out the facts of one case. A value that is spelled as declared costs a single look-up."""
        blocks, usual, unusual = self._blank.copy(), self._usual, {}
        for fact in facts.items():
            try:
                position, blocks[position] = usual[fact]
            except (KeyError, TypeError):
                unusual[fact[0]] = fact[1]
        overrides = {}
        if unusual:
            # A name that is spelled another way may repeat any of the others.
            is_spelled_right = self.model.attributes.keys() >= unusual.keys()
            for name, answer in self.model.read_facts(unusual if is_spelled_right else facts).items():
                numbers = block(attribute := self.model.attributes[name], answer)
                if attribute in self._positions:
                    blocks[self._positions[attribute]] = _bytes(numbers)
                else:
                    overrides[attribute] = np.array(numbers, np.float64)[:, None]
        return Facts(np.ndarray((self.height, 1), np.float64, bytearray().join(blocks)), overrides)

    def many_cases(self, shared: Facts, varied: Mapping[Attribute, tuple[Floats, Array]], cases: range) -> Facts:
        """Cases that have the facts of one, apart from those `varied`.

        Each varied attribute has its possible blocks, as columns, and for every case the position of one of them.
        """
        matrix = np.empty((self.height, len(cases)))
        matrix[:] = shared.matrix
        overrides = {attribute: given.repeat(len(cases), 1) for attribute, given in shared.overrides.items()}
        for attribute, (blocks, codes) in varied.items():
            chosen = blocks.take(codes[cases.start : cases.stop], 1)
            if start := self.starts.get(attribute):
                matrix[start : start + len(chosen)] = chosen
            else:
                overrides[attribute] = chosen
        return Facts(matrix, overrides)


def _bytes(numbers: list[float]) -> bytes:
    return array("d", numbers).tobytes()
