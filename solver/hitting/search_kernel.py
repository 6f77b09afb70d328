"""The compiled depth-first search for a hitting set within a budget.

Level d of the stack has d elements chosen. It branches on an uncovered clause with few allowed elements, and an element
that has been tried is barred from its later siblings, so that no set is visited twice.

Each level has its own list of uncovered clauses; `lists[d, w, i]` is word w of its clause i. Invariant: that list is
what is left of the first `CURSOR` clauses of the list above, once those with the level's `PICK` are gone. Lists grow
only on demand, since most nodes are refuted by their first few dozen clauses. Clauses added to `lists[0]` therefore
reach every level by themselves, and the search can pause at a candidate and go on.

Elements are numbered in ascending order of cost.
"""

import numpy as np

from ..compiled import inline, kernel
from ..lanes import RUN, Integers, copy_lacking, lowest_bit, meet_lacking, popcount
from .bitsets import Words

PICK, LEFT, FILLED, CURSOR, UNTRIED, CHEAPEST = range(6)  # the columns of `frames`
FRAME = 6
UNOPENED = -1  # in UNTRIED, which otherwise counts the branches left
DEPTH, ROOT, STEPS, LAST, NEXT_TO_LAST = range(5)  # the entries of `state`
PAUSED, EXHAUSTED, CANDIDATE = range(3)

PADDING = 2 * RUN  # room after a list. Its first run has every bit set, so a run may reach past the list's end
SAMPLE = RUN  # a node with two picks left chooses its branches from this many clauses; each pick more, 4 times that
LARGEST_SAMPLE = 1024
_SHUNNED = 1 << 30


@inline
def _sift(lists: Words, frames: Integers, level: int, runs: int, words: int) -> int:
    """Pass up to so many more runs of clauses down to `level`. Returns how many there were."""
    start, pick, filled = frames[level, CURSOR], frames[level, PICK], 0
    stop = min(start + runs * RUN, frames[level - 1, FILLED])
    tests, bit = lists[level - 1, pick >> 6], 1 << (pick & 63)
    for word in range(words):
        above, below, filled = lists[level - 1, word], lists[level, word], frames[level, FILLED]
        for first in range(start, stop, RUN):
            filled = copy_lacking(above, tests, first, bit, below, filled)
        for index in range(RUN):
            below[np.uint64(filled + index)] = -1
    frames[level, CURSOR], frames[level, FILLED] = stop, filled
    return int(stop - start) >> 5


@inline
def _fill(lists: Words, frames: Integers, state: Integers, level: int, wanted: int, words: int) -> int:
    """Grow a level's list to `wanted` clauses, or as far as the root's list allows. Returns its length."""
    while frames[level, FILLED] < wanted:
        dry = level
        while dry > 0 and frames[dry, CURSOR] == frames[dry - 1, FILLED]:
            dry -= 1
        if dry == 0:
            break
        state[STEPS] += _sift(lists, frames, dry, 6 if dry == level else 16, words) * words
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
    """An element of `left` that hits every clause that `pick` misses, or -1. It is `pick` if that misses none."""
    tests, bit, filled, done = lists[level, pick >> 6], 1 << (pick & 63), frames[level, FILLED], 0
    while True:
        if filled < done + RUN:
            filled = _fill(lists, frames, state, level, done + RUN, words)
            if filled <= done:
                return pick if left[pick >> 6] & bit else _first(left, words)
        state[STEPS] += 1
        if words == 1 or not meet_lacking(tests, tests, done, bit) & bit:  # else `pick` hits the whole run
            alive = 0
            for word in range(words):
                left[word] &= meet_lacking(lists[level, word], tests, done, bit)
                alive |= left[word]
            state[STEPS] += words - 1
            if not alive:
                return -1
        done += RUN


@inline
def _likely_partners(clauses: Words, word: int, bit: int, allowed: Words, words: int) -> int:
    """0 if the first run of clauses already leaves an element no partner. It settles most, with no branch to guess."""
    alive = 0
    for other in range(words):
        alive |= meet_lacking(clauses[other], clauses[word], 0, bit) & allowed[other]
    return alive


@inline
def _shortest(
    clauses: Words, count: int, allowed: Words, shunned: Words, sizes: Integers, words: int
) -> tuple[int, int]:
    """Which of the first clauses has the fewest allowed elements, and their number. `sizes` is scratch space.

    A clause with a `shunned` element counts as longer than any other.
    """
    for word in range(1, words):
        row, members, shun, carry = clauses[word], allowed[word], shunned[word], -1 if word > 1 else 0
        for index in range(count):
            sizes[index] = (sizes[index] & carry) + (_SHUNNED if row[index] & shun else popcount(row[index] & members))
    row, members, shun, best = clauses[0], allowed[0], shunned[0], 1 << 62
    for index in range(count):
        size = (_SHUNNED if row[index] & shun else popcount(row[index] & members)) + (sizes[index] if words > 1 else 0)
        best = min(best, size << 16 | index)
    return best & 0xFFFF, best >> 16


@inline
def _members(elements: Words, within: Words, target: Integers, words: int) -> int:
    """List the elements that two sets share, and return their number."""
    count = 0
    for word in range(words):
        shared = elements[word] & within[word]
        while shared:
            target[count] = 64 * word + lowest_bit(shared)
            shared &= shared - 1
            count += 1
    return count


