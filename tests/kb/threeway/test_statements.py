import pytest
from roughcut.kb.compiler.compile import compile_text
from roughcut.kb.knowledge_base import loads

GRADES = """
attribute heat: number 34..43
scale grade -> fever
  | grade      | fever |
  | normal     | no    |
  | mild, high | yes   |
  | extreme    | yes   |
scale heat -> grade
  | heat     | grade   |
  | <= 37.5  | normal  |
  | 37.5..39 | mild    |
  | 39..41   | high    |
  | >= 41    | extreme |
"""
CASES = """
attribute size: s, m, l, xl
attribute big: no, yes
table cases -> ok
  | size | big | ok  |
  | s    | no  | no  |
  | m    | no  | no  |
  | l    | yes | no  |
  | xl   | yes | yes |
"""


def problems(text):
    return [(problem.severity, problem.line, problem.message) for problem in compile_text(text).problems]


@pytest.mark.parametrize(("heat", "grade"), [(37.5, "normal"), (37.51, "mild"), (39, "high"), (41, "extreme")])
def test_a_scale_derives_the_coarser_values_and_shared_ends_go_to_one_row(heat, grade):
    diagnosis = loads(GRADES).diagnose({"heat": heat})
    assert (diagnosis["grade"].value, diagnosis["fever"].value) == (grade, "no" if grade == "normal" else "yes")


def test_the_coarser_attribute_is_asked_first():
    kb = loads(GRADES + "attribute go: yes\nrule r: if fever = yes and grade = high and heat > 40 then go = yes")
    assert kb.diagnose({})["go"].needs == ["fever"]
    assert kb.diagnose({"fever": "no"})["go"].needs == []
    assert kb.diagnose({"fever": "yes"})["go"].needs == ["grade"]
    assert kb.diagnose({"fever": "yes", "grade": "high"})["go"].needs == ["heat"]


def test_a_scale_without_rows_and_a_decision_without_losses_follow_the_table():
    kb = loads(CASES + "scale size -> big\ndecide step from cases whether ok = yes")
    assert kb.diagnose({})["step"].needs == ["big"]
    assert kb.diagnose({"big": "no"})["step"].value == "reject"
    assert kb.diagnose({"big": "yes"})["step"].needs == ["size"]
    assert kb.diagnose({"size": "xl"})["step"].value == "accept"


@pytest.mark.parametrize(("wrongly_taken", "step"), [(9, "wait"), (2.5, "take")])
def test_the_losses_move_the_decision(wrongly_taken, step):
    decision = f"""decide step from cases whether ok = yes using big
        reject leave costs 9 if so, 0 if not
        accept take costs 0 if so, {wrongly_taken} if not
        defer wait costs 2 if so, 1 if not"""
    assert loads(CASES + decision).diagnose({"big": "yes"})["step"].value == step


def test_a_gap_between_numbers_is_a_warning():
    text = "attribute age: number 0..99\nscale age -> adult\n| age | adult |\n| 0..17 | no |\n| 18..99 | yes |"
    assert problems(text) == [("warning", 2, "this scale gives no adult for age = 17.5")]


SIZE_SCALE = "scale size -> big\n| size | big |\n"
DECIDE = "decide step from cases whether ok = yes "
LOSSES = "accept a costs 0 if so, 5 if not defer b costs 7 if so, 1 if not "


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (SIZE_SCALE + "| s, m, l | no |\n| l, xl | yes |", 13, "not a coarsening: size = l would be both no and yes"),
        (SIZE_SCALE + "| s, m | no |\n| xl | yes |", 10, "gives no big for size = l"),
        (SIZE_SCALE + "| s | no |\n| m, l, xl | yes |", 10, "row 2 of the table cases has big = no"),
        (SIZE_SCALE + "| s, m | no |\n| l, xl | yess |", 13, "did you mean 'yes'"),
        ("scale size -> big\n| size | ok |\n| s | no |", 11, "the header must be | size | big |"),
        ("scale big -> size", 10, "size is not a coarsening of big: rows 1 and 2"),
        ("scale size -> size", 10, "two different attributes"),
        ("scale size -> ok", 10, "needs rows, or a table"),
        ("scale sise -> big", 10, "did you mean 'size'"),
        ("scale size -> big\nscale size -> big", 11, "already a coarser scale"),
        ("attribute t: number term hot = rising(9, 1, 0)\nscale t -> big\n| t | big |\n| hot | yes |", 13, "terms"),
        ("decide step from case whether ok = yes", 10, "did you mean 'cases'"),
        ("decide step from cases whether big = yes", 10, "the decision of cases is ok"),
        ("decide step from cases whether ok = maybe", 10, "ok cannot be 'maybe'"),
        ("decide size from cases whether ok = yes", 10, "size cannot be 'accept'"),
        (DECIDE + LOSSES, 10, "one line each for accept, defer and reject"),
        (DECIDE + LOSSES + "reject c costs 6 if so, 0 if not", 10, "deferring (7) must cost"),
        ("scale size -> big\n" + DECIDE + "using size, big", 11, "go from coarse to fine"),
        (DECIDE + "\n" + DECIDE, 11, "already decided"),
    ],
)
def test_each_fault_is_reported_once_at_its_line(text, line, message):
    [(severity, found_line, found)] = problems(CASES + text)
    assert (severity, found_line) == ("error", line)
    assert message in found
