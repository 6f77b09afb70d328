"""Greedy hitting sets (Johnson 1974, Chvátal 1979): quick, and with no promise of being smallest."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from . import bitsets
from .bitsets import Words
from .source import ClauseSource, ListedClauses

_SAMPLE = 256


def occurrences(clauses: Iterable[Iterable[int]]) -> defaultdict[int, list[int]]:
    """For each element, the positions of the clauses that have it."""
    holders = defaultdict(list)
    for position, clause in enumerate(clauses):
        for element in clause:
            holders[element].append(position)
    return holders


def greedy_picks(clauses: Sequence[Sequence[int]], costs: Sequence[int]) -> list[int]:
    """Take the element that hits the most new clauses for its cost, the first on a tie, until all are hit.

    >>> greedy_picks([[0, 1], [1, 2], [3]], [1, 1, 1, 1])
    [1, 3]
    """
    holders = occurrences(clauses)
    gains = {element: len(positions) for element, positions in holders.items()}
    queue = sorted((costs[element] / gain, element, gain) for element, gain in gains.items())
    hit, picks = [False] * len(clauses), []
    while queue:
        _, element, queued_gain = heapq.heappop(queue)
        if (gain := gains[element]) == queued_gain:
            picks.append(element)
            for position in holders[element]:
                if not hit[position]:
                    hit[position] = True
                    for other in clauses[position]:
                        gains[other] -= 1
        elif gain:
            heapq.heappush(queue, (costs[element] / gain, element, gain))
    return picks


def price_bound(clauses: Iterable[Sequence[int]], costs: Sequence[int]) -> int:
    """A lower bound: each clause, the shortest first, charges all its elements what the poorest has left."""
    left, total = list(costs), 0
    for clause in sorted(clauses, key=len):
        if price := min(map(left.__getitem__, clause)):
            total += price
            for element in clause:
                left[element] -= price
    return total


def sampled_picks(source: ClauseSource, costs: Sequence[int], start: Sequence[int]) -> tuple[list[int], list[Words]]:
    """The same rule, on a fresh sample of the missed clauses at each step. Returns the samples too."""
    prices = np.array(costs, np.float64)
    picks, samples = list(start), []
    while len(sample := source.missed(picks, _SAMPLE)):
        gains = bitsets.unpack(sample, source.size).sum(axis=0, dtype=np.uint16)
        picks.append(int(np.argmax(gains / prices)))
        samples.append(sample)
    return picks, samples


def pruned(source: ClauseSource, chosen: Iterable[int], known: Words | None = None) -> list[int]:
    """A minimal hitting set inside the hitting set `chosen`. The highest elements, which are the dearest, go first.

    `known` clauses spare questions to the source: an element that alone hits one of them has to stay.
    """
    kept = set(chosen)
    if isinstance(source, ListedClauses):
        hits = [kept.intersection(clause) for clause in source.lists]
        holders, counts = occurrences(hits), Counter(dict(enumerate(map(len, hits))))
        for element in sorted(kept, reverse=True):
            if all(counts[position] > 1 for position in holders[element]):
                kept.remove(element)
                counts.subtract(holders[element])
        return sorted(kept)
    doubtful = set(kept)
    if known is not None:
        met = known & bitsets.mask(kept, source.size)
        needed = np.bitwise_or.reduce(met[bitsets.sizes(met) == 1], axis=0, keepdims=True)
        doubtful.difference_update(*bitsets.to_lists(needed, source.size))
    return sorted(_without_needless(source, kept, sorted(doubtful, reverse=True)))


def _without_needless(source: ClauseSource, kept: set[int], doubtful: list[int]) -> set[int]:
    """Drop what can go, trying long runs at once: thousands of free attributes take a few questions."""
    if not doubtful or source.is_hit_by(sorted(rest := kept.difference(doubtful))):
        return rest if doubtful else kept
    if len(doubtful) == 1:
        return kept
    step = 1 if len(doubtful) <= 32 else len(doubtful) // 2
    for start in range(0, len(doubtful), step):
        kept = _without_needless(source, kept, doubtful[start : start + step])
    return kept
