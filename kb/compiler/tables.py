"""Tables of cases: reading them, and making their columns agree with the attributes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...dsl import tree
from ...dsl.rows import Row, split_rows
from ...dsl.tokens import Token
from ...solver.errors import RoughcutError
from ...solver.tables.cells import Verbatim, match
from ...solver.tables.read import read_cases, read_table, table_from_rows
from ...solver.tables.table import Column, Table, Value
from ..attributes import Attribute
from .scope import Fault, Scope


@dataclass(frozen=True)
class Source:
    """A table, and the statement that it came from."""

    table: Table
    statement: tree.Table
    document: tree.Document


def read_sources(scope: Scope, only: str | None = None) -> dict[str, Source]:
    """Read the table of each `table` statement, or `only` that of one name."""
    declared = [statement.name.value for statement in scope.each(tree.Attribute)]
    sources: dict[str, Source] = {}
    for statement in scope.each(tree.Table):
        name = statement.name
        if name.value in sources:
            scope.report("duplicate", f"there is already a table {name.value!r}", name)
        elif only in (None, name.value):
            with scope:
                sources[name.value] = Source(_read(scope, statement, declared), statement, scope.document)
            scope.incomplete |= name.value not in sources
    return sources


def conform(scope: Scope, sources: dict[str, Source]) -> dict[str, Table]:
    """Let undeclared columns declare themselves, and spell each column and cell as its attribute does."""
    undeclared: dict[str, list[tuple[Column, Source]]] = {}
    for source in sources.values():
        for column in (*source.table.attributes, *source.table.decisions):
            if match(column.name, scope.attributes) is None if column.name not in scope.attributes else False:
                undeclared.setdefault(column.name, []).append((column, source))
    for name, uses in undeclared.items():
        scope.document = uses[0][1].document
        place = scope.place(uses[0][1].statement.name)
        if all(column.numbers is not None and column not in source.table.decisions for column, source in uses):
            scope.attributes[name] = Attribute(name, "number", place)
        else:
            values = dict.fromkeys(value for column, _ in uses for value in column.values if value is not None)
            scope.attributes[name] = Attribute(name, "choice", place, tuple(values))
    return {name: _conformed(scope, source) for name, source in sources.items()}


def data_rows(statement: tree.Table | tree.RuleTable | tree.Scale, at: Token) -> list[Row]:
    """The header and the rows under it, all of one length."""
    rows = [row for row in split_rows(statement.rows) if not row.is_ruling and any(cell.text for cell in row.cells)]
    if len(rows) < 2:
        raise Fault("table", "this table needs a header and at least one row, each a line such as | a | b |", at)
    for row in rows:
        if len(row.cells) != len(rows[0].cells):
            message = f"this row has {len(row.cells)} cells, but the header has {len(rows[0].cells)}"
            raise Fault("table", message, row.cells[-1])
    return rows


def _read(scope: Scope, statement: tree.Table, declared: list[str]) -> Table:
    label = [statement.label.value] if statement.label else []
    roles: dict[str, Any] = {
        "decision": [token.value for token in statement.decisions] or None,
        "ignore": [token.value for token in statement.ignored],
    }

    def kept(names: Iterable[str]) -> list[str]:
        """A column that is declared is an attribute, even if it looks like a label."""
        known = set(declared)
        return [name for name in names if name in known and name not in roles["ignore"]] + label

    try:
        if statement.path is None:
            header, *rows = data_rows(statement, statement.name)
            names = [cell.value for cell in header.cells]
            cells = [[cell.text if cell.type == "CELL" else Verbatim(cell.value) for cell in row.cells] for row in rows]
            lines = [row.line for row in rows]
            table = table_from_rows(names, cells, keep=kept(names), source=scope.document.file, lines=lines, **roles)
        elif statement.rows:
            raise Fault("table", "a table comes from a file or has rows here, but not both", statement.rows[0])
        else:
            path = scope.path(statement.path)
            table = read_table(path, keep=label, **roles)
            if table.label and kept([table.label.name]) != label:
                table = read_table(path, keep=kept(read_cases(path).names), **roles)
        if label:
            column = table.attributes[table.position(label[0])]
            table = replace(table, label=column, attributes=tuple(c for c in table.attributes if c is not column))
    except RoughcutError as error:
        if statement.path is None and error.place and error.place.line:
            raise Fault("table", error.message, Token("ROWS", "|", error.place.line, 1)) from None
        message = str(error) if statement.path else error.message
        raise Fault("table", message, statement.path or statement.name) from None
    return table


def _conformed(scope: Scope, source: Source) -> Table:
    scope.document = source.document

    def conformed(column: Column) -> Column:
        attribute = scope.find(column.name)
        assert attribute is not None
        if attribute.kind == "number" and column.numbers is not None:
            outside = (column.numbers < attribute.low) | (column.numbers > attribute.high)
            if not outside.any():
                return replace(column, name=attribute.name)
        values = [_cell(scope, source, attribute, column, code) for code in range(len(column.values))]
        merged = Column.of(attribute.name, _as_terms(attribute, values))
        return replace(merged, codes=merged.codes[column.codes])

    table = source.table
    return replace(
        table, attributes=tuple(map(conformed, table.attributes)), decisions=tuple(map(conformed, table.decisions))
    )


def _cell(scope: Scope, source: Source, attribute: Attribute, column: Column, code: int) -> Value:
    value = column.values[code]
    try:
        answer = None if value is None else attribute.read(value)
        if isinstance(answer, tuple):
            if len(answer) != 1:
                raise RoughcutError(f"a cell of a table holds one value of {attribute.name}, not {value!r}")
            return answer[0]
        return answer
    except RoughcutError as error:
        if attribute.name not in scope.unreadable:
            row = int(np.argmax(column.codes == code))
            scope.report("unknown-value", *_located(error.message, source, column.name, row))
        return None


def _as_terms(attribute: Attribute, values: list[Value]) -> list[Value]:
    """In a column that mixes numbers with terms, each number becomes the term that fits it best."""
    if attribute.kind != "number" or not any(isinstance(value, str) for value in values):
        return values

    def fittest(number: float) -> str:
        return min(attribute.terms, key=lambda term: abs(attribute.terms[term].deviation(number)))

    return [fittest(value) if isinstance(value, int | float) else value for value in values]


def _located(message: str, source: Source, name: str, row: int) -> tuple[str, Token]:
    """A message about a cell, and the token to point at."""
    statement = source.statement
    if statement.path:
        return f"in row {source.table.row_name(row)} of this file, {message}", statement.path
    header, *rows = data_rows(statement, statement.name)
    cells = (cell for title, cell in zip(header.cells, rows[row].cells, strict=True) if title.value == name)
    return message, next(cells, statement.name)
