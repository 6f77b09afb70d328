import subprocess
import sys

import pytest

SURVEY = "Survey\n\npatient;fever;note;flu\np1;36,6;;no\np2;39;\x1b[2J;yes\n"


@pytest.fixture
def survey(tmp_path):
    (tmp_path / "survey.csv").write_text(SURVEY)
    return tmp_path / "survey.csv"


def test_says_what_it_read(run, run_json, survey, tmp_path):
    assert run("convert", survey, tmp_path / "t.arff").stdout.splitlines()[:2] == [
        "Read 2 rows and 2 attributes; decision: flu; row label: patient; 1 missing cell.",
        "Skipped line 1, above the table.",
    ]
    document = run_json("convert", tmp_path / "t.arff", "-o", tmp_path / "t.tab")
    assert [document[field] for field in ("rows", "attributes", "decision", "label", "missing")] == [
        2,
        2,
        "flu",
        "patient",
        1,
    ]


def test_goes_from_standard_input_to_standard_output(run):
    result = run("convert", "-", "--ignore", "note,patient", "--decision", "fever", input=SURVEY.encode("utf-16"))
    assert result.stdout == "flu,fever\nno,36.6\nyes,39\n"


def test_discretizes_on_request(run, survey):
    assert "37.8" in run("convert", survey, "--discretize", "width:2").stdout


def test_control_characters_do_not_reach_the_terminal(run, survey, tmp_path):
    survey.write_text("a,\x1b[2Jd\n1,x\n")
    assert "decision: \\x1b[2Jd" in run("convert", survey, tmp_path / "t.csv").stdout


@pytest.mark.parametrize(
    ("name", "message"), [("survey.csv", "is an input"), ("t.xyz", "--to"), ("no/t.csv", "cannot write")]
)
def test_a_bad_output_is_refused_and_nothing_changes(run, survey, tmp_path, name, message):
    assert message in run("convert", survey, tmp_path / name, code=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [SURVEY]


def test_a_small_file_loads_no_heavy_library(survey):
    code = "import sys, roughcut.app.table_options as t; t.read_table(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code, survey], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"polars", "pandas", "numba", "lark", "chardet", "python_calamine"} & set(loaded)
