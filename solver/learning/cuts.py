"""Ways to cut one numeric column. Each sees its distinct values in order, and cut i falls just after value i."""

import math

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Counts = NDArray[np.int64]

_KMEANS_POINTS = 1024


def equal_width(numbers: Numbers, bins: int) -> list[float]:
    """Thresholds that part the range into equal lengths. Unlike the other cuts, these do not depend on the gaps.

    >>> equal_width(np.array([0.0, 0.1, 0.9]), 3)
    [0.3, 0.6]
    """
    low, high = numbers[0], numbers[-1]
    return sorted({float(f"{low / bins * (bins - i) + high / bins * i:.14g}") for i in range(1, bins)})


def equal_frequency(sizes: Counts, bins: int) -> list[int]:
    """Cuts as near as ties allow to the quantiles. `sizes` counts the rows that hold each value.

    >>> equal_frequency(np.array([1, 1, 1, 1, 2]), 3)
    [1, 3]
    """
    below = sizes.cumsum()[:-1]
    nearest = np.interp(np.arange(1, bins) * sizes.sum() / bins, below, np.arange(len(below)))
    return sorted(set(nearest.round().astype(int).tolist()))


def kmeans(numbers: Numbers, sizes: Counts, bins: int) -> list[int]:
    """Cuts with the least squared distance from each value to the mean of its bin, by dynamic programming.

    Exact for up to 1,024 distinct values; with more, it chooses among that many places, spread by rank and by gap.

    >>> kmeans(np.array([1.0, 2, 10, 11, 30]), np.ones(5, int), 3)
    [1, 3]
    """
    ends = np.arange(len(numbers) + 1)
    if len(numbers) > _KMEANS_POINTS:
        by_rank = np.linspace(0, len(numbers), _KMEANS_POINTS // 2).astype(int)
        ends = np.union1d(by_rank, np.argsort(np.diff(numbers), kind="stable")[-_KMEANS_POINTS // 2 :] + 1)
    scaled = numbers / np.abs(numbers).max()
    rows = np.append(0, sizes.cumsum())[ends]
    sums = np.append(0, (sizes * (scaled - scaled.mean())).cumsum())[ends]
    # The least distance within the bins is the most between them: merit[i, j] is that of a bin from end i to end j.
    spans = rows - rows[:, None]
    merit = np.divide((sums - sums[:, None]) ** 2, spans, out=np.full(spans.shape, -np.inf), where=spans > 0)
    best, starts = merit[0], []
    for _ in range(min(bins, len(ends) - 1) - 1):
        totals = best[:, None] + merit
        best = totals.max(axis=0)
        starts.append(totals.argmax(axis=0))
    cuts, end = [], len(ends) - 1
    for start in reversed(starts):
        end = start[end]
        cuts.append(int(ends[end]) - 1)
    return cuts[::-1]


def entropy(counts: Counts, *, at_least_one: bool = False) -> list[int]:
    """Fayyad and Irani's cuts: split where the entropy falls most, while the fall pays for describing the cut.

    `counts[i, c]` counts the rows that hold value i and class c.

    >>> entropy(np.array([[9, 0], [8, 1], [0, 9], [1, 9]]))
    [1]
    """
    cuts: list[int] = []
    spans = [(0, len(counts))]
    while spans:
        start, stop = spans.pop()
        if stop - start < 2:
            continue
        running = counts[start:stop].cumsum(axis=0)
        whole, left, right = running[-1], running[:-1], running[-1] - running[:-1]
        best = int((_bits(left) + _bits(right)).argmin())
        if _pays(whole, left[best], right[best]) or (at_least_one and not cuts):
            cuts.append(start + best)
            spans += [(start, start + best + 1), (start + best + 1, stop)]
    return sorted(cuts)


def _bits(counts: Counts) -> Numbers:
    """The entropy of the class counts along the last axis, times their total."""
    total = counts.sum(axis=-1)
    bits: Numbers = total * np.log2(total) - (counts * np.log2(counts.clip(min=1))).sum(axis=-1)
    return bits


def _pays(whole: Counts, left: Counts, right: Counts) -> bool:
    """The test of minimum description length."""
    classes = int(np.count_nonzero(whole))
    spread = [np.count_nonzero(part) * _bits(part) / part.sum() for part in (whole, left, right)]
    cost = math.log2(whole.sum() - 1) + math.log2(3**classes - 2) - (spread[0] - spread[1] - spread[2])
    return bool(_bits(whole) - _bits(left) - _bits(right) > cost)


def threshold_between(low: float, high: float, *, whole: bool = False) -> float:
    """A round number t near the middle of a gap, with low <= t < high. It is a whole number for a `whole` column.

    >>> threshold_between(4.7, 4.8), threshold_between(1.9, 3.3), threshold_between(3, 4, whole=True)
    (4.75, 2.6, 3)
    """
    middle, quarter = low / 2 + high / 2, high / 4 - low / 4
    if whole and high - low == 1:
        return low
    for digits in range(17):
        rounded = float(f"{middle:.{digits}e}")
        if abs(rounded - middle) <= quarter and low <= rounded < high:
            return rounded
    return low
