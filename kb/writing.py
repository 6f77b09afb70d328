"""A decision table as the text of a `.kb` file, from which the same names and values are read back."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..dsl.formatter import INDENT, padded
from ..dsl.tokens import FORMAT_VERSION, quote_name, quote_text, quote_value
from ..solver.tables.cells import clean
from ..solver.tables.table import Column, Table
from .clouds.arguments import LARGEST


def table_file(table: Table, name: str = "cases") -> str:
    """A whole file: the version, an attribute for each column, and the table.

    >>> from roughcut.solver.tables.read import read_table
    >>> print(table_file(read_table({"bruises?": ["no", "a bit"], "class": [1, 2]})), end="")
    version 1
    <BLANKLINE>
    attribute `bruises?`: no, "a bit"
    attribute class: 1, 2
    <BLANKLINE>
    table cases -> class
      | `bruises?` | class |
      | no         | 1     |
      | "a bit"    | 2     |
    """
    attributes = [_declaration(column, column in table.decisions) for column in (*table.attributes, *table.decisions)]
    return f"version {FORMAT_VERSION}\n\n" + "\n".join(attributes) + "\n\n" + table_statement(table, name)


def table_statement(table: Table, name: str) -> str:
    """A `table` statement with all the rows."""
    heading = f"table {quote_name(name)} -> {', '.join(quote_name(column.name) for column in table.decisions)}"
    if table.label:
        heading += f" label {quote_name(table.label.name)}"
    cells = []
    for column in table.columns:
        title, *texts = padded([quote_name(column.name), *_spellings(column)])
        cells.append([title, *np.array(texts, object)[column.codes]])
    return heading + "\n" + "".join(f"{INDENT}| {' | '.join(row)} |\n" for row in zip(*cells, strict=True))


def _declaration(column: Column, is_decision: bool) -> str:
    values = [quote_value(value) for value in column.values if value is not None]
    is_number = column.numbers is not None and not is_decision and not (np.abs(column.numbers) >= LARGEST).any()
    return f"attribute {quote_name(column.name)}: {'number' if is_number or not values else ', '.join(values)}"


def _spellings(column: Column) -> Iterator[str]:
    """Each value as a cell. Even a plain word is quoted where a reader would tidy it, as `Yes` beside `yes`."""
    folded = Counter(str(value).casefold() for value in column.values)
    has_numbers = any(isinstance(value, int | float) for value in column.values)
    for value in column.values:
        if isinstance(value, str) and (has_numbers or folded[value.casefold()] > 1 or clean(value) != value):
            yield quote_text(value)
        else:
            yield "?" if value is None else quote_value(value)
