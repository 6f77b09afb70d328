import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut.kb.table_files import OUTPUT_FORMATS, read_table, write_table
from roughcut.solver.errors import RoughcutError

AWKWARD = [
    "=1+1",
    "'=x",
    "-",
    "+a",
    "@b",
    "MISSING",
    "NULL",
    "<null>",
    "007",
    "if",
    "a|b",
    "%",
    "#1",
    "{0 1}",
    "\x1b[2J",
    "头痛",
    "Aa",
    "aa",
]
WORDS = st.sampled_from(AWKWARD) | st.text("ab ,;'\"\\%{}?#|`=", min_size=1, max_size=5)
NAMES = WORDS.map(lambda word: f"{word}name").filter(lambda name: not name.startswith("# "))  # it may be a comment
NUMBERS = st.integers(-(10**20), 10**20) | st.floats(-1e9, 1e9)
TWO_TABLES = 'table one -> d\n| a | d |\n| x | y |\n\ntable two from "two.csv"\n'


@st.composite
def tables(draw):
    height = draw(st.integers(1, 6))
    names = draw(st.lists(NAMES, min_size=2, max_size=4, unique=True))
    cells = [draw(st.sampled_from([WORDS, NUMBERS, WORDS | NUMBERS])) | st.none() for _ in names[1:]]
    cells.append(st.sampled_from(["yes", "not so", 1]))
    columns = [draw(st.lists(cell, min_size=height, max_size=height)) for cell in cells]
    return read_table(dict(zip(names, columns, strict=True)))


def content(table):
    return [(column.name, column.cells()) for column in table.columns]


@pytest.mark.parametrize("ending", OUTPUT_FORMATS)
@given(table=tables())
def test_a_table_reads_back_as_it_was_written(tmp_path, ending, table):
    write_table(table, tmp_path / f"t{ending}")
    assert content(read_table(tmp_path / f"t{ending}")) == content(table)


def test_no_cell_of_a_csv_file_is_a_formula(tmp_path):
    write_table(read_table({"=a": ["=1+1", "@x", "-2+3", "-", -2.5], "d": [0] * 5}), tmp_path / "t.csv")
    with (tmp_path / "t.csv").open() as file:
        assert [row[0] for row in csv.reader(file)] == ["'=a", "'=1+1", "'@x", "'-2+3", "-", "-2.5"]


def test_one_table_of_a_knowledge_base_is_chosen_and_its_files_are_safe(tmp_path):
    (tmp_path / "t.kb").write_text(TWO_TABLES)
    (tmp_path / "two.csv").write_text("b,c,e\n1,2,3\n")
    with pytest.raises(RoughcutError, match="choose one with --table: one, two"):
        read_table(tmp_path / "t.kb")
    table = read_table(tmp_path / "t.kb", table="two", decision="b", ignore="c")
    assert (table.names, table.decision.name) == (("e",), "b")
    for name in ("t.kb", "two.csv"):
        with pytest.raises(RoughcutError, match="this is an input"):
            write_table(table, tmp_path / name)


def test_a_knowledge_base_is_replaced_only_until_it_is_edited(tmp_path):
    table, path = read_table({"a": [1, 2], "d": ["x", "y"]}), tmp_path / "t.kb"
    write_table(table, path)
    write_table(table, path)
    path.write_text(edited := "# mine\n" + path.read_text())
    with pytest.raises(RoughcutError, match="would be lost"):
        write_table(table, path)
    assert path.read_text() == edited
