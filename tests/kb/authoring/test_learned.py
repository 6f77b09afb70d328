"""A written knowledge base has to pass `check`, and answer as the rules in memory do."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from learning_tables import table_of, tables
from roughcut import RoughcutError, loads, read_table
from roughcut.dsl.formatter import format_text
from roughcut.kb.authoring.learned import rules_text
from roughcut.kb.checking.check import check_text
from roughcut.solver.learning.learn import METHODS, learn


def assert_same_answers(model, cases, with_new_gaps=False):
    diagnoses = loads(rules_text(model)).diagnose_many(cases)
    for diagnosis, certainties in zip(diagnoses, model.certainties(cases), strict=True):
        outcome = diagnosis[model.decision]
        leaders = [v for v, c in zip(model.values, certainties, strict=True) if 0 < c == certainties.max()]
        assert outcome.status in {0: ["uncovered", "undecided"], 1: ["concluded"]}.get(len(leaders), ["ambiguous"])
        assert outcome.status != "undecided" or with_new_gaps
        if len(leaders) == 1:
            assert (outcome.value, outcome.certainty) == (leaders[0], pytest.approx(certainties.max()))


@given(tables(rows=30), st.sampled_from(METHODS), st.booleans(), st.booleans())
def test_every_case_gets_the_same_answer(table, method, nearest, with_new_gaps):
    model = learn(table, method, nearest=nearest)
    every_case = list(
        product(*(dict.fromkeys([*column.values, *[None] * with_new_gaps]) for column in table.attributes))
    )
    columns = dict(zip(table.names, zip(*every_case, strict=True), strict=True))
    assert_same_answers(model, table_of(**columns, **{model.decision: "p" * len(every_case)}), with_new_gaps)


@given(tables(rows=30), st.sampled_from(METHODS), st.booleans())
def test_the_file_is_formatted_and_passes_check(table, method, nearest):
    text = rules_text(learn(table, method, nearest=nearest))
    assert format_text(text) == text
    report = check_text(text, "learned.kb")
    assert report.passed, report.problems


@pytest.mark.parametrize("method", ["boosted", "reduct"])
def test_names_and_values_stay_text(method):
    words = ["unknown", 'a "b"', "x\nrule r: d = 1", "# no", "是", "2nd", "if", 3, -0.5, "a, b", "`", "\\"]
    table = table_of(**{"if": words, "a`b\ngoal": [-1e-7, 3e20] * 6, "# then": words[::-1]})
    assert_same_answers(learn(table, method), table)


def test_a_threshold_that_the_language_cannot_hold_is_refused():
    with pytest.raises(RoughcutError, match="a has numbers too large"):
        rules_text(learn(table_of(a=[2, 1e200], d="pq")))


def test_several_inequalities_are_written_as_one_test():
    table = table_of(a="stuvw" * 40, b="x" * 100 + "y" * 100, d="pppqq" * 20 + "q" * 100)
    assert "if a in (s, t, u) and b = x" in rules_text(learn(table)).replace("not in (v, w)", "in (s, t, u)")


@pytest.mark.parametrize(
    ("name", "method"), [("tumor", "boosted"), ("hepatitis", "boosted"), ("soybean", "lem2"), ("heart", "reduct")]
)
def test_public_tables(shared, name, method):
    table = read_table(shared / f"tables/{name}.csv")
    assert_same_answers(learn(table, method), table)
