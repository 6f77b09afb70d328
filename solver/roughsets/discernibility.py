"""A table as a source of clauses. Two rows with different labels give one: the attributes where they differ."""

import random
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
from .trail import Trail, load_kernel

_FIRST_SAMPLE = 8192  # a false candidate nearly always fails on this many rows
_POOL_EFFORT = 3000  # word operations, for each word of the pool
_MOST_TRAIL_ROWS = 2_000_000
_MOST_DRAWS, _ABSORBERS = 16, 2048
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

    def __init__(
        self, coded: Coded, labels: Labels, groups: Groups, names: Rows | None = None, log: list[Rows] | None = None
    ) -> None:
        self.size, self.log, self.check_effort = coded.size, log, len(groups) + _FIRST_SAMPLE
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

    def relaxed(self) -> "BlockClauses | None":
        if (step := len(self.groups) // (4 * _FIRST_SAMPLE)) < 8:
            return None
        return self._of_rows(self.groups.every(step), range(self.size))

    def _of_rows(self, groups: Groups, attributes: Sequence[int]) -> "BlockClauses":
        rows, renumbered = groups.rows, Groups(np.arange(len(groups)), groups.dense_ids())
        return BlockClauses(
            self.coded.part(attributes, rows), self.labels[rows], renumbered, self._named(rows), self.log
        )

    def for_search(self) -> "BlockClauses":
        if len(self.groups) > _MOST_TRAIL_ROWS:
            return self
        return _TrailClauses(self.coded, self.labels, self.groups, self.names, self.log)

    def is_hit_by(self, chosen: Sequence[int]) -> bool:
        return not len(self._clashing(chosen, 1)[1])

    def untold(self, chosen: Sequence[int], most: int) -> tuple[Rows, Words]:
        groups, clashes = self._clashing(chosen, min(most, 8))
        if not len(clashes):
            return np.empty((0, 2), np.int64), np.empty((0, bitsets.width(self.size)), np.int64)
        looked_at = max(most, min(16 * most, (1 << 16) // max(self.size, 1)))
        clashes = clashes[:: max(len(clashes) // looked_at, 1)]
        pairs = groups.rows[clashes[:, None] + np.arange(2)]
        return self.best_of(self._named(pairs), self.coded.differences(pairs[:, 0], pairs[:, 1]), most)

    def count_untold(self, chosen: Sequence[int]) -> int:
        partners = _partners(self.groups.split(self.coded, chosen, self.labels), self.labels)[1]
        return int((partners[:, 1] - partners[:, 0]).sum())

    def _named(self, pairs: Rows) -> Rows:
        return pairs if self.names is None else self.names[pairs]

    def narrowed(self, fixed: Sequence[int], elements: Sequence[int]) -> "BlockClauses":
        """Rows that `fixed` settles are left out, which often leaves few."""
        if not fixed:
            return BlockClauses(self.coded.part(elements, None), self.labels, self.groups, self.names, self.log)
        return self._of_rows(self.groups.split(self.coded, fixed, self.labels).mixed(self.labels), elements)

    def core(self) -> list[int]:
        return [attribute for attribute, _ in self.groups.without_each(self.coded, range(self.size), self.labels)]

    def pool(self, most: int, tiers: Words) -> tuple[Words, bool]:
        load_kernel()
        bits = (max(self.coded.radices) - 1).bit_length()
        affordable = _POOL_EFFORT * most // (bits + 2) // max(tiers.shape[1] // 2, 1)
        if _pair_count(self.groups) <= affordable:
            return self._shortest(self.groups, most, tiers, tiers[:0])
        (useful,) = bitsets.to_lists(tiers[-1:], self.size)
        clauses = self._shortest(
            self._near_rows(useful, affordable, min(8 * most, 256 * most // self.size + 2)), most, tiers, tiers[:0]
        )[0]
        # A pair can meet in several draws. A hash collision here would lose a clause, which a pool may.
        hashes = clauses @ np.random.default_rng(0).integers(1 << 62, size=clauses.shape[1])
        return clauses[np.sort(np.unique(hashes, return_index=True)[1])], False

    def _near_rows(self, attributes: list[int], most_pairs: int, most_rows: int) -> Groups:
        """Rows grouped several times over by random attributes. Pairs with short clauses are the likeliest to meet."""
        chance, sample = random.Random(0), self.groups.every(len(self.groups) // most_rows + 1)
        draws, rows, ids = min(most_rows // len(sample), _MOST_DRAWS), [], []
        for draw in range(draws):
            groups = sample
            for attribute in chance.sample(attributes, min(len(attributes), 64)):
                if _pair_count(groups) * draws <= most_pairs:
                    break
                groups = groups.split(self.coded, [attribute], self.labels)
            groups = groups.every(int((_pair_count(groups) * draws / most_pairs) ** 0.5) + 1)
            rows.append(groups.rows)
            ids.append(groups.dense_ids() + draw * len(sample))
        return Groups(np.concatenate(rows), np.concatenate(ids))

    def every_clause(self, checks: float) -> Words | None:
        everything = bitsets.mask(range(self.size), self.size)[None].copy()
        if _pair_count(self.groups) * everything.size > 2 * checks * self.check_effort:
            return None
        absorbers = bitsets.absorbed(self.pool(2 * _ABSORBERS, everything)[0], _ABSORBERS)[:_ABSORBERS]
        clauses, complete = self._shortest(self.groups, _MOST_WORDS // everything.size, everything, absorbers)
        return bitsets.reduced(np.concatenate([absorbers, clauses]), 1 << 24) if complete else None

    def _shortest(self, groups: Groups, most: int, tiers: Words, absorbers: Words) -> tuple[Words, bool]:
        """The best clauses of all the pairs, and whether none was dropped."""
        rows, partners = _partners(groups, self.labels)
        holders = pair_kernel.holders_of(absorbers, self.size)
        codes, words = self.coded.matrix.take(rows, axis=1).T.copy(), tiers.shape[1]
        bits = range(max((max(self.coded.radices) - 1).bit_length(), 1))
        planes = np.stack([bitsets.pack(codes & (1 << bit) != 0).T for bit in bits], axis=1).copy()
        pair_counts = np.cumsum(partners[:, 1] - partners[:, 0])
        kept = np.empty((min(2 * most, int(pair_counts[-1]) + 1), pair_kernel.CLAUSE + words), np.int64)
        tally = np.zeros(self.size * len(tiers) + 1, np.int64)
        block, state = np.empty((words + 1, pair_kernel.BLOCK), np.int64), np.array([0, 0, len(tally), 0])
        stops = np.searchsorted(pair_counts, np.arange(0, pair_counts[-1], 10_000_000 // words)[1:])
        for stop in [*stops.tolist(), len(rows)]:
            if budget := current_budget.get():
                budget.check()
            pair_kernel.keep_shortest(planes, partners, tiers, holders, kept, tally, block, state, stop)
            if state[pair_kernel.DROPPED] and len(absorbers):  # only a complete family is wanted
                return absorbers, False
        kept = kept[: state[pair_kernel.KEPT]]
        order = kept[:, pair_kernel.SCORE].astype(np.min_scalar_type(len(tally))).argsort(kind="stable")
        if self.log is not None:
            self.log.append(self._named(rows[kept[order, pair_kernel.FIRST : pair_kernel.CLAUSE]]))
        return kept[:, pair_kernel.CLAUSE :].take(order, axis=0), not state[pair_kernel.DROPPED]


class _TrailClauses(BlockClauses):
    """The same clauses, found through a trail of partitions."""

    @cached_property
    def _trail(self) -> Trail:
        return Trail(self.coded, self.labels, self.groups)

    def _clashing(self, chosen: Sequence[int], wanted: int) -> tuple[Groups, Rows]:
        groups = self._trail.mixed(chosen)
        return groups, groups.clashes(self.labels) if len(groups) else groups.rows


def _partners(groups: Groups, labels: Labels) -> tuple[Rows, Rows]:
    """The rows by group and label, and for each the range of later rows that share its group but not its label."""
    keys = groups.ids * (int(labels.max()) + 1) + labels[groups.rows]
    order = keys.argsort(kind="stable")
    keys = keys[order]
    ranges = np.searchsorted(keys, keys, side="right"), np.searchsorted(groups.ids, groups.ids, side="right")
    return groups.rows[order], np.stack(ranges, axis=1)


def _pair_count(groups: Groups) -> int:
    """The pairs of rows that share a group, whatever their labels."""
    sizes = np.bincount(groups.dense_ids())
    return int(sizes @ (sizes - 1)) // 2
