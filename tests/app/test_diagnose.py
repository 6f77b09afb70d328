import csv
import subprocess
import sys

import pytest
from roughcut.kb.shipped import FOLDER

FLU = FOLDER / "flu.kb"


@pytest.fixture
def cases(tmp_path):
    path = tmp_path / "cases.csv"
    path.write_text("patient,headache,temperature,flu\n=ann,yes,38.2,no\nbob,no,high,no\ncy,yes,,no\n")
    return path


def test_json_has_the_promised_fields(run_json):
    goal = run_json("diagnose", FLU, "headache=yes", "temperature=high")["goals"]["flu"]
    promised = {"status": "concluded", "value": "yes", "certainty": 1, "candidates": {"yes": 1}, "needs": []}
    assert {field: goal[field] for field in promised} == promised


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        (["headache=yes"], "needs: temperature"),
        (["headache=no", "temperature=high"], "nothing can tell apart yes, no"),
        (["headache=unknown", "temperature=high"], "not known well enough: headache"),
        (["temperature=normal"], "bed: if flu = yes then advice = rest"),
        (["flu=yes"], "overrides its rules"),
        (["advice=rest", "advice=fluids"], "advice = rest, fluids"),
        (["headache=yes", "temperature=38.8", "--samples", "50"], "over 50 samples"),
    ],
)
def test_every_status_comes_with_its_reason(run, facts, words):
    assert words in run("diagnose", FLU, *facts).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["headache"], "NAME=VALUE"),
        (["headache=maybe"], "one of yes, no"),
        (["age=1", "age=2"], "twice"),
        (["-o", "out.csv"], "--cases"),
        (["--samples", "0"], "from 1 to"),
    ],
)
def test_bad_input_is_refused(run, arguments, words):
    assert words in run("diagnose", FLU, *arguments, code=2).stderr


def test_cases_are_written_beside_their_diagnoses(run, cases, tmp_path):
    assert "flu is a goal" in run("diagnose", FLU, "--cases", cases, "-o", tmp_path / "out.csv").stdout
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    found = [(row["flu"], row["flu_status"], row["flu_needs"]) for row in rows]
    assert found == [("no", "concluded", ""), ("no", "ambiguous", ""), ("no", "undecided", "temperature")]
    assert rows[0]["flu_diagnosed"] == "yes"
    assert not rows[0]["patient"].startswith("=")


def test_cases_can_be_printed(run, run_json, cases):
    assert "undecided; needs temperature" in run("diagnose", FLU, "--cases", cases).stdout
    assert [case["goals"]["flu"]["value"] for case in run_json("diagnose", FLU, "--cases", cases)["results"]] == [
        "yes",
        None,
        None,
    ]


def test_the_cases_are_never_written_over(run, cases):
    before = cases.read_text()
    run("diagnose", FLU, "--cases", cases, "-o", cases, code=2)
    assert cases.read_text() == before


def test_flu_needs_no_numba():
    command = f"cli.commands(['diagnose', {str(FLU)!r}], standalone_mode=False)"
    code = f"import sys; from roughcut.app import cli; {command}; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "lark" in modules
    assert "numba" not in modules


def test_fmt_rewrites_in_place_or_only_checks(run, tmp_path):
    path, broken = tmp_path / "a.kb", tmp_path / "b.kb"
    path.write_bytes(b"goal  a,b # why\r\n")
    broken.write_text("goal")
    run("fmt", "--check", path, code=1)
    run("fmt", path, broken, code=2)
    assert path.read_bytes() == b"goal  a,b # why\r\n"
    run("fmt", path)
    assert path.read_bytes() == b"goal a, b  # why\n"
    run("fmt", "--check", path)


def test_examples_are_listed_and_copied_but_never_over_an_edit(run, run_json, tmp_path):
    assert {"name": "flu", "title": "Flu triage"} in run_json("examples")["examples"]
    run("examples", "flu", "-o", tmp_path)
    assert (tmp_path / "flu.kb").read_bytes() == FLU.read_bytes()
    (tmp_path / "flu.kb").write_text("# mine")
    run("examples", "flu", "-o", tmp_path, code=2)
    assert (tmp_path / "flu.kb").read_text() == "# mine"
    assert "did you mean 'flu'" in run("examples", "flue", code=2).stderr
