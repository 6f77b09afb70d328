"""Branch and bound for clauses of two elements: vertex cover, independent set and clique.

A hitting set leaves out no two elements of one clause, so the cheapest one leaves out the heaviest set that has no such
*conflict*. That set takes at most one element from a *group* whose members all conflict. The search covers as many
candidates as it can with groups that together cannot beat the best set so far, and branches only on the rest. That
is the colouring bound of clique search, with weights split among groups. Unit propagation over the groups, as in
MaxSAT, then shows that more of the candidates need no branch.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..compiled import inline, kernel
from ..lanes import lowest_bit
from . import bitsets
from .bitsets import Flags, Words
from .bounds import Bounds, Engine
from .greedy import pruned

MOST_ELEMENTS = 4096

_STEPS_A_SECOND = 5e8
_SLICE = 2_000_000
_HEAVIEST = 1 << 60


def pair_engine(bounds: Bounds, pairs: Sequence[Sequence[int]]) -> Engine:
    """Close the bounds of a problem whose clauses are these pairs, on at most `MOST_ELEMENTS` elements."""
    total, elements = sum(bounds.costs), range(len(bounds.costs))
    conflicts = np.zeros((len(elements), len(elements)), np.bool_)
    conflicts[*np.transpose(pairs)] = True
    search = PairSearch(conflicts | conflicts.T, bounds.costs)
    while not bounds.closed:
        if left_out := search.advance(total - bounds.upper):
            bounds.offer(pruned(bounds.source, set(elements).difference(left_out)))
        bounds.prove(min(bounds.upper, total - search.ceiling))
        yield search.steps / _STEPS_A_SECOND


class PairSearch:
    """A search for the heaviest set with no conflict, which runs a slice at a time. Weights are whole and positive."""

    def __init__(self, conflicts: Flags, weights: Sequence[int]) -> None:
        size, self._weights = len(weights), weights
        self.ceiling = sum(weights)
        """No set is heavier than both this and the last `floor`. It is 0 when the search is over."""
        self.steps = 0
        """The work of the last slice."""
        self._order = _most_conflicts_last(conflicts)
        # Weights too long for a word are rounded up. Bounds stay true, and `advance` weighs each find exactly.
        self._unit = self.ceiling // _HEAVIEST + 1
        rounded = np.array([-(-weights[element] // self._unit) for element in self._order], np.int64)
        self._graph = bitsets.pack(conflicts[self._order][:, self._order]), rounded
        rows, numbers = (size + 2, bitsets.width(size)), size + 2
        self._path = _Path(*np.zeros((2, *rows), np.int64), *np.zeros((2, numbers), np.int64))
        self._groups = _Groups(*np.zeros((2, *rows), np.int64), *np.zeros((8, numbers), np.int64))
        self._path.settled[0] = bitsets.mask(range(size), size)
        self._depth = 0

    def advance(self, floor: int) -> list[int] | None:
        """Search on for a set that is heavier than `floor`, which must not fall from one call to the next."""
        rounded_floor = min(floor, self.ceiling) // self._unit
        self._depth, found, self.steps, ceiling = _search(
            *self._graph, self._path, self._groups, self._depth, rounded_floor
        )
        self.ceiling = min(self.ceiling, ceiling * self._unit) if ceiling >= 0 else self.ceiling
        chosen = [self._order[element] for element in self._path.taken[:found]]
        return chosen if sum(self._weights[element] for element in chosen) > floor else None


def _most_conflicts_last(conflicts: Flags) -> list[int]:
    """Keep moving the element with the most conflicts among the rest to the back, where the branching is."""
    degrees, order = conflicts.sum(axis=1), []
    for _ in range(len(degrees)):
        order.append(element := int(degrees.argmax()))
        degrees -= conflicts[element]
        degrees[element] = -1
    return order[::-1]


class _Path(NamedTuple):
    """The search's stack. At each depth, no set of `settled` candidates can lift the weight above the floor."""

    settled: Words
    pending: Words  # the other candidates, each of which needs a branch
    weight: Words  # of the elements taken on the way here
    taken: Words


class _Groups(NamedTuple):
    """The bound at one node. A candidate weighs its groups' `share`s and its own `excess` together."""

    members: Words  # by group
    memberships: Words  # by element
    share: Words
    size: Words
    excess: Words
    live: Words  # one row of elements; this and the rest are scratch space
    live_count: Words  # by group
    forced: Words  # groups with one live member, in the order of discovery
    killer: Words  # by element: the position in `forced` of the pick that ruled it out
    blamed: Words  # by position in `forced`


@kernel
def _search(
    conflicts: Words, weights: Words, path: _Path, groups: _Groups, depth: int, floor: int
) -> tuple[int, int, int, int]:
    """Run for one slice from the new node at `depth`, all of whose candidates are in `settled` so far.

    Returns the next new node's depth, how many of `path.taken` beat the floor, the steps, and a ceiling or -1.
    """
    settled, pending, weight, taken = path
    steps, ceiling = 0, -1
    if depth == 0:  # covering every candidate gives the ceiling
        ceiling = 2 * _HEAVIEST - _cover(conflicts, weights, settled[0], pending[0], groups, 2 * _HEAVIEST)[1]
    while steps < _SLICE:
        gap = floor - weight[depth]
        if gap < 0 and _next(settled[depth], -1) < 0 and taken[depth] >= 0:
            taken[depth] = -1  # this leaf has been reported; the next slice goes on from it
            return depth, depth, steps, ceiling
        count, _, work = _cover(conflicts, weights, settled[depth], pending[depth], groups, gap)
        steps += work + _absorb(conflicts, settled[depth], pending[depth], groups, count)
        for word in range(conflicts.shape[1]):
            settled[depth, word] &= ~pending[depth, word]
        while _next(pending[depth], -1) < 0:
            depth -= 1
            if depth < 0:
                return 0, 0, steps, 0
        element = _next(pending[depth], -1)
        for word in range(conflicts.shape[1]):
            settled[depth + 1, word] = settled[depth, word] & ~conflicts[element, word]
        _flip(pending[depth], element)
        _flip(settled[depth], element)
        taken[depth], taken[depth + 1] = element, 0
        weight[depth + 1] = weight[depth] + weights[element]
        depth += 1
    return depth, 0, steps, ceiling


