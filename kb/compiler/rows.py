"""Rows that are written in the file, as the cells of a decision table or as a table of cases."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from ...dsl import tree
from ...dsl.rows import Row, cell_token, regular_rows, split_rows
from ...dsl.tokens import Token
from ...solver.errors import RoughcutError
from ...solver.tables.cells import Verbatim
from ...solver.tables.read import table_from_rows, table_from_text
from ...solver.tables.table import Table
from .scope import Fault

_HIDDEN_QUOTE = "\ue000"
"""Stands in for `"`, which the table reader would take by the rules of CSV."""


def data_rows(statement: tree.Table | tree.RuleTable | tree.Scale, at: Token) -> list[Row]:
    """The header and the rows under it, all of one length."""
    rows = [row for row in split_rows(statement.rows) if row.has_data]
    if len(rows) < 2:
        raise Fault("table", "this table needs a header and at least one row, each a line such as | a | b |", at)
    for row in rows:
        if len(row.cells) != len(rows[0].cells):
            message = f"the header has {len(rows[0].cells)} cells, but this row has {len(row.cells)}"
            raise Fault("table", message, row.cells[-1])
    return rows


def inline_table(statement: tree.Table, file: str, roles: Callable[[Iterable[str]], dict[str, Any]]) -> Table:
    """Read the rows of a `table` statement. `roles` gives the reader's options, from the names of the columns."""
    if (regular := regular_rows(statement.rows)) and _HIDDEN_QUOTE not in regular[2]:
        header, line, text = regular
        names = [cell.value for cell in header.cells]
        with suppress(RoughcutError):  # reading cell by cell will point at the fault
            text = text.replace('"', _HIDDEN_QUOTE)
            return table_from_text(names, text, source=file, line=line, cell=_unhidden, **roles(names))
    header, *rows = data_rows(statement, statement.name)
    names = [cell.value for cell in header.cells]
    cells = [list(map(_content, row.cells)) for row in rows]
    return table_from_rows(names, cells, source=file, lines=[row.line for row in rows], **roles(names))


def _content(cell: Token) -> str | Verbatim:
    return cell.text if cell.type == "CELL" else Verbatim(cell.value)


def _unhidden(text: str) -> str | Verbatim:
    cell = cell_token(text.replace(_HIDDEN_QUOTE, '"'), 0, 0)
    if cell.type == "CELL" and any(mark in cell.text for mark in '"“`'):
        raise RoughcutError("a quotation may hold the `|` at which this cell was cut")
    return _content(cell)
