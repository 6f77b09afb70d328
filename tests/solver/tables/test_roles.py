import csv

import pytest
from roughcut.solver.errors import RoughcutError
from roughcut.solver.tables.cells import Verbatim
from roughcut.solver.tables.read import read_table, table_from_rows, table_from_text

TEXT = 'id,Fever,"a,b",cough,flu\n7,hi,1,y,yes\n3,lo,2,n,\n9,lo,2,y,no\n'
ROWS = range(20)


def with_first(name, cells):
    cells = list(cells)
    return {name: cells, "other": [row % 2 for row in range(len(cells))], "d": [row % 3 for row in range(len(cells))]}


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("id", [7, 3]),
        ("PatientID", [512, 77, 90]),
        ("Name", ["Ann", "Bo", "Cy"]),
        ("编号", [3, 1, 2]),
        ("No.", [1, 2, 3]),
        ("Sample code number", [1000025, 1002945, 1015425, 1016277, 1016277]),
        ("pid", [512, 77, 90]),
        ("USUBJID", [512, 77, 90]),
        ("EmployeeNumber", [512, 77, 90]),
        ("Chart No", [512, 77, 90]),
        ("patient_id", [row // 3 for row in range(30)]),
        ("animal", ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"]),
        ("a", range(1, 6)),
        ("a", [(7 * row) % 20 for row in ROWS]),
        ("a", range(1001, 1021)),
        ("a", [f"x{row}" for row in range(5)]),
        ("a", [f"{row:03}" for row in range(90, 110)]),
        ("a", [10**19 + 7 * row for row in ROWS]),
        ("a", [f"{row * 7919:x}-{row * 31:x}z" for row in ROWS]),
        ("a", [letter * 3 for letter in "abcdefghijklmnopqrsa"]),
    ],
)
def test_a_column_that_only_names_rows_is_the_label(name, cells):
    table = read_table(with_first(name, cells))
    assert (table.label.name, table.names) == (name, ("other",))
    assert read_table(with_first(name, cells), keep=name).names == (name, "other")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("a", [0, 1, 2]),
        ("age", range(30, 50)),
        ("dose (mg)", range(8)),
        ("duration", [f"{row % 5}:{row + 10}" for row in ROWS]),
        ("price", [f"EUR {row * 7}" for row in ROWS]),
        ("Mach number", [row / 8 for row in ROWS]),
        ("weight", [50 + row * 1.5 for row in ROWS]),
        ("income", [20_000 + 37 * row**2 for row in ROWS]),
        ("pressure", [f"{110 + row}/80" for row in ROWS]),
        ("dose", [f"{row}.5 mg" for row in ROWS]),
        ("score", ["05", *(7 * row for row in ROWS)]),
        ("level", ["<0.01", *(-(row + 1) * 1.3e-7 for row in ROWS)]),
        ("ward_id", [row % 4 for row in ROWS]),
        ("fluid", [5, 9, 2]),
        ("colour", ["red", "green", "blue", "grey", "pink"]),
    ],
)
def test_a_measurement_or_a_category_is_an_attribute(name, cells):
    assert read_table(with_first(name, cells)).names == (name, "other")


def test_a_second_label_is_left_out_and_noted():
    table = read_table({"id": [1, 2], **with_first("name", ["Ann", "Bo"])})
    assert (table.label.name, table.names) == ("id", ("other",))
    assert "'name'" in table.notes[0]


def test_decisions_and_ignored_columns_are_named_in_any_case_and_with_commas(read):
    table = read(TEXT, decision="fever,cough", ignore=["a,b"])
    assert ([column.name for column in table.decisions], table.names) == (["Fever", "cough"], ("flu",))
    assert read(TEXT, ignore="flu").decision.name == "cough"


def test_a_row_with_no_decision_is_noted_and_the_others_keep_their_numbers(read):
    table = read(TEXT, ignore="id")
    assert table.notes == ("Left out line 3: there is no decision in 'flu'.",)
    assert [table.row_name(row) for row in range(len(table))] == [1, 3]
    assert table.decision.values == ("yes", "no")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TEXT, {"decision": "flue"}, "t.csv: unknown column 'flue'; did you mean 'flu'"),
        (TEXT, {"keep": "zzz"}, "unknown column 'zzz'; choose from id, Fever"),
        (TEXT, {"decision": "flu", "ignore": "flu"}, "both used and ignored"),
        ("a,d,notes\n1,x,\n2,y,call back\n3,x,\n", {}, "'notes', is empty in most rows.*--decision"),
        ("a,d,notes\n1,x,\n", {}, "no row has a decision in 'notes'.*--decision"),
    ],
)
def test_a_bad_choice_of_columns_is_named(read, text, options, message):
    with pytest.raises(RoughcutError, match=message):
        read(text, **options)


def test_rows_and_lines_of_text_make_the_same_table(cells):
    by_rows = table_from_rows(["a", "d"], [[" 1.0", "x"], [Verbatim("?"), "y "]])
    lines = "  | 1.0 | x |\n\n  | *   | y\n"
    by_text = table_from_text(
        ["a", "d"], lines, source="t.kb", line=5, cell=lambda cell: Verbatim("?") if "*" in cell else cell
    )
    assert cells(by_rows) == cells(by_text) == {"a": [1, "?"], "d": ["x", "y"]}


def test_the_public_tables_have_their_rows_and_attributes(shared):
    with (shared / "tables/expected.tsv").open() as file:
        for expected in csv.DictReader(file, delimiter="\t"):
            table = read_table(shared / f"tables/{expected['table']}.csv")
            assert (len(table), len(table.names), table.notes) == (
                int(expected["rows"]),
                int(expected["attributes"]),
                (),
            )
