from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError
from roughcut.solver.threeway.losses import Losses, Ruler, losses_from_values


def thresholds(losses):
    return tuple(map(str, (losses.alpha, losses.beta, losses.gamma)))


def test_worked_examples():
    assert thresholds(Losses.of(0, 2, 6, 8, 1, 0)) == ("7/9", "1/5", "4/7")
    assert thresholds(Losses.of(0, 4, 6, 6, 4, 0)) == ("1/3", "2/3", "1/2")


def test_relative_losses_change_no_threshold():
    assert thresholds(Losses.of(3, 5, 9, 8.5, 1.5, 0.5)) == thresholds(Losses.of(2, 6, 8, 1))


@given(st.tuples(*[st.integers(0, 4)] * 2), st.tuples(*[st.integers(1, 4)] * 2), st.fractions(0, 1, max_denominator=8))
def test_the_least_risk_is_what_the_thresholds_say(deferring, further, p):
    losses = Losses.of(deferring[0], deferring[0] + further[0], deferring[1] + further[1], deferring[1])
    two_way = "accept" if p >= losses.gamma else "reject"
    three_way = "accept" if p >= losses.alpha else "reject" if p <= losses.beta else "defer"
    assert losses.decide(p) == (three_way if losses.alpha > losses.beta else two_way)
    assert losses.decide(p, force=True) == two_way


def test_the_ends_of_a_range_decide_whatever_the_evidence():
    rulers = {"a": Ruler(Fraction(2), Fraction(8), Fraction(1, 5))}
    assert losses_from_values({"a": 8}, rulers).decide(Fraction(0)) == "accept"
    assert losses_from_values({"a": 2}, rulers).decide(Fraction(99, 100)) == "reject"


def test_a_threshold_can_be_undefined():
    free_deferral = losses_from_values({"a": 8}, {"a": Ruler(Fraction(2), Fraction(8), Fraction(0))})
    assert (free_deferral.alpha, free_deferral.decide(Fraction(0))) == (None, "accept")


@pytest.mark.parametrize(
    ("losses", "message"),
    [
        ((1, 2, 3), "6 losses, or 4"),
        ((0, 6, 6, 8, 1, 0), r"in the target, deferring \(6\) must cost"),
        ((0, 2, 6, 8, 1, 2), "not in the target"),
        ((0, "two", 6, 8, 1, 0), "a loss must be a number"),
    ],
)
def test_mistakes_are_named(losses, message):
    with pytest.raises(RoughcutError, match=message):
        Losses.of(*losses)
