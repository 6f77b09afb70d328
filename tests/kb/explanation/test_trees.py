import json
import random

import pytest
from random_bases import DECLARATIONS, random_case, random_rules
from roughcut import RoughcutError, loads
from roughcut.kb.explanation.tree import MOST_LEVELS

CAR = """
attribute volts: number 0..16
  unit "V"
attribute cranks: yes, no
attribute lights: on, off
attribute power: good, poor
attribute fault: battery, starter, fuel
rule weak: if volts < 11.5 or lights = off then power = poor
  because "A flat battery cannot light a lamp."
rule strong: if volts >= 11.5 and lights = on then power = good
rule flat: if power = poor and cranks = no then fault = battery cf 0.9
rule stuck: if power = good and cranks = no then fault = starter cf 0.8
rule doubt: if volts > 12 then fault = battery cf -0.5
goal fault
"""


def of_kind(explanation, kind):
    return [step for step in explanation.walk() if step.kind == kind]


def test_how_goes_down_to_the_answers_that_mattered():
    assert str(loads(CAR).consult({"volts": 10, "lights": "on", "cranks": "no"}).how("fault")) == (
        "fault = battery (certainty 0.9)\n"
        "└─ rule flat: if power = poor and cranks = no then fault = battery cf 0.9\n"
        "   ├─ power = poor holds\n"
        "   │  └─ rule weak: if volts < 11.5 or lights = off then power = poor\n"
        "   │     “A flat battery cannot light a lamp.”\n"
        "   │     └─ volts < 11.5 holds: the answer was 10 V\n"
        "   └─ cranks = no (answered)"
    )


def test_evidence_against_is_shown():
    how = loads(CAR).consult({"volts": 13, "lights": "off", "cranks": "no"}).how()
    assert [step.details["rule"] for step in how.steps] == ["flat", "doubt"]
    assert "(against)" in how.steps[1].text


def test_an_override_is_named_and_its_rules_are_not_followed():
    how = loads(CAR).consult({"power": "good", "lights": "off", "cranks": "no"}).how()
    assert [step.text for step in of_kind(how, "override")] == [
        "power = good (given as a fact, which overrides its rules)"
    ]
    assert [step.details["rule"] for step in of_kind(how, "rule")] == ["stuck"]


def test_an_uncovered_goal_shows_what_the_closest_rules_lack():
    how = loads(CAR).consult({"volts": 10, "cranks": "yes"}).how()
    assert "uncovered" in how.text
    assert [step.text for step in how.steps[0].steps] == ["cranks = no fails: the answer was yes"]


def test_a_learned_rule_lists_its_rows(example):
    how = example("flu").consult({"headache": "no", "temperature": "high"}).how("flu")
    assert {step.details["value"]: step.details["rows"] for step in of_kind(how, "rows")} == {
        "no": ["e5"],
        "yes": ["e7"],
    }


def test_the_rows_agree_with_the_counts_of_the_learner(shared):
    kb = loads('table t from "hepatitis.csv"\nlearn from t using lem2', str(shared / "tables" / "t.kb"))
    table, rules, seen = kb.tables["t"], {rule.name: rule for rule in kb.all_rules}, set()
    for row in range(0, len(table), 5):
        for step in of_kind(kb.consult({column.name: column[row] for column in table.attributes}).how(), "rule"):
            for rows in of_kind(step, "rows")[:1]:
                rule = rules[step.details["rule"]]
                assert (rows.details["count"], rows.details["matched"]) == (rule.support, rule.matched)
                seen.add(rule)
    assert len(seen) > 3


def test_cloud_rules_show_the_activations_that_give_the_number(example):
    how = example("fan").consult({"room": 27, "humidity": 60}).how("fan")
    found = [step.details for step in of_kind(how, "rule")]
    mean = sum(each["activation"] * each["proposal"] for each in found) / sum(each["activation"] for each in found)
    assert mean == pytest.approx(how.details["value"], abs=0.05)


def test_a_formula_leads_to_its_numbers():
    kb = loads("attribute w: number\nattribute h: number\nattribute bmi: number\nrule r: bmi = w / h ^ 2")
    assert [step.details["answer"] for step in of_kind(kb.consult({"w": 80, "h": 2}).how(), "answer")] == [80, 2]
    assert [step.details["rule"] for step in of_kind(kb.consult({"w": 80}).why(), "rule")] == ["r"]


