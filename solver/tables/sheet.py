"""Named columns, as a file or a frame gives them, before any is chosen as the decision."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import Place, RoughcutError, listing, unknown_name
from .cells import fold, trim
from .coding import take_rows
from .table import Column

MOST_ROWS = 20_000_000
MOST_COLUMNS = 100_000
MOST_CELLS = 1_000_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """Columns of equal length, and what their source declares about them."""

    columns: tuple[Column, ...]
    source: str | None = None
    lines: NDArray[np.integer[Any]] | None = None
    """The line of the source on which each row starts."""
    notes: tuple[str, ...] = ()
    decisions: tuple[str, ...] = ()
    """The columns that the source declares to be decisions."""
    labels: tuple[str, ...] = ()
    """Those that it declares only to name the rows."""
    ignored: tuple[str, ...] = ()
    """Those that it declares to be of no use."""
    delimiter: str | None = None
    marks: frozenset[str] = frozenset()
    """The decimal marks that the reader has seen already."""

    def __len__(self) -> int:
        return len(self.columns[0].codes) if self.columns else 0

    def __repr__(self) -> str:
        return f"<Sheet: {len(self):,} rows, {len(self.columns):,} columns>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The columns' names, in order."""
        return tuple(column.name for column in self.columns)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return dict(zip(self.names, self.columns, strict=True))

    @cached_property
    def _by_folded_name(self) -> dict[str, list[Column]]:
        found: dict[str, list[Column]] = {}
        for column in self.columns:
            found.setdefault(fold(column.name), []).append(column)
        return found

    def find(self, name: object) -> Column | None:
        """The column with this name, in any letter case if that leaves no doubt."""
        if str(name) in self._by_name:
            return self._by_name[str(name)]
        alike = self._by_folded_name.get(fold(trim(str(name))), [])
        return alike[0] if len(alike) == 1 else None

    def column(self, name: object, what: str = "column") -> Column:
        """The column with this name, which has to exist. `what` is the word for it in the error."""
        if (column := self.find(name)) is None:
            raise RoughcutError(unknown_name(what, str(name), self.names), self.place())
        return column

    def place(self, row: int | None = None) -> Place | None:
        """Where a row, or the whole sheet, stands in the source."""
        if self.source is None:
            return None
        return Place(self.source, None if row is None or self.lines is None else int(self.lines[row]))

    def where(self, rows: NDArray[np.intp]) -> str:
        """Some rows in words, such as "lines 4, 7"."""
        numbers = rows + 1 if self.lines is None else self.lines[rows]
        return numbered("row" if self.lines is None else "line", numbers.tolist())

    def noting(self, *notes: str) -> "Sheet":
        """The same sheet with more notes."""
        return replace(self, notes=(*self.notes, *notes))

    def without(self, rows: NDArray[np.intp], why: str | None = None) -> "Sheet":
        """Leave rows out, and say why in a note."""
        if not len(rows):
            return self
        kept = np.ones(len(self), bool)
        kept[rows] = False
        return replace(
            self.noting(f"Left out {self.where(rows)}: {why}.") if why else self,
            columns=tuple(take_rows(column, kept) for column in self.columns),
            lines=None if self.lines is None else self.lines[kept],
        )


def numbered(noun: str, numbers: Iterable[int]) -> str:
    """Numbered things in words.

    >>> numbered("line", [4]), numbered("line", range(1, 9))
    ('line 4', 'lines 1, 2, 3, 4, 5 and 3 more')
    """
    numbers = list(numbers)
    return f"{noun}{'s' * (len(numbers) != 1)} {listing(numbers, most=5)}"


def check_size(rows: int, columns: int, place: Place | None) -> None:
    """Refuse a table that is past the limits."""
    sizes = {"rows": (rows, MOST_ROWS), "columns": (columns, MOST_COLUMNS), "cells": (rows * columns, MOST_CELLS)}
    for what, (size, most) in sizes.items():
        if size > most:
            raise RoughcutError(f"the table has more than {most:,} {what}, which is the limit", place)
