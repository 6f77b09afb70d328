import pytest
from roughcut.kb.knowledge_base import loads

BODY = """
attribute weight: number
attribute height: number
attribute bmi: number
attribute build: heavy, light
rule index: bmi = weight / height ^ 2
rule heavy: if bmi >= 25 then build = heavy
rule light: if bmi < 25 then build = light
goal bmi, build
"""
DOSES = """
attribute child: yes, no
attribute frail: yes, no
attribute weight: number
attribute dose: number
rule small: if child = yes then dose = weight / 2
rule careful: if frail = yes then dose = 10
"""
HEATER = """
attribute x: number
  term low = cloud(10, 4, 0) term mid = cloud(20, 4, 0) term top = cloud(30, 4, 0)
attribute power: on, off
attribute y: number {}
  term low = cloud(0, 5, 0) term mid = cloud(40, 10, 0) term top = cloud(100, 10, 0)
attribute alarm: on
rule a: if x is low then y is low
rule b: if x is mid and power = on then y is mid
rule c: if x is top then y is top
rule loud: if y > 50 then alarm = on
goal y, alarm
"""


def outline(outcome):
    return outcome.status, outcome.value, outcome.needs


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - (3 - 2) - 4", 5),
        ("-2 ^ 2", -4),
        ("(-2) ^ 2", 4),
        ("2 ^ 3 ^ 2", 512),
        ("0.1 + 0.2", 0.3),
        ("max(1, sqrt(16), abs(-3)) / round(2.5)", 1.3333333333333),
        ("1 / 0", None),
        ("min(1 / 0, 2)", None),
        ("9 ^ 9 ^ 9", None),
    ],
)
def test_arithmetic_and_its_printed_form(formula, value):
    kb = loads(f"attribute x: number rule r: x = {formula}")
    assert kb.diagnose()["x"].value == value
    assert loads(f"attribute x: number rule r: {kb.rules[0]}").diagnose()["x"].value == value


def test_a_derived_number_feeds_further_rules():
    kb = loads(BODY)
    assert outline(kb.diagnose({"weight": 100, "height": 2})["bmi"]) == ("concluded", 25, [])
    assert outline(kb.diagnose({"weight": 100})["build"]) == ("undecided", None, ["height"])
    assert outline(kb.diagnose({"weight": 100, "height": 0})["build"]) == ("uncovered", None, [])
    cases = [
        {"weight": 100, "height": 2},
        {"weight": 50, "height": 2, "bmi": 30},
        {"weight": 50, "height": 2},
        {"weight": 1},
    ]
    diagnoses = kb.diagnose_many(cases, override=["bmi"])
    assert diagnoses.column("bmi") == [25, 30, 12.5, None]
    for field in ("status", "certainty"):
        assert diagnoses.column("bmi", field) == [getattr(each["bmi"], field) for each in diagnoses]
    assert diagnoses.column("build") == ["heavy", "heavy", "light", None]


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"child": "yes", "frail": "no", "weight": 30}, ("concluded", 15, [])),
        ({"child": "yes", "frail": "yes", "weight": 20}, ("concluded", 10, [])),
        ({"child": "yes", "frail": "yes", "weight": 30}, ("conflict", None, [])),
        ({"child": "yes", "frail": "no"}, ("undecided", None, ["weight"])),
        ({"child": "no", "frail": "no"}, ("uncovered", None, [])),
        ({"child": "yes", "frail": "yes", "weight": 30, "dose": 1}, ("concluded", 1, [])),
    ],
)
def test_rival_formulas(facts, expected):
    assert outline(loads(DOSES).diagnose(facts)["dose"]) == expected


@pytest.mark.parametrize(
    ("combine", "value"), [("weighted_average", 55.091078), ("maximum_activation", 47.5), ("virtual_cloud", 58)]
)
def test_cloud_rules_conclude_a_number(combine, value):
    kb = loads(HEATER.format(f"combine {combine}"))
    diagnosis = kb.diagnose({"x": 23, "power": "on"})
    assert diagnosis["y"].value == pytest.approx(value)
    assert diagnosis["alarm"].value == ("on" if value > 50 else None)
    assert [each.proposal for each in diagnosis.activations("y")] == pytest.approx([16.25, 47.5, 82.5])
    assert kb.diagnose_many({"x": [23, 99], "power": ["on", "on"]}).column("y") == [pytest.approx(value), None]


def test_cloud_rules_wait_for_their_inputs_and_do_not_extrapolate():
    kb = loads(HEATER.format(""))
    assert outline(kb.diagnose({"x": 23})["alarm"]) == ("undecided", None, ["power"])
    assert outline(kb.diagnose({"power": "on"})["y"]) == ("undecided", None, ["x"])
    assert outline(kb.diagnose({"x": 99})["y"]) == ("uncovered", None, [])
    assert outline(kb.diagnose({"x": "top"})["y"]) == ("concluded", 100, [])
    assert kb.diagnose({"y": "top"})["alarm"].value == "on"


def test_an_output_can_fall_as_an_input_rises():
    kb = loads(HEATER.format("combine maximum_activation decreases with x"))
    assert kb.diagnose({"x": 23, "power": "on"})["y"].value == pytest.approx(32.5)


def test_sampling_is_seeded_and_spreads_round_the_expected_value():
    kb = loads(HEATER.format("").replace(", 0)", ", 0.3)"))
    facts = {"x": 23, "power": "on"}
    low, median, high = kb.sample(facts, 500, seed=1)["y"].number
    assert low < kb.diagnose(facts)["y"].value < high
    assert kb.sample(facts, 500, seed=1)["y"].number[1] == median != kb.sample(facts, 500, seed=2)["y"].number[1]


def test_a_number_with_a_formula_and_a_question_may_be_asked():
    kb = loads("""
        attribute weight: number
        attribute dose: number ask "Which dose?"
        attribute risk: low, high
        rule by_weight: dose = weight / 10
        rule much: if dose > 8 then risk = high
    """)
    needs = [kb.diagnose(facts)["risk"].needs for facts in ({}, {"weight": None}, {"weight": 90})]
    assert needs == [["weight", "dose"], ["dose"], []]
