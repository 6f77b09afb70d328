import shutil
from pathlib import Path

import pytest
import roughcut.kb
from roughcut.kb.knowledge_base import loads

EXAMPLES = Path(roughcut.kb.__file__).parent / "examples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_certainty(run_json):
    assert run_json("cloud", "certainty", 25, 3, 0.1, "--at", 28)["certainty"] == pytest.approx(0.605857, abs=1e-6)
    below_zero = run_json("cloud", "certainty", -25, 3, 0.1, "--at", -28, "--at", 0, "--shape", "rising")
    assert below_zero["certainty"] == pytest.approx([0.605857, 1], abs=1e-6)
    two_axes = run_json("cloud", "certainty", 25, 3, 0.1, 1, 3, 0.7, "--at", 28, "--at", 4)
    assert two_axes["certainty"] == pytest.approx(0.605857 * 0.575471, abs=1e-6)


def test_what_is_sampled_can_be_fitted(run, run_json):
    run("cloud", "sample", 25, 3, 0.1, "-n", 2000, "-o", "drops.csv")
    assert Path("drops.csv").read_text() == run("cloud", "sample", 25, 3, 0.1, "-n", 2000).stdout
    fit = run_json("cloud", "fit", "drops.csv", "--column", "value", "--certainty", "certainty")
    assert (fit["ex"], fit["en"], fit["he"]) == pytest.approx((25, 3, 0.1), abs=0.01)


def test_conditioned_samples(run_json):
    assert run_json("cloud", "sample", 0, 1, 0, "--at", 0, "-n", 2) == {"values": [0, 0], "certainties": [1, 1]}
    drops = run_json("cloud", "sample", 0, 1, 0, "--certainty", 0.5, "--side", "below", "-n", 1)
    assert drops["values"] == pytest.approx([-1.17741])


def test_fit_says_when_he_was_clamped(run, run_json):
    Path("flat.csv").write_text("size\n1\n1\n5\n5\n")
    assert run_json("cloud", "fit", "flat.csv")["clamped"]
    assert "0 (clamped)" in run("cloud", "fit", "flat.csv").stdout


def test_the_table_of_a_knowledge_base_can_be_fitted(run_json):
    assert run_json("cloud", "fit", "marksmen.kb", "--column", "x") == run_json(
        "cloud", "fit", "marksmen.csv", "--column", "x"
    )


def test_the_marksmen_are_judged_by_their_shots(run_json):
    clouds = run_json("cloud", "fit", "marksmen.csv", "--column", "x", "--column", "y", "--by", "marksman")["clouds"]
    verdicts = {}
    for x, y in zip(clouds[::2], clouds[1::2], strict=True):
        facts = [f"ex_across={x['ex']}", f"ex_up={y['ex']}", f"en_across={x['en']}", f"en_up={y['en']}"]
        verdicts[x["group"]] = run_json("diagnose", "marksmen.kb", *facts)["goals"]["verdict"]["value"]
    assert verdicts == {"A": "expert", "B": "adjust_the_sights", "C": "needs_practice"}


def test_transform_prints_terms_that_a_knowledge_base_takes(run):
    lines = run("cloud", "transform", "marksmen.csv", "--column", "x", "--names", "far left,if").stdout
    assert list(loads("attribute x: number\n" + lines).attributes["x"].terms) == ["far left", "if"]


def test_bounds_and_similarity(run, run_json):
    assert run("cloud", "bounds", 10, 40, "--he", 0.1).stdout == "cloud(25, 5, 0.1)\n"
    assert run_json("cloud", "similarity", 0, 1, 0, 2, 1, 0)["hellinger"] == pytest.approx(0.372729, abs=1e-6)


def test_evidence(run_json):
    flu = run_json("cloud", "evidence", "flu.kb", "--attributes", "headache,temperature")
    assert (flu["belief"]["yes"], flu["plausibility"]["yes"]) == (0.25, 0.75)
    both = run_json("cloud", "dempster", "f=0.6", "n=0.5,f+n=1/2", "--values", "f,n")
    assert (both["conflict"], both["belief"]["f"]) == (0.3, 3 / 7)


@pytest.mark.parametrize(
    ("words", "label"),
    [
        (["25", "3", "0.1", "--title", "costs $5 or $6"], "costs $5 or $6"),
        (["0.8", "2.5", "0.5", "1", "3", "0.7"], "second axis"),
        (["fan.kb", "--terms", "room"], "mild"),
        (["fan.kb", "--response", "fan"], "humidity (%)"),
        (["fan.kb", "--response", "fan", "humidity=60"], "room (°C)"),
    ],
)
def test_pictures(run, words, label):
    run("cloud", "plot", *words, "-o", "picture.svg")
    assert f"<!-- {label} -->" in Path("picture.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("certainty 25 -3 0.1 --at 1", "En must not be negative"),
        ("certainty 25 3 0.1 --at nan", "must be a number, not 'nan'"),
        ("certainty 25 3 --at 1", "takes 3 numbers"),
        ("sample 25 3 0.1 --sead 4", "No such option"),
        ("sample 25 3 0.1 --certainty 1.5", "above 0 and at most 1"),
        ("fit marksmen.csv", "choose a column with --column: x, y"),
        ("fit marksmen.csv --column marksman", "marksmen.csv:2: marksman must be a number, not 'A'"),
        ("fit gaps.csv --column x", "gaps.csv:3: x has no number here"),
        ("fit gaps.csv --column x --by y --skip-missing", "where y is 2: a cloud needs at least 2 values"),
        ("fit header.csv --column x --by y", "at least 2 values, not 0"),
        ("dempster a=1 b=1 --values a,b", "contradict each other completely"),
        ("plot 25 3 0.1 -o picture.bmp", "must end in .png, .svg or .pdf"),
        ("plot fan.kb -o picture.png", "--terms or --response"),
        ("plot fan.kb --response noise -o picture.png", "not a number that rules conclude"),
    ],
)
def test_mistakes_are_named(run, words, message):
    Path("header.csv").write_text("x,y\n")
    Path("gaps.csv").write_text("x,y\n1,2\n,2\n3,4\n5,4\n")
    assert message in run("cloud", *words.split(), code=2).stderr
