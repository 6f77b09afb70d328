"""Local search on listed clauses, for good solutions to large sparse problems. It proves nothing.

It holds a set just cheaper than the best solution, and swaps elements to hit the clauses that it misses. A clause gains
weight for as long as it is missed, which pulls the search out of local optima (Gao, Yao, Weise and Li 2015).
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ..compiled import inline, kernel
from ..lanes import Integers
from .bounds import Bounds, Engine
from .greedy import occurrences, pruned

COST, SCORE, SLOT, AGE, CHOSEN, CHOSEN_LIST = range(6)  # rows of `elements`; SCORE is the weight that a flip changes
WEIGHT, HITS, HITTERS, MISSED_SLOT, MISSED_LIST = range(5)  # rows of `clauses`; HITTERS is the XOR of those that hit
CHOSEN_COUNT, MISSED_COUNT, SPENT, CLOCK, SEED, STEPS = range(6)  # the entries of `state`

_SLICE, _STEP_WORK = 2_000_000, 3e-9
_SAMPLES = 100  # chosen elements looked at, to find one to drop
_TABU = 2  # moves for which a dropped element stays out


def swap_engine(bounds: Bounds, lists: Sequence[Sequence[int]]) -> Engine:
    """Offer each cheaper hitting set that the swaps come upon."""
    size, holders = len(bounds.costs), occurrences(lists)
    links = _joined([*lists, *(holders[element] for element in range(size))])
    elements, clauses = np.zeros((6, size), np.int64), np.zeros((5, len(lists)), np.int64)
    elements[COST], elements[SCORE] = bounds.costs, [len(holders[element]) for element in range(size)]
    clauses[WEIGHT], clauses[MISSED_SLOT], clauses[MISSED_LIST] = 1, range(len(lists)), range(len(lists))
    state, start = np.array([0, len(lists), 0, _TABU, 1, 0]), np.array(bounds.best, np.int64)
    while True:
        if _swap(*links, elements, clauses, state, start, bounds.upper):
            bounds.offer(pruned(bounds.source, np.flatnonzero(elements[CHOSEN]).tolist()))
        start = start[:0]
        yield float(state[STEPS]) * _STEP_WORK + len(lists) * 1e-6


def _joined(lists: Sequence[Sequence[int]]) -> tuple[Integers, Integers]:
    """Lists end to end, and where each starts."""
    return np.fromiter(chain.from_iterable(lists), np.int64), np.cumsum([0, *map(len, lists)])


@inline
def _random(state: Integers, below: int) -> int:
    state[SEED] = state[SEED] * 6364136223846793005 + 1442695040888963407
    return int((state[SEED] >> 33 & 0x7FFF_FFFF) * below >> 31)


@inline
def _toggle(members: Integers, slots: Integers, state: Integers, count: int, member: int, enters: bool) -> None:
    """Put a member into an unordered list whose length is `state[count]`, or take it out."""
    if enters:
        members[state[count]], slots[member] = member, state[count]
        state[count] += 1
    else:
        state[count] -= 1
        members[slots[member]] = members[state[count]]
        slots[members[state[count]]] = slots[member]


@inline
def _flip(
    links: Integers, starts: Integers, elements: Integers, clauses: Integers, state: Integers, element: int
) -> None:
    """Choose an element or drop it, and keep every score true."""
    enters, scores, own = not elements[CHOSEN, element], elements[SCORE], clauses.shape[1] + element
    sign = 1 if enters else -1
    elements[CHOSEN, element], elements[AGE, element] = enters, state[CLOCK]
    _toggle(elements[CHOSEN_LIST], elements[SLOT], state, CHOSEN_COUNT, element, enters)
    state[SPENT] += sign * elements[COST, element]
    state[STEPS] += 4 * (starts[own + 1] - starts[own])
    for clause in links[starts[own] : starts[own + 1]]:
        others, change = clauses[HITS, clause] - (not enters), sign * clauses[WEIGHT, clause]
        if others == 0:
            _toggle(clauses[MISSED_LIST], clauses[MISSED_SLOT], state, MISSED_COUNT, clause, not enters)
            for other in links[starts[clause] : starts[clause + 1]]:
                scores[other] -= change
            scores[element] += change
        elif others == 1:
            scores[clauses[HITTERS, clause] ^ (0 if enters else element)] -= change
        clauses[HITS, clause] += sign
        clauses[HITTERS, clause] ^= element


@inline
def _beats(elements: Integers, one: int, other: int, sign: int) -> bool:
    """Whether `one` has the higher (`sign` 1) or lower score for its cost. The one left alone longer wins a tie."""
    lead = float(elements[SCORE, one]) * elements[COST, other] - float(elements[SCORE, other]) * elements[COST, one]
    return bool(sign * lead > 0 or (lead == 0 and elements[AGE, one] < elements[AGE, other]))


@kernel
def _swap(
    links: Integers,
    starts: Integers,
    elements: Integers,
    clauses: Integers,
    state: Integers,
    start: Integers,
    upper: int,
) -> bool:
    """Choose `start`, then swap for one slice. Returns whether the chosen set hits everything for less than `upper`."""
    for element in start:
        _flip(links, starts, elements, clauses, state, element)
    state[STEPS], added = 0, -1
    while state[STEPS] < _SLICE:
        while state[SPENT] >= upper:
            drop = -1
            for _ in range(_SAMPLES):
                element = elements[CHOSEN_LIST, _random(state, state[CHOSEN_COUNT])]
                if drop in (-1, added) or (element != added and _beats(elements, element, drop, -1)):
                    drop = element
            _flip(links, starts, elements, clauses, state, drop)
            state[STEPS] += _SAMPLES
        if not state[MISSED_COUNT]:
            return True
        for clause in clauses[MISSED_LIST, : state[MISSED_COUNT]]:
            clauses[WEIGHT, clause] += 1
            state[STEPS] += starts[clause + 1] - starts[clause]
            for element in links[starts[clause] : starts[clause + 1]]:
                elements[SCORE, element] += 1
        clause = clauses[MISSED_LIST, _random(state, state[MISSED_COUNT])]
        added, state[CLOCK] = -1, state[CLOCK] + 1
        for element in links[starts[clause] : starts[clause + 1]]:
            if elements[AGE, element] + _TABU <= state[CLOCK] and (added < 0 or _beats(elements, element, added, 1)):
                added = element
        if added >= 0:
            _flip(links, starts, elements, clauses, state, added)
    return False