def test_a_long_chain_that_forks_at_every_link_stays_small():
    lines = [f"attribute s{n}: yes, no" for n in range(1001)]
    lines += [f"rule {r}{n}: if s{n} = yes then s{n + 1} = yes" for n in range(1000) for r in "ab"]
    kb = loads("\n".join([*lines, "goal s1000"]))
    how = kb.consult({"s0": "yes"}).how()
    assert len(of_kind(how, "rule")) == 2 * MOST_LEVELS and f"ask how s{1000 - MOST_LEVELS}" in str(how)
    assert "down to s0" in str(kb.consult().why())
    assert kb.consult({"s0": "no"}).why_not("s1000", "yes").steps[-1].details["changed"] == {"s0": "yes"}


def test_why_follows_open_rules_from_the_goal_to_the_question():
    session = loads(CAR).consult({"volts": 12, "cranks": "no"})
    chains = [[step.details["rule"] for step in rule.walk()] for rule in session.why().steps[0].steps]
    assert chains == [["flat", "weak"], ["stuck", "strong"]]
    assert session.why("volts").text == "volts is not needed: it is 12 V"


def test_why_not_names_the_failing_condition_and_the_change():
    why_not = loads(CAR).consult({"volts": 10, "lights": "on", "cranks": "no"}).why_not("fault", "Starter")
    assert "volts >= 11.5 fails: the answer was 10 V" in str(why_not)
    assert why_not.steps[-1].details == {
        "found": True,
        "changed": {"volts": 11.5},
        "added": {},
        "fewest": True,
        "lower_bound": 1,
    }


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("fault", "fuel", "no rule concludes it"), ("fault", "battery", "does hold"), ("power", "good", "rule it out")],
)
def test_why_not_says_what_stands_in_the_way(name, value, words):
    assert words in loads(CAR).consult({"volts": 10, "cranks": "no"}).why_not(name, value).text


@pytest.mark.parametrize(
    ("name", "value", "words"), [("cranks", "no", "is an input"), ("fault", "fule", "fuel"), ("fault", "?", "name one")]
)
def test_why_not_refuses_what_cannot_be_concluded(name, value, words):
    with pytest.raises(RoughcutError, match=words):
        loads(CAR).consult().why_not(name, value)


@pytest.mark.parametrize("seed", range(60))
def test_the_answers_in_a_tree_give_its_value_by_themselves(seed):
    """With evidence against, a rule that did not fire matters too; so those bases are only checked to print."""
    rng = random.Random(seed)
    rules = [rule for rule in random_rules(rng) if seed % 3 == 0 or ("cf -" not in rule and "middle is" not in rule)]
    kb = loads(DECLARATIONS + "\n".join(rules))
    session = kb.consult(random_case(rng))
    for goal in session.goals:
        how, outcome = session.how(goal), session.diagnosis[goal]
        assert json.loads(json.dumps(how.to_json()))["text"] == str(how).splitlines()[0]
        cited = {
            step.details["attribute"]: step.details["answer"]
            for step in of_kind(how, "answer")
            if step.details["asked"]
        }
        for value in outcome.values if seed % 3 else ():
            assert kb.diagnose(cited)[goal].bounds[value].lower == pytest.approx(outcome.bounds[value].lower, abs=0.002)
    for name in session.diagnosis.needs():
        assert any(name in step.text for step in of_kind(session.why(name), "rule")) or name in session.goals


def test_an_answer_on_a_coarse_scale_is_an_override_only_if_the_fine_one_disagrees(example):
    kb = example("screening")
    for answers in {"fever": "no"}, {"fever": "no", "temperature": 36.5}:
        assert kb.consult(answers).how("fever").text == "fever = no (answered)"
    disputed = kb.consult({"fever": "no", "temperature": 39}).how("fever")
    assert (disputed.kind, disputed.text) == ("override", "fever = no (answered, which overrides what its rules give)")


def test_a_rule_that_barely_applies_shows_all_that_held_it_down(example):
    why_not = (
        example("flu").consult({"headache": "yes", "temperature": 38.2, "age": 30}).why_not("advice", "see_doctor")
    )
    assert [step.details["attribute"] for step in why_not.steps[0].steps] == ["age", "temperature"]
