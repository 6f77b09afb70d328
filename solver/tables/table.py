"""A decision table, with each column coded as small integers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import RoughcutError, unknown_name

Value = str | int | float | None
"""A cell. `None` is a missing value, and a whole number is always an `int`."""

Codes = NDArray[np.unsignedinteger[Any]]


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `values[codes[i]]`. The values are distinct, so equal codes mean equal cells.

    `codes` has the smallest unsigned type that fits. A value need not occur in any row.
    """

    name: str
    codes: Codes
    values: Sequence[Value]

    @classmethod
    def of(cls, name: str, cells: Iterable[Value]) -> "Column":
        """Code cells that are clean already."""
        index: dict[Value, int] = {}
        codes = [index.setdefault(cell, len(index)) for cell in cells]
        return cls(name, np.array(codes, np.min_scalar_type(max(len(index) - 1, 0))), tuple(index))

    def __getitem__(self, row: int) -> Value:
        return self.values[int(self.codes[row])]

    @cached_property
    def missing_code(self) -> int | None:
        """The code that stands for a missing value, if there is one."""
        return self.values.index(None) if None in self.values else None

    @cached_property
    def numbers(self) -> NDArray[np.float64] | None:
        """The number behind each code, with NaN for missing; `None` unless the column is numeric."""
        if any(isinstance(value, str) for value in self.values):
            return None
        return np.array(self.values, np.float64)


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Rows described by condition attributes and one or more decisions. Rows are numbered from 0 in Python."""

    attributes: tuple[Column, ...]
    decisions: tuple[Column, ...]
    label: Column | None = None
    """A column that only names the rows."""
    source: str | None = None
    """The file that the table was read from."""
    notes: tuple[str, ...] = ()
    """What the reader did that the user should know, one sentence each."""

    def __len__(self) -> int:
        return len(self.decisions[0].codes)

    def __repr__(self) -> str:
        return f"<Table: {len(self):,} rows, {len(self.attributes):,} attributes, decision {self.decision.name!r}>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The attributes' names, in column order."""
        return tuple(column.name for column in self.attributes)

    @cached_property
    def decision(self) -> Column:
        """The decision. Several decision columns act as one, whose values are their combinations."""
        if len(self.decisions) == 1:
            return self.decisions[0]
        codes = np.stack([column.codes for column in self.decisions], axis=1)
        _, firsts, combined = np.unique(codes, axis=0, return_index=True, return_inverse=True)
        values = tuple(repr(tuple(column[row] for column in self.decisions)) for row in firsts)
        name = ", ".join(column.name for column in self.decisions)
        return Column(name, combined.astype(np.min_scalar_type(len(values) - 1)), values)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def position(self, name: str) -> int:
        """Where an attribute stands among the attributes."""
        if name not in self._positions:
            raise RoughcutError(unknown_name("attribute", str(name), self.names))
        return self._positions[name]

    def row_name(self, row: int) -> Value:
        """How a row is shown to the user: by its label, or else by its number from 1."""
        return int(row) + 1 if self.label is None else self.label[row]

    def select(self, names: Iterable[str]) -> "Table":
        """The same rows with only these attributes."""
        return replace(self, attributes=tuple(self.attributes[self.position(name)] for name in names))

    def take(self, rows: NDArray[Any]) -> "Table":
        """Some of the rows, by index or by mask. Codes keep their meaning."""

        def taken(column: Column) -> Column:
            return replace(column, codes=column.codes[rows])

        return replace(
            self,
            attributes=tuple(map(taken, self.attributes)),
            decisions=tuple(map(taken, self.decisions)),
            label=None if self.label is None else taken(self.label),
        )
