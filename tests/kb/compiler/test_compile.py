import random

import pytest
from roughcut.dsl.parser import MAX_NESTING, parse
from roughcut.dsl.problems import KnowledgeBaseError
from roughcut.kb.compiler.compile import compile_text, read_tables
from roughcut.kb.compiler.sources import MAX_INCLUDE_DEPTH
from roughcut.kb.knowledge_base import KnowledgeBase, load, loads
from roughcut.kb.shipped import FOLDER

BASE = """attribute age: number 0..120 term old = rising(80, 10, 1)
attribute flu: yes, no
attribute legs: 0, 2, 4
attribute care: any of rest, fluids
"""


def errors(text):
    return [(problem.line, problem.column, problem.message) for problem in compile_text(text).errors]


def test_all_faults_come_at_once_without_follow_on_faults():
    found = errors(f"""{BASE}attribute cough yes, no
rule a: if flue = yes and age is olde then care = reste
rule b: if cough = yes then flu = yes""")
    assert [(line, column) for line, column, _ in found] == [(5, 17), (6, 12), (6, 34), (6, 51)]
    assert all(
        f"did you mean {word!r}" in fault[2] for fault, word in zip(found[1:], ["flu", "old", "rest"], strict=True)
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("attribute flu: a", "already declared at <text>:2"),
        ("attribute x: a, a", "listed twice"),
        ("attribute x: number 5..1", "write 1..5"),
        ("attribute x: number cost -1", "cannot be negative"),
        ("attribute x: number term t = cloud(1, -1, 0)", "En must not be negative"),
        ("attribute x: a term t = cloud(1, 1, 0)", "only a number has terms"),
        ("attribute x: a ask after flue", "did you mean 'flu'"),
        ("rule a: flu = yes rule a: flu = no", "already a rule"),
        ("rule a: flu = yes cf 90", "from -1 to 1"),
        ("rule a: age = 200", "from 0 to 120"),
        ("rule a: age is old cf -1", "cannot be evidence against"),
        ("rule a: if flu > 1 then legs = 2", "not a number"),
        ("rule a: if flu = 90-100 then legs = 2", "double quotes"),
        ("rule a: if age-1 > 3 then legs = 2", "spaces around"),
        ("rule a: if legs > 9 then flu = no", "no value of legs"),
        ("rule a: if sqr(age) > 1 then legs = 2", "did you mean 'sqrt'"),
        ("rule a: if age > 1e999 then legs = 2", "number"),
        (
            "rule a: if flu = yes then legs = 2 rule b: if legs = 4 then flu = no",
            "circle: legs -> flu -> legs (by b, a)",
        ),
        ("rule a: if care = rest then care = rest", "care = rest -> care = rest"),
        ("threshold 2", "from 0 to 1"),
        ("learn from nowhere", "unknown table"),
        ('table t from "absent.csv"\nrule a: if column = 1 then flu = no', "absent.csv"),
        ("table -> flu\n| x | flu |\n| 1 | no |\nrule a: if x = 1 then legs = 2", "expected a name"),
        ('test "t" given age = 1\nexpect flu', "unfinished"),
        ('table t -> flu\n| legs | flu |\n| "2 | no" |', "this row has 1"),
        ("table t -> flu\n| legs | flu |\n| 2 |\n| 2 | no | no |", "this row has 1"),
        ("table t -> flu", "needs a header"),
        ("table t -> flu\n| legs | flu |\n| 2 |", "this row has 1"),
        ("table t -> flu\n| legs | flu |\n| 2 | no |\nlearn from t using redcut", "did you mean 'reduct'"),
        ("table t -> age\n| legs | age |\n| 2 | 3 |\nlearn from t", "list its values"),
        ("rules t -> flu\n| age | flu |\n| >= | no |", "unfinished"),
        ("vote v -> flu always yes: 1.5", "whole number"),
        ('test "t" given age = 200 expect flu = no', "from 0 to 120"),
        ('test "t" given age = 20', "expects nothing"),
    ],
)
def test_each_fault_has_one_clear_message(text, words):
    [(_, _, message)] = errors(BASE + text)
    assert words in message


def test_a_wrong_cell_is_pointed_at():
    [(line, column, message)] = errors(BASE + "table t -> flu\n| legs | flu |\n| 2 | No |\n| 4 | yess |")
    assert (line, column) == (8, 7)
    assert "did you mean 'yes'" in message


