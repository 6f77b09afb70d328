import pickle

import pytest
from roughcut.kb.knowledge_base import load, loads
from roughcut.kb.shipped import FOLDER
from roughcut.solver.errors import RoughcutError

CAR = """
attribute voltage: number 0..16
attribute cranks: yes, no
attribute smell: yes, no
attribute fault: battery, starter, fuel
goal fault
"""


@pytest.fixture(scope="module")
def flu():
    return load(FOLDER / "flu.kb")


def fault(rules, **facts):
    return loads(CAR + rules).diagnose(facts)["fault"]


@pytest.mark.parametrize(
    ("facts", "status", "value", "needs"),
    [
        ({"headache": "yes", "temperature": "high"}, "concluded", "yes", []),
        ({"headache": "YES ", "Temperature": "38,2 °C"}, "concluded", "yes", []),
        ({"temperature": "normal"}, "concluded", "no", []),
        ({"temperature": 36.6}, "concluded", "no", []),
        ({"headache": "yes"}, "undecided", None, ["temperature"]),
        ({}, "undecided", None, ["headache", "temperature"]),
        ({"headache": "unknown", "temperature": "high"}, "undecided", None, []),
        ({"headache": "no", "temperature": "high"}, "ambiguous", None, []),
        ({"headache": False, "temperature": 38.2}, "ambiguous", None, []),
    ],
)
def test_flu(flu, facts, status, value, needs):
    outcome = flu.diagnose(facts)["flu"]
    assert (outcome.status, outcome.value, outcome.needs) == (status, value, needs)


def test_the_boundary_region_gets_its_frequencies(flu):
    assert flu.diagnose({"headache": "no", "temperature": "high"})["flu"].candidates == {"yes": 0.5, "no": 0.5}


def test_each_value_of_any_of_holds_by_itself(flu):
    facts = {"headache": "yes", "temperature": 38.2}
    so_far = flu.diagnose(facts)["advice"]
    assert (so_far.status, so_far.value, so_far.needs) == ("undecided", ["rest"], ["age"])
    assert flu.diagnose(facts | {"age": 70})["advice"].candidates == {"rest": 1, "see_doctor": 0.9}
    assert flu.diagnose(facts | {"age": 30})["advice"].value == ["rest"]


def test_a_fact_overrides_the_rules(flu):
    diagnosis = flu.diagnose({"temperature": "normal", "flu": "yes", "age": 20})
    assert (diagnosis["flu"].value, diagnosis["advice"].value, diagnosis.overridden) == ("yes", ["rest"], ["flu"])
    assert flu.diagnose({"temperature": "normal", "flu": "unknown"})["flu"].value == "no"


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"headach": "yes"}, "did you mean 'headache'"),
        ({"headache": "yess"}, "did you mean 'yes'"),
        ({"temperature": 101}, "from 34 to 43"),
        ({"age": float("inf")}, "from 0 to 120"),
        ({"age": [1]}, "must be a number"),
        ({"age": 1, "Age": 2}, "twice"),
    ],
)
def test_a_wrong_fact_is_named(flu, facts, message):
    with pytest.raises(RoughcutError, match=message):
        flu.diagnose(facts)


def test_a_diagnosis_is_a_mapping_of_the_goals(flu):
    diagnosis = flu.diagnose()
    assert list(diagnosis) == ["flu", "advice"]
    assert "flue" not in diagnosis
    with pytest.raises(RoughcutError, match="did you mean 'flu'"):
        diagnosis["flue"]


def test_conflict_and_gap_name_their_rules():
    kb = loads(f"""{CAR}
        rule flat: if voltage < 11.5 then fault = battery
        rule quiet: if cranks = no then fault = starter
        rule dry: if cranks = yes and voltage > 11.5 then fault = fuel""")
    conflict, gap = (
        kb.diagnose({"cranks": c, "voltage": v}).to_json()["goals"]["fault"] for c, v in [("no", 3), ("yes", "11.5")]
    )
    assert (conflict["status"], conflict["value"], conflict["rules"]) == ("conflict", None, ["flat", "quiet"])
    assert (gap["status"], gap["value"], gap["rules"][0]) == ("uncovered", None, "dry")


