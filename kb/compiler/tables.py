"""Tables of cases: reading them, and making their columns agree with the attributes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...dsl import tree
from ...dsl.tokens import Token
from ...solver.errors import RoughcutError
from ...solver.tables.coding import recode
from ...solver.tables.options import Layout
from ...solver.tables.read import read_cases, read_table
from ...solver.tables.table import Column, Table, Value
from ..attributes import Attribute
from ..spellings import Spellings
from .rows import data_rows, inline_table
from .scope import Fault, Scope


@dataclass(frozen=True)
class Source:
    """A table, and the statement that it came from."""

    table: Table
    statement: tree.Table
    document: tree.Document


def read_sources(scope: Scope, only: str | None = None) -> dict[str, Source]:
    """Read the table of each `table` statement, or `only` that of one name."""
    declared = Spellings({statement.name.value for statement in scope.each(tree.Attribute)})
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
        columns = {column.name: column for column in (*source.table.attributes, *source.table.decisions)}
        for name, column in columns.items():
            attribute = scope.find(name)
            if attribute is None or (attribute.name != name and attribute.name in columns):
                undeclared.setdefault(name, []).append((column, source))
    for name, uses in undeclared.items():
        scope.document = uses[0][1].document
        place = scope.place(uses[0][1].statement.name)
        if all(column.numbers is not None and column not in source.table.decisions for column, source in uses):
            scope.attributes[name] = Attribute(name, "number", place)
        else:
            values = dict.fromkeys(value for column, _ in uses for value in column.values if value is not None)
            scope.attributes[name] = Attribute(name, "choice", place, tuple(values))
    return {name: _conformed(scope, source) for name, source in sources.items()}


def _read(scope: Scope, statement: tree.Table, declared: Spellings) -> Table:
    label = [statement.label.value] if statement.label else []
    ignored = [token.value for token in statement.ignored]

    def roles(names: Iterable[str]) -> dict[str, Any]:
        """A column that is declared is an attribute, even if it looks like a label."""
        kept = [name for name in names if declared.find(name) and name not in ignored]
        return {"decision": [token.value for token in statement.decisions], "ignore": ignored, "keep": kept + label}

    if statement.path and statement.rows:
        raise Fault("table", "a table comes from a file or has rows here, but not both", statement.rows[0])
    if statement.layout and not statement.path:
        raise Fault("table", "`with` says how to read a file, but this table names none", statement.layout[0][0])
    try:
        if statement.path:
            layout: Any = {option.text.lower(): _layout_value(option, value) for option, value in statement.layout}
            table = read_table(path := scope.path(statement.path), **roles(()), **layout)
            if table.label and (declared.find(table.label.name) or table.notes):  # a note may name a second label
                table = read_table(path, **roles(read_cases(path, **layout).names), **layout)
        else:
            table = inline_table(statement, scope.document.file, roles)
        if label:
            column = table.attributes[table.position(label[0])]
            table = replace(table, label=column, attributes=tuple(c for c in table.attributes if c is not column))
    except RoughcutError as error:
        if statement.path:
            raise Fault("table", _as_statement(str(error)), statement.path) from None
        line = error.place and error.place.line
        raise Fault("table", error.message, Token("ROWS", "|", line, 1) if line else statement.name) from None
    for note in table.notes:
        scope.report("table", _as_statement(note), statement.path or statement.name, "warning")
    return table


def _layout_value(option: Token, value: Token) -> object:
    if option.text.lower() != "header":
        return value.value
    if not value.text.isdecimal():
        raise Fault("number", "the header is a line number, or 0 if there is none", value)
    return int(value.text)


def _as_statement(message: str) -> str:
    """A message of the table reader, with its advice on command-line options put as a `table` statement would."""
    return re.sub(rf"--({'|'.join(Layout.__annotations__)})\b", r"with \1", message)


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
        nominal = attribute.kind != "number" and column not in source.table.decisions
        return replace(recode(column, _as_terms(attribute, values)), name=attribute.name, nominal=nominal)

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
    return [attribute.fittest_term(value) if isinstance(value, int | float) else value for value in values]


def _located(message: str, source: Source, name: str, row: int) -> tuple[str, Token]:
    """A message about a cell, and the token to point at."""
    statement = source.statement
    if statement.path:
        return f"in row {source.table.row_name(row)} of this file, {message}", statement.path
    header, *rows = data_rows(statement, statement.name)
    row = row if source.table.row_numbers is None else int(source.table.row_numbers[row]) - 1
    cells = (cell for title, cell in zip(header.cells, rows[row].cells, strict=True) if title.value == name)
    return message, next(cells, statement.name)
