"""Taking from a sheet what is not data, and giving each column a name."""

import re
from collections import Counter
from collections.abc import Callable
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

_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|razem|合计|总计)[:：]?")
_MEAN = re.compile(r"(?:mean|average|avg|mittelwert|平均值?|均值)[:：]?")
_SUMMARY = re.compile(rf"{_TOTAL.pattern}|{_MEAN.pattern}|(?:median|sd|std|stdev|min|max|count|标准差)[:：]?")
_MEASURES = ((_TOTAL, np.sum), (_MEAN, np.mean))
_MOST_LAST_ROWS = 10  # of summaries, or of footnotes


def name_columns(sheet: Sheet) -> Sheet:
    """Give every column a name of its own. One with neither a name nor a value is no column."""
    columns = [column for column in sheet.columns if column.name or not is_blank(column.values)]
    taken = {column.name for column in columns}
    seen: Counter[str] = Counter()
    renamed, labels, ignored = [], list(sheet.labels), list(sheet.ignored)
    for position, column in enumerate(columns):
        seen[column.name] += 1
        if column.name and seen[column.name] == 1:
            continue
        stem, start = (column.name, seen[column.name]) if column.name else ("column", position + 1)
        name = next(name for number in count(start) if (name := f"{stem}_{number}") not in taken)
        taken.add(name)
        columns[position] = replace(column, name=name)
        if column.name:
            renamed.append(f"{name!r} (a second {column.name!r})")
        elif position == 0 and _is_index(column):
            labels.append(name)
        elif 2 * len(rows_holding(column, _codes_of(column, "", None))) > len(sheet):  # a jotting beside the table
            ignored.append(name)
        else:
            renamed.append(f"{name!r} (it has no name)")
    sheet = replace(sheet, columns=tuple(columns), labels=tuple(labels), ignored=tuple(ignored))
    return sheet.noting(f"Gave a new name to {listing(renamed, 5)}.") if renamed else sheet


def drop_blank_rows(sheet: Sheet) -> Sheet:
    """Leave out the rows in which nothing is written."""
    return sheet.without(_rows_where_all(sheet, lambda _: ""))


def drop_furniture(sheet: Sheet) -> Sheet:
    """Leave out the rows that are not data: empty ones, the header again, and totals and averages at the foot."""
    sheet = drop_blank_rows(sheet)
    if len(sheet.columns) > 1:
        sheet = sheet.without(_rows_where_all(sheet, lambda column: column.name), "the header is repeated there")
    return sheet.without(_summary_rows(sheet), "totals or averages are not data")


def drop_footnotes(sheet: Sheet) -> Sheet:
    """Leave out the last rows if an empty row sets them apart, and each is only some words in the first column."""
    if sheet.lines is None or len(sheet.columns) < 3:
        return sheet
    first, *others = sheet.columns
    start = len(sheet)
    for row in range(len(sheet) - 1, max(len(sheet) - _MOST_LAST_ROWS, 1) - 1, -1):
        if any(name_of(column[row]) for column in others) or " " not in name_of(first[row]):
            break
        if sheet.lines[row] > sheet.lines[row - 1] + 1:
            start = row
    return sheet.without(np.arange(start, len(sheet)), "footnotes are not data")


def _summary_rows(sheet: Sheet) -> NDArray[np.intp]:
    """The last rows, if each starts with a word such as Total, and one holds the sum or the mean of a column."""

    def caption(row: int) -> str:
        return fold(next(filter(None, (name_of(column[row]) for column in sheet.columns)), ""))

    start = len(sheet)
    while start > max(2, len(sheet) - _MOST_LAST_ROWS) and _SUMMARY.fullmatch(caption(start - 1)):
        start -= 1
    rows = range(start, len(sheet))
    checks = ((row, measure) for row in rows for words, measure in _MEASURES if words.fullmatch(caption(row)))
    borne_out = any(_sums_up(column, start, row, measure) for row, measure in checks for column in sheet.columns)
    return np.array(rows if borne_out else (), np.intp)


def _sums_up(column: Column, height: int, row: int, measure: Callable[[NDArray[np.float64]], float]) -> bool:
    """Whether a row holds this measure of the numbers in the first `height` rows, as far as rounding shows."""
    numbers = np.array([None if isinstance(value, str) else value for value in map(clean, column.values)], float)
    above, claimed = numbers[column.codes[:height]], numbers[column.codes[row]]
    above = above[~np.isnan(above)]
    return bool(claimed and len(above) and np.isclose(measure(above), claimed, rtol=0.005))


def _rows_where_all(sheet: Sheet, text_of: Callable[[Column], str]) -> NDArray[np.intp]:
    """The rows in which every column holds its given text."""
    rows = None
    for column in sorted(sheet.columns, key=lambda column: len(column.values)):
        codes = [] if isinstance(column.values, Numbers) else _codes_of(column, text_of(column))
        if not codes:
            return np.zeros(0, np.intp)
        rows = rows_holding(column, codes) if rows is None else rows[np.isin(column.codes[rows], codes)]
    return np.zeros(0, np.intp) if rows is None else rows


def _codes_of(column: Column, *texts: str | None) -> list[int]:
    return [code for code, cell in enumerate(column.values) if (cell if cell is None else name_of(cell)) in texts]


def _is_index(column: Column) -> bool:
    """Whether an unnamed first column is the row index that pandas and R write. In joined frames it starts again."""
    if [clean(column[row]) for row in range(min(len(column.codes), 5))] == [0, 1, 2, 3, 4]:
        return True
    return len(column.values) == len(column.codes) and float not in map(type, map(clean, column.values[:HEAD_ROWS]))
