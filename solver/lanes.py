"""Steps on 64-bit words that the processor has instructions for. In a kernel each becomes those (see `intrinsics`).

The definitions here say what they mean, and are what runs when a kernel is interpreted.
"""

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.int64]
Integers = NDArray[np.int64]

RUN = 32
"""How many words a step on a run takes at once. They must all exist: nothing checks the bounds."""


def popcount(word: int) -> int:
    """The number of 1 bits in a word."""
    return (int(word) & 0xFFFF_FFFF_FFFF_FFFF).bit_count()


def lowest_bit(word: int) -> int:
    """The position of the lowest 1 bit of a word that is not 0."""
    return (int(word) & -int(word)).bit_length() - 1


def meet_lacking(words: Words, tests: Words, start: int, bit: int) -> int:
    """The AND of those words of a run whose test word lacks `bit`."""
    run = slice(start, start + RUN)
    return int(np.bitwise_and.reduce(words[run][tests[run] & bit == 0]))


def copy_lacking(words: Words, tests: Words, start: int, bit: int, target: Words, end: int) -> int:
    """Append those words of a run whose test word lacks `bit`, and return the new end. What follows it is spoilt."""
    run = slice(start, start + RUN)
    kept = words[run][tests[run] & bit == 0]
    target[end : end + len(kept)] = kept
    return end + len(kept)
