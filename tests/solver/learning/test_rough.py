"""The rough-set learners, against the textbook's flu table and against exhaustive search."""

from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from learning_tables import FLU, block_decisions, matched_by, passes, rows_of, table_of, tables
from roughcut import RoughcutError, minimum_reduct, read_table
from roughcut.solver.learning import minimal, rough
from roughcut.solver.learning.learn import METHODS, learn

COVERING = ("minimal", "lem2", "fewest")


def spelt(rules):
    return {("".join(f"{c.attribute}{c.value}" for c in r.conditions), r.value, r.support, r.matched) for r in rules}


def regions(table):
    """(value, goal, allowed) for each lower approximation and each boundary."""
    blocks = block_decisions(table)
    for value in set(table.decision.cells()):
        lower = {row for row, block in enumerate(blocks) if set(block) == {value}}
        upper = {row for row, block in enumerate(blocks) if value in block}
        yield from ((value, goal, allowed) for goal, allowed in [(lower, lower), (upper - lower, upper)] if goal)


def every_extent(table):
    """The sets of rows that some conjunction of tests matches."""
    rows = rows_of(table)
    extents = {frozenset(range(len(rows)))}
    for column in table.attributes:
        known = sorted(set(column.cells()) - {None})
        if column.numbers is None or set(known) <= {0, 1}:
            tests = [("=", value) for value in [*known, None]]
        else:
            tests = [("=", None), ("!=", None), *((sign, low) for low, _ in pairwise(known) for sign in ("<=", ">"))]
        for test in tests:
            passing = {number for number, row in enumerate(rows) if passes(row, column.name, *test)}
            extents |= {extent & passing for extent in extents}
    return extents


def test_all_minimal_rules_of_the_flu_table():
    rules = learn(FLU, "minimal").rules
    certain = {("c1", "0", 2, 2), ("a1c2", "1", 1, 1), ("b1c2", "1", 1, 1), ("a1c3", "1", 1, 1)}
    possible = {("a0", "0", 3, 5), ("b0", "0", 1, 2), ("c2", "1", 2, 3), ("c3", "1", 2, 3), ("b0", "1", 1, 2)}
    assert spelt(rule for rule in rules if rule.certain) == certain
    assert spelt(rule for rule in rules if not rule.certain) == possible
    assert (rules[0].confidence, rules[0].coverage) == (3 / 5, 3 / 4)


def test_reduct_rules_of_the_flu_table():
    model = learn(FLU, "reduct")
    assert model.tested == ("a", "c")
    assert {premise for premise, *_ in spelt(model.rules)} == {"c1", "a1c2", "a1c3", "a0c2", "a0c3"}


@given(tables())
def test_reduct_rules_give_a_row_the_frequencies_of_its_block(table):
    model = learn(table, "reduct")
    expected = [[block.count(value) / len(block) for value in model.values] for block in block_decisions(table)]
    assert model.certainties(table).tolist() == expected
    assert len(model.tested) == minimum_reduct(table, "distribution").size


@given(tables(), st.sampled_from(METHODS))
def test_measures_are_those_of_the_rows_matched(table, method):
    decisions = table.decision.cells()
    for rule in learn(table, method).rules:
        matched = [decisions[row] for row in matched_by(rule, table)]
        assert (rule.matched, rule.support) == (len(matched), matched.count(rule.value))
        assert rule.coverage == rule.support / decisions.count(rule.value) > 0


@given(tables(), st.sampled_from(COVERING))
def test_rules_cover_each_region_from_inside(table, method):
    rules = learn(table, method).rules
    for value, goal, allowed in regions(table):
        extents = [matched_by(rule, table) for rule in rules if rule.value == value]
        assert goal <= set().union(*(extent for extent in extents if extent <= allowed))
    uppers = [set(block) for block in block_decisions(table)]
    assert all(rule.value in uppers[row] for rule in rules for row in matched_by(rule, table))