@pytest.mark.parametrize(
    ("factors", "status", "certainty"),
    [
        ([0.6, 0.5], "concluded", 0.8),
        ([0.8, -0.5], "concluded", 0.6),
        ([1, -0.9], "concluded", 1),
        ([0.2], "concluded", 0.2),
        ([0.19], "uncovered", 0),
        ([0.9, -1], "uncovered", 0),
        ([1, -1], "conflict", 0),
    ],
)
def test_certainty_factors_combine_as_in_mycin(factors, status, certainty):
    rules = "".join(f"rule r{n}: if smell = yes then fault = fuel cf {cf}\n" for n, cf in enumerate(factors))
    outcome = fault(rules, smell="yes")
    assert (outcome.status, outcome.certainty) == (status, certainty)


def test_much_uncertain_evidence_is_still_not_certain():
    rules = "".join(f"rule r{n}: fault = fuel cf 0.99\n" for n in range(30))
    assert fault(rules + "rule sure: fault = battery").value == "battery"


def test_only_what_could_overtake_the_leader_is_needed():
    rules = """rule a: if smell = yes then fault = fuel cf 0.7
        rule b: if cranks = no then fault = starter cf {}
        rule c: if voltage < 5 then fault = battery cf 0.3"""
    assert fault(rules.format(0.6), smell="yes").value == "fuel"
    assert fault(rules.format(0.8), smell="yes").needs == ["cranks"]


def test_an_input_that_only_seems_to_matter_is_not_needed():
    rules = "rule a: if cranks = no and smell = yes or cranks = no and smell = no then fault = fuel"
    assert fault(rules).needs == ["cranks"]


def test_a_knowledge_base_can_be_sent_to_another_process(flu):
    assert pickle.loads(pickle.dumps(flu)).diagnose({"temperature": 36})["flu"].value == "no"


def test_no_answer_is_not_taken_for_no():
    assert fault("rule a: if not smell = yes then fault = battery").status == "undecided"
    assert fault("rule a: if smell is unknown then fault = battery", smell=None).value == "battery"
    assert fault("rule a: if smell is unknown then fault = battery").needs == ["smell"]


def test_a_conflict_of_any_of_names_only_the_disputed_value():
    kb = loads("attribute x: any of a, b rule p: x = a rule q: x = a cf -1 rule r: x = b cf -1")
    assert [rule.name for rule in kb.diagnose().conflicting("x")] == ["p", "q"]


def test_a_conflict_on_the_way_is_reported():
    kb = loads(CAR + "rule a: smell = yes rule b: smell = no rule c: if smell = yes then fault = fuel")
    assert kb.diagnose().conflicts() == ["smell"]


def test_a_long_chain_needs_no_recursion():
    lines = (f"attribute s{n + 1}: on rule r{n}: if s{n} = on then s{n + 1} = on\n" for n in range(1500))
    kb = loads("attribute s0: on\n" + "".join(lines))
    assert kb.diagnose()["s1500"].needs == ["s0"]
    assert kb.diagnose({"s0": "on"})["s1500"].value == "on"


def test_the_coarse_question_comes_first():
    kb = loads("""
        attribute temperature: number ask after fever
        attribute fever: yes, no
        attribute action: treat
        rule hot: if temperature > 38 then fever = yes
        rule act: if fever = yes then action = treat""")
    assert kb.diagnose().needs() == ["fever"]
    assert kb.diagnose({"fever": "unknown"}).needs() == ["temperature"]


def test_a_space_may_stand_for_an_underscore():
    kb = loads("""
        attribute battery_state: quite_flat, "not flat", not_flat
        attribute fault: battery
        rule flat: if battery_state = quite_flat then fault = battery
    """)
    assert kb.diagnose({"Battery state": "Quite flat"}).facts == {"battery_state": "quite_flat"}
    assert kb.diagnose({"battery_state": "Not flat"}).facts == {"battery_state": "not flat"}
