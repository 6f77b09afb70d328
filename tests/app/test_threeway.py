from pathlib import Path

import pytest
from threeway_tables import SIGMAS, TABLE_12


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    rows = [TABLE_12, *zip(*TABLE_12.values(), strict=True)]
    Path("liu.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    run("examples", "screening")


def test_the_worked_example(run_json):
    result = run_json("threeway", "liu.csv", "--order", "clustering", "--from-values", "--sigma", ",".join(SIGMAS))
    assert result["regions"] == {"accept": [2, 3, 4, 5, 6, 8], "defer": [], "reject": [1, 7, 9, 10]}
    block = result["stages"][0]["blocks"][0]
    assert (block["rows"], block["alpha"], block["losses"]["defer_in"]) == ([1, 2, 4, 5, 6, 9], 0.8, 0.6)


def test_a_file_that_is_written_keeps_the_declared_scale_and_questions(run, run_json):
    report = run("threeway", "screening.kb", "--using", "fever,cough,temperature", "-o", "out.kb", "--plot", "out.svg")
    assert "Stage 1: accept 0, defer 12, reject 6" in report.stdout
    assert "<!-- 2.  + cough -->" in Path("out.svg").read_text()
    assert 'ask "Does the patient cough?"' in Path("out.kb").read_text(encoding="utf-8")
    assert run_json("diagnose", "out.kb", "temperature=37.5", "cough=yes")["goals"]["action"]["value"] == "accept"


def test_scales(run, run_json):
    result = run_json("scales", "liu.csv", "--drop", "--all", "--cost", "a3^2=9")
    assert (result["optimal_scale"], result["cost"], result["status"]) == (2, 4, "optimal")
    assert (result["count"], result["complete"]) == (5, True)
    assert not run_json("scales", "liu.csv", "--drop", "--all", "--limit", 4)["complete"]
    assert "cost 2 (proved minimum)" in run("scales", "screening.kb", "--drop").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("threeway screening.kb -o screening.kb", "this is an input"),
        ("threeway liu.csv --losses 1,2", "give 6 losses"),
        ("threeway liu.csv --sigma 0.2", "go with --from-values"),
        ("threeway liu.csv --using a1^2 --order clustering", "--using gives the order itself"),
        ("scales liu.csv --scale a1^1,a2^2", "is not a coarsening"),
    ],
)
def test_mistakes_are_named(run, words, message):
    assert message in run(*words.split(), code=2).stderr