@given(tables())
def test_minimal_rules_include_every_widest_one(table):
    found = {(rule.value, frozenset(matched_by(rule, table))) for rule in learn(table, "minimal").rules}
    for value, goal, allowed in regions(table):
        valid = [extent for extent in every_extent(table) if extent & goal and extent <= allowed]
        assert {(value, extent) for extent in valid if not any(extent < other for other in valid)} <= found


@given(tables(rows=16, attributes=4))
def test_fewest_is_the_least_cover(table):
    least = 0
    for _, goal, allowed in regions(table):
        valid = {extent & goal for extent in every_extent(table) if extent <= allowed}
        covers = (chosen for size in range(1, len(goal) + 1) for chosen in combinations(valid, size))
        least += next(len(chosen) for chosen in covers if set().union(*chosen) == goal)
    model = learn(table, "fewest")
    assert len(model.rules) == model.lower_bound == least


@pytest.fixture(scope="module")
def scattered():
    cells = np.random.default_rng(1).integers(0, 2, (6, 40)).tolist()
    return table_of(**dict(zip("abcdef", cells, strict=True)), g=np.random.default_rng(2).integers(0, 2, 40).tolist())


def test_fewest_beats_lem2_and_is_bounded_when_time_is_short(scattered):
    proved, hurried = learn(scattered, "fewest"), learn(scattered, "fewest", time_limit=0)
    assert proved.lower_bound == len(proved.rules) < len(learn(scattered, "lem2").rules)
    assert hurried.lower_bound < len(proved.rules) <= len(hurried.rules)
    assert None not in hurried.predict(scattered)


def test_listing_is_refused_past_its_limits(scattered, monkeypatch):
    with pytest.raises(RoughcutError, match="time ran out"):
        learn(scattered, "minimal", time_limit=0)
    for module in minimal, rough:
        monkeypatch.setattr(module, "MAX_RULES", 20)
    with pytest.raises(RoughcutError, match="over 20 rules"):
        learn(scattered, "minimal")


@pytest.mark.parametrize("method", COVERING)
def test_a_block_at_beta_is_inside_the_lower_approximation_and_outside_the_other_upper(method):
    table = table_of(a="xxxxxyy", d="ppppqqq")
    assert spelt(learn(table, method, beta=0.8).rules) == {("ax", "p", 4, 5), ("ay", "q", 2, 2)}
    assert learn(table, method, beta=0.8).rules == learn(table, method, bounds=(0.2, 0.8)).rules
    assert learn(table, method, beta=0.81).certainties(table)[0, 1] > 0


def test_lem2_sheds_tests_down_to_beta():
    table = table_of(a="xxxxxyyyyy", b="1234512345", d="ppppqqqqqq")
    model = learn(table, beta=0.8)
    assert model.method == "lem2"
    assert ("ax", "p", 4, 5) in spelt(model.rules)
    assert all(Fraction(rule.support, rule.matched) >= Fraction(4, 5) for rule in model.rules)


def test_beta_lets_the_reduct_drop_an_attribute_that_only_shades_the_odds():
    table = table_of(a="xxxxxxxxyy", b="1111222212", d="pppqppppqq")
    assert learn(table, "reduct").tested == ("a", "b")
    assert learn(table, "reduct", beta=0.75).tested == ("a",)


def test_reduct_rules_decide_soybeans_own_rows(shared):
    table = read_table(shared / "tables/soybean.csv")
    answers = learn(table, "reduct").predict(table)
    assert sum(answer != truth for answer, truth in zip(answers, table.decision.cells(), strict=True)) == 1


@pytest.mark.parametrize("method", ["boosted", "lem2", "reduct", "fewest"])
def test_every_learner_stops_when_time_is_up_and_says_so(scattered, method, monkeypatch):
    whole = learn(scattered, method)
    monkeypatch.setattr(rough, "for_greedy", lambda budget: budget)
    hurried = learn(scattered, method, time_limit=0)
    assert "Time ran out" in hurried.notes[-1] and "Time ran out" not in "".join(whole.notes)
    assert len(hurried.rules) < len(whole.rules) and not hurried.proved_fewest
