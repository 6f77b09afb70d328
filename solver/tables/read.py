"""Reading a decision table, or a sheet of cases, from a file or from memory."""

import io
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Unpack

from ..errors import Place, RoughcutError
from .coding import map_text
from .formats.delimited import read_body
from .formats.detect import read_file
from .options import Layout, check_layout
from .roles import Names, as_sheet, assign_roles, named
from .rows import collect
from .sheet import Sheet
from .table import Table
from .tidy import decimal_marks, tidy
from .trimming import drop_blank_rows, drop_footnotes, name_columns


def read_table(
    source: Any, *, decision: Names | None = None, ignore: Names = (), keep: Names = (), **layout: Unpack[Layout]
) -> Table:
    """Read a decision table from a file, `-` for standard input, a frame, an array, or rows.

    The decision is the one that the format declares, else the last column. A column that only names the rows
    becomes the label, unless `keep` names it. The table's `notes` say what else was decided on the user's behalf.

    >>> table = read_table({"id": ["p1", "p2"], "fever": ["36,6", "39"], "flu": ["no", "Yes "]})
    >>> table, table.attributes[0].cells(), table.row_name(1)
    (<Table: 2 rows, 1 attributes, decision 'flu'>, [36.6, 39], 'p2')
    """
    check_layout(layout)
    if isinstance(source, Table):
        unchanged = not (decision or ignore or keep)
        return source if unchanged else assign_roles(as_sheet(source), decision, ignore, keep)
    return _table(_as_written(source, layout), decision, ignore, keep, layout)


def read_cases(source: Any, **layout: Unpack[Layout]) -> Sheet:
    """Read what `read_table` does, but as plain columns: none is a decision or a label, and every row is kept."""
    check_layout(layout)
    if isinstance(source, Table | Sheet):
        return as_sheet(source) if isinstance(source, Table) else source
    return tidy(_as_written(source, layout), layout)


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
    """Build a table from rows of cells as they were written. `lines` gives each row's line in `source`."""
    numbered = zip(lines or range(1, len(rows) + 1), rows, strict=True)
    sheet = name_columns(collect([name.strip() for name in names], numbered, source))
    return _table(sheet, decision, ignore, keep, {})


def table_from_text(
    names: Sequence[str],
    text: str,
    *,
    source: str,
    line: int,
    decision: Names | None = None,
    ignore: Names = (),
    keep: Names = (),
    cell: Callable[[str], object] | None = None,
) -> Table:
    """As `table_from_rows`, and far quicker, for lines such as `| a | b |` without quotes. The first is line `line`.

    `cell` is given each distinct text cell, and returns what is to be read in its place.
    """
    names = ["", *map(str.strip, names), ""]
    marks = decimal_marks({}, text[:100_000].split("|"))
    sheet = drop_blank_rows(read_body(io.BytesIO(text.encode()), names, "|", Place(source, line), marks))
    if cell:
        sheet = replace(sheet, columns=tuple(map_text(column, cell) for column in sheet.columns))
    return _table(name_columns(sheet), decision, ignore, keep, {})


def _as_written(source: Any, layout: Layout) -> Sheet:
    if isinstance(source, str | os.PathLike):
        return name_columns(read_file(source, layout))
    from .formats.frames import read_frame

    return name_columns(read_frame(source))


def _table(sheet: Sheet, decision: Names | None, ignore: Names, keep: Names, layout: Layout) -> Table:
    if not len(sheet):
        raise RoughcutError("the table is empty" + ": it has a header but no rows" * bool(sheet.columns), sheet.place())
    ignored = named(sheet, ignore)
    return assign_roles(tidy(drop_footnotes(sheet), layout, skip=set(ignored)), decision, ignored, keep)
