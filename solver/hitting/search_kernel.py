"""The compiled depth-first search for a hitting set within a budget.

Level d of the stack has d elements chosen. It branches on an uncovered clause with few allowed elements, and an element
that has been tried is barred from its later siblings, so that no set is visited twice.

Each level has its own list of uncovered clauses, `lists[d]`, with `words` words to a clause. Invariant: that list is
what is left of the first `CURSOR` clauses of the list above, once those with the level's `PICK` are gone. Lists grow
only on demand, since most nodes are refuted by their first few dozen clauses. Clauses added to `lists[0]` therefore
reach every level by themselves, and the search can pause at a candidate and go on.

Elements are numbered in ascending order of cost.
"""

import numpy as np
from numpy.typing import NDArray

from ..compiled import inline, kernel, lowest_bit, popcount
from .bitsets import Words

Integers = NDArray[np.int64]

PICK, LEFT, FILLED, CURSOR, TODO, CHEAPEST = range(6)  # the columns of `frames`
FRAME = 6
UNOPENED = -1  # in TODO, which otherwise counts the branches still to try
DEPTH, ROOT, STEPS, LAST, NEXT_TO_LAST = range(5)  # the entries of `state`
PAUSED, EXHAUSTED, CANDIDATE = range(3)

CHUNK = 32  # clauses are combined in runs of this length, which the compiler turns into vector instructions
SAMPLE = 2 * CHUNK  # a node looks at this many clauses to choose its branches
PADDING = SAMPLE  # entries after a list's end have every bit set, so that a run needs no bounds


@inline
def _sift(lists: Words, frames: Integers, level: int, most: int, words: int) -> int:
    """Pass up to `most` more clauses down to `level`, without branching. Returns how many were looked at."""
    above, below = lists[level - 1], lists[level]
    start, filled, pick = frames[level, CURSOR], np.uint64(frames[level, FILLED]), frames[level, PICK]
    stop = min(start + most, frames[level - 1, FILLED])
    run = above[start * words : stop * words]
    if words == 1:
        for index in range(len(run)):
            clause = run[index]
            below[filled] = clause
            filled += np.uint64(~clause >> pick & 1)
        padding = below[filled:]
        for index in range(PADDING):
            padding[index] = -1
    else:
        for index in range(stop - start):
            if not run[np.uint64(index * words + (pick >> 6))] >> (pick & 63) & 1:
                for word in range(words):
                    below[filled * np.uint64(words) + np.uint64(word)] = run[np.uint64(index * words + word)]
                filled += np.uint64(1)
    frames[level, CURSOR], frames[level, FILLED] = stop, filled
    return int(stop - start)


@inline
def _fill(lists: Words, frames: Integers, state: Integers, level: int, wanted: int, words: int) -> int:
    """Grow a level's list to `wanted` clauses, or as far as the root's list allows. Returns its length."""
    while frames[level, FILLED] < wanted:
        dry = level
        while dry > 0 and frames[dry, CURSOR] == frames[dry - 1, FILLED]:
            dry -= 1
        if dry == 0:
            break
        state[STEPS] += _sift(lists, frames, dry, 4 * CHUNK if dry == level else 16 * CHUNK, words) >> 5
    return int(frames[level, FILLED])


@inline
def _count_affordable(costs: Integers, budget: int) -> int:
    if costs[len(costs) - 1] <= budget:
        return len(costs)
    low, high = 0, len(costs) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if costs[middle] <= budget else (low, middle)
    return low


@inline
def _below(count: int, word: int) -> int:
    """One word of the set of the first `count` elements."""
    bits = count - 64 * word
    return -1 if bits >= 64 else 0 if bits <= 0 else ~(-1 << bits)


@inline
def _first(elements: Words, words: int) -> int:
    for word in range(words):
        if elements[word]:
            return 64 * word + lowest_bit(elements[word])
    return -1


@inline
def _partner(lists: Words, frames: Integers, state: Integers, level: int, pick: int, left: Words, words: int) -> int:
    """An element of `left` that hits every clause that `pick` misses, or -1. `pick` itself means that it misses none."""
    clauses, filled, done = lists[level], frames[level, FILLED], 0
    while True:
        if filled < done + CHUNK:
            filled = _fill(lists, frames, state, level, done + CHUNK, words)
            if filled <= done:
                return pick if left[pick >> 6] >> (pick & 63) & 1 else _first(left, words)
        run = clauses[done * words :]
        if words == 1:
            alive, bit = left[0], 1 << pick
            for index in range(CHUNK):
                alive &= -1 if run[index] & bit else run[index]
            left[0] = alive
        else:
            missing = 0
            for index in range(min(CHUNK, filled - done)):
                missing |= (~run[np.uint64(index * words + (pick >> 6))] >> (pick & 63) & 1) << index
            while missing:
                clause = run[lowest_bit(missing) * words :]
                missing &= missing - 1
                for word in range(words):
                    left[word] &= clause[word]
            alive = 0
            for word in range(words):
                alive |= left[word]
        state[STEPS] += 1 if words == 1 else 4
        if not alive:
            return -1
        done += CHUNK


@inline
def _shortest(clauses: Words, count: int, allowed: Words, words: int) -> int:
    """Which of the first clauses has the fewest allowed elements."""
    best = 1 << 62
    for index in range(count):
        size = 0
        for word in range(words):
            size += popcount(clauses[np.uint64(index * words + word)] & allowed[word])
        best = min(best, size << 16 | index)
    return best & 0xFFFF


