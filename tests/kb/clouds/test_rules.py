import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError
from roughcut.cloud import Antecedent, Cloud, CloudRule, CloudRules, Falling, Rising
from roughcut.kb.clouds.rules import COMBINATIONS

STEPS = [
    CloudRule((Antecedent(0, Cloud(ex, 4)),), then)
    for ex, then in [(10, Cloud(0, 5)), (20, Cloud(40, 10)), (30, Cloud(100, 10))]
]
YOUNG = CloudRules([CloudRule((Antecedent(0, Cloud(25, 3, 0.1)),), Cloud(50, 10, 1))])


@pytest.mark.parametrize(
    ("combine", "value"), [("maximum_activation", 47.5), ("virtual_cloud", 58), ("weighted_average", 55.091078)]
)
def test_worked_example(combine, value):
    inference = CloudRules(STEPS, combine).infer([23])
    assert inference.activations == pytest.approx([0.005086, 0.754840, 0.216265], abs=1e-6)
    assert inference.proposals == pytest.approx([16.25, 47.5, 82.5])
    assert inference.value == pytest.approx(value, abs=1e-6)


def test_sampling_spreads_one_rule_as_in_the_worked_example():
    values = YOUNG.infer(np.full((1, 50_000), 28), seed=0).value
    assert (np.median(values), values.std()) == pytest.approx((60, 1.05), abs=0.02)


def test_activation_is_the_expected_certainty():
    assert YOUNG.infer([28]).activations == pytest.approx([0.605857], abs=1e-6)


@pytest.mark.parametrize("combine", COMBINATIONS)
def test_rules_fire_within_three_widths_and_never_extrapolate(combine):
    inference = CloudRules(STEPS, combine).infer([[42, 42.01, 1e90, -1e90]])
    assert np.isnan(inference.value).tolist() == [False, True, True, True]
    assert not inference.undecided.any()


def test_a_rule_waits_only_for_an_input_that_could_matter():
    cold, hot, damp = Antecedent(0, Falling(10, 1)), Antecedent(0, Rising(30, 1)), Antecedent(1, Rising(80, 9))
    rules = CloudRules([CloudRule((cold,), Cloud(0, 5)), CloudRule((hot, damp), Cloud(90, 5))], "maximum_activation")
    inference = rules.infer([[5, 35, 20], [math.nan] * 3])
    assert inference.certainty.tolist() == [1, 0, 0]
    assert inference.undecided.tolist() == [False, True, False]


def test_bounds_clip_the_value():
    assert CloudRules(STEPS, bounds=(0, 100)).infer([[3, 35]]).value.tolist() == [0, 100]


def test_parameters_can_be_any_kind_of_number():
    rule = CloudRule((Antecedent(0, Cloud(Fraction(1, 2), np.int64(1))),), Cloud(0, 10**20))
    assert CloudRules([rule]).infer([1.5]).value == 1e20


def test_an_input_that_is_left_out_is_named():
    with pytest.raises(RoughcutError, match="each of 1 inputs"):
        YOUNG.infer(28)


def naive(rules, case, combine):
    drops = []
    for rule in rules:
        z = [part.direction * (case[part.input] - part.concept.ex) / part.concept.en for part in rule.antecedents]
        size = math.hypot(*z)
        drops.append((size, rule.consequent.ex + rule.consequent.en * size * (1 if sum(z) >= 0 else -1)))
    (z1, y1), (z2, y2), *_ = sorted(drops)
    if z1 > 3:
        return math.nan
    if combine == "weighted_average":
        return np.average([y for _, y in drops], weights=[math.exp(-z * z / 2) for z, _ in drops])
    return y1 if combine == "maximum_activation" or z2 > 3 else (y1 * z2 + y2 * z1) / (z1 + z2)


@given(st.integers(0, 10**6), st.integers(2, 6), st.sampled_from(list(COMBINATIONS)))
def test_one_case_and_a_batch_agree_with_the_formulas_in_any_order_of_the_rules(seed, count, combine):
    rng = np.random.default_rng(seed)

    def cloud():
        return Cloud(rng.uniform(0, 10), rng.uniform(0.5, 3))

    def antecedents():
        return tuple(Antecedent(k, cloud(), rng.choice([-1, 1])) for k in rng.permutation(3)[: rng.integers(1, 4)])

    rules = [CloudRule(antecedents(), cloud()) for _ in range(count)]
    cases = rng.uniform(-2, 12, (8, 3))
    expected = pytest.approx([naive(rules, case, combine) for case in cases], nan_ok=True)
    assert CloudRules(rules, combine).infer(cases.T).value == expected
    assert [float(CloudRules(rules[::-1], combine).infer(case).value) for case in cases] == expected


@pytest.mark.parametrize("combine", COMBINATIONS)
def test_rules_that_tie_meet_in_the_middle(combine):
    rules = [CloudRule((Antecedent(0, Rising(0, 1)),), Cloud(ex, 1)) for ex in (10, 30)]
    assert CloudRules(rules, combine).infer([5]).value == 20
