import networkx as nx
import pytest
from roughcut.kb.checking.graph import dependency_graph
from roughcut.kb.knowledge_base import load
from roughcut.kb.shipped import FOLDER

FAULTY = """attribute volts: number 0..16
attribute fault: battery, fuel
rule flat: if volts <= 11.5 then fault = battery
rule dry: if volts >= 11.5 and volts < 15 then fault = fuel
test "flat" given volts = 12 expect fault = battery
"""


@pytest.fixture
def faulty(tmp_path):
    (path := tmp_path / "car.kb").write_text(FAULTY)
    return path


def test_each_example_in_the_json_is_reproduced_by_diagnose(run_json, faulty):
    gap, conflict = run_json("check", faulty, code=1)["problems"]
    assert conflict == {
        "kind": "conflict",
        "severity": "error",
        "file": str(faulty),
        "line": 4,
        "column": 6,
        "message": "certain rules disagree about fault when volts = 11.5: flat says battery, dry says fuel",
        "example": {"volts": 11.5},
    }
    for problem, status in ((gap, "uncovered"), (conflict, "conflict")):
        facts = [f"{name}={value}" for name, value in problem["example"].items()]
        assert run_json("diagnose", faulty, *facts)["goals"]["fault"]["status"] == status


def test_all_compile_faults_come_at_once_with_carets(run, faulty):
    faulty.write_text(FAULTY.replace("= fuel", "= fule").replace("if volts <=", "if volt <="))
    output = run("check", faulty, "--graph", code=1).output
    assert all(part in output for part in ("did you mean 'fuel'", "did you mean 'volts'", "^^^^", "2 errors"))


def test_a_finding_in_an_included_file_names_that_file(run_json, faulty):
    (main := faulty.with_name("main.kb")).write_text('include "car.kb"')
    assert {problem["file"] for problem in run_json("check", main, code=1)["problems"]} == {str(faulty)}


@pytest.mark.parametrize("arguments", [["missing.kb"], ["KB", "KB"], ["KB", "--plot", "KB"], ["KB", "--time-limit=-1"]])
def test_bad_usage(run, faulty, arguments):
    run("check", *(faulty if word == "KB" else word for word in arguments), code=2)
    assert faulty.read_text() == FAULTY


def test_the_graph_as_text_json_and_picture(run, run_json, tmp_path):
    pytest.importorskip("matplotlib")
    flu, picture = FOLDER / "flu.kb", tmp_path / "flu.svg"
    assert "advice <- flu, age, temperature" in run("check", flu, "--plot", picture).output
    assert "<!-- muscle_pain -->" in picture.read_text()
    found = run_json("check", "--graph", flu)
    assert {"from": "age", "to": "advice", "rules": ["frail"]} in found["dependencies"]
    assert list(found["influence"]) == ["temperature", "headache", "age", "muscle_pain"]


def test_a_failing_test_and_the_rules_not_fired(run, run_json, faulty):
    output = run("test", faulty, code=1).output
    assert "expected fault = battery, but it is fuel" in output
    assert "No test fired these rules: flat" in output
    assert run_json("test", faulty, code=1)["unfired"] == ["flat"]


@pytest.mark.parametrize("method", ["boosted", "lem2", "reduct"])
def test_learned_files_pass(run, shared, tmp_path, method):
    run("learn", shared / "tables" / "zoo.csv", "--method", method, "-o", tmp_path / "zoo.kb")
    run("check", tmp_path / "zoo.kb")


@pytest.mark.parametrize("name", ["car_faults", "tcm"])
def test_the_larger_examples_are_clean_and_fully_tested(run, run_json, name):
    path = FOLDER / f"{name}.kb"
    report = run_json("check", path)
    assert report["complete"]
    assert {problem["kind"] for problem in report["problems"]} <= {"idle-input"}
    assert run_json("test", path)["unfired"] == []
    run("fmt", "--check", path)


def test_the_fault_finder_has_three_levels_of_at_least_forty_rules():
    kb = load(FOLDER / "car_faults.kb")
    assert len(kb.rules) >= 40
    assert nx.shortest_path(dependency_graph(kb), "rest_voltage", "action") == [
        "rest_voltage",
        "battery",
        "fault",
        "action",
    ]


def test_the_syndrome_table_shows_dependency_and_significance(run_json):
    found = run_json("analyze", FOLDER / "tcm.kb")
    assert found["dependency"] == 14 / 16
    assert found["significance"] == {"恶寒": 0, "汗出": 2 / 16, "咽痛": 2 / 16, "头痛": 0, "舌苔": 3 / 16, "脉象": 0}
