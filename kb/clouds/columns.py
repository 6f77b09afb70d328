"""Numbers for the backward generators, taken from the columns of a sheet."""

from typing import Any

import numpy as np

from ...solver.errors import RoughcutError, listing
from ...solver.tables.cells import as_number
from ...solver.tables.read import read_cases
from ...solver.tables.sheet import Sheet
from ...solver.tables.table import Value
from ..table_files import read_table
from .backward import Estimate, fit_cloud
from .widths import Floats


def read_columns(path: str, **layout: Any) -> Sheet:
    """The columns of a data file, or of the table in a `.kb` file."""
    if not path.lower().endswith(".kb"):
        return read_cases(path, **layout)
    table = read_table(path)
    return Sheet(tuple(table.columns), notes=table.notes)


def only_numeric_column(sheet: Sheet) -> str:
    """The column that is meant when none is named."""
    numeric = [column.name for column in sheet.columns if column.numbers is not None]
    if len(numeric) != 1 and len(sheet.names) != 1:
        raise RoughcutError(f"choose a column with --column: {listing(numeric or sheet.names)}")
    return (numeric or sheet.names)[0]


def numbers_in(sheet: Sheet, name: str, *, allow_missing: bool = False) -> Floats:
    """A column's numbers, row by row, with NaN for a missing one where that is allowed."""
    column = sheet.column(name)

    def number(code: int, value: Value) -> float:
        try:
            if value is None and not allow_missing:
                raise RoughcutError(f"{name} has no number here; --skip-missing leaves such rows out")
            return np.nan if value is None else as_number(value, name)
        except RoughcutError as error:
            rows = np.flatnonzero(column.codes == code)
            if rows.size:
                raise RoughcutError(error.message, sheet.place(int(rows[0]))) from None
            return np.nan

    numbers = column.numbers
    if numbers is None or (np.isnan(numbers).any() and not allow_missing):
        numbers = np.array([number(code, value) for code, value in enumerate(column.values)], np.float64)
    return numbers[column.codes]


def fit_column(
    sheet: Sheet,
    name: str,
    *,
    certainty: str | None = None,
    by: str | None = None,
    method: str | None = None,
    skip_missing: bool = False,
) -> dict[Value, Estimate]:
    """A cloud for each value of the column `by`, in order of appearance; or else one for all rows, under `None`."""
    names = [name] if certainty is None else [name, certainty]
    numbers = np.array([numbers_in(sheet, each, allow_missing=skip_missing) for each in names])
    known = ~np.isnan(numbers).any(axis=0)
    if by is None or not len(sheet):
        return {None: fit_cloud(*numbers[:, known], method=method)}
    groups = sheet.column(by)
    members = np.split(np.argsort(groups.codes, kind="stable"), np.bincount(groups.codes).cumsum()[:-1])
    estimates = {}
    for rows in sorted(filter(len, members), key=lambda rows: rows[0]):
        try:
            estimates[groups[rows[0]]] = fit_cloud(*numbers[:, rows[known[rows]]], method=method)
        except RoughcutError as error:
            raise RoughcutError(f"where {by} is {groups[rows[0]]}: {error}") from None
    return estimates
