"""Taking from a sheet what is not data, and giving each column a name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..errors import listing
from .cells import clean, fold
from .coding import rows_holding
from .headers import HEAD_ROWS, is_blank, name_of
from .sheet import Sheet
from .table import Column, Numbers
from .tidy import means_no_number

_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|average|mean|razem|合计|总计|平均值?)[:：]?")


def name_columns(sheet: Sheet) -> Sheet:
    """Give every column a name of its own. One with neither a name nor a value is no column."""
    columns = [column for column in sheet.columns if column.name or not is_blank(column.values)]
    taken = {column.name for column in columns}
    seen, renamed, labels = {""}, [], sheet.labels
    suffixes: dict[str, Iterator[int]] = {}
    for position, column in enumerate(columns):
        if column.name in seen:
            stem = column.name or "column"
            numbers = suffixes.setdefault(stem, count(2)) if column.name else count(position + 1)
            name = next(name for number in numbers if (name := f"{stem}_{number}") not in taken)
            taken.add(name)
            columns[position] = replace(column, name=name)
            renamed.append(f"{name!r} ({f'a second {stem!r}' if column.name else 'it has no name'})")
            if (
                not position
                and len(column.values) == len(sheet)
                and float not in {type(clean(cell)) for cell in column.values[:HEAD_ROWS]}
            ):  # pandas' or R's index
                labels += (name,)
                renamed.pop()
        seen.add(column.name)
    sheet = replace(sheet, columns=tuple(columns), labels=labels)
    return sheet.noting(f"Gave a new name to {listing(renamed, 5)}.") if renamed else sheet


def drop_blank_rows(sheet: Sheet) -> Sheet:
    """Leave out the rows in which nothing is written."""
    return sheet.without(_rows_where_all(sheet, lambda _: ""))


def drop_furniture(sheet: Sheet) -> Sheet:
    """Leave out the rows that are not data: empty ones, the header again, and a row of totals at the foot."""
    sheet = drop_blank_rows(sheet)
    if len(sheet.columns) > 1:
        sheet = sheet.without(_rows_where_all(sheet, lambda column: column.name), "the header is repeated there")
    if len(sheet) > 2 and (first := next((column for column in sheet.columns if name_of(column[-1])), None)):
        alone = np.count_nonzero(first.codes == first.codes[-1]) == 1
        if alone and _TOTAL.fullmatch(fold(name_of(first[-1]))) and _only_sums(sheet, first):
            return sheet.without(
                np.array([len(sheet) - 1]), f"it starts with {name_of(first[-1])!r}, so it sums up the others"
            )
    return sheet


def _only_sums(sheet: Sheet, caption: Column) -> bool:
    values = (clean(column[-1]) for column in sheet.columns if column is not caption)
    return all(not isinstance(value, str) or means_no_number(value) for value in values)


def _rows_where_all(sheet: Sheet, text_of: Callable[[Column], str]) -> NDArray[np.intp]:
    """The rows in which every column holds its given text."""
    rows = None
    for column in sorted(sheet.columns, key=lambda column: len(column.values)):
        text = text_of(column)
        cells = () if isinstance(column.values, Numbers) else column.values
        codes = [code for code, cell in enumerate(cells) if cell is not None and name_of(cell) == text]
        if not codes:
            return np.zeros(0, np.intp)
        rows = rows_holding(column, codes) if rows is None else rows[np.isin(column.codes[rows], codes)]
    return np.zeros(0, np.intp) if rows is None else rows
