"""What holds for every method, and the default learner."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from learning_tables import FLU, matched_by, table_of, tables
from roughcut import RoughcutError, read_table
from roughcut.solver.learning import rules
from roughcut.solver.learning.learn import METHODS, learn


def planted(rows, seed, noise=0.0):
    """Three numbers and a colour, of which two numbers are noise."""
    random = np.random.default_rng(seed)
    dose, *others = random.uniform(0, 100, (3, rows)).round(1)
    colour = random.choice(["red", "green", "blue"], rows)
    ill = ((dose > 60) & (colour != "red")) ^ (random.random(rows) < noise)
    return read_table({"x": others[0], "dose": dose, "y": others[1], "colour": colour, "ill": np.where(ill, "y", "n")})


def accuracy(model, table):
    return np.mean(np.array(model.predict(table)) == table.decision.cells())


@pytest.mark.parametrize("rows", [500, 30_000])  # the larger is searched by sample
def test_the_default_finds_a_planted_rule_under_noise(rows):
    model = learn(planted(rows, 0, noise=0.1))
    assert accuracy(model, planted(2000, 1)) > 0.95
    assert len(model.rules) < 15


def test_the_default_finds_attributes_that_help_only_together():
    bits = np.random.default_rng(0).integers(0, 2, (8, 300))
    table = table_of(**dict(zip("abcdefgh", bits.tolist(), strict=True)), xor=(bits[2] ^ bits[6]).tolist())
    model = learn(table)
    assert (model.tested, len(model.rules), accuracy(model, table)) == (("c", "g"), 4, 1)


def test_points_are_calibrated():
    model = learn(table_of(a="x" * 1000 + "y" * 1000, d="pppq" * 250 + "pqqqq" * 200))
    assert model.certainties({"a": ["x", "y"]})[:, model.values.index("p")] == pytest.approx([0.75, 0.2], abs=0.02)


@given(tables(rows=30), st.sampled_from(METHODS), st.randoms(use_true_random=False))
def test_every_row_is_covered_whatever_the_order_of_the_rows(table, method, random):
    model = learn(table, method)
    assert None not in model.predict(table)
    assert learn(table.take(np.array(random.sample(range(len(table)), len(table)))), method) == model


@given(tables(rows=30), st.sampled_from(METHODS))
def test_certainties_follow_from_the_rules_that_match(table, method):
    model = learn(table, method)
    tallies = np.zeros((len(table), len(model.values)))
    for rule in model.rules:
        tallies[list(matched_by(rule, table))] += [rule.votes.get(value, 0) for value in model.values]
    weights = 2 ** (tallies / 10) if model.scale == "points" else tallies
    assert model.certainties(table) == pytest.approx(weights / weights.sum(axis=1, keepdims=True), abs=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_one_class_needs_no_condition(method):
    (rule,) = learn(table_of(a="xy", d="pp"), method).rules
    assert (rule.conditions, rule.value) == ((), "p")


def test_a_case_that_matches_no_rule_is_uncovered_unless_the_nearest_are_asked_for():
    table, case = table_of(a="xxyy", b="uvuv", d="pqrs"), [{"a": "x", "b": "new"}]
    assert learn(table, "lem2").predict(case) == [None]
    assert learn(table, "lem2", nearest=True).certainties(case).tolist() == [[0.5, 0.5, 0, 0]]


def test_cases_may_be_spelt_as_people_type_them():
    model = learn(planted(300, 0))
    assert model.predict([{"Dose": "80,5", "colour": " Blue", "x": 1, "y": 1}]) == ["y"]
    with pytest.raises(RoughcutError, match="dose must be a number"):
        model.predict([{"dose": "lots", "colour": "blue", "x": 1, "y": 1}])


def test_chunks_of_cases_change_nothing(monkeypatch):
    table = planted(100, 0, noise=0.2)
    model = learn(table, "lem2")
    whole = model.certainties(table)
    monkeypatch.setattr(rules, "_CELLS_AT_ONCE", 1)
    assert (model.certainties(table) == whole).all()


def test_integer_codes_can_be_categories():
    table = table_of(ward=[1, 2, 3] * 3, d="pqp" * 3)
    assert "ward > 1" in repr(learn(table, "lem2").rules)
    assert "<if ward = 2 then q: 3 of 3>" in repr(learn(table, "lem2", categorical=["ward"]).rules)


def test_a_decision_that_looks_like_a_measurement_is_noted_or_refused():
    assert "few examples" in learn(table_of(a="xy" * 15, d=range(30)), "lem2").notes[0]
    with pytest.raises(RoughcutError, match="the limit is 1,000"):
        learn(table_of(a="x" * 1001, d=range(1001)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "lem"}, "did you mean 'lem2'"),
        ({"method": "boosted", "beta": 0.9}, "takes no beta"),
        ({"beta": 0.5}, "above 0.5"),
        ({"bounds": (0.8, 0.2)}, "l must be below u"),
        ({"beta": 0.8, "bounds": (0.2, 0.8)}, "not both"),
        ({"categorical": ["e"]}, "unknown attribute"),
        ({"time_limit": -1}, "time limit"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(RoughcutError, match=message):
        learn(FLU, **options)
