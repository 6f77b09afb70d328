import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pexpect
import pytest

FLU = Path(__file__).parents[2] / "kb/examples/flu.kb"
ROUGHCUT = str(Path(sys.executable).with_name("roughcut"))


@pytest.fixture
def parity(tmp_path):
    (path := tmp_path / "parity.csv").write_text("a,b,c,d\n0,0,0,0\n0,1,1,1\n1,0,1,1\n1,1,0,0\n")
    return path


@pytest.fixture
def too_hard(tmp_path):
    cells = np.random.default_rng(0).integers(2, size=(400, 201))
    np.savetxt(
        path := tmp_path / "hard.csv", cells, "%d", ",", header=",".join(f"c{n}" for n in range(201)), comments=""
    )
    return path


def test_reduct(run, run_json):
    result = run_json("reduct", FLU)
    assert result["reduct"] == result["core"] == ["headache", "temperature"]
    fields = "size", "cost", "status", "lower_bound", "dependency", "rows", "attributes"
    assert [result[field] for field in fields] == [2, 2, "optimal", 2, 0.5, 8, 3]
    assert "2 (proved minimum)" in run("reduct", FLU).stdout


def test_costs_and_constraints(run, run_json, parity):
    assert run_json("reduct", parity, "--cost", "c=2.5")["reduct"] == ["a", "b"]
    assert run_json("reduct", parity, "--cost", "c=0")["cost"] == 0
    assert run_json("reduct", parity, "--require", "a", "--forbid", "b", "--why")["why"] == {"a": None, "c": [1, 2]}
    assert "must be told apart" in run("reduct", parity, "--forbid", "a", "--forbid", "c").stdout


def test_attributes_are_named_as_columns_are(run_json, parity):
    assert run_json("reduct", parity, "--require", "A, b")["reduct"] == ["a", "b"]
    assert run_json("reducts", parity, "--forbid", "a,B")["reducts"] == [["c"]]
    assert run_json("analyze", parity, "--attributes", "A,B")["core"] == ["a", "b"]


def test_a_reduct_that_differs_in_every_row_is_pointed_out(run_json, tmp_path):
    (path := tmp_path / "t.csv").write_text("zip,d\n" + "".join(f"{10_000 + 37 * n},{n % 2}\n" for n in range(9)))
    assert "'zip' differs in every row" in run_json("reduct", path)["notes"][0]


def test_why_is_refused_before_a_search_that_it_cannot_explain(run, too_hard):
    assert "--why" in run("reduct", too_hard, "--epsilon", 0.01, "--why", code=2).stderr


def test_a_heuristic_is_labelled(run, parity):
    assert "johnson heuristic, not proved minimum" in run("reduct", parity, "--heuristic", "johnson").stdout


def test_reducts(run, run_json, parity):
    assert sorted(run_json("reducts", parity)["reducts"]) == [["a", "b"], ["c"]]
    assert run_json("reducts", parity, "--minimum", "--occurrences")["occurrences"] == {"a": 0, "b": 0, "c": 1}
    assert run_json("reducts", parity, "--max-size", 0)["reducts"] == []
    counted = run_json("reducts", parity, "--count")
    assert (counted["count"], counted["complete"], "reducts" in counted) == (2, True, False)
    assert "1 reduct, and there may be more" in run("reducts", parity, "--limit", 1).stdout
    assert run_json("reducts", FLU, "--row", "e1")["reducts"] == [["temperature"]]


def test_analyze(run, run_json):
    result = run_json("analyze", FLU, "--matrix")
    assert result["significance"] == {"headache": 0.125, "muscle_pain": 0, "temperature": 0.5}
    assert result["classes"]["yes"]["lower"] == ["e2", "e3"]
    assert result["matrix"][3] == [["headache"], *[["headache", "temperature"]] * 2]
    assert run_json("analyze", FLU, "--attributes", "temperature", "--beta", "2/3")["dependency"] == 1
    assert "{e5, e7}" in run("analyze", FLU).stdout


def test_verify(run, run_json, parity, tmp_path):
    run("reduct", parity, "--certificate", proof := tmp_path / "proof.json")
    assert run_json("verify", parity, proof)["valid"] is True
    assert run_json("verify", FLU, proof, code=1)["valid"] is False


def test_no_output_goes_over_the_table(run, parity):
    before = parity.read_text()
    for words in ("reduct", parity, "--certificate", parity), ("clauses", parity, "-o", parity):
        assert "is an input" in run(*words, code=2).stderr
    assert parity.read_text() == before


def test_exported_clauses_have_the_same_minimum(run, run_json, parity, tmp_path):
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    run("clauses", parity, "-o", tmp_path / "parity.hgr")
    assert run_json("hitting-set", tmp_path / "parity.hgr")["solution"] == [3]
    assert run_json("hitting-set", tmp_path / "parity.hgr", "--cost", "3=5")["solution"] == [1, 2]
    run("clauses", parity, "-o", tmp_path / "parity.wcnf", "--cost", "c=5", "--cost", "a=0")
    with RC2(WCNF(from_file=str(tmp_path / "parity.wcnf"))) as solver:
        assert (solver.compute(), solver.cost) == ([1, 2, -3], 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["reduct", "nowhere.csv"], "nowhere.csv: cannot read"),
        (["reduct", FLU, "--cost", "3"], "NAME=COST"),
        (["reduct", FLU, "--forbid", "hedache"], "did you mean 'headache'"),
        (["reduct", FLU, "--heuristic", "johnson", "--time-limit", 1], "does not go with"),
        (["reduct", FLU, "--epsilon", 0.1, "--certificate", "x.json"], "pairs of rows"),
        (["reducts", FLU, "--row", "e9"], "no row 'e9'"),
        (["analyze", FLU, "--bounds", "0.8,0.2"], "must be below"),
        (["reduce", FLU], "did you mean 'reduct'"),
    ],
)
def test_bad_input(run, words, message):
    assert message in run(*words, code=2).stderr


def test_easy_jobs_do_not_import_numba():
    for words in ["reduct", FLU], ["reducts", FLU], ["diagnose", FLU, "headache=yes"], ["--help"]:
        environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
        imports = subprocess.run([ROUGHCUT, *words], env=environment, capture_output=True, text=True, check=True).stderr
        assert " click" in imports
        assert "numba" not in imports


def test_a_terminal_shows_the_bounds_and_ctrl_c_gives_the_best_so_far(too_hard):
    terminal = pexpect.spawn(ROUGHCUT, ["reduct", str(too_hard)], encoding="utf-8", timeout=120)
    terminal.expect(r"[3-9] ≤ the minimum ≤ \d+")
    terminal.sendintr()
    terminal.expect("not proved minimum: interrupted")
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 128 + signal.SIGINT


def test_a_time_limit_is_no_error_and_a_pipe_gets_no_progress(too_hard):
    done = subprocess.run(
        [ROUGHCUT, "reduct", too_hard, "--time-limit", "1", "--json"], capture_output=True, check=True
    )
    result = json.loads(done.stdout)
    assert (result["status"], result["lower_bound"] < result["size"]) == ("feasible", True)
    assert b"minimum" not in done.stderr


def test_the_search_works_where_no_cache_can_be_written():
    script = "import roughcut; print(roughcut.minimum_hitting_set(['abc', 'cde', 'efa', 'bdf'], engine='search').size)"
    environment = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "ZipCacheLocator"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr.count("compiling")) == ("2\n", 1)
