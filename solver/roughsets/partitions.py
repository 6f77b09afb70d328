"""Grouping rows by their values. Codes are packed into sort keys exactly, so no hash collision can merge two groups."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..tables.table import Codes, Table

Rows = NDArray[np.int64]
Labels = NDArray[np.integer[Any]]

_CHUNK = 1 << 14  # rows whose keys are made at once, in the cache


@dataclass(frozen=True)
class Coded:
    """A table's attributes as one matrix, with a row of codes for each attribute."""

    matrix: Codes
    radices: Sequence[int]

    @classmethod
    def of(cls, table: Table) -> "Coded":
        codes = [column.codes for column in table.attributes]
        matrix = np.array(codes) if codes else np.empty((0, len(table)), np.uint8)
        return cls(matrix, [max(len(column.values), 1) for column in table.attributes])

    @property
    def size(self) -> int:
        return len(self.matrix)

    def part(self, attributes: Sequence[int], rows: Rows | None) -> "Coded":
        """Some attributes of some rows; `None` means all rows."""
        matrix = self.matrix if list(attributes) == list(range(self.size)) else self.matrix[list(attributes)]
        return Coded(matrix if rows is None else matrix.take(rows, axis=1), [self.radices[a] for a in attributes])

    def differences(self, first: Rows, second: Rows) -> NDArray[np.bool_]:
        """For each pair of rows, the attributes that tell them apart: a cell of the discernibility matrix."""
        differ: NDArray[np.bool_] = (self.matrix.take(first, axis=1) != self.matrix.take(second, axis=1)).T
        return differ


@dataclass(frozen=True)
class Groups:
    """Rows listed group by group. `ids` never falls, and says which group each belongs to."""

    rows: Rows
    ids: Rows

    @classmethod
    def one(cls, count: int) -> "Groups":
        """The first `count` rows, together."""
        return cls(np.arange(count), np.broadcast_to(np.int64(0), count))

    def __len__(self) -> int:
        return len(self.rows)

    def every(self, step: int) -> "Groups":
        """A sample of the rows."""
        return Groups(self.rows[::step], self.ids[::step])

    def clashes(self, labels: Labels | None) -> Rows:
        """The positions of rows whose successor is in the same group, with another label. `None` labels all differ."""
        together = self.ids[1:] == self.ids[:-1]
        if labels is not None:
            ordered = labels.take(self.rows)
            together &= ordered[1:] != ordered[:-1]
        return np.flatnonzero(together)

    def mixed(self, labels: Labels | None) -> "Groups":
        """Only the groups with more than one label, renumbered from 0."""
        if not len(clashes := self.clashes(labels)):
            return Groups(self.rows[:0], self.ids[:0])
        ids = self.dense_ids()
        is_mixed = np.zeros(ids[-1] + 1, np.bool_)
        is_mixed[ids[clashes]] = True
        if is_mixed.all():
            return Groups(self.rows, ids)
        kept = is_mixed[ids]
        return Groups(self.rows[kept], Groups(self.rows[:0], ids[kept]).dense_ids())

    def dense_ids(self) -> Rows:
        """The groups' numbers without gaps."""
        ids = np.zeros(len(self.ids), np.int64)
        ids[1:] = self.ids[1:] != self.ids[:-1]
        return ids.cumsum(out=ids)

    def split(self, coded: Coded, attributes: Iterable[int], labels: Labels | None) -> "Groups":
        """Split the groups by more attributes. Groups with one label may be dropped on the way, as they are settled."""
        row_bits = (coded.matrix.shape[1] - 1).bit_length()
        groups, batch, keys = self, list[int](), self._span()
        for attribute in attributes:
            if batch and (keys * coded.radices[attribute]) >> (63 - row_bits):
                groups = groups._sorted(coded, batch, row_bits).mixed(labels)
                batch, keys = [], groups._span()
            if not len(groups):
                return groups
            batch.append(attribute)
            keys *= coded.radices[attribute]
        return groups._sorted(coded, batch, row_bits) if batch else groups

    def without_each(self, coded: Coded, attributes: Sequence[int], labels: Labels) -> Iterator[tuple[int, "Groups"]]:
        """Each attribute, in order, whose absence leaves mixed groups, with those groups.

        Halving the attributes shares the splitting: m log m passes, not m², and fewer once the rows run out.
        """
        if not len(groups := self.mixed(labels)):
            return
        if len(attributes) == 1:
            yield attributes[0], groups
        elif attributes:
            first, second = attributes[: len(attributes) // 2], attributes[len(attributes) // 2 :]
            for suspects, others in (first, second), (second, first):
                yield from groups.split(coded, others, labels).without_each(coded, suspects, labels)

    def _span(self) -> int:
        return int(self.ids[-1]) + 1 if len(self.ids) else 1

    def _sorted(self, coded: Coded, attributes: list[int], row_bits: int) -> "Groups":
        weights, span = [], 1
        for attribute in attributes:
            weights.append(span)
            span *= coded.radices[attribute]
        packs = not (span * self._span()) >> (63 - row_bits)
        keys, columns, factors = np.empty(len(self), np.int64), np.array(attributes), np.array(weights)
        whole_table = len(self) == coded.matrix.shape[1] and not self.ids[-1]
        for start in range(0, len(self), _CHUNK):
            part = slice(start, start + _CHUNK)
            if whole_table:  # one group of all rows can be read in any order
                rows, codes = np.arange(start, start + len(keys[part])), coded.matrix[columns, part]
            else:
                rows = self.rows[part]
                codes = coded.matrix.take(columns[:, None] * coded.matrix.shape[1] + rows)
            chunk = np.einsum("a,ar->r", factors, codes, out=keys[part])
            if self.ids[-1]:
                chunk += self.ids[part] * span
            if packs:  # with the row in its low bits, a plain sort does the work of a far slower argsort
                chunk <<= row_bits
                chunk |= rows
        if not packs:
            order = keys.argsort(kind="stable")
            return Groups(order if whole_table else self.rows[order], keys[order])
        keys.sort()
        rows = keys & ((1 << row_bits) - 1)
        keys >>= row_bits
        return Groups(rows, keys)


def mixed_blocks(coded: Coded, attributes: Iterable[int], labels: Labels | None) -> Groups:
    """The blocks whose rows do not all have one label. With no labels, those of more than one row."""
    return Groups.one(coded.matrix.shape[1]).split(coded, attributes, labels).mixed(labels)


def first_in_block(coded: Coded, attributes: Iterable[int]) -> Rows:
    """For each row, the first row that equals it on the attributes."""
    firsts = np.arange(coded.matrix.shape[1])
    shared = mixed_blocks(coded, attributes, None)
    firsts[shared.rows] = shared.rows[np.flatnonzero(np.diff(shared.ids, prepend=-1))][shared.ids]
    return firsts
