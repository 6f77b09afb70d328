"""From rows of cells to columns, a batch at a time, so that a long file is never held as Python objects."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import Place, RoughcutError
from ..words import counted
from .coding import concatenate
from .sheet import Sheet, check_size
from .table import Column

Row = tuple[int, Sequence[Any]]
"""The line that a row starts on, and its cells."""

_BATCH_CELLS = 500_000
_BATCH_ROWS = 200
_THREADED_ROWS = 100_000


class Collector:
    """Gathers a sheet whose cells are still as they were written."""

    def __init__(self, names: Sequence[str], source: str | None) -> None:
        self.names = names
        self.source = source
        self._place = Place(source) if source else None
        self._height = 0
        self._pieces: list[Sequence[Column]] = []
        self._lines: list[NDArray[np.uint32]] = []
        check_size(0, len(names), self._place)

    def add_rows(self, rows: Iterable[Row]) -> None:
        """Add rows, which need a cell for each column."""
        rows = iter(rows)
        while batch := list(islice(rows, max(_BATCH_CELLS // (len(self.names) + 1), _BATCH_ROWS))):
            for line, cells in batch:
                if len(cells) != len(self.names):
                    raise ragged(len(cells), len(self.names), Place(self.source or "table", line))
            by_column = zip(*(cells for _, cells in batch), strict=True)
            columns = [Column.of(name, cells) for name, cells in zip(self.names, by_column, strict=True)]
            self.add_columns(columns, np.array([line for line, _ in batch], np.uint32))

    def add_columns(self, columns: Sequence[Column], lines: NDArray[np.uint32]) -> None:
        """Add rows that are coded already."""
        self._height += len(lines)
        check_size(self._height, len(self.names), self._place)
        self._pieces.append(columns)
        self._lines.append(lines)

    def sheet(self, **declared: Any) -> Sheet:
        """All that was added. `declared` holds further fields of the sheet."""
        if not self._pieces:
            self.add_columns([Column.of(name, ()) for name in self.names], np.zeros(0, np.uint32))
        waiting = dict(enumerate(zip(*self._pieces, strict=True)))
        self._pieces = []

        def joined(position: int) -> Column:
            return concatenate(waiting.pop(position))  # the pieces are freed as soon as they are joined

        if self._height < _THREADED_ROWS:
            columns = tuple(map(joined, range(len(self.names))))
        else:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(2) as pool:
                columns = tuple(pool.map(joined, range(len(self.names))))
        return Sheet(columns, self.source, np.concatenate(self._lines), **declared)


def collect(names: Sequence[str], rows: Iterable[Row], source: str | None, **declared: Any) -> Sheet:
    """The sheet that these rows make."""
    collector = Collector(names, source)
    collector.add_rows(rows)
    return collector.sheet(**declared)


def ragged(cells: int, columns: int, place: Place, advice: str = "") -> RoughcutError:
    """The error for a row of the wrong length."""
    return RoughcutError(f"this row has {counted(cells, 'cell')}, but the table has {columns} columns{advice}", place)
