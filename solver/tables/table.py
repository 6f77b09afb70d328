"""A decision table, with each column coded as small integers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ..display import html_grid
from ..errors import RoughcutError, unknown_name

Value = str | int | float | None
"""A cell. `None` is a missing value, and a whole number is always an `int`."""

Codes = NDArray[np.unsignedinteger[Any]]


def code_type(count: int) -> np.dtype[Any]:
    """The smallest unsigned type that can tell `count` values apart."""
    return np.min_scalar_type(max(count - 1, 0))


class Numbers(Sequence[Value]):
    """Values kept in an array, since a column of measurements may have millions. They ascend; NaN, last, is missing."""

    __slots__ = ("array",)

    def __init__(self, array: NDArray[np.float64]) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator[Value]:
        return map(from_float, self.array.tolist())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Numbers):
            return np.array_equal(self.array, other.array, equal_nan=True)
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Numbers({self.array})"

    @overload
    def __getitem__(self, index: int) -> Value: ...
    @overload
    def __getitem__(self, index: slice) -> "Numbers": ...
    def __getitem__(self, index: int | slice) -> "Value | Numbers":
        return Numbers(self.array[index]) if isinstance(index, slice) else from_float(float(self.array[index]))


def from_float(number: float) -> Value:
    """A float as a value.

    >>> from_float(2.0), from_float(2.5), from_float(float("nan"))
    (2, 2.5, None)
    """
    return int(number) if number.is_integer() else number if number == number else None


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `values[codes[i]]`. The values are distinct, so equal codes mean equal cells.

    `codes` has the smallest unsigned type that fits. A value need not occur in any row.
    """

    name: str
    codes: Codes
    values: Sequence[Value]
    nominal: bool = False
    """Whether the source declares that any numbers here are only names of categories."""

    @classmethod
    def of(cls, name: str, cells: Iterable[Value]) -> "Column":
        """Code cells that are clean already."""
        cells = cells if isinstance(cells, list | tuple) else list(cells)
        values = tuple(dict.fromkeys(cells))
        if len(values) == len(cells):
            return cls(name, np.arange(len(cells), dtype=code_type(len(cells))), values)
        code_of = dict(zip(values, range(len(values)), strict=True))
        return cls(name, np.fromiter(map(code_of.__getitem__, cells), code_type(len(values)), len(cells)), values)

    def __getitem__(self, row: int) -> Value:
        return self.values[int(self.codes[row])]

    def cells(self) -> list[Value]:
        """Every row's value."""
        return list(map(list(self.values).__getitem__, self.codes.tolist()))

    @cached_property
    def missing_code(self) -> int | None:
        """The code that stands for a missing value, if there is one."""
        if isinstance(self.values, Numbers):
            return len(self.values) - 1 if self.values and self.values[-1] is None else None
        return self.values.index(None) if None in self.values else None

    @cached_property
    def numbers(self) -> NDArray[np.float64] | None:
        """The number behind each code, with NaN for missing; `None` unless the column is numeric."""
        if self.nominal:
            return None
        if isinstance(self.values, Numbers):
            return self.values.array
        return None if any(isinstance(value, str) for value in self.values) else np.array(self.values, np.float64)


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
    row_numbers: NDArray[np.intp] | None = None
    """Each row's number in the source, from 1, if the reader left some rows out."""
    other_files: tuple[str, ...] = ()
    """The files that `source` led to, as a `.kb` file leads to its data."""

    def __len__(self) -> int:
        return len(self.decisions[0].codes)

    def __repr__(self) -> str:
        return f"<Table: {len(self):,} rows, {len(self.attributes):,} attributes, decision {self.decision.name!r}>"

    def _repr_html_(self) -> str:
        columns = (*self.attributes, *self.decisions)
        header = [self.label.name if self.label else "", *(column.name for column in columns)]
        rows = ([self.row_name(row), *(column[row] for column in columns)] for row in range(len(self)))
        return html_grid(repr(self)[1:-1], header, rows, len(self))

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
        return Column(name, combined.astype(code_type(len(values))), values)

    @property
    def columns(self) -> tuple[Column, ...]:
        """The label, if there is one, then the attributes, then the decisions."""
        return (*([self.label] if self.label else []), *self.attributes, *self.decisions)

    @property
    def files(self) -> tuple[str, ...]:
        """Every file that the table was read from, which no output may replace."""
        return (*filter(None, [self.source]), *self.other_files)

    @cached_property
    def missing_cells(self) -> int:
        """How many cells of the attributes are missing."""
        gappy = (column for column in self.attributes if column.missing_code is not None)
        return sum(int(np.count_nonzero(column.codes == column.missing_code)) for column in gappy)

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
        name = None if self.label is None else self.label[row]
        if name is not None:
            return name
        return int(row) + 1 if self.row_numbers is None else int(self.row_numbers[row])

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
            row_numbers=None if self.row_numbers is None else self.row_numbers[rows],
        )