@inline
def _packing_bound(clauses: Words, count: int, free: Words, allowed: Words, costs: Integers, words: int) -> int:
    """Clauses with no allowed element in common each need their own. `free` starts as the elements not yet used."""
    bound = 0
    for index in range(count):
        clause, overlap = clauses[index * words :], 0
        for word in range(words):
            overlap |= clause[word] & allowed[word] & ~free[word]
        if not overlap:
            cheapest = 0
            for word in range(words - 1, -1, -1):
                if clause[word] & free[word]:
                    cheapest = 64 * word + lowest_bit(clause[word] & free[word])
                free[word] &= ~clause[word]
            bound += costs[cheapest]
    return bound


@inline
def _rank(branches: Integers, todo: int, clauses: Words, count: int, costs: Integers, words: int) -> None:
    """Sort the branches so that the one that leaves the fewest clauses for its cost is last, and is tried first."""
    for position in range(todo):
        element, hits = branches[position], 0
        for index in range(count):
            hits += clauses[np.uint64(index * words + (element >> 6))] >> (element & 63) & 1
        worth = np.int64(-1e6 * np.log(1 - hits / (count + 1)) * costs[0] / costs[element])
        key, place = worth << 24 | element, position
        while place and branches[place - 1] > key:
            branches[place] = branches[place - 1]
            place -= 1
        branches[place] = key
    for position in range(todo):
        branches[position] &= (1 << 24) - 1


@inline
def _open(
    clauses: Words, frame: Integers, allowed: Words, branches: Integers, costs: Integers, spare: Words, words: int
) -> int:
    """List a node's branches, and return their number."""
    affordable, count = _count_affordable(costs, frame[LEFT]), min(frame[FILLED], SAMPLE)
    for word in range(words):
        allowed[word] &= _below(affordable, word)
    first = _first(allowed, words)
    if first < 0:
        return 0
    frame[CHEAPEST] = costs[first]
    clause, todo, choices = clauses[_shortest(clauses, count, allowed, words) * words :], 0, 0
    for word in range(words - 1, -1, -1):
        elements = clause[word] & allowed[word]
        spare[word] = allowed[word] & ~elements
        choices += popcount(allowed[word])
        while elements:
            branches[todo] = 64 * word + lowest_bit(elements)
            elements &= elements - 1
            todo += 1
    if todo and frame[LEFT] >= 3 * costs[first]:
        count = min(frame[FILLED], 2 * SAMPLE)
        if (
            3 * todo < choices
            and costs[first] + _packing_bound(clauses, count, spare, allowed, costs, words) > frame[LEFT]
        ):
            return 0
        _rank(branches, todo, clauses, count, costs, words)
    return todo


@inline
def _explore(
    lists: Words,
    frames: Integers,
    allowed: Words,
    order: Integers,
    costs: Integers,
    state: Integers,
    steps: int,
    words: int,
) -> int:
    level, spare, stop = state[DEPTH], allowed[len(allowed) - 1], state[STEPS] + steps
    state[LAST] = state[NEXT_TO_LAST] = -1
    while True:
        state[DEPTH] = level
        frame, mine = frames[level], allowed[level]
        if frame[TODO] == UNOPENED:
            if not _fill(lists, frames, state, level, SAMPLE, words):
                return CANDIDATE
            frame[TODO] = _open(lists[level], frame, mine, order[level], costs, spare, words)
            state[STEPS] += 4 * words
        if state[STEPS] > stop:
            return PAUSED
        if not frame[TODO]:
            if level == state[ROOT]:
                return EXHAUSTED
            level -= 1
            continue
        pick = order[level, frame[TODO] - 1]
        left = frame[LEFT] - costs[pick]
        ends_here = left < 2 * frame[CHEAPEST]  # at most one more element fits, and finding it needs no branching
        if ends_here:
            affordable = _count_affordable(costs, left)
            for word in range(words):
                spare[word] = mine[word] & _below(affordable, word)
            spare[pick >> 6] |= 1 << (pick & 63)
            partner = _partner(lists, frames, state, level, pick, spare, words)
            if partner >= 0:
                state[NEXT_TO_LAST], state[LAST] = pick, partner
                return CANDIDATE
        frame[TODO] -= 1
        mine[pick >> 6] &= ~(1 << (pick & 63))
        if not ends_here:
            level += 1
            child = frames[level]
            child[PICK], child[LEFT], child[FILLED], child[CURSOR], child[TODO] = pick, left, 0, 0, UNOPENED
            for word in range(words):
                allowed[level, word] = mine[word]


@kernel
def explore(
    lists: Words, frames: Integers, allowed: Words, order: Integers, costs: Integers, state: Integers, steps: int
) -> int:
    """Search below level `ROOT` for about `steps` steps.

    `CANDIDATE` means that the picks down to `DEPTH`, with `NEXT_TO_LAST` and `LAST` unless they are -1, hit all of
    `lists[0]`. The last row of `allowed` is scratch space.
    """
    if allowed.shape[1] == 1:  # a constant width gives the common case its own, tighter, code
        return _explore(lists, frames, allowed, order, costs, state, steps, 1)
    return _explore(lists, frames, allowed, order, costs, state, steps, allowed.shape[1])
