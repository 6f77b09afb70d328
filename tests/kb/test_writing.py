from hypothesis import given, settings
from hypothesis import strategies as st
from roughcut.dsl.formatter import format_text
from roughcut.kb.knowledge_base import loads
from roughcut.kb.writing import table_file
from roughcut.solver.tables.cells import trim
from roughcut.solver.tables.table import Column, Table

AWKWARD = [
    "Yes",
    "yes",
    "?",
    "",
    " a",
    "1",
    "1.0",
    "007",
    "NA",
    "nan",
    "unknown",
    "-",
    "---",
    "a|b",
    '"',
    "#",
    "id",
    "if",
]
texts = st.sampled_from([*AWKWARD, "2024-01-02", "1,234", "是", "é", "e\u0301", "TRUE", "a\nb"]) | st.text(max_size=4)
numbers = st.integers(-(10**20), 10**20) | st.floats(-1e9, 1e9).filter(lambda number: not number.is_integer())


@st.composite
def tables(draw):
    names = draw(st.lists(texts.map(trim).filter(bool), min_size=3, max_size=5, unique=True))
    rows = draw(st.integers(1, 5))

    def column(name, *more):
        cells = st.one_of(draw(st.sampled_from([texts, numbers, texts | numbers])), *more)
        return Column.of(name, draw(st.lists(cells, min_size=rows, max_size=rows)))

    label = column(names[0]) if draw(st.booleans()) else None
    return Table(tuple(column(name, st.none()) for name in names[1:-1]), (column(names[-1]),), label)


def cells(table):
    columns = [table.label, *table.attributes, *table.decisions]
    return [column and (column.name, column.cells()) for column in columns]


def test_a_large_table_with_quoted_values_survives():
    words = ["very  high", "Yes", "yes", "007", None, 7, "#1", " x", 'a"b']
    columns = [
        Column.of(name, [words[(row * step) % len(words)] for row in range(60_000)])
        for name, step in [("a", 1), ("b", 2)]
    ]
    table = Table(tuple(columns), (Column.of("d", ["1", 1] * 30_000),))
    assert cells(loads(table_file(table)).tables["cases"]) == cells(table)


@settings(max_examples=150)
@given(tables())
def test_any_table_survives_being_written_and_read_back(table):
    text = table_file(table)
    assert cells(loads(text).tables["cases"]) == cells(table)
    assert cells(loads(format_text(text)).tables["cases"]) == cells(table)
