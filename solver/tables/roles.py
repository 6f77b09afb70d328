"""Choosing which columns are decisions, which are attributes, and which only name the rows."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..errors import RoughcutError, listing
from .coding import rows_holding
from .labels import names_rows
from .sheet import Sheet
from .table import Table

Names = str | Iterable[str]
"""A column's name, several with commas between them, or a list of those."""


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
    guessed = not chosen and not sheet.decisions
    undecided = _undecided(sheet, decisions, guessed)
    sheet = sheet.without(undecided, f"there is no decision in {listing(map(repr, decisions))}")
    others = [column for column in sheet.columns if column.name not in ignored and column.name not in decisions]
    labels = [
        column
        for column in others
        if column.name not in kept
        and (column.name in sheet.labels or names_rows(column, first=column is sheet.columns[0], only=len(others) == 1))
    ]
    if labels[1:]:
        names = listing((repr(column.name) for column in labels[1:]), 5)
        sheet = sheet.noting(f"Left out {names}, which only name the rows too; --keep brings one back.")
    if guessed and names_rows(sheet.column(decisions[0])):
        sheet = sheet.noting(f"The decision {decisions[0]!r} seems only to name the rows; --decision picks another.")
    return Table(
        tuple(column for column in others if column not in labels),
        tuple(map(sheet.column, decisions)),
        labels[0] if labels else None,
        sheet.source,
        sheet.notes,
        np.delete(np.arange(1, height + 1), undecided) if len(undecided) else None,
    )


def named(sheet: Sheet, names: Names, what: str = "column") -> list[str]:
    """The columns that the user means. A name with a comma in it is taken whole if the sheet has it."""
    words = map(str, [names] if isinstance(names, str | int) else names)
    parts = (part for word in words for part in ([word] if sheet.find(word) else word.split(",")))
    return list(dict.fromkeys(sheet.column(part, what).name for part in parts if part.strip()))


def attributes_named(table: Table, names: Names) -> list[str]:
    """The attributes that the user means, by the same rules."""
    return named(Sheet(table.attributes), names, "attribute")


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


def _undecided(sheet: Sheet, decisions: list[str], guessed: bool) -> NDArray[np.intp]:
    """The rows with no decision. A last column that is mostly empty is more likely to hold remarks."""
    rows = np.zeros(0, np.intp)
    for column in map(sheet.column, decisions):
        if column.missing_code is not None:
            rows = np.union1d(rows, rows_holding(column, [column.missing_code]))
    if len(rows) == len(sheet):
        message = f"no row has a decision in {listing(map(repr, decisions))}; choose another column with --decision"
        raise RoughcutError(message, sheet.place())
    if guessed and 2 * len(rows) > len(sheet):
        message = f"the last column, {decisions[0]!r}, is empty in most rows; name the decision with --decision"
        raise RoughcutError(message, sheet.place())
    return rows
