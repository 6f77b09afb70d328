"""Clauses as rows of 64-bit words: element e is bit e % 64 of word e // 64."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..lanes import Words as Words

Flags = NDArray[np.bool_]


def width(size: int) -> int:
    """How many words hold `size` elements."""
    return max(1, -(-size // 64))


def pack(flags: Flags) -> Words:
    """Rows of flags as rows of words."""
    rows, size = flags.shape
    octets = np.zeros((rows, 8 * width(size)), np.uint8)
    octets[:, : -(-size // 8)] = np.packbits(flags, axis=1, bitorder="little")
    return octets.view(np.int64)


def unpack(clauses: Words, size: int) -> Flags:
    """Rows of words as rows of `size` flags."""
    return np.unpackbits(clauses.view(np.uint8), axis=-1, count=size, bitorder="little").view(np.bool_)


def from_lists(clauses: Sequence[Sequence[int]], size: int) -> Words:
    """Lists of elements as rows of words."""
    elements = np.fromiter(chain.from_iterable(clauses), np.int64)
    rows = np.repeat(np.arange(len(clauses)), np.fromiter(map(len, clauses), np.int64))
    words = np.zeros((len(clauses), width(size)), np.int64)
    np.bitwise_or.at(words, (rows, elements >> 6), 1 << (elements & 63))
    return words


def to_lists(clauses: Words, size: int) -> list[list[int]]:
    """Rows of words as lists of elements.

    >>> to_lists(from_lists([[0, 63], [], [64]], 65), 65)
    [[0, 63], [], [64]]
    """
    return [flags.nonzero()[0].tolist() for flags in unpack(clauses, size)]


def mask(elements: Iterable[int], size: int) -> Words:
    """One set of elements as one row of words."""
    bits = sum(1 << element for element in set(elements))
    return np.frombuffer(bits.to_bytes(8 * width(size), "little"), np.int64)


def sizes(clauses: Words) -> NDArray[np.int64]:
    """How many elements each clause has."""
    counts: NDArray[np.int64] = np.bitwise_count(clauses.view(np.uint64)).sum(axis=1, dtype=np.int64)
    return counts


def unhit(clauses: Words, chosen: Words) -> Words:
    """The clauses that have no element of `chosen`."""
    missed: Words = clauses[~(clauses & chosen).any(axis=1)]
    return missed


def shortest(clauses: Words, most: int) -> NDArray[np.intp]:
    """The positions of up to `most` distinct clauses, shortest first."""
    order = np.lexsort((*clauses.T, sizes(clauses)))
    ordered = clauses[order]
    fresh = np.ones(len(order), np.bool_)
    fresh[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    return order[fresh][:most]


def absorbed(clauses: Words, absorbers: int) -> Words:
    """Drop the supersets of the first few clauses that stay. Given shortest first, those few are minimal.

    >>> to_lists(absorbed(from_lists([[0], [0, 1], [1, 2]], 3), 3), 3)
    [[0], [1, 2]]
    """
    kept: list[Words] = []
    while len(clauses) and len(kept) < absorbers:
        kept.append(clauses[:1].copy())
        rest = clauses[1:]
        outside = clauses[0] & ~rest
        stays = outside[:, 0] != 0 if outside.shape[1] == 1 else outside.any(axis=1)
        clauses = rest if stays.all() else rest.compress(stays, axis=0)
    return np.concatenate([*kept, clauses])


def reduced(clauses: Words, effort: int) -> Words:
    """The distinct clauses, shortest first, without supersets as far as `effort` word operations find them."""
    distinct = clauses[shortest(clauses, len(clauses))]
    return absorbed(distinct, effort // max(distinct.size, 1))
