"""A table as a source of clauses. Two rows with different labels give one: the attributes where they differ."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..budget import current_budget
from ..hitting import bitsets
from ..hitting.bitsets import Words
from ..hitting.source import ClauseSource
from . import pair_kernel
from .partitions import Coded, Groups, Labels, Rows

_FIRST_SAMPLE = 8192  # a false candidate nearly always fails on this many rows
_POOL_EFFORT = 3000  # word operations, for each word of the pool
_MOST_WORDS = 1 << 23  # of a complete family of clauses


class PairClauses(ClauseSource):
    """Clauses that each come from a pair of rows."""

    log: list[Rows] | None = None
    """If a list, it collects the pairs behind every clause that is handed out, for a certificate."""

    @abstractmethod
    def untold(self, chosen: Sequence[int], most: int) -> tuple[Rows, Words]:
        """Pairs of rows that must be told apart and that `chosen` does not tell apart, with their clauses."""

    @abstractmethod
    def count_untold(self, chosen: Sequence[int]) -> int:
        """How many such pairs there are."""

    @staticmethod
    def best_of(pairs: Rows, differences: bitsets.Flags, most: int) -> tuple[Rows, Words]:
        clauses = bitsets.pack(differences)
        best = bitsets.shortest(clauses, most)
        return pairs[best], clauses[best]

    def missed(self, chosen: Sequence[int], most: int) -> Words:
        pairs, clauses = self.untold(chosen, most)
        if self.log is not None:
            self.log.append(pairs)
        return clauses


class BlockClauses(PairClauses):
    """The clauses of rows that share a group and differ in label. `names` has the table's own number for each row."""

    def __init__(self, coded: Coded, labels: Labels, groups: Groups, names: Rows | None = None) -> None:
        self.size = coded.size
        self.coded, self.labels, self.groups, self.names = coded, labels, groups, names

    def _clashing(self, chosen: Sequence[int], wanted: int) -> tuple[Groups, Rows]:
        """Try growing samples of the rows, so that only a true hitting set pays for a pass over a large table."""
        step = 1
        while len(self.groups) // step > 2 * _FIRST_SAMPLE:
            step *= 8
        while True:
            groups = self.groups.every(step).split(self.coded, chosen, self.labels)
            if len(clashes := groups.clashes(self.labels)) >= wanted or step == 1:
                return groups, clashes
            step //= 8

    def is_hit_by(self, chosen: Sequence[int]) -> bool:
        return not len(self._clashing(chosen, 1)[1])

    def untold(self, chosen: Sequence[int], most: int) -> tuple[Rows, Words]:
        groups, clashes = self._clashing(chosen, min(most, 8))
        looked_at = max(most, min(16 * most, (1 << 16) // max(self.size, 1)))
        clashes = clashes[:: max(len(clashes) // looked_at, 1)]
        pairs = groups.rows[clashes[:, None] + _NEIGHBOURS]
        return self.best_of(self._named(pairs), self.coded.differences(pairs[:, 0], pairs[:, 1]), most)

    def count_untold(self, chosen: Sequence[int]) -> int:
        return _count(_partners(self.groups.split(self.coded, chosen, self.labels), self.labels)[1])

    def _named(self, pairs: Rows) -> Rows:
        return pairs if self.names is None else self.names[pairs]

    def narrowed(self, fixed: Sequence[int], elements: Sequence[int]) -> "BlockClauses":
        """Rows that `fixed` settles are left out, which often leaves few."""
        if not fixed:
            part = BlockClauses(self.coded.part(elements, None), self.labels, self.groups, self.names)
        else:
            open_rows = self.groups.split(self.coded, fixed, self.labels).mixed(self.labels)
            rows, groups = open_rows.rows, Groups(np.arange(len(open_rows)), open_rows.ids)
            part = BlockClauses(self.coded.part(elements, rows), self.labels[rows], groups, self._named(rows))
        part.log = self.log
        return part

    def core(self) -> list[int]:
        """Halve the suspects, splitting the rows by the other half. Rows soon run out where there is no core."""

        def among(suspects: Sequence[int], groups: Groups, others: Sequence[int]) -> list[int]:
            if not len(groups := groups.split(self.coded, others, self.labels).mixed(self.labels)):
                return []
            first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
            return among(first, groups, second) + among(second, groups, first) if first else list(suspects)

        return among(range(self.size), self.groups, ())

    @cached_property
    def _partners(self) -> tuple[Rows, Rows]:
        return _partners(self.groups, self.labels)

    def _effort(self, partners: Rows) -> int:
        bits = (max(self.coded.radices) - 1).bit_length()
        return _count(partners) * bitsets.width(self.size) * (bits + 2)

    def pool(self, most: int, tiers: Words) -> tuple[Words, bool]:
        rows, partners = self._partners
        step = int(np.sqrt(self._effort(partners) / (_POOL_EFFORT * most * tiers.shape[1]))) + 1
        if step > 1:
            rows, partners = _partners(self.groups.every(step), self.labels)
        clauses, complete = self._shortest(rows, partners, most, tiers, tiers[:0])
        return clauses, complete and step == 1

    def every_clause(self, checks: float) -> Words | None:
        rows, partners = self._partners
        if self._effort(partners) > checks * (len(rows) + 4000) * 200:
            return None
        everything = bitsets.mask(range(self.size), self.size)[None].copy()
        absorbers = bitsets.absorbed(self.pool(4096, everything)[0], 1024)[:1024]
        clauses, complete = self._shortest(rows, partners, _MOST_WORDS // everything.size, everything, absorbers)
        if not complete:
            return None
        return bitsets.reduced(np.concatenate([absorbers, clauses]))

    def _shortest(self, rows: Rows, partners: Rows, most: int, tiers: Words, absorbers: Words) -> tuple[Words, bool]:
        """The best clauses of all the pairs, and whether none was dropped."""
        codes, words = self.coded.matrix.take(rows, axis=1).T.copy(), tiers.shape[1]
        bits = range(max((max(self.coded.radices) - 1).bit_length(), 1))
        planes = np.stack([bitsets.pack(codes & (1 << bit) != 0).T for bit in bits], axis=1).copy()
        pair_counts = np.cumsum(partners[:, 1] - partners[:, 0])
        kept = np.empty((min(2 * most, int(pair_counts[-1]) + 1), pair_kernel.CLAUSE + words), np.int64)
        tally = np.zeros(self.size * len(tiers) + 1, np.int64)
        block, state = np.empty((words + 2, pair_kernel.BLOCK), np.int64), np.array([0, 0, len(tally), 0])
        stops = np.searchsorted(pair_counts, np.arange(0, pair_counts[-1], 50_000_000 // planes[..., 0].size + 1)[1:])
        for stop in [*stops.tolist(), len(rows)]:
            if budget := current_budget.get():
                budget.check()
            pair_kernel.keep_shortest(planes, partners, tiers, absorbers, kept, tally, block, state, stop)
        kept = kept[: state[pair_kernel.KEPT]]
        order = kept[:, pair_kernel.SCORE].astype(np.min_scalar_type(len(tally))).argsort(kind="stable")
        if self.log is not None:
            self.log.append(self._named(rows[kept[order, pair_kernel.FIRST : pair_kernel.CLAUSE]]))
        return kept[:, pair_kernel.CLAUSE :].take(order, axis=0), not state[pair_kernel.DROPPED]


_NEIGHBOURS = np.arange(2)


def _partners(groups: Groups, labels: Labels) -> tuple[Rows, Rows]:
    """The rows by group and label, and for each the range of later rows that share its group but not its label."""
    keys = groups.ids * (int(labels.max()) + 1) + labels[groups.rows]
    order = keys.argsort(kind="stable")
    keys = keys[order]
    ranges = np.searchsorted(keys, keys, side="right"), np.searchsorted(groups.ids, groups.ids, side="right")
    return groups.rows[order], np.stack(ranges, axis=1)


def _count(partners: Rows) -> int:
    return int((partners[:, 1] - partners[:, 0]).sum())
