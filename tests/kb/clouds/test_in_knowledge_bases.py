"""Cloud rules from end to end: through the language and the engine."""

import math

import numpy as np
import pytest
from roughcut import RoughcutError
from roughcut.cloud import response
from roughcut.kb.knowledge_base import loads

STEPS = """
attribute x: number 0..60
  term a = cloud(10, 4, 0)  term b = cloud(20, 4, 0)  term c = cloud(30, 4, 0)
attribute eco: yes, no
attribute y: number
  term p = cloud(0, 5, 0)  term q = cloud(40, 10, 0)  term r = cloud(100, 10, 0)
"""
RULES = """
rule one: if x is a then y is p
rule two: if x is b then y is q
rule three: if x is c then y is r
"""


def y(text, **facts):
    return loads(STEPS + text).diagnose(facts)["y"]


@pytest.mark.parametrize(
    ("clause", "value"), [("", 55.091078), ("combine maximum_activation", 47.5), ("combine virtual_cloud", 58)]
)
def test_the_worked_example(clause, value):
    diagnosis = loads(STEPS + clause + RULES).diagnose({"x": 23})
    assert (diagnosis["y"].value, diagnosis["y"].certainty) == pytest.approx((value, 0.754840), abs=1e-6)
    assert [each.proposal for each in diagnosis.activations("y")] == pytest.approx([16.25, 47.5, 82.5])


def test_a_rule_can_decrease():
    assert y("decreases with x rule two: if x is b then y is q", x=23).value == 32.5


def test_a_term_stands_for_its_top():
    assert (y(RULES, x="b").value, y(RULES, x="b").certainty) == (40, 1)


def test_silence_has_a_status():
    assert (y(RULES, x=55).status, y(RULES, x=55).value) == ("uncovered", None)
    assert (y(RULES).status, y(RULES).needs) == ("undecided", ["x"])


def test_other_conditions_and_cf_gate_a_rule():
    gated = "combine maximum_activation" + RULES.replace("x is b", "x is b and eco = no")
    assert [y(gated, x=23, eco=eco).value for eco in ("no", "yes")] == [47.5, 82.5]
    assert y(gated, x=23).needs == ["eco"]
    assert y(gated, x=5).status == "concluded"
    assert y("combine maximum_activation" + RULES.replace("y is q", "y is q cf 0.1"), x=23).value == 82.5
    assert y("rule flat: if eco = yes then y is q", eco="yes").value == 40


def test_the_number_feeds_crisp_learned_and_cloud_rules():
    kb = loads(f"""{STEPS}{RULES}
        attribute loud: yes  attribute z: number  term t = cloud(7, 1, 0)
        rule crisp: if y > 50 then loud = yes
        rule chained: if y is q then z is t
        table past -> worn
          | y  | worn |
          | 10 | no   |
          | 20 | no   |
          | 50 | yes  |
          | 60 | yes  |
        learn from past""")
    diagnosis = kb.diagnose({"x": 23})
    assert (diagnosis["loud"].value, diagnosis["worn"].value) == ("yes", "yes")
    assert diagnosis["z"].value == pytest.approx(7 + 1.5091078)
    assert kb.diagnose({"x": 55})["z"].status == "uncovered"
    assert kb.diagnose({})["z"].needs == ["x"]


def test_a_batch_gives_what_single_cases_give():
    kb = loads(STEPS + RULES.replace("x is b", "x is b and eco = no"))
    cases = [{"x": x, "eco": eco} for x in [*np.linspace(0, 60, 41), "c", None] for eco in ("yes", "no", None)]
    batch, singles = kb.diagnose_many(cases * 120), [kb.diagnose(case)["y"] for case in cases] * 120
    assert batch.column("y", "status") == [outcome.status for outcome in singles]
    assert batch.column("y") == pytest.approx([outcome.value for outcome in singles], abs=1e-9)


def test_samples_show_the_spread_of_the_worked_example():
    kb = loads("""attribute x: number term a = cloud(25, 3, 0.1)  attribute y: number term b = cloud(50, 10, 1)
        rule r: if x is a then y is b""")
    assert kb.sample({"x": 28}, 5000, 1)["y"].number == pytest.approx(
        (60 - 1.645 * 1.05, 60, 60 + 1.645 * 1.05), abs=0.15
    )


def test_a_response_runs_over_what_is_not_given():
    kb = loads(STEPS + RULES.replace("x is b", "x is b and eco = no"))
    found = response(kb, "y", given={"eco": "no"})
    assert (found.inputs["x"][230], found.values[230]) == pytest.approx((23, 55.091078))
    assert math.isnan(found.values[-1])
    with pytest.raises(RoughcutError, match="one or two numbers, not x, eco"):
        response(kb, "y")
