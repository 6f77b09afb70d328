import itertools

import pytest
from roughcut.kb.checking.check import check, check_file, check_text
from roughcut.kb.knowledge_base import loads

BMI = """
attribute weight: number 30..200
attribute height: number 1.2..2.2
attribute bmi: number
attribute build: light, heavy
rule index: bmi = weight / height ^ 2
"""
SWITCHES = "attribute a: yes, no  attribute b: yes, no  attribute c: yes, no  attribute out: on, off\n"


def found(text, kind):
    """The problems of one kind. All examples are checked on the way."""
    kb = loads(text)
    report = check(kb)
    assert report.complete
    for problem in report.problems:
        if problem.kind in ("conflict", "gap"):
            diagnosis = kb.diagnose(problem.example)
            assert diagnosis.conflicts() if problem.kind == "conflict" else "uncovered" in repr(diagnosis)
    return [problem for problem in report.problems if problem.kind == kind]


def messages(text, kind):
    return [problem.message for problem in found(text, kind)]


def test_the_shared_cases(shared):
    gap, conflict = check_file(shared / "cases" / "conflict-and-gap.kb").problems
    assert (gap.kind, gap.example) == ("gap", {"voltage": 11.5, "cranks": "yes"})
    assert (conflict.kind, conflict.example["cranks"]) == ("conflict", "no")
    assert conflict.example["voltage"] < 11.5
    assert [problem.line for problem in check_file(shared / "cases" / "mistakes.kb").problems] == [5, 6]


def test_a_conflict_down_a_long_chain_needs_only_the_facts_behind_it():
    text = "attribute other: yes, no\n" + "".join(f"attribute a{n}: yes, no\n" for n in range(1201))
    text += "".join(f"rule r{n}: if a{n} = yes then a{n + 1} = yes\n" for n in range(1200))
    (conflict,) = found(text + "rule late: if other = no then a1200 = no", "conflict")
    assert conflict.example == {"other": "no", "a0": "yes"}


def test_a_conflict_in_one_case_of_a_billion_is_found():
    text = "".join(f"attribute x{n}: yes, no\n" for n in range(30)) + "attribute out: on, off\nrule usual: out = off\n"
    (conflict,) = found(
        text + f"rule rare: if {' and '.join(f'x{n} = yes' for n in range(30))} then out = on", "conflict"
    )
    assert set(conflict.example.values()) == {"yes"}


def test_each_missing_row_of_a_decision_table_is_a_gap():
    rows = list(itertools.product("abcd", repeat=4))
    missing = {rows.pop(200), rows.pop(7)}
    text = "rules t -> out\n| p | q | r | s | out |\n" + "".join(f"| {' | '.join(row)} | on |\n" for row in rows)
    assert {tuple(gap.example.values()) for gap in found(text, "gap")} == missing


def test_uncertain_rules_that_disagree_are_no_conflict():
    assert not found(
        SWITCHES + "rule r: if a = yes then out = on  rule s: if b = yes then out = off cf 0.9", "conflict"
    )


def test_certain_evidence_against_conflicts_even_with_any_of():
    text = "attribute a: yes, no  attribute to_do: any of rest, walk\nrule r: to_do = rest  rule s: to_do = walk\n"
    assert not found(text, "conflict")
    assert messages(text + "rule t: if a = no then to_do = walk cf -1", "conflict") == [
        "certain rules disagree about to_do when a = no: s says walk, t says not walk"
    ]


@pytest.mark.parametrize(("cf", "gaps"), [(0.5, []), (0.4, []), (0.39, [{"a": "yes"}])])
def test_certainty_factors_multiply_down_to_a_gap(cf, gaps):
    rules = f"""rule r: if a = yes then b = yes cf 0.5  rule s: if b = yes then out = on cf {cf}
        rule t: if a = no then out = off"""
    assert [gap.example for gap in found(SWITCHES + rules, "gap")] == gaps


def test_a_tie_below_the_threshold_is_ambiguous_and_no_gap():
    assert not found(SWITCHES + "rule r: out = on cf 0.15  rule s: out = off cf 0.15", "gap")


@pytest.mark.parametrize(("below", "above", "kind"), [("<", ">", "gap"), ("<=", ">=", "conflict"), ("<", ">=", None)])
def test_a_formula_is_followed_to_the_very_boundary(below, above, kind):
    rules = f"rule l: if bmi {below} 24.37 then build = light  rule h: if bmi {above} 24.37 then build = heavy"
    assert {each for each in ("gap", "conflict") if found(BMI + rules, each)} == {kind} - {None}


def test_the_rounding_of_arithmetic_raises_no_alarm():
    text = """attribute x: number 0..10  attribute out: on, off
        rule r: if x < 5 then out = on  rule s: if x * 2 + 100 >= 110 then out = off"""
    assert check(loads(text)).problems == ()


def test_two_formulas_conflict_only_where_they_differ():
    text = "attribute w: number 1..9  attribute dose: number\nrule r: dose = w * 2\nrule s: if w = 2 then dose = "
    assert not found(text + "4", "conflict")
    assert [conflict.example for conflict in found(text + "5", "conflict")] == [{"w": 2}]


