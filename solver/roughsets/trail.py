"""The mixed groups after each attribute of a candidate, kept for the next one, which mostly starts the same way."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..compiled import kernel
from .partitions import Coded, Groups, Labels, Rows

_SEEN_IN, _COUNT, _LABEL, _NEW_ID = range(4)  # the columns of `slots`, which has a row for each code
_ROW = (1 << 32) - 1
_MIXED = -1  # in _LABEL


class Trail:
    """One thread's partitions. Splitting by one attribute is a compiled counting pass, with no sort."""

    def __init__(self, coded: Coded, labels: Labels, groups: Groups) -> None:
        self._coded = coded
        # A row carries its label in its upper half, which spares the kernel a jump through memory.
        self._root = Groups(groups.rows | labels[groups.rows].astype(np.int64) << 32, groups.dense_ids())
        self._columns: dict[int, NDArray[np.uint32]] = {}
        self._path: list[tuple[int, Groups]] = []
        self._room: list[Rows] = []  # for each depth

    def mixed(self, chosen: Sequence[int]) -> Groups:
        """The groups that the attributes leave with more than one label. The next call overwrites their ids."""
        groups = self._root
        for depth, attribute in enumerate(chosen):
            if depth == len(self._path) or self._path[depth][0] != attribute:
                self._path[depth:] = [(attribute, self._split(groups, attribute, depth))]
            groups = self._path[depth][1]
        return Groups(groups.rows & _ROW, groups.ids)

    def _split(self, groups: Groups, attribute: int, depth: int) -> Groups:
        if attribute not in self._columns:
            self._columns[attribute] = self._coded.matrix[attribute].astype(np.uint32)
        if depth == len(self._room):
            self._room.append(np.empty((2, len(self._root)), np.int64))
        (rows, ids), slots = self._room[depth], np.zeros((self._coded.radices[attribute], 4), np.int64)
        count = _refine(groups.rows, groups.ids, self._columns[attribute], slots, rows, ids)
        return Groups(rows[:count], ids[:count])


def load_kernel() -> None:
    """Have the kernel compiled along with the search's others, so that a user waits for the compiler only once."""
    if not _refine.loaded:
        rows, codes = np.empty(0, np.int64), np.empty(0, np.uint32)
        _refine(rows, rows, codes, np.empty((0, 4), np.int64), rows, rows)


@kernel
def _refine(
    rows: Rows,
    ids: Rows,
    codes: NDArray[np.uint32],
    slots: Rows,
    new_rows: Rows,
    new_ids: Rows,
) -> int:
    """Split each group by code, and write out the parts with mixed labels. Returns how many rows they have."""
    start, written, new_id = 0, 0, 0
    while start < len(rows):
        end, any_mixed, group = np.uint64(start), False, ids[start]
        while end < len(rows) and ids[end] == group:
            slot, label = slots[codes[np.uint64(rows[end] & _ROW)]], rows[end] >> 32
            known = slot[_SEEN_IN] == start + 1
            mixes = known & (slot[_LABEL] != label)
            slot[_COUNT], slot[_LABEL] = slot[_COUNT] * known + 1, _MIXED if mixes else label
            slot[_SEEN_IN], slot[_NEW_ID] = start + 1, -1
            any_mixed, end = any_mixed | mixes, end + np.uint64(1)
        for row in rows[start : np.int64(end) if any_mixed else start]:
            slot = slots[codes[np.uint64(row & _ROW)]]
            if slot[_LABEL] == _MIXED:
                if slot[_NEW_ID] < 0:  # from here on, _COUNT is where the part's next row goes
                    slot[_NEW_ID], slot[_COUNT], written = new_id, written, written + slot[_COUNT]
                    new_id += 1
                place = np.uint64(slot[_COUNT])
                new_rows[place], new_ids[place] = row, slot[_NEW_ID]
                slot[_COUNT] += 1
        start = int(np.int64(end))
    return written