@inline
def _cover(
    conflicts: Words, weights: Words, candidates: Words, pending: Words, groups: _Groups, gap: int
) -> tuple[int, int, int]:
    """Spend `gap` on greedy groups, and leave in `pending` the candidates whose weight they do not use up.

    Returns the number of groups, what is left of the gap, and the steps.
    """
    words, count, steps, joinable = len(candidates), 0, 0, groups.live
    for word in range(words):
        pending[word] = candidates[word]
    element = _next(candidates, -1)
    while element >= 0:
        groups.excess[element] = weights[element]
        for word in range(words):
            groups.memberships[element, word] = 0
        steps += words
        element = _next(candidates, element)
    while gap > 0 and _next(pending, -1) >= 0:
        members, share, size = groups.members[count], gap, 0
        for word in range(words):
            joinable[word], members[word] = pending[word], 0
        for word in range(words):
            while joinable[word]:
                element = 64 * word + lowest_bit(joinable[word])
                _flip(members, element)
                share, size = min(share, groups.excess[element]), size + 1
                for later in range(word, words):
                    joinable[later] &= conflicts[element, later]
        element = _next(members, -1)
        while element >= 0:
            _flip(groups.memberships[element], count)
            groups.excess[element] -= share
            if not groups.excess[element]:
                _flip(pending, element)
            element = _next(members, element)
        groups.share[count], groups.size[count] = share, size
        gap, count, steps = gap - share, count + 1, steps + size * words
    return count, gap, steps


@inline
def _absorb(conflicts: Words, candidates: Words, pending: Words, groups: _Groups, count: int) -> int:
    """Drop from `pending` each element whose excess weight the groups can bear. Returns the steps.

    If taking the element leaves some groups unable to give a member each, then the element and those groups cannot all
    count. So an equal part of their weights is used up, at no cost to the bound.
    """
    steps = 0
    element = _next(pending, -1)
    while element >= 0:
        while groups.excess[element]:
            last, work = _propagate(conflicts, candidates, groups, count, element)
            steps += work
            if last < 0:
                break
            part = min(groups.excess[element], _blame(groups, last))
            groups.excess[element] -= part
            for position in range(1, last + 1):
                groups.share[groups.forced[position]] -= part * groups.blamed[position]
        if not groups.excess[element]:
            _flip(pending, element)
        element = _next(pending, element)
    return steps


@inline
def _propagate(conflicts: Words, candidates: Words, groups: _Groups, count: int, pick: int) -> tuple[int, int]:
    """Take `pick`, then the last live member of any group, until some group has none.

    Returns that group's position in `groups.forced`, or -1 if none ran out, and the steps. Position 0 is `pick`'s own.
    """
    words, live = len(candidates), groups.live
    for word in range(words):
        live[word] = candidates[word]
    for group in range(count):
        groups.live_count[group] = groups.size[group] if groups.share[group] else -1
    position, end, steps = 0, 1, count // 4
    while position < end:
        if position:
            for word in range(words):
                survivor = groups.members[groups.forced[position], word] & live[word]
                if survivor:
                    pick = 64 * word + lowest_bit(survivor)
        for word in range(words):
            killed = live[word] & conflicts[pick, word]
            live[word] ^= killed
            while killed:
                element = 64 * word + lowest_bit(killed)
                killed &= killed - 1
                groups.killer[element] = position
                steps += 4
                memberships = groups.memberships[element, : count // 64 + 1]
                group = _next(memberships, -1)
                while group >= 0:
                    groups.live_count[group] -= 1
                    if groups.live_count[group] == 0:
                        groups.forced[position + 1] = group
                        return position + 1, steps
                    if groups.live_count[group] == 1:
                        groups.forced[end] = group
                        end += 1
                    group = _next(memberships, group)
        position, steps = position + 1, steps + 2 * words
    return -1, steps


@inline
def _blame(groups: _Groups, last: int) -> int:
    """Mark the forced groups that it took to empty the one at position `last`. Returns their least share."""
    for position in range(last + 1):
        groups.blamed[position] = position == last
    least = _HEAVIEST
    for position in range(last, 0, -1):
        if groups.blamed[position]:
            group = groups.forced[position]
            least = min(least, groups.share[group])
            element = _next(groups.members[group], -1)
            while element >= 0:
                if not groups.live[element >> 6] >> (element & 63) & 1:
                    groups.blamed[groups.killer[element]] = 1
                element = _next(groups.members[group], element)
    return least


@inline
def _next(row: Words, after: int) -> int:
    """The first element of a row that comes after `after`, or -1."""
    start = after + 1
    keep = -1 << (start & 63)
    for word in range(start >> 6, len(row)):
        if row[word] & keep:
            return 64 * word + lowest_bit(row[word] & keep)
        keep = -1
    return -1


@inline
def _flip(row: Words, element: int) -> None:
    row[element >> 6] ^= 1 << (element & 63)
