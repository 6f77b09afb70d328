"""Missing values that match anything (Kryszkiewicz 1998).

Tolerance is not transitive, so there are no blocks. Each row has its own class of tolerated rows, held as a bitset.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from ..errors import RoughcutError
from ..hitting import bitsets
from ..hitting.bitsets import Flags, Words
from ..tables.table import Codes, Table
from .discernibility import PairClauses
from .partitions import Coded, Rows, mixed_blocks

MOST_ROWS = 200_000
_CHUNK_WORDS = 1 << 16


class Tolerance:
    """The tolerance relation of a table."""

    def __init__(self, table: Table) -> None:
        if len(table) > MOST_ROWS:
            raise RoughcutError(
                f"tolerance compares every pair of rows, so it is limited to {MOST_ROWS:,} rows; "
                f"this table has {len(table):,}. Treat missing values as a value instead"
            )
        self.coded, self.decisions = Coded.of(table), table.decision.codes
        self.known = np.ones(self.coded.matrix.shape, np.bool_)
        for known, column in zip(self.known, table.attributes, strict=True):
            if column.missing_code is not None:
                known &= column.codes != column.missing_code
        self._unknown = bitsets.pack(~self.known)
        self._everyone = bitsets.pack(np.ones((1, len(table)), np.bool_))
        self._holders: dict[int, Words] = {}

    def chunks(self) -> Iterator[Rows]:
        """All the rows, a few at a time, each lot spread over the table."""
        count = -(-len(self.decisions) * self._everyone.size // _CHUNK_WORDS)
        return (np.arange(start, len(self.decisions), count) for start in range(count))

    def classes(self, rows: Rows, attributes: Iterable[int]) -> Words:
        """For each of `rows`, the rows that it tolerates on the attributes."""
        tolerated = self._everyone.repeat(len(rows), axis=0)
        for attribute in attributes:
            matching = self._equal(attribute, self.coded.matrix[attribute], rows) | self._unknown[attribute]
            matching[~self.known[attribute, rows]] = -1
            tolerated &= matching
        return tolerated

    def same_decision(self, rows: Rows) -> Words:
        return self._equal(-1, self.decisions, rows)

    def _equal(self, key: int, codes: Codes, rows: Rows) -> Words:
        if key not in self._holders and codes.max() < 256:
            self._holders[key] = bitsets.pack(np.arange(int(codes.max()) + 1)[:, None] == codes)
        return self._holders[key][codes[rows]] if key in self._holders else bitsets.pack(codes[rows, None] == codes)

    def meeting(self, attributes: Sequence[int], members: Flags) -> Flags:
        """Which rows tolerate one of `members`."""
        met, packed = np.empty(len(members), np.bool_), bitsets.pack(members[None])
        for rows in self.chunks():
            met[rows] = (self.classes(rows, attributes) & packed).any(axis=1)
        return met

    def positive_region(self, attributes: Sequence[int]) -> Flags:
        """Which rows tolerate only rows with their own decision."""
        positive = np.empty(len(self.decisions), np.bool_)
        for rows in self.chunks():
            positive[rows] = ~(self.classes(rows, attributes) & ~self.same_decision(rows)).any(axis=1)
        return positive

    def differences(self, first: Rows, second: Rows) -> Flags:
        """For each pair of rows, the attributes that both have a value for, and not the same one."""
        return self.coded.differences(first, second) & (self.known[:, first] & self.known[:, second]).T


class ToleranceClauses(PairClauses):
    """The exact condition on ordered pairs: y must stay out of x's class wherever its entry would change x's label."""

    def __init__(self, relation: Tolerance, kind: str) -> None:
        self.size, self.relation, self.kind = relation.coded.size, relation, kind

    def outsiders(self, rows: Rows) -> Words:
        """For each of `rows`, the rows that it must not come to tolerate."""
        relation = self.relation
        tolerated = relation.classes(rows, range(self.size))
        if self.kind == "information":
            return ~tolerated
        others = ~relation.same_decision(rows)
        if self.kind == "pairwise":
            return others & ~tolerated
        for index in np.flatnonzero((tolerated & others).any(axis=1)):
            seen = relation.decisions[bitsets.unpack(tolerated[index], len(relation.decisions))]
            unseen = ~np.isin(relation.decisions, seen) & (self.kind == "generalized")
            others[index] = bitsets.pack(unseen[None])[0]
        return others

    @cached_property
    def _chunks(self) -> list[tuple[Rows, Words | None]]:
        """The first chunks keep their outsiders, up to 256 MB."""
        return [(rows, self.outsiders(rows) if at < 512 else None) for at, rows in enumerate(self.relation.chunks())]

    def _intruders(self, chosen: Sequence[int]) -> Iterator[tuple[Rows, Words]]:
        """For some rows at a time, the outsiders that they tolerate. Attributes with no gaps settle most rows first."""
        relation, is_open = self.relation, np.zeros(len(self.relation.decisions), np.bool_)
        whole = [attribute for attribute in chosen if relation.known[attribute].all()]
        is_open[
            mixed_blocks(relation.coded, whole, None if self.kind == "information" else relation.decisions).rows
        ] = True
        for chunk, outsiders in self._chunks:
            if len(rows := chunk[is_open[chunk]]):
                barred = self.outsiders(rows) if outsiders is None else outsiders[is_open[chunk]]
                yield rows, relation.classes(rows, chosen) & barred

    def count_untold(self, chosen: Sequence[int]) -> int:
        return sum(int(bitsets.sizes(intruders).sum()) for _, intruders in self._intruders(chosen))

    def untold(self, chosen: Sequence[int], most: int) -> tuple[Rows, Words]:
        pairs = np.empty((0, 2), np.int64)
        for rows, intruders in self._intruders(chosen):
            if len(at := np.flatnonzero(intruders)):
                at = at[:: max(len(at) // (16 * most), 1)]
                words = intruders.ravel()[at].view(np.uint64)
                seconds = at % intruders.shape[1] * 64 + np.bitwise_count(~words & (words - np.uint64(1)))
                pairs = np.stack([rows[at // intruders.shape[1]], seconds], axis=1)
                break
        return self.best_of(pairs, self.relation.differences(pairs[:, 0], pairs[:, 1]), most)
