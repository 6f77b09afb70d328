"""The commands learn, evaluate and associations."""

import subprocess
import sys

import pytest


@pytest.fixture
def cars(tmp_path):
    rows = [f"{9 + i * 0.2:.1f},{1 + i % 3},{'yes' if i >= 12 and i % 3 else 'no'}" for i in range(30)]
    (path := tmp_path / "cars.csv").write_text("\n".join(["volts,make,starts", *rows]))
    return path


def test_a_learned_file_passes_check_and_diagnoses(run, run_json, cars):
    output = cars.with_suffix(".kb")
    result = run_json("learn", cars, "-o", output)
    assert result["rules"] == len(result["rule_list"]) == output.read_text().count(" then ")
    run("check", output)
    assert run_json("diagnose", output, "volts=14", "make=2")["goals"]["starts"]["value"] == "yes"


def test_rules_are_printed_with_their_measures_and_proof(run, run_json, cars):
    text = run("learn", cars, "--method", "fewest", "--categorical", "Make").stdout
    assert "proved fewest" in text and "coverage" in text and "make = 1" in text
    result = run_json("learn", cars, "--method", "fewest")
    assert (result["status"], result["lower_bound"]) == ("optimal", result["rules"])


def test_the_table_is_not_written_over(run, cars):
    before = cars.read_text()
    assert "this is an input" in run("learn", cars, "-o", cars, code=2).stderr
    assert cars.read_text() == before


def test_learning_does_not_load_numba(cars):
    script = "import sys, roughcut as r; [r.learn(r.read_table(sys.argv[1]), m) for m in (None, 'reduct', 'lem2')]"
    subprocess.run([sys.executable, "-c", f"{script}; assert 'numba' not in sys.modules", cars], check=True)


def test_evaluate(run, run_json, cars):
    result = run_json("evaluate", cars, "--folds", 5, "--interleave")
    assert result["folds"] == 5 and result["rules"] > 1
    assert result["accuracy"] == sum(row[i] for i, row in enumerate(result["confusion"])) / 30 > 0.8
    text = run("evaluate", cars, "--folds", 2, "--baselines").stdout
    assert "truth \\ predicted" in text and "AdaBoost" in text


def test_associations_in_a_table_cut_only_long_numeric_columns(run_json, cars):
    rules = run_json("associations", cars, "--decision-only", "--max-size", 2, "--confidence", 1)["rules"]
    assert [(*rule["premise"], *rule["conclusion"]) for rule in rules] == [
        ("make = 1", "starts = no"),
        ("volts <= 10.3", "starts = no"),
    ]


def test_associations_in_baskets(run, tmp_path):
    (path := tmp_path / "baskets.txt").write_text("tea, milk\ntea\n")
    text = run("associations", path, "--baskets").stdout
    assert "milk  =>  tea" in text and "tea  =>" not in text


@pytest.mark.parametrize("command", ["learn", "threeway"])
def test_a_generated_file_is_replaced_until_it_is_edited(run, cars, command):
    (output := cars.with_suffix(".kb")).touch()
    run("learn", cars, "--method", "lem2", "-o", output)
    run("fmt", "--check", output)
    run(command, cars, "-o", output)
    assert "lem2" not in output.read_text()
    output.write_text(edited := output.read_text().replace("volts: number", "volts: number 0..20"))
    assert "was edited" in run(command, cars, "-o", output, code=2).stderr
    assert output.read_text() == edited
