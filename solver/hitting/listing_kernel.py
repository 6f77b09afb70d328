"""The compiled enumeration of minimal hitting sets (MMCS; Murakami and Uno 2014).

Level d has d elements chosen. Its clauses stand in `lists[d]` in d + 1 runs, which end at `ends[d]`: first the
uncovered ones, then, for each chosen element, the critical ones that only it hits. An element that is in every
critical clause of a chosen one would make that one needless, so it is not allowed below that level.
"""

import numpy as np

from ..compiled import inline, kernel
from ..lanes import Integers, lowest_bit, popcount
from .bitsets import Words

PICK, STAGE = range(2)  # the columns of `frames`
FRESH, REPORTED, BRANCHING = range(3)  # stages: just entered; last picks reported; branches chosen
ALLOWED, CHOSEN, BRANCHES, SPARE = range(4)  # the rows of `sets[d]`
DEPTH, BUILT, FOUND, STEPS = range(4)  # the entries of `state`


@inline
def _sift(
    source: Words, start: int, stop: int, pick: int, hit: int, target: Words, end: int, common: Words, words: int
) -> int:
    """Append the clauses that have `pick` (`hit` 1) or lack it (`hit` 0). Leaves their intersection in `common`."""
    first = end
    for index in range(start, stop):
        for word in range(words):
            target[np.uint64(end * words + word)] = source[np.uint64(index * words + word)]
        end += (source[np.uint64(index * words + (pick >> 6))] >> (pick & 63) & 1) == hit
    for word in range(words):
        shared = -1
        for index in range(first, end):
            shared &= target[np.uint64(index * words + word)]
        common[word] = shared
    return end


@inline
def _build(lists: Words, ends: Integers, sets: Words, level: int, pick: int, words: int) -> None:
    """Make a level's runs from the level above, and bar the elements that would spoil minimality."""
    above, below, common = lists[level - 1], lists[level], sets[level, SPARE]
    end = ends[level, 0] = _sift(above, 0, ends[level - 1, 0], pick, 0, below, 0, common, words)
    for run in range(1, level + 1):
        if run < level:
            end = _sift(above, ends[level - 1, run - 1], ends[level - 1, run], pick, 0, below, end, common, words)
        else:
            end = _sift(above, 0, ends[level - 1, 0], pick, 1, below, end, common, words)
        ends[level, run] = end
        for word in range(words):
            sets[level, ALLOWED, word] &= ~common[word]


@inline
def _enumerate(
    lists: Words, ends: Integers, frames: Integers, sets: Words, found: Words, state: Integers, steps: int, words: int
) -> bool:
    level, largest, stop = state[DEPTH], len(frames), state[STEPS] + steps
    while state[FOUND] < len(found) and state[STEPS] < stop and level < len(lists):
        while state[BUILT] < level:
            state[BUILT] += 1
            _build(lists, ends, sets, state[BUILT], frames[state[BUILT], PICK], words)
            state[STEPS] += ends[state[BUILT] - 1, state[BUILT] - 1] * words + 8
        clauses, uncovered, mine = lists[level], ends[level, 0], sets[level]
        if frames[level, STAGE] == FRESH:  # an element in every uncovered clause completes a minimal hitting set
            frames[level, STAGE], any_last = REPORTED, 0
            for word in range(words):
                last = mine[ALLOWED, word]
                for index in range(uncovered):
                    last &= clauses[np.uint64(index * words + word)]
                found[state[FOUND], 0, word], found[state[FOUND], 1, word] = mine[CHOSEN, word], last
                mine[ALLOWED, word] &= ~last
                any_last |= last
            state[FOUND] += any_last != 0
            continue
        if frames[level, STAGE] == REPORTED:
            frames[level, STAGE], best = BRANCHING, 1 << 62
            for index in range(uncovered):
                size = 0
                for word in range(words):
                    size += popcount(clauses[np.uint64(index * words + word)] & mine[ALLOWED, word])
                best = min(best, size << 32 | index)
            for word in range(words):
                clause = clauses[(best & 0xFFFF_FFFF) * words + word] if level + 1 < largest else 0
                mine[BRANCHES, word] = clause & mine[ALLOWED, word]
                mine[ALLOWED, word] &= ~clause
        word = 0
        while word < words and not mine[BRANCHES, word]:
            word += 1
        if word == words:
            if level == 0:
                return True
            level = state[DEPTH] = state[BUILT] = level - 1
            continue
        pick = 64 * word + lowest_bit(mine[BRANCHES, word])
        level = state[DEPTH] = level + 1
        frames[level, PICK], frames[level, STAGE] = pick, FRESH
        for other in range(words):
            sets[level, ALLOWED, other], sets[level, CHOSEN, other] = mine[ALLOWED, other], mine[CHOSEN, other]
        bit = mine[BRANCHES, word] & -mine[BRANCHES, word]
        sets[level, CHOSEN, word] |= bit
        mine[BRANCHES, word] ^= bit
        mine[ALLOWED, word] |= bit  # later siblings may have it; that order is what makes lazy clauses sound
    return False


@kernel
def enumerate_minimal(
    lists: Words, ends: Integers, frames: Integers, sets: Words, found: Words, state: Integers, steps: int
) -> bool:
    """Go on until `found` or `lists` is full or `steps` are taken, and say whether the enumeration is over.

    A record of `found` is a set of chosen elements, and the elements that each complete it. No set has more elements
    than `frames` has rows. Lowering `BUILT` to 0 has the lists made again, after `lists[0]` has changed.
    """
    if sets.shape[2] == 1:
        return _enumerate(lists, ends, frames, sets, found, state, steps, 1)
    return _enumerate(lists, ends, frames, sets, found, state, steps, sets.shape[2])