def test_a_decision_table_is_one_rule_a_row():
    kb = loads(f"""{BASE}rules triage -> urgency
        | flu | age   | legs | urgency    | cf  | because   |
        |-----|-------|------|------------|-----|-----------|
        | Yes | >= 65 | 2, 4 | very high  | 0.9 | Frail, so |
        | yes | 0..64 | > 0  | medium     |     |           |
        | no  | -     | != 4 | "low | no" | -   | -         |""")
    assert list(map(repr, kb.rules)) == [
        "<rule `triage.1`: if flu = yes and age >= 65 and legs in (2, 4) "
        'then urgency = "very high" cf 0.9 because "Frail, so">',
        "<rule `triage.2`: if flu = yes and age >= 0 and age <= 64 and legs in (2, 4) then urgency = medium>",
        '<rule `triage.3`: if flu = no and legs != 4 then urgency = "low | no">',
    ]
    assert [goal.name for goal in kb.goals] == ["urgency"]


def test_tests_are_resolved():
    [test] = loads(f"""{BASE}test "t" given care = (rest), care = fluids, age is old, legs = unknown
        expect flu is uncovered, age in 1..2, flu != No""").tests
    assert test.given == {"care": ("rest", "fluids"), "age": "old", "legs": None}
    expected = [("status", "uncovered"), (">=", 1), ("<=", 2), ("!=", "no")]
    assert [(each.operator, each.value) for each in test.expected] == expected


def test_includes_and_tables_are_relative_to_the_file_that_names_them(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "new.csv").write_text("头痛,感冒\n是,是\n否,否\n", encoding="utf-8")
    (tmp_path / "parts" / "data.kb").write_text('table t from "new.csv" -> 感冒', encoding="utf-8")
    (tmp_path / "other.kb").write_text(r'include "parts\data.kb"')
    (tmp_path / "main.kb").write_text('include "parts/data.kb" include "other.kb" learn from t using lem2')
    assert load(tmp_path / "main.kb").diagnose({"头痛": "是"})["感冒"].value == "是"
    assert read_tables(tmp_path / "main.kb")["t"].names == ("头痛",)


@pytest.mark.parametrize(
    ("files", "words"), [(2, r"circle: .*0.kb -> .*1.kb -> .*0.kb"), (MAX_INCLUDE_DEPTH + 5, "deep")]
)
def test_endless_includes_are_refused(tmp_path, files, words):
    for number in range(files):
        (tmp_path / f"{number}.kb").write_text(f'include "{(number + 1) % files}.kb"')
    with pytest.raises(KnowledgeBaseError, match=words):
        load(tmp_path / "0.kb")


def test_the_deepest_nesting_that_is_allowed_runs_and_prints():
    premise = "(flu = no or age > 1 and " * MAX_NESTING + "flu = yes" + ")" * MAX_NESTING
    kb = loads(f"{BASE}rule r: if {premise} then legs = 2")
    assert kb.diagnose({"flu": "yes", "age": 2})["legs"].value == 2
    assert str(kb.rules[0]).count("(") == MAX_NESTING - 1


def test_a_mangled_file_gives_faults_or_a_diagnosis():
    rng = random.Random(0)
    text = (FOLDER / "flu.kb").read_text(encoding="utf-8").replace("using reduct", "using lem2")
    words = [token.text + "\n" * (token.type in ("COMMENT", "ROWS")) for token in parse(text).tokens]
    loaded = 0
    for _ in range(300):
        mangled = list(words)
        mangled[rng.randrange(len(words))] = rng.choice(["", "\n", *words])
        if not (compilation := compile_text(" ".join(mangled))).errors:
            loaded += bool(KnowledgeBase.of(compilation).diagnose().to_json()["goals"])
    assert 0 < loaded < 300


def test_a_blank_row_is_not_a_header():
    text = "attribute column_1: yes, no\ntable t\n|   |   |\n| zz | yes |"
    assert ["needs a header" in problem.message for problem in compile_text(text).errors] == [True]


def test_a_decimal_comma_in_a_rule_table_is_not_taken_for_two_numbers():
    text = "attribute heat: number\nrules r -> state\n| heat | state |\n| 36,6 | well |\n| 39, 40 | ill |"
    [problem] = compile_text(text).errors
    assert problem.message == "36,6 could be one number or two; write 36.6 or else 36, 6"
