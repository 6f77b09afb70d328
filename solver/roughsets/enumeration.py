"""All the reducts of a table, or of one row."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypedDict, Unpack

import numpy as np

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError
from ..exact import Number
from ..hitting import bitsets
from ..hitting.bitsets import Flags
from ..hitting.engines import Method
from ..hitting.listing import Batch, minimal_batches, named_sets
from ..hitting.minimum import Elements, Status, solve
from ..tables.table import Table, Value
from .kinds import Kind
from .problem import ReductProblem


class Which(TypedDict, total=False):
    """Which reducts are wanted. The first five are as for `minimum_reduct`."""

    missing: str
    beta: Number | None
    epsilon: Number
    require: Iterable[str]
    forbid: Iterable[str]
    minimum: bool
    """Only those of the least size."""
    max_size: int | None
    row: Value
    """The local reducts of this row, given by its label or by its number from 1."""
    limit: int | None
    time_limit: float | None


@dataclass(frozen=True)
class Tally:
    """How many reducts there are, and how many of them each attribute is in."""

    count: int
    complete: bool
    """False if a limit or Ctrl-C stopped the count."""
    occurrences: dict[str, int] | None = None
    interrupted: bool = False


class Reducts(Iterator[tuple[str, ...]]):
    """A lazy stream of reducts. After it ends, `complete` says whether that was all of them."""

    def __init__(self, table: Table, kind: str, which: Which) -> None:
        if unknown := which.keys() - Which.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        for name in "max_size", "limit":
            if (number := which.get(name)) is not None and (not isinstance(number, int) or number < 0):
                raise RoughcutError(f"{name} must be a whole number from 0, not {number}")
        exact = Kind.of(kind, which.get("missing", "value"), which.get("beta"), which.get("epsilon", 0))
        self._problem, self._which, self._budget = ReductProblem(table, exact), which, Budget(which.get("time_limit"))
        self._elements = Elements(table.names, None, which.get("require", ()), which.get("forbid", ()), "attribute")
        self._local = None if (row := which.get("row")) is None else self._problem.clauses_of_row(row)
        self._fixed = sorted(self._elements.required)  # in every reduct, and left out of the batches
        self._rest = self._elements.optional  # the batches' elements
        self.complete = False
        self._stream = self._limited(chain.from_iterable(map(self._named, self._batches())))

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return self._stream

    def __next__(self) -> tuple[str, ...]:
        return next(self._stream)

    def _limited(self, stream: Iterator[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
        if (limit := self._which.get("limit")) is None:
            return stream

        def look_past_the_limit() -> Iterator[tuple[str, ...]]:
            self.complete = next(stream, None) is None and self.complete
            yield from ()

        return chain(islice(stream, limit), look_past_the_limit())

    def _named(self, batch: Batch | None) -> list[tuple[str, ...]]:
        return named_sets(self._flags(batch), self._elements.names)

    def _flags(self, batch: Batch | None) -> Flags:
        part = np.zeros((1, len(self._rest)), np.bool_) if batch is None else batch.flags()
        if not self._fixed and len(self._rest) == len(self._elements.names):
            return part
        flags = np.zeros((len(part), len(self._elements.names)), np.bool_)
        flags[:, self._rest], flags[:, self._fixed] = part, True
        return flags

    def _batches(self) -> Iterator[Batch | None]:
        """`None` stands for the fixed attributes alone."""
        try:
            yield from self._ziarko_batches() if self._problem.kind.name == "beta" else self._clause_batches()
        except OutOfTime:
            return
        self.complete = True

    def _largest(self) -> int:
        size = self._which.get("max_size")
        return len(self._elements.names) if size is None else size

    def _clause_batches(self) -> Iterator[Batch | None]:
        source, elements, largest = self._local or self._problem.source, self._elements, self._largest()
        if elements.forbidden and not source.is_hit_by(elements.allowed):
            return
        core = source.core()
        if self._which.get("minimum"):
            least = solve(source, elements, self._budget, Method(), forced=core)
            if least.status != Status.OPTIMAL:
                raise KeyboardInterrupt if least.interrupted else OutOfTime
            largest = min(largest, least.size)
        self._fixed = sorted(elements.required.union(core))
        self._rest = [attribute for attribute in elements.optional if attribute not in core]
        if not (rest := source.narrowed(self._fixed, self._rest)).is_hit_by(()):
            yield from minimal_batches(rest, largest - len(self._fixed), self._budget)
        elif len(self._fixed) <= largest:
            yield None

    def _ziarko_batches(self) -> Iterator[Batch | None]:
        largest = self._largest()

        def wanted(cost: int, size: int) -> bool:
            return size <= largest

        for reduct in self._problem.ziarko.each(self._elements, self._budget, wanted):
            largest = len(reduct) if self._which.get("minimum") else largest
            added = [[at] for at, attribute in enumerate(self._rest) if attribute in reduct]
            halves = bitsets.from_lists([[*chain(*added[1:])], *added[:1]], len(self._rest))
            yield Batch(halves[:1], halves[1:], len(self._rest)) if added else None

    def tally(self, occurrences: bool = False, progress: Callable[[int], None] | None = None) -> Tally:
        """Count instead of listing, which is much faster. On Ctrl-C it returns the count so far."""
        names, limit = self._elements.names, self._which.get("limit")
        count, by_attribute, interrupted = 0, np.zeros(len(names), np.int64), False
        try:
            for batch in self._batches():
                size = 1 if batch is None else len(batch)
                if limit is not None and count + size > limit:
                    by_attribute += self._flags(batch)[: limit - count].sum(axis=0)
                    count = limit
                    break
                by_attribute[self._fixed] += size
                if occurrences and batch is not None:
                    by_attribute[self._rest] += batch.occurrences()
                count += size
                if progress:
                    progress(count)
        except KeyboardInterrupt:
            interrupted = True
        counts = dict(zip(names, by_attribute.tolist(), strict=True)) if occurrences else None
        return Tally(count, self.complete, counts, interrupted)


def reducts(table: Table, kind: str = "positive", **which: Unpack[Which]) -> Reducts:
    """Each reduct once, as a tuple of names in column order. They are found as they are asked for.

    >>> from roughcut import read_table
    >>> table = read_table({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "c": [0, 1, 1, 0], "d": [0, 1, 1, 0]})
    >>> sorted(reducts(table)), list(reducts(table, minimum=True))
    ([('a', 'b'), ('c',)], [('c',)])
    """
    return Reducts(table, kind, which)


def count_reducts(table: Table, kind: str = "positive", **which: Unpack[Which]) -> int:
    """How many reducts there are. To count within a limit, use `reducts(...).tally()`, which says if it finished."""
    tally = reducts(table, kind, **which).tally()
    if tally.interrupted:
        raise KeyboardInterrupt
    if not tally.complete:
        raise RoughcutError(f"the count was stopped by its limit, at {tally.count:,} reducts")
    return tally.count
