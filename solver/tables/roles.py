"""Choosing which columns are decisions, which are attributes, and which only name the rows."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..errors import RoughcutError, listing
from .cells import fold
from .coding import rows_holding
from .sheet import Sheet
from .table import Column, Table

Names = str | Iterable[str]
"""A column's name, several with commas between them, or a list of those."""

_THING = r"patient|case|subject|sample|record|row|object|obj|participant|student|customer|respondent|specimen|serial"
_LABEL_NAME = re.compile(
    rf"(?:.* )?(?:id|uid|uuid|identifier|name)|id .*|(?:{_THING})(?: ?(?:id|no|nr|num|number|code|#))*"
    r"|index|idx|unnamed 0|#|№|mrn|.*(?:编号|序号|姓名|学号|住院号|病历号|身份证号?)|患者|病人|对象|样本"
)
_WEAK_LABEL_NAME = re.compile(r"no|nr|u|lp")
_SERIAL = re.compile(r"([^\W\d]*[-_ #]?)\d+")
_MEASUREMENT = re.compile(
    r"[-+<>≤≥=~$€£¥(\[ ]*(?!0\d)[\d.,]+(?:e-\d+)? ?(?:[^\d-]{0,8}|(?:/|\.\.|-|,) ?-?[\d.]{1,7}\D{0,6})"
)
_SAMPLE = 200


def assign_roles(sheet: Sheet, decision: Names | None, ignore: Names, keep: Names) -> Table:
    """The decision table that a tidy sheet holds."""
    kept = set(named(sheet, keep))
    ignored = set(named(sheet, ignore))
    decisions = chosen = named(sheet, () if decision is None else decision)
    if clash := [name for name in (*decisions, *kept) if name in ignored]:
        raise RoughcutError(f"the column {clash[0]!r} cannot be both used and ignored", sheet.place())
    unused = [name for name in sheet.ignored if name not in kept and name not in decisions]
    ignored.update(unused)
    usable = [name for name in sheet.names if name not in ignored and name not in sheet.labels]
    decisions = decisions or [name for name in sheet.decisions if name not in ignored] or usable[-1:]
    if not decisions or len(sheet.columns) == 1:
        raise RoughcutError(_too_narrow(sheet), sheet.place())
    if unused:
        sheet = sheet.noting(
            f"Left out {listing(map(repr, unused), 5)}, which the file does not use; --keep brings one back."
        )

    height = len(sheet)
    undecided = _undecided(sheet, decisions)
    sheet = sheet.without(undecided, f"there is no decision in {listing(map(repr, decisions))}")
    others = [column for column in sheet.columns if column.name not in ignored and column.name not in decisions]
    labels = [
        column
        for column in others
        if column.name not in kept
        and (column.name in sheet.labels or _names_rows(column, column is sheet.columns[0], len(others) == 1))
    ]
    if labels[1:]:
        names = listing((repr(column.name) for column in labels[1:]), 5)
        sheet = sheet.noting(f"Left out {names}, which only name the rows too; --keep brings one back.")
    if not chosen and not sheet.decisions and _names_rows(sheet.column(decisions[0]), False, False):
        sheet = sheet.noting(f"The decision {decisions[0]!r} seems only to name the rows; --decision picks another.")
    return Table(
        tuple(column for column in others if column not in labels),
        tuple(map(sheet.column, decisions)),
        labels[0] if labels else None,
        sheet.source,
        sheet.notes,
        np.delete(np.arange(1, height + 1), undecided) if len(undecided) else None,
    )


def named(sheet: Sheet, names: Names) -> list[str]:
    """The columns that the user means. A name with a comma in it is taken whole if the sheet has it."""
    words = map(str, [names] if isinstance(names, str | int) else names)
    parts = (part for word in words for part in ([word] if sheet.find(word) else word.split(",")))
    return list(dict.fromkeys(sheet.column(part).name for part in parts if part.strip()))


def as_sheet(table: Table) -> Sheet:
    """A table's columns, so that their roles can be chosen again."""
    decisions = tuple(column.name for column in table.decisions)
    labels = (table.label.name,) if table.label else ()
    return Sheet(table.columns, table.source, notes=table.notes, decisions=decisions, labels=labels)


def _too_narrow(sheet: Sheet) -> str:
    if len(sheet.columns) > 1:
        return "every column is ignored, which leaves no decision"
    advice = "; if its cells are separated in an unusual way, use --delimiter" if sheet.delimiter else ""
    return f"the table has only one column, and needs attributes and a decision{advice}"


def _undecided(sheet: Sheet, decisions: list[str]) -> NDArray[np.intp]:
    rows = np.zeros(0, np.intp)
    for column in map(sheet.column, decisions):
        if column.missing_code is not None:
            rows = np.union1d(rows, rows_holding(column, [column.missing_code]))
    if len(rows) == len(sheet):
        message = f"no row has a decision in {listing(map(repr, decisions))}; choose another column with --decision"
        raise RoughcutError(message, sheet.place())
    return rows


def _names_rows(column: Column, first: bool, only: bool) -> bool:
    """Whether a column only names the rows. Its heading can say so; else its values have to, and leave less doubt."""
    height, distinct = len(column.codes), len(column.values)
    if height < 2 or distinct < height // 2:
        return False
    numbers = (replace(column, nominal=False) if column.nominal else column).numbers
    if numbers is not None and numbers[0] % 1 > 0:
        return False
    heading = " ".join(re.findall(r"[^\W_]+|[#№]", fold(re.sub(r"(?<=[a-z])(?=I[Dd]$|Name$)", " ", column.name))))
    if _LABEL_NAME.fullmatch(heading):
        return distinct > 0.75 * height and (numbers is None or not (numbers % 1 > 0).any())
    if only or distinct < 0.95 * height:
        return False
    least = 2 if first and _WEAK_LABEL_NAME.fullmatch(heading) else 5 if first else 10
    if numbers is not None:
        return height >= least and distinct == height and _counts_rows(column, numbers, first)
    texts = [str(value) for value in column.values[:_SAMPLE] if value is not None]
    prefixes = {serial and serial[1] for serial in map(_SERIAL.fullmatch, texts)}
    if len(prefixes) == 1 and None not in prefixes:  # p1, p2, or 007, 008; but not plain numbers with one 05 among them
        return height >= least and (prefixes != {""} or len(set(map(len, texts))) == 1)
    return height >= 12 and 2 * sum(bool(_MEASUREMENT.fullmatch(text)) for text in texts) < len(texts)


def _counts_rows(column: Column, numbers: NDArray[np.float64], first: bool) -> bool:
    """Whether distinct numbers, in ascending order, are a row counter or long identifiers."""
    low, high = float(numbers[0]), float(numbers[-1])
    long = 1e8 <= low <= high < 10 * low and len(numbers) >= 10
    if not (long or high - low == len(numbers) - 1) or (numbers % 1).any():
        return False
    in_order = bool((column.codes[1:] > column.codes[:-1]).all())
    if long:
        return first or in_order or low >= 1e12
    return (low in (0, 1) and in_order) or (first and len(numbers) >= 10 and (low in (0, 1) or low > 100))
