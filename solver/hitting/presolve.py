"""Rules that shrink a list of clauses and keep its least cost. They lose some optimal solutions, never all."""

from collections.abc import Iterable, Iterator, Sequence

from ..budget import Budget
from .greedy import occurrences

_EFFORT = 30  # set operations for each literal, after which only the unit rule goes on


class Presolved:
    """The clauses that the rules leave, and the way back from a hitting set of them.

    >>> small = Presolved([[0], [0, 1], [1, 2], [2, 3]], [1, 1, 1, 1], Budget())
    >>> list(small.components()), sorted(small.lifted([]))
    ([], [0, 2])
    """

    def __init__(self, clauses: Sequence[Iterable[int]], costs: Sequence[int], budget: Budget) -> None:
        self.costs = costs
        self.paid = 0
        """What the elements that the rules chose cost."""
        self._clauses = dict(enumerate(map(set, clauses)))
        self._holders = {element: set(at) for element, at in occurrences(self._clauses.values()).items()}
        self._forced: list[int] = []
        self._folds: list[tuple[int, int, set[int]]] = []
        self._changed_clauses, self._changed_elements = set(self._clauses), set(self._holders)
        self._effort = _EFFORT * min(sum(map(len, self._clauses.values())), 300_000) + 10_000
        while (self._changed_clauses or self._changed_elements) and not budget.spent:
            if self._changed_clauses:
                self._try_clause(self._changed_clauses.pop())
            else:
                self._try_element(self._changed_elements.pop())

    def _try_clause(self, position: int) -> None:
        """A clause of one element forces it, and any clause absorbs its supersets."""
        if (clause := self._clauses.get(position)) is None:
            return
        if len(clause) == 1:
            (element,) = clause
            self._forced.append(element)
            self.paid += self.costs[element]
            self._drop_clauses(self._holders[element])
        elif self._effort > 0:
            self._drop_clauses(self._common([self._holders[element] for element in clause], position))

    def _try_element(self, element: int) -> None:
        """An element can go if another, no dearer, is in all its clauses."""
        if not (positions := self._holders[element]) or self._effort <= 0:
            return
        rivals = self._common([self._clauses[position] for position in positions], element)
        if any(self.costs[rival] <= self.costs[element] for rival in rivals):
            for position in positions:
                self._clauses[position].remove(element)
            self._changed_clauses |= positions
            positions.clear()
        elif len(positions) == 2:
            self._try_fold(element, *sorted(positions, key=lambda position: len(self._clauses[position])))

    def _try_fold(self, element: int, pair: int, other: int) -> None:
        """Fold away u, whose only clauses are {u, v} and C, if v costs the same and another element of C no more.

        Some optimum has just one of u and v: v if the rest of C is hit, else u. So pay for one now, and in the other
        clauses of v put the rest of C for v.
        """
        if len(self._clauses[pair]) != 2:
            return
        (partner,) = self._clauses[pair] - {element}
        rest, cost = self._clauses[other] - {element}, self.costs[element]
        if self.costs[partner] != cost or min(self.costs[way_out] for way_out in rest) > cost:
            return
        self._drop_clauses([pair, other])
        positions = self._holders[partner]
        for position in positions:
            self._clauses[position].remove(partner)
            self._clauses[position] |= rest
        for way_out in rest:
            self._holders[way_out] |= positions
        self._effort -= len(positions) * len(rest)
        self._changed_clauses |= positions
        positions.clear()
        self._folds.append((element, partner, rest))
        self.paid += cost

    def _common(self, sets: list[set[int]], own: int) -> set[int]:
        """What all the sets have, apart from `own`."""
        smallest = min(sets, key=len)
        self._effort -= len(smallest) + len(sets)
        common = smallest - {own}
        for other in sets:
            if not common:
                break
            common &= other
        return common

    def _drop_clauses(self, positions: Iterable[int]) -> None:
        for position in list(positions):
            clause = self._clauses.pop(position)
            self._changed_elements |= clause
            for element in clause:
                self._holders[element].remove(position)

    def components(self) -> Iterator[list[set[int]]]:
        """The clauses that are left, in groups that share no element."""
        seen, met = set[int](), set[int]()
        for start in self._clauses:
            if start not in seen:
                seen.add(start)
                positions = [start]
                for position in positions:
                    for element in self._clauses[position] - met:
                        met.add(element)
                        positions += (fresh := self._holders[element] - seen)
                        seen |= fresh
                yield [self._clauses[position] for position in sorted(positions)]

    def lifted(self, chosen: Iterable[int]) -> set[int]:
        """A hitting set of the original clauses, which costs `paid` more than `chosen`."""
        solution = {*chosen, *self._forced}
        for element, partner, rest in reversed(self._folds):
            solution.add(element if solution.isdisjoint(rest) else partner)
        return solution
