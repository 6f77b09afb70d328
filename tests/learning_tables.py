"""Tables for the learners' tests, and a rule's meaning spelt out cell by cell."""

import operator

from hypothesis import strategies as st
from roughcut.solver.tables.table import Column, Table

COMPARE = {"=": operator.eq, "!=": operator.ne, "<=": operator.le, ">": operator.gt}
DOMAINS = [["x", "y"], ["x", "y", "z", "w"], ["x", "y", None], [0, 1], [1, 2, 5], [-1.5, 2, 7.25, None]]


def table_of(**columns):
    *attributes, decision = (Column.of(name, cells) for name, cells in columns.items())
    return Table(tuple(attributes), (decision,))


FLU = table_of(a="11100000", b="11110101", c="12312323", d="01100110")


@st.composite
def tables(draw, rows=12, attributes=3):
    size = draw(st.integers(1, rows))
    domains = draw(st.lists(st.sampled_from(DOMAINS), min_size=1, max_size=attributes))
    cells = [draw(st.lists(st.sampled_from(values), min_size=size, max_size=size)) for values in [*domains, "pqr"]]
    return table_of(**{f"c{position}": column for position, column in enumerate(cells)})


def rows_of(table):
    return [{column.name: column[row] for column in table.attributes} for row in range(len(table))]


def passes(row, attribute, sign, value):
    if row[attribute] is None:
        return sign == "=" and value is None
    return COMPARE[sign](row[attribute], value)


def matched_by(rule, table):
    tests = [(c.attribute, c.operator, c.value) for c in rule.conditions]
    return {number for number, row in enumerate(rows_of(table)) if all(passes(row, *test) for test in tests)}


def block_decisions(table):
    """For each row, the decisions of all the rows that equal it."""
    rows, decisions = rows_of(table), table.decision.cells()
    return [[decision for other, decision in zip(rows, decisions, strict=True) if other == row] for row in rows]
