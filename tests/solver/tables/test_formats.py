from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from roughcut.solver.errors import RoughcutError
from roughcut.solver.tables.read import read_cases, read_table

COLUMNS = {"sky": ["sun", None, "rain"], "heat": [30, 21.5, None], "class": ["go", "go", "stay"]}
FILES = {
    "arff": """% weather
@RELATION 'a b'
@attribute 'sky' { sun, "rain" }
@Attribute heat REAL % in °C
@attribute class{go,stay}
@data
'sun', 30, go
?,21.5,go % cloudy
{0 rain, 1 ?, 2 stay}
""",
    "keel": """@relation w
@attribute class {go, stay}
@attribute wind integer [0, 9]
@attribute sky {sun, rain}
@attribute heat real[0.0,40.0]
@inputs sky, heat
@outputs class
@data
go, 1, sun, 30.0
go, 2, <null>, 21.5
stay, 3, rain, ?
""",
    "rses": """TABLE "w"
ATTRIBUTES 3

 sky symbolic
 "heat" numeric 1
 class symbolic
OBJECTS 3
sun 30 go
MISSING 21.5 "go"

rain NULL stay
""",
    "rseslib": r"""\beginheader
missing_value -
class d, nom {"go" "stay"}
wind skip
sky c, nominal
heat numeric
\endheader
# three days
go 1 sun 30
go 2 - 21.5
stay 3 rain ?
""",
    "isf": """**ATTRIBUTES
+ class: [go, stay]
- wind: (numbercoded)
+ sky: [sun, rain]
+ heat: (continuous),gain
decision: class
**PREFERENCES
heat: gain
**EXAMPLES
go, 1, sun, 30
go, 2, ?, 21.5
stay, 3, rain, ?
**END
""",
    "lers": """! weather
< a x a d >
[ sky wind
  heat class ]
sun 1 30 go
* 2
21.5 go ! cloudy
rain 3 - stay
""",
}
NAMES = "| weather\ngo,\n stay.\nsky: sun, rain.\nwind: ignore.\nheat: continuous\n"
DATA = "sun, 1, 30, go.\n?, 2, 21.5, go | cloudy\nrain, 3, ?, stay\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", FILES)
def test_a_format_is_known_by_its_content(read, cells, kind, encoding):
    table = read(FILES[kind].replace("\n", "\r\n").encode(encoding), "t.txt")
    assert (cells(table), table.decision.name) == (COLUMNS, "class")


def test_c45_is_read_from_either_of_its_files(read, cells, tmp_path):
    (tmp_path / "w.names").write_text(NAMES)
    assert cells(read(DATA, "w.data")) == cells(read_table(tmp_path / "w.names")) == COLUMNS


def test_a_names_file_of_prose_is_passed_over_with_a_note(read, tmp_path):
    (tmp_path / "w.names").write_text("1. Title: Weather\n\nIt was collected\nin the summer.\n")
    table = read("sun,30,go\nsun,21,go\nrain,18,stay\n", "w.data")
    assert len(table) == 3
    assert "without its .names file" in table.notes[-1]


def test_rseslib_takes_its_header_from_the_file_beside(read, cells, tmp_path):
    header, _, data = FILES["rseslib"].removeprefix("\\beginheader").partition("\\endheader")
    (tmp_path / "w.hdr").write_text(header)
    assert cells(read(data, "w.dat")) == COLUMNS


def test_a_separator_inside_quotes_is_not_one(read, cells):
    text = 'TABLE t\nATTRIBUTES 2\na symbolic\nd symbolic\nOBJECTS 1\nx "y;z"\n'
    assert cells(read(text)) == {"a": ["x"], "d": ["y;z"]}


def test_what_arff_declares_is_kept(read):
    header = "@relation r\n@attribute a {Low,low,'?'}\n@attribute n {1,2}\n@attribute d real\n"
    table = read(header + "@data\nLow,1,0\nlow,2,0\n'?',2,1\n{}")
    assert [column.cells() for column in table.columns] == [["Low", "low", "?", "Low"], [1, 2, 2, 1], [0, 0, 1, 0]]
    assert table.attributes[1].numbers is None


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("arff", "REAL", "", ":4: an attribute needs"),
        ("arff", "@data", "@dta", ":6: .*did you mean '@data'"),
        ("arff", "?,21.5,", "?,", ":8: this row has 2 cells"),
        ("arff", "2 stay", "3 stay", ":9: a sparse row"),
        ("keel", "outputs class", "outputs clas", ":7: unknown attribute 'clas'"),
        ("rses", "OBJECTS 3", "OBJECTS 4", "says 4 rows, but the file has 3"),
        ("rses", "ATTRIBUTES 3", "ATTRIBUTES 2", ":6: expected OBJECTS"),
        ("rseslib", "heat numeric", "heat n", ":6: unknown role or type"),
        ("isf", "**EXAMPLES", "", "ends before its"),
        ("lers", "sun 1 30", "sun 30", ":5: this row has 3 cells"),
        ("lers", "a x a", "a a", "for each of the 4 names"),
    ],
)
def test_a_fault_is_named_with_its_place(read, kind, old, new, message):
    with pytest.raises(RoughcutError, match=message):
        read(FILES[kind].replace(old, new))


