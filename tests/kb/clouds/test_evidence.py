from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError
from roughcut.cloud import Evidence, certainty_factor
from roughcut.solver.roughsets.approximations import dependency, lower_approximation, upper_approximation
from threeway_tables import multi_scale_tables


def test_the_worked_example_of_dempsters_rule():
    both = Evidence.of({"f": 0.6}, "fn").combine(Evidence.of({"n": 0.5}, "fn"))
    assert both == Evidence.of({"f": "3/7", "n": "2/7", ("f", "n"): "2/7"}, "fn")
    assert both.conflict == Fraction(3, 10)


@given(multi_scale_tables(), st.sets(st.sampled_from([0, 1]), min_size=1))
def test_belief_and_plausibility_are_the_shares_of_the_approximations(table, values):
    names = table.names[-2:]
    evidence = Evidence.from_table(table, names)
    members = sum(table.decision.codes == table.decision.values.index(value) for value in values) > 0
    assert evidence.belief(values) * len(table) == lower_approximation(table, members, names).sum()
    assert evidence.plausibility(values) * len(table) == upper_approximation(table, members, names).sum()
    assert sum(map(evidence.belief, evidence.frame)) == dependency(table, names)


SETS = st.frozensets(st.sampled_from("abc"), min_size=1)
SOURCES = st.dictionaries(SETS, st.sampled_from([0.1, 0.2, 0.3]), max_size=3).map(lambda m: Evidence.of(m, "abc"))


@given(SOURCES, SOURCES, SOURCES)
def test_the_order_of_the_sources_does_not_matter(a, b, c):
    first, second = a.combine(b).combine(c), b.combine(c.combine(a))
    assert (first, first.conflict) == (second, second.conflict)


def test_certainty_factors():
    assert [certainty_factor(0.5, p) for p in (1, "2/3", 0.5, 0.4, 0)] == [1, Fraction(1, 3), 0, Fraction(-1, 5), -1]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Evidence.of({"a": 0.7, "b": 0.4}, "ab"), "sum to 1.1"),
        (lambda: Evidence.of({"a": -0.1}, "ab"), "negative"),
        (lambda: Evidence.of({"z": 0.1}, "ab"), "unknown value 'z'"),
        (lambda: Evidence.of({(): 0.1}, "ab"), "at least one value"),
        (lambda: Evidence.of({}, "ab").combine(Evidence.of({}, "ac")), "the same values"),
        (lambda: certainty_factor(1, 1), "strictly between"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(RoughcutError, match=message):
        mistake()
