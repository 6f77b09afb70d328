"""The mixed groups after each attribute of a candidate, kept for the next one, which mostly starts the same way."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..compiled import kernel
from .partitions import Coded, Groups, Labels, Rows

_SEEN_IN, _COUNT, _LABEL, _NEW_ID = range(4)  # the columns of `slots`, which has a row for each code
_MIXED = -1  # in _LABEL


class Trail:
    """One thread's partitions. Splitting by one attribute is a compiled counting pass, with no sort."""

    def __init__(self, coded: Coded, labels: Labels, groups: Groups) -> None:
        self._coded, self._labels = coded, labels.astype(np.uint32)
        self._root = Groups(groups.rows.copy(), groups.dense_ids())
        self._columns: dict[int, NDArray[np.uint32]] = {}
        self._path: list[tuple[int, Groups]] = []
        self._room: list[Rows] = []  # for each depth

    def mixed(self, chosen: Sequence[int]) -> Groups:
        """The groups that the attributes leave with more than one label. The next call overwrites them."""
        groups = self._root
        for depth, attribute in enumerate(chosen):
            if depth == len(self._path) or self._path[depth][0] != attribute:
                self._path[depth:] = [(attribute, self._split(groups, attribute, depth))]
            groups = self._path[depth][1]
        return groups

    def _split(self, groups: Groups, attribute: int, depth: int) -> Groups:
        if attribute not in self._columns:
            self._columns[attribute] = self._coded.matrix[attribute].astype(np.uint32)
        if depth == len(self._room):
            self._room.append(np.empty((2, len(self._root)), np.int64))
        (rows, ids), slots = self._room[depth], np.zeros((self._coded.radices[attribute], 4), np.int64)
        count = _refine(groups.rows, groups.ids, self._columns[attribute], self._labels, slots, rows, ids)
        return Groups(rows[:count], ids[:count])


def load_kernel() -> None:
    """Have the kernel compiled along with the search's others, so that a user waits for the compiler only once."""
    if not _refine.loaded:
        rows, codes = np.empty(0, np.int64), np.empty(0, np.uint32)
        _refine(rows, rows, codes, codes, np.empty((0, 4), np.int64), rows, rows)


@kernel
def _refine(
    rows: Rows,
    ids: Rows,
    codes: NDArray[np.uint32],
    labels: NDArray[np.uint32],
    slots: Rows,
    new_rows: Rows,
    new_ids: Rows,
) -> int:
    """Split each group by code, and write out the parts with mixed labels. Returns how many rows they have."""
    start, written, new_id = 0, 0, 0
    while start < len(rows):
        end, any_mixed = start, False
        while end < len(rows) and ids[end] == ids[start]:
            row = np.uint64(rows[end])
            slot, label = slots[codes[row]], np.int64(labels[row])
            known = slot[_SEEN_IN] == start + 1
            mixes = known & (slot[_LABEL] != label)
            slot[_COUNT], slot[_LABEL] = slot[_COUNT] * known + 1, _MIXED if mixes else label
            slot[_SEEN_IN], slot[_NEW_ID] = start + 1, -1
            any_mixed, end = any_mixed | mixes, end + 1
        for row in rows[start : end if any_mixed else start]:
            slot = slots[codes[np.uint64(row)]]
            if slot[_LABEL] == _MIXED:
                if slot[_NEW_ID] < 0:  # from here on, _COUNT is where the part's next row goes
                    slot[_NEW_ID], slot[_COUNT], written = new_id, written, written + slot[_COUNT]
                    new_id += 1
                new_rows[slot[_COUNT]], new_ids[slot[_COUNT]] = row, slot[_NEW_ID]
                slot[_COUNT] += 1
        start = end
    return written
