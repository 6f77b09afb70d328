"""Reading a decision table, or a sheet of cases, from a file or a frame."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import Place, RoughcutError, unknown_name
from ..files import read_text
from .cells import clean
from .sheet import Sheet
from .table import Column, Table

Names = str | Iterable[str]


def read_table(source: Any, *, decision: Names | None = None, ignore: Names = (), keep: Names = ()) -> Table:
    """Read a decision table."""
    return _table(read_cases(source), decision, ignore, keep)


def read_cases(source: Any) -> Sheet:
    """Read columns that need no decision."""
    if isinstance(source, str | os.PathLike):
        text = read_text(source)
        delimiter = max(",;\t", key=text.count)
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter) if len(row) > 1]
        return _sheet(rows[0], rows[1:], str(source))
    records = source if isinstance(source, list) else source.to_dict("records")
    names = list(dict.fromkeys(name for record in records for name in record))
    return _sheet(names, [[record.get(name) for name in names] for record in records], None)


def table_from_rows(
    names: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    decision: Names | None = None,
    ignore: Names = (),
    keep: Names = (),
    source: str | None = None,
    lines: Sequence[int] | None = None,
) -> Table:
    """Build a table from rows of cells."""
    for number, row in enumerate(rows):
        if len(row) != len(names):
            place = Place(source or "table", lines[number] if lines else None)
            raise RoughcutError(f"this row has {len(row)} cells, but the table has {len(names)} columns", place)
    return _table(_sheet(names, rows, source), decision, ignore, keep)


def _sheet(names: Sequence[str], rows: Sequence[Sequence[object]], source: str | None) -> Sheet:
    columns = []
    for position, name in enumerate(names):
        raw = Column.of(str(name).strip(), [row[position] for row in rows])  # type: ignore[misc]
        merged = Column.of(raw.name, map(clean, raw.values))
        columns.append(Column(raw.name, merged.codes[raw.codes], merged.values))
    return Sheet(tuple(columns), source)


def _table(sheet: Sheet, decision: Names | None, ignore: Names, keep: Names) -> Table:
    columns = {column.name: column for column in sheet.columns}
    chosen, ignored, kept = (
        [n] if isinstance(n, str) else list(n) for n in (decision or sheet.names[-1], ignore, keep)
    )
    for name in (*chosen, *ignored, *kept):
        if name not in columns:
            raise RoughcutError(unknown_name("column", name, columns))
    decisions = tuple(columns.pop(name) for name in chosen)
    label = next((columns.pop(name) for name in ("id", "patient") if name in columns and name not in kept), None)
    return Table(tuple(c for c in columns.values() if c.name not in ignored), decisions, label, sheet.source)