@pytest.mark.parametrize(("width", "has_gap"), [(2.78, True), (2.79, False)])
def test_a_gap_between_terms_is_found_however_narrow(width, has_gap):
    """Halfway between the terms, certainty is 0.2 for a width of 2.787."""
    text = f"""attribute t: number 0..40  term cold = falling(10, {width}, 0)  term hot = rising(20, {width}, 0)
        attribute out: on, off
        rule r: if t is cold or t is hot then out = on"""
    assert bool(found(text, "gap")) == has_gap


@pytest.mark.parametrize(("width", "has_gap"), [(2.2, True), (2.6, False)])
def test_cloud_rules_leave_a_gap_where_none_is_within_three_widths(width, has_gap):
    terms = " ".join(f"term t{n} = cloud({10 * n}, {width}, 0)" for n in range(3))
    text = "".join(f"attribute {name}: number 0..20 {terms}\n" for name in "xyz")
    text += "".join(f"rule r{i}{j}: if x is t{i} and y is t{j} then z is t{i}\n" for i in range(3) for j in range(3))
    assert bool(found(text, "gap")) == has_gap


def test_a_written_rule_can_conflict_with_learned_ones():
    text = SWITCHES + "vote days -> out  if a = yes then on: 3  if a = no then on: 1, off: 1\n"
    (conflict,) = found(text + "rule r: if b = yes then out = off", "conflict")
    assert conflict.example == {"a": "yes", "b": "yes"}


def test_what_learning_leaves_out_is_only_noted():
    report = check_text(SWITCHES + "vote days -> out  if a = yes then on: 3")
    assert report.passed
    assert [problem.kind for problem in report.problems] == ["idle-input", "idle-input", "gap"]


def test_a_dead_rule_is_reported_with_the_conditions_at_fault():
    rules = """rule l: if bmi < 25 then build = light  rule h: if bmi >= 25 then build = heavy
        rule huge: if bmi > 140 then build = heavy
        rule odd: if bmi > 30 and height < 2 and weight < 43 then build = heavy"""
    assert messages(BMI + rules, "dead-rule") == [
        "rule huge can never fire: bmi > 140 never holds",
        "rule odd can never fire: bmi > 30 and weight < 43 never hold together",
    ]


def test_a_rule_that_a_direct_answer_could_fire_is_only_noted():
    text = """attribute a: yes, no  attribute b: yes, no ask "B?"  attribute out: on, off
        rule r: if a = yes then b = yes  rule s: if b = no then out = on"""
    (dead,) = found(text, "dead-rule")
    assert dead.severity == "note"
    assert dead.message.endswith("unless b is answered directly")


def test_of_equal_or_narrower_rules_the_first_general_one_stays():
    rules = """rule narrow: if a = yes and b = yes then out = on  rule wide: if a = yes then out = on
        rule again: if a != no then out = on  rule split: if (a = yes or c = yes) and b = no then out = on cf 0.5
        rule other: if c = yes then out = on"""
    assert messages(SWITCHES + rules, "redundant-rule") == [
        "rule narrow adds nothing: whenever it fires, rule wide makes out = on certain",
        "rule again adds nothing: whenever it fires, rule wide makes out = on certain",
        "rule split adds nothing: whenever it fires, other rules make out = on certain",
    ]


def test_equal_uncertain_rules_add_up_and_so_are_not_redundant():
    assert not found(
        SWITCHES + "rule r: if a = yes then out = on cf 0.5  rule s: if a = yes then out = on cf 0.5", "redundant-rule"
    )


def test_a_rule_that_leads_to_no_goal():
    text = SWITCHES + "rule r: if a = yes then b = yes  rule s: out = on  goal out"
    assert messages(text, "unused-rule") == ["rule r concludes b, on which no goal depends"]


def test_an_input_that_rules_read_may_still_never_matter():
    rules = "rule r: if a = yes and b = yes then out = on  rule s: if a = yes and b = no then out = on"
    assert messages(SWITCHES + rules, "idle-input") == [
        "b never matters: no answer to it changes any goal",
        "c never matters: no rule reads it",
    ]


def test_the_rules_that_decide_stands_for_are_not_blamed():
    text = "table t -> sound\n| a | sound |\n| p | yes |\n| q | no |\ndecide step from t whether sound = yes"
    assert check_text(text).problems == ()


def test_what_cannot_be_decided_is_said():
    text = """attribute x: number 1..2  attribute y: number 1..2  attribute out: on, off
        rule usual: out = on  rule never: if x * y - y * x > 0 then out = off"""
    report = check_text(text)
    assert report.passed
    assert not report.complete
    assert "could not decide whether rule never can fire" in repr(report)


def test_a_time_limit_is_a_note():
    report = check(loads(SWITCHES + "rule r: if a = yes then out = on"), time_limit=0)
    assert (report.passed, report.complete) == (True, False)
    assert "the time limit cut short the search for conflicts, gaps" in repr(report)


@pytest.mark.parametrize("text", ["", "attribute a: yes, no", "table t\n| a | b |\n| 1 | x |"])
def test_a_file_with_no_rules_has_no_findings(text):
    assert check_text(text).problems == ()