@inline
def _bar_by_prices(
    clauses: Words,
    count: int,
    allowed: Words,
    spent: Words,
    order: Integers,
    level: int,
    costs: Integers,
    left: int,
    words: int,
) -> int:
    """Bar the elements that a lower bound puts over the budget `left`. Returns the number of clauses priced.

    Each clause in turn, the shortest first, charges all its elements what the poorest has left. A hitting set costs the
    sum of these prices, plus what its elements still have. `spent` starts empty, and gathers those that have nothing.
    """
    members, funds, priced = order[level], order[-2], 0
    for element in members[: _members(allowed, allowed, members, words)]:
        funds[element] = costs[element]
    while left >= 0:
        clause, size = _shortest(clauses, count, allowed, spent, order[-1], words)
        if size >= _SHUNNED:
            break
        price, priced = left + 1, priced + 1
        _members(clauses[:, clause], allowed, members, words)
        for element in members[:size]:
            price = min(price, funds[element])
        for element in members[:size]:
            funds[element] -= price
            spent[element >> 6] |= int(not funds[element]) << (element & 63)
        left -= price
    for element in members[: _members(allowed, allowed, members, words)]:
        allowed[element >> 6] ^= int(funds[element] > left) << (element & 63)
    for word in range(words):
        spent[word] = 0
    return priced


@inline
def _rank(branches: Integers, untried: int, clauses: Words, count: int, costs: Integers) -> None:
    """Sort the branches so that the one that leaves the fewest clauses for its cost is last, and is tried first."""
    for position in range(untried):
        element, hits = branches[position], 0
        row = clauses[element >> 6]
        for index in range(count):
            hits += row[index] >> (element & 63) & 1
        worth = np.int64(-1e6 * np.log(1 - hits / (count + 1)) * costs[0] / costs[element])
        key, place = worth << 24 | element, position
        while place and branches[place - 1] > key:
            branches[place] = branches[place - 1]
            place -= 1
        branches[place] = key
    for position in range(untried):
        branches[position] &= (1 << 24) - 1


@inline
def _open(
    lists: Words, frames: Integers, allowed: Words, order: Integers, costs: Integers, state: Integers, words: int
) -> int:
    """List the branches of the node at `DEPTH`, and return their number."""
    level = state[DEPTH]
    clauses, mine, branches, spare, left = lists[level], allowed[level], order[level], allowed[-1], frames[level, LEFT]
    affordable = _count_affordable(costs, left)
    for word in range(words):
        mine[word] &= _below(affordable, word)
    first = _first(mine, words)
    if first < 0:
        return 0
    cheapest = frames[level, CHEAPEST] = costs[first]
    sample, picks = SAMPLE, 2
    while sample < LARGEST_SAMPLE and (picks + 1) * cheapest <= left:
        sample, picks = min(4 * sample, LARGEST_SAMPLE), picks + 1
    count = min(_fill(lists, frames, state, level, sample, words), sample)
    state[STEPS] += (4 + (count >> 5)) * words
    choices, untried = 0, 0
    for word in range(words):
        spare[word] = 0
        choices += popcount(mine[word])
    clause, size = _shortest(clauses, count, mine, spare, order[-1], words)
    if picks > 3 and 0 < 3 * size < choices:  # long clauses overlap too much to give a bound
        priced = _bar_by_prices(clauses, count, mine, spare, order, level, costs, left, words)
        state[STEPS] += priced * (2 + (count >> 5)) * words
        clause, size = _shortest(clauses, count, mine, spare, order[-1], words)
    for word in range(words - 1, -1, -1):
        elements = clauses[word, clause] & mine[word]
        while elements:
            bit, alive = elements & -elements, -1
            if picks == 2:
                alive = _likely_partners(clauses, word, bit, mine, words)
            branches[untried] = 64 * word + lowest_bit(elements)
            untried += alive != 0
            mine[word] ^= 0 if alive else bit
            elements ^= bit
            state[STEPS] += words
    if untried > 1 and picks > 3:
        _rank(branches, untried, clauses, min(count, 4 * RUN), costs)
    return untried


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
    level, spare, stop = state[DEPTH], allowed[-1], state[STEPS] + steps
    state[LAST] = state[NEXT_TO_LAST] = -1
    while True:
        state[DEPTH] = level
        frame, mine = frames[level], allowed[level]
        if frame[UNTRIED] == UNOPENED:
            if not _fill(lists, frames, state, level, 1, words):
                return CANDIDATE
            frame[UNTRIED] = _open(lists, frames, allowed, order, costs, state, words)
        if state[STEPS] > stop:
            return PAUSED
        if not frame[UNTRIED]:
            if level == state[ROOT]:
                return EXHAUSTED
            level -= 1
            continue
        pick = order[level, frame[UNTRIED] - 1]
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
        frame[UNTRIED] -= 1
        mine[pick >> 6] &= ~(1 << (pick & 63))
        if not ends_here:
            level += 1
            child = frames[level]
            child[PICK], child[LEFT], child[FILLED], child[CURSOR], child[UNTRIED] = pick, left, 0, 0, UNOPENED
            for word in range(words):
                allowed[level, word] = mine[word]


@kernel
def explore(
    lists: Words, frames: Integers, allowed: Words, order: Integers, costs: Integers, state: Integers, steps: int
) -> int:
    """Search below level `ROOT` for about `steps` steps.

    `CANDIDATE` means that the picks down to `DEPTH`, with `NEXT_TO_LAST` and `LAST` unless they are -1, hit all of
    `lists[0]`. The last row of `allowed` and the last two of `order` are scratch space.
    """
    if allowed.shape[1] == 1:  # a constant width gives the common case its own, tighter, code
        return _explore(lists, frames, allowed, order, costs, state, steps, 1)
    return _explore(lists, frames, allowed, order, costs, state, steps, allowed.shape[1])
