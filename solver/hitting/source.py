"""Sources of clauses. The solver never sees a table or a graph, only the answer to "which clauses does this miss?"."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from . import bitsets
from .bitsets import Words


class ClauseSource(ABC):
    """A family of clauses over the elements 0 to `size` - 1, perhaps far too large to list."""

    size: int
    check_effort = 10_000
    """What a call of `missed` costs, counted in rows of a table."""

    @abstractmethod
    def missed(self, chosen: Sequence[int], most: int) -> Words:
        """Up to `most` clauses that `chosen` does not hit, short ones first. None means that it hits them all."""

    def is_hit_by(self, chosen: Sequence[int]) -> bool:
        """Whether `chosen` is a hitting set."""
        return not len(self.missed(chosen, 1))

    def for_search(self) -> "ClauseSource":
        """The same clauses for one thread, whose candidates will each start much as the one before did."""
        return self

    def relaxed(self) -> "ClauseSource | None":
        """Some of the clauses, if they are far cheaper to ask about than the whole."""
        return None

    def core(self) -> list[int]:
        """The elements that are in every hitting set."""

        def among(suspects: range) -> list[int]:
            if self.is_hit_by([*range(suspects.start), *range(suspects.stop, self.size)]):
                return []
            half = len(suspects) // 2
            return among(suspects[:half]) + among(suspects[half:]) if half else list(suspects)

        return among(range(self.size))

    def pool(self, most: int, tiers: Words) -> tuple[Words, bool]:
        """Up to `most` clauses to search on, and whether they imply all the others.

        The most useful clauses have the fewest elements in the sets `tiers`, counted once for each.
        """
        return self.missed((), min(most, 4096)), False

    def every_clause(self, checks: float) -> Words | None:
        """Clauses that imply all the others, if listing them takes less time than so many calls of `missed`."""
        return None

    def narrowed(self, fixed: Sequence[int], elements: Sequence[int]) -> "ClauseSource":
        """What is left when `fixed` is chosen and only `elements` may be added. They are renumbered in order."""
        return _Narrowed(self, fixed, elements)


class _Narrowed(ClauseSource):
    def __init__(self, whole: ClauseSource, fixed: Sequence[int], elements: Sequence[int]) -> None:
        self.size = len(elements)
        self._whole, self._fixed, self._elements = whole, list(fixed), list(elements)

    def missed(self, chosen: Sequence[int], most: int) -> Words:
        clauses = self._whole.missed(self._fixed + [self._elements[element] for element in chosen], most)
        return bitsets.pack(bitsets.unpack(clauses, self._whole.size)[:, self._elements])


class PackedClauses(ClauseSource):
    """Clauses that are all at hand, as rows of words."""

    def __init__(self, clauses: Words, size: int) -> None:
        self.size = size
        self._unsorted = clauses

    @cached_property
    def words(self) -> Words:
        """The distinct clauses, shortest first."""
        clauses = self._packed()
        return clauses[bitsets.shortest(clauses, len(clauses))]

    def _packed(self) -> Words:
        return self._unsorted

    def missed(self, chosen: Sequence[int], most: int) -> Words:
        return bitsets.unhit(self.words, bitsets.mask(chosen, self.size))[:most]

    def pool(self, most: int, tiers: Words) -> tuple[Words, bool]:
        return self.words, True

    def every_clause(self, checks: float) -> Words:
        return self.words

    def narrowed(self, fixed: Sequence[int], elements: Sequence[int]) -> ClauseSource:
        flags = bitsets.unpack(self.missed(fixed, len(self.words)), self.size)
        return PackedClauses(bitsets.pack(flags[:, np.array(elements, np.intp)]), len(elements))


class ListedClauses(PackedClauses):
    """Clauses that are all at hand, as lists. They are packed only if the search wants them, so they may be sparse."""

    def __init__(self, clauses: Sequence[Sequence[int]], size: int) -> None:
        self.size = size
        self.lists = clauses

    def _packed(self) -> Words:
        return bitsets.from_lists(self.lists, self.size)

    def is_hit_by(self, chosen: Sequence[int]) -> bool:
        return not any(map(set(chosen).isdisjoint, self.lists))

    def narrowed(self, fixed: Sequence[int], elements: Sequence[int]) -> "ListedClauses":
        numbers = {element: number for number, element in enumerate(elements)}
        missed = filter(set(fixed).isdisjoint, self.lists)
        return ListedClauses([[numbers[e] for e in clause if e in numbers] for clause in missed], len(elements))
