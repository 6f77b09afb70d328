"""The compiled pass over pairs of rows that keeps the shortest clauses, without ever holding the whole matrix."""

import numpy as np

from ..compiled import inline, kernel
from ..hitting import bitsets
from ..hitting.bitsets import Words
from ..lanes import Integers, lowest_bit, popcount

ROW, KEPT, LIMIT, DROPPED = range(4)  # the entries of `state`
SCORE, FIRST, SECOND, CLAUSE = range(4)  # the columns of `kept`; the clause's words start at CLAUSE
BLOCK = 512  # pairs handled at once, in vector instructions


@inline
def _halve(kept: Integers, tally: Integers, state: Integers) -> None:
    """Keep the better half of a full buffer, and from now on admit only clauses better than its worst."""
    limit, room = 0, len(kept) // 2
    while tally[limit] < room:
        room -= tally[limit]
        limit += 1
    tally[limit], count = room, 0
    for index in range(len(kept)):
        score = kept[index, SCORE]
        if score < limit or (score == limit and room):
            room -= score == limit
            for column in range(kept.shape[1]):
                kept[count, column] = kept[index, column]
            count += 1
    state[KEPT], state[LIMIT], state[DROPPED] = count, limit, 1


@inline
def _is_absorbed(block: Words, pair: int, holders: Words) -> bool:
    """Whether some absorber has none of the elements that this clause lacks. One word answers for 64 absorbers."""
    size = holders.shape[1] - 1
    for lot in holders:
        spoilt = lot[size]
        for word in range(len(block) - 1):
            lacking = ~block[word, pair] & (-1 if size >= 64 * word + 64 else ~(-1 << (size & 63)))
            while lacking:
                spoilt |= lot[np.uint64(64 * word + lowest_bit(lacking))]
                lacking &= lacking - 1
        if spoilt != -1:
            return True
    return False


@inline
def _compare(planes: Words, row: int, start: int, count: int, tiers: Words, block: Words) -> None:
    """Fill `block` with the clauses of one row against `count` others, and its last row with their scores."""
    words = len(planes)
    scores = block[words]
    for pair in range(count):
        scores[pair] = 0
    for word in range(words):
        clauses = block[word]
        for pair in range(count):
            clauses[pair] = 0
        for plane in range(planes.shape[1]):
            own, others = planes[word, plane, row], planes[word, plane, start:]
            for pair in range(count):
                clauses[pair] |= own ^ others[pair]
        for tier in range(len(tiers)):
            members = tiers[tier, word]
            for pair in range(count):
                scores[pair] += popcount(clauses[pair] & members)


@kernel
def keep_shortest(
    planes: Words,
    partners: Integers,
    tiers: Words,
    holders: Words,
    kept: Integers,
    tally: Integers,
    block: Words,
    state: Integers,
    stop: int,
) -> None:
    """Compare the rows from `ROW` to `stop`, each with the range of rows that `partners` gives it.

    `planes[w, b, r]` has bit b of row r's codes for the attributes of word w. A clause scores its elements in each of
    `tiers`, and `tally` counts the kept clauses by score. A superset of an absorber is passed over; see `holders_of`.
    """
    words, scores = len(planes), block[len(planes)]
    for row in range(state[ROW], stop):
        for start in range(partners[row, 0], partners[row, 1], BLOCK):
            count = min(BLOCK, partners[row, 1] - start)
            _compare(planes, row, start, count, tiers, block)
            for base in range(0, count, 64):
                good, limit, run = 0, state[LIMIT], scores[base:]
                for pair in range(min(64, count - base)):
                    good |= int(run[pair] < limit) << pair
                while good:
                    pair = base + lowest_bit(good)
                    good &= good - 1
                    if scores[pair] < state[LIMIT] and not _is_absorbed(block, pair, holders):
                        entry = kept[state[KEPT]]
                        entry[SCORE], entry[FIRST], entry[SECOND] = scores[pair], row, start + pair
                        for word in range(words):
                            entry[CLAUSE + word] = block[word, pair]
                        tally[scores[pair]] += 1
                        state[KEPT] += 1
                        if state[KEPT] == len(kept):
                            _halve(kept, tally, state)
    state[ROW] = stop


def holders_of(absorbers: Words, size: int) -> Words:
    """For each lot of 64 absorbers, those that have each element, and last the places that no absorber fills."""
    flags = np.zeros((size + 1, -(-len(absorbers) // 64) * 64), np.bool_)
    flags[:size, : len(absorbers)], flags[size, len(absorbers) :] = bitsets.unpack(absorbers, size).T, True
    return bitsets.pack(flags).T[: flags.shape[1] // 64].copy()
