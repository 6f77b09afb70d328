"""All minimal hitting sets, as a stream in bounded memory.

Clauses are drawn lazily, as in HPIValid (Birnick et al. 2020): each candidate is put to the source, and a false one
brings in the clauses that it misses. Once that has cost as much as listing every clause would, they are all listed
and no candidate needs checking.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..budget import Budget
from ..collector import building
from ..errors import RoughcutError
from . import bitsets
from . import listing_kernel as kernel
from .bitsets import Words
from .minimum import numbered
from .source import ClauseSource, PackedClauses

E = TypeVar("E", bound=Hashable)

_BATCH_WORDS = 1 << 13
_SLICE = 20_000_000  # steps between looks at the clock
_PLAIN_STEPS = 100_000  # this many take about as long interpreted as Numba takes to load
_DRAW = 64
_DEEPEST, _MOST_WORDS = 4096, 1 << 29
_PLAIN_CHECKING = 600_000  # a job whose checks cost no more than this need not load Numba
_FIRST_REVIEW = 128  # checks of candidates, before asking whether listing all clauses is cheaper


@dataclass(frozen=True)
class Batch:
    """Minimal hitting sets: each row of `stems`, with any one element of the same row of `tips`."""

    stems: Words
    tips: Words
    size: int

    def __len__(self) -> int:
        return int(bitsets.sizes(self.tips).sum())

    def occurrences(self) -> NDArray[np.int64]:
        """How many of the sets each element is in."""
        in_stems = bitsets.sizes(self.tips) @ bitsets.unpack(self.stems, self.size)
        counts: NDArray[np.int64] = in_stems + bitsets.unpack(self.tips, self.size).sum(axis=0)
        return counts

    def flags(self) -> bitsets.Flags:
        """One row for each set."""
        rows, tips = np.divmod(np.flatnonzero(bitsets.unpack(self.tips, self.size)), self.size)
        flags = bitsets.unpack(self.stems[rows], self.size)
        flags[np.arange(len(rows)), tips] = True
        return flags


@building()
def named_sets(flags: bitsets.Flags, names: Sequence[E]) -> list[tuple[E, ...]]:
    """Rows of flags as tuples of names, the smaller sets first."""
    words, sizes = np.fromiter(names, object, len(names)), np.count_nonzero(flags, axis=1)
    sets: list[tuple[E, ...]] = []
    for size in np.unique(sizes).tolist():
        members = np.flatnonzero(flags[sizes == size]).reshape(-1, size or 1) % max(len(names), 1)
        sets += zip(*words[members.T].tolist(), strict=True) if size else [()]
    return sets


class _Stack:
    """The kernel's arrays."""

    def __init__(self, size: int, largest: int) -> None:
        self.words = bitsets.width(size)
        self.ends = np.zeros((largest, largest), np.int64)
        self.frames = np.zeros((largest, 2), np.int64)
        self.sets = np.zeros((largest, 4, self.words), np.int64)
        self.sets[0, kernel.ALLOWED] = bitsets.mask(range(size), size)
        self.state = np.zeros(4, np.int64)
        self.clauses = np.empty((0, self.words), np.int64)

    def add(self, clauses: Words) -> None:
        self.clauses = np.concatenate([self.clauses, clauses])
        room = self.clauses.size + self.words
        self.lists = np.empty((min(len(self.ends), _DEEPEST, _MOST_WORDS // room + 1), room), np.int64)
        self.lists[0, : self.clauses.size] = self.clauses.ravel()
        self.ends[0, 0], self.state[kernel.BUILT] = len(self.clauses), 0

    def advance(self, records: int) -> tuple[Words, bool]:
        """More records, and whether they are the last. Small jobs run interpreted, with the same results."""
        found = np.empty((records, 2, self.words), np.int64)
        self.state[kernel.FOUND], over = 0, False
        arrays = self.lists, self.ends, self.frames, self.sets, found, self.state
        stop = int(self.state[kernel.STEPS]) + _SLICE
        if not kernel.enumerate_minimal.loaded and (steps := _PLAIN_STEPS - int(self.state[kernel.STEPS])) > 0:
            with np.errstate(over="ignore"):
                over = kernel.enumerate_minimal.plain(*arrays, steps)
        if not over and self.state[kernel.FOUND] < records:
            over = kernel.enumerate_minimal(*arrays, stop - int(self.state[kernel.STEPS]))
        if self.state[kernel.DEPTH] >= len(self.lists):
            raise RoughcutError(f"these sets are too large to list: one has more than {len(self.lists):,} elements")
        return found[: self.state[kernel.FOUND]], over

    def take_back(self, element: int) -> None:
        """The element did not complete a hitting set after all, so the current node may use it again."""
        level = self.state[kernel.DEPTH]
        self.sets[level, kernel.ALLOWED, element >> 6] |= np.int64(1) << (element & 63)
        self.frames[level, kernel.STAGE] = kernel.FRESH


def minimal_batches(source: ClauseSource, max_size: int | None, budget: Budget) -> Iterator[Batch]:
    """The minimal hitting sets of a source that has at least one clause, each once. Raises `OutOfTime`."""
    largest = min(source.size, source.size if max_size is None else max_size)
    if largest < 1:
        return
    complete = isinstance(source, PackedClauses)
    clauses = source.every_clause(0) if complete else source.missed((), 4 * _DRAW)
    assert clauses is not None
    stack, over = _Stack(source.size, min(largest, _DEEPEST + 1)), False
    stack.add(bitsets.absorbed(clauses, _DRAW))
    checker, checks, review = source, 0, _FIRST_REVIEW
    while not over:
        with budget:
            budget.check()
            records, over = stack.advance(max(_BATCH_WORDS // stack.words, 1) if complete else 1)
            stems, tips = records[:, 0].copy(), records[:, 1].copy()
            if len(records) and not complete:
                checks += int(bitsets.sizes(tips)[0])
                tips = _confirmed(checker, stack, tips)
                if checker is source and checks * source.check_effort >= _PLAIN_CHECKING:
                    checker = source.for_search()
                if checks >= review:
                    review *= 2
                    if complete := (every := source.every_clause(checks)) is not None:
                        stack.clauses = stack.clauses[:0]
                        stack.add(every)
        if tips.any():
            yield Batch(stems, tips, source.size)


def _confirmed(source: ClauseSource, stack: _Stack, tips: Words) -> Words:
    """The tips that really complete the current node."""
    chosen = stack.frames[1 : stack.state[kernel.DEPTH] + 1, kernel.PICK].tolist()
    (doubtful,) = bitsets.to_lists(tips, source.size)
    confirmed = []
    for position, tip in enumerate(doubtful):
        if len(missed := source.missed([*chosen, tip], _DRAW)):
            stack.add(bitsets.absorbed(missed, 8))
            for later in doubtful[position:]:
                stack.take_back(later)
            break
        confirmed.append(tip)
    return bitsets.mask(confirmed, source.size)[None]


def minimal_hitting_sets(sets: Iterable[Iterable[E]], max_size: int | None = None) -> Iterator[tuple[E, ...]]:
    """Each set that meets all of `sets` and has no element to spare.

    >>> sorted(minimal_hitting_sets(["ab", "bc"]))
    [('a', 'c'), ('b',)]
    """
    source, names = numbered(sets)
    if not source.lists:
        yield ()
        return
    for batch in minimal_batches(source, max_size, Budget()):
        yield from named_sets(batch.flags(), names)