@settings(max_examples=200)
@given(st.sampled_from([*FILES.values(), DATA]), st.data())
def test_a_damaged_file_gives_a_table_or_our_own_error(read, text, data):
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start]
        + data.draw(st.text("\n ,;'\"{}[]<>:\\%@*?0a", max_size=3))
        + text[start + data.draw(st.integers(0, 20)) :]
    )
    try:
        table = read(damaged)
    except RoughcutError as error:
        assert "t.csv" in str(error)
    else:
        assert {len(column.codes) for column in table.columns} == {len(table)}


@pytest.mark.parametrize(
    ("name", "rows", "attributes", "decision", "missing"),
    [
        ("arff/issue69.arff", 4, 3, "y", 0),
        ("arff/labor.arff", 57, 16, "class", 326),
        ("arff/sparseDataSet-test.arff", 61, 504, "tree", 0),
        ("arff/weather.arff", 14, 4, "play", 0),
        ("arff/zoo.arff", 101, 16, "type", 0),
        ("c45/golf.data", 14, 4, "class", 0),
        ("c45/monk1.names", 124, 6, "class", 0),
        ("isf/FTst.isf", 90, 25, "author", 0),
        ("isf/currentDT.isf", 6, 5, "d", 0),
        ("keel/cleveland.dat", 303, 13, "num", 6),
        ("keel/weather.dat", 14, 4, "play", 0),
        ("lers/EECS839MissingData.txt", 8, 3, "trip", 8),
        ("lers/iris.txt", 150, 4, "class", 0),
        ("lers/test.txt", 7, 3, "D", 0),
        ("lers/test3.txt", 8, 4, "Attitude", 0),
        ("rses/Mts.tab", 60, 18, "author", 0),
        ("rseslib/heart.dat", 270, 13, "diagnosis", 0),
        ("rseslib/lymphography.dat", 148, 18, "class", 0),
    ],
)
def test_real_files(shared, name, rows, attributes, decision, missing):
    table = read_table(shared / "formats" / name)
    assert (len(table), len(table.names), table.decision.name, table.missing_cells) == (
        rows,
        attributes,
        decision,
        missing,
    )


@pytest.mark.parametrize(
    "convert",
    [
        dict,
        pd.DataFrame,
        lambda columns: pd.DataFrame(columns).convert_dtypes(),
        lambda columns: pd.DataFrame(columns).astype({"sky": "category", "heat": "float32"}),
        lambda columns: pd.DataFrame(columns).to_dict("records"),
        lambda columns: pd.DataFrame(columns).to_records(index=False),
        lambda columns: pl.DataFrame(columns, strict=False),
        lambda columns: pl.DataFrame(columns, strict=False).lazy().cast({"sky": pl.Categorical}),
    ],
)
def test_data_in_memory(cells, convert):
    assert cells(read_table(convert(COLUMNS))) == COLUMNS


def test_arrays_keep_their_exact_numbers(cells):
    assert cells(read_table(np.array([[0.1, 1], [np.nan, 0]], np.float32))) == {"a1": [0.1, None], "a2": [1, 0]}
    assert read_table(np.array([[2**60, 0], [2**60 + 1, 1]])).attributes[0].cells() == [2**60, 2**60 + 1]


def test_a_pandas_index_of_names_is_the_label():
    assert read_table(pd.DataFrame(COLUMNS, index=["Mon", "Tue", "Wed"])).row_name(1) == "Tue"


def test_true_is_not_one_and_several_answers_are_joined():
    assert read_cases([{"a": True}, {"a": 1}, {"a": {"y", "x"}}, {}]).columns[0].cells() == ["true", 1, "x, y", None]


@pytest.mark.parametrize("data", [7, np.zeros(3), {"a": [1], "d": [1, 2]}, {"a": 1, "d": 2}, [[1, 2], [3]], []])
def test_what_is_no_table_is_refused(data):
    with pytest.raises(RoughcutError):
        read_table(data)


def test_a_parquet_name_is_not_a_pattern(tmp_path, cells):
    pl.DataFrame(COLUMNS, strict=False).write_parquet(tmp_path / "w.parquet")
    path = (tmp_path / "w.parquet").rename(tmp_path / "[w]*.parquet")
    pl.DataFrame({"other": [1]}).write_parquet(tmp_path / "w2.parquet")
    assert cells(read_table(path)) == COLUMNS


def test_a_workbook_as_people_lay_it_out(tmp_path, cells):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "Read me"
    page = workbook.create_sheet("Data")
    for row in [
        [None, "Survey"],
        [],
        [None, "ward", "seen", 2024, "flu"],
        [None, "east", date(2024, 1, 31), 36.6, True],
        [None, None, "31.1.2024", "36,60", False],
        [],
        [None, "west", None, "#N/A", "TRUE"],
    ]:
        page.append(row)
    page.merge_cells("B4:B5")
    workbook.save(tmp_path / "w.xlsx")
    table = read_table(tmp_path / "w.xlsx")
    assert cells(table) == {
        "ward": ["east", "east", "west"],
        "seen": ["2024-01-31", "2024-01-31", None],
        "2024": [36.6, 36.6, None],
        "flu": ["true", "false", "true"],
    }
    assert "--sheet" in table.notes[0]
    with pytest.raises(RoughcutError, match="did you mean 'Data'"):
        read_table(tmp_path / "w.xlsx", sheet="Date")


@pytest.mark.parametrize("content", [b"PK\x03\x04 cut short", b"PAR1 cut short PAR1"])
def test_a_broken_binary_file_is_named(read, content):
    with pytest.raises(RoughcutError, match=r"t\.csv: cannot read this as a"):
        read(content)
