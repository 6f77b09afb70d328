import json
import random

import numpy as np
import pytest
from random_bases import ANSWERS, DECLARATIONS, random_case, random_rules
from roughcut import RoughcutError, loads
from roughcut.kb.consultation.rehearsal import Doubts

FIRST_FORMAT = """{"format": "roughcut consultation", "version": 1, "title": "Flu triage", "goals": null,
  "answers": [{"attribute": "temperature", "answer": 38.2}, {"attribute": "age", "answer": null}]}"""


def asked(session, case):
    while question := session.next_question():
        session.answer(case[question.name])
    return list(session.answers)


def first_question(text):
    return loads(text).consult().next_question().name


@pytest.mark.parametrize("seed", range(60))
def test_a_consultation_ends_with_the_diagnosis_of_the_whole_case(seed):
    """But for a conflict, which can lie behind a question that a certain conclusion makes needless."""
    rng = random.Random(seed)
    kb = loads(DECLARATIONS + "\n".join(random_rules(rng)))
    case = {
        name: rng.choice([*answers[:4], "unknown"] if seed % 2 else answers[:4]) for name, answers in ANSWERS.items()
    }
    session, whole = kb.consult(), kb.diagnose(case)
    while question := session.next_question():
        assert question.name in session.diagnosis.needs()
        assert kb.consult(dict(reversed(session.answers.items()))).next_question() == question
        session.answer(question, case[question.name])
    for goal, outcome in session.diagnosis.items():
        if whole[goal].status != "conflict":
            assert (outcome.status, outcome.values) == (whole[goal].status, whole[goal].values)


@pytest.mark.parametrize("seed", range(40))
def test_doubts_are_counted_as_the_engine_judges_them(seed):
    rng = random.Random(seed)
    kb = loads(DECLARATIONS + "\n".join(random_rules(rng)))
    doubts = Doubts([kb.engine.wiring.readings[goal] for goal in kb.goals if goal in kb.derived])
    for case in (random_case(rng, answered=0.5) for _ in range(10)):
        degrees = kb.engine.run(kb.engine.layout.one_case(case)).read(doubts.rows)
        expected = sum(len(outcome.verdict.unsettled) for outcome in kb.diagnose(case).values())
        assert np.array_equal(doubts.count(degrees), [expected])


def test_flu_never_asks_what_cannot_matter(example):
    case = {"headache": "yes", "temperature": "normal", "age": 70}
    assert asked(example("flu").consult(), case) == ["temperature"]
    assert asked(example("flu").consult(), case | {"temperature": 38.2}) == ["temperature", "headache", "age"]
    assert asked(example("flu").consult(goals=["flu"]), case | {"temperature": 38.2}) == ["temperature", "headache"]


@pytest.mark.parametrize(
    ("costs", "first"), [((1, 1), "a"), ((5, 1), "b"), ((1, 5), "a"), ((1, 0), "b"), ((0, 0), "a")]
)
def test_of_equal_questions_the_cheaper_comes_first(costs, first):
    text = "attribute a: yes, no\n cost {}\nattribute b: yes, no\n cost {}\nattribute c: yes, no\n".format(*costs)
    assert first_question(text + "rule r: if a = yes and b = yes then c = yes") == first


@pytest.mark.parametrize(("rows", "first"), [("| yes | no | no |\n", "b"), ("| no | yes | no |\n", "a")])
def test_a_tables_frequencies_decide_between_equal_questions(rows, first):
    table = "table past -> c\n| a | b | c |\n| yes | yes | yes |\n| no | no | no |\n" + rows * 8
    assert first_question(table + "rule r: if a = yes and b = yes then c = yes") == first


def test_coarse_questions_come_before_fine_ones(example):
    case = {"fever": "yes", "cough": "no", "temperature": 39}
    assert asked(example("screening").consult(), case) == ["fever", "cough", "temperature"]


def test_zoo_takes_under_half_of_its_columns(shared):
    kb = loads('table t from "zoo.csv"\nlearn from t', str(shared / "tables" / "t.kb"))
    table, counts = kb.tables["t"], []
    for row in range(0, len(table), 8):
        case, session = {column.name: column[row] for column in table.attributes}, kb.consult()
        counts.append(len(asked(session, case)))
        assert session.diagnosis["type"].value == kb.diagnose(case)["type"].value
    assert np.mean(counts) < len(table.names) / 2


def test_candidates_narrow_and_are_ranked_by_the_rows_that_fit(example):
    session = example("flu").consult({"headache": "yes"})
    assert [(each.value, round(each.share * each.cases), each.cases) for each in session.candidates("flu")] == [
        ("yes", 2, 3),
        ("no", 1, 3),
    ]
    session.answer("normal")
    assert [(each.value, each.lower, each.upper) for each in session.candidates("flu")] == [("no", 1, 1)]


def test_undo_reverses_changes_and_withdrawals(example):
    session = example("flu").consult({"headache": "yes"})
    session.answer("temperature", "high")
    assert session.answer("Temperature", "36,5")["flu"].value == "no"
    assert session.withdraw("temperature")["flu"].status == "undecided"
    assert (session.undo(), session.answers["temperature"]) == ("temperature", 36.5)
    assert (session.undo(), session.diagnosis["flu"].value) == ("temperature", "yes")
    assert [session.undo() for _ in range(3)] == ["temperature", "headache", None]


def test_a_wrong_answer_changes_nothing(example):
    session = example("flu").consult({"temperature": "high"})
    with pytest.raises(RoughcutError, match="yes, no"):
        session.answer("perhaps")
    assert session.next_question().name == "headache" and session.undo() == "temperature"


def test_there_is_nothing_to_answer_at_the_end(example):
    session = example("flu").consult({"temperature": "normal"})
    assert session.done
    with pytest.raises(RoughcutError, match="no question is open"):
        session.answer("yes")


def test_every_kind_of_answer_survives_saving(tmp_path):
    kb = loads("""
        attribute 症状: any of 咳嗽, "a, b", none
        attribute code: "007", 7, "7", unknown_cause
        attribute size: number
        attribute other: yes, no
        attribute x: yes, no
        attribute y: yes, no
        rule r: if size > 1 then x = yes
        rule s: if size > 2 then y = yes
    """)
    for signs, code in [(["咳嗽", "a, b"], "007"), ([], 7), (["none"], "7")]:
        session = kb.consult({"size": 0.1 + 0.2, "症状": signs, "code": code, "other": None}, goals=["y"])
        session.save(tmp_path / "visit.json")
        resumed = kb.resume(tmp_path / "visit.json")
        assert list(resumed.answers.items()) == list(session.answers.items()) and resumed.goals == ("y",)


def test_the_first_format_still_opens(example, tmp_path):
    (tmp_path / "old.json").write_text(FIRST_FORMAT)
    assert example("flu").resume(tmp_path / "old.json").answers == {"temperature": 38.2, "age": None}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "old.json:1:2: this is not a roughcut consultation"),
        ("[" * 100_000, "not a roughcut consultation"),
        (json.dumps({"answers": []}), "not a roughcut consultation"),
        (FIRST_FORMAT.replace('"version": 1', '"version": 2'), "newer release"),
        (FIRST_FORMAT.replace('"age"', '"aged"'), "does not fit .* did you mean 'age'"),
        (FIRST_FORMAT.replace('"age"', '"temperature"'), "answered twice"),
        (FIRST_FORMAT.replace("38.2", "{}"), "answer 1 must have"),
        (FIRST_FORMAT.replace('"answers"', '"replies"'), "must be a list"),
        (FIRST_FORMAT.replace("38.2", "99"), "from 34 to 43"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(example, tmp_path, text, words):
    (tmp_path / "old.json").write_text(text)
    with pytest.raises(RoughcutError, match=words):
        example("flu").resume(tmp_path / "old.json")


def test_saving_spares_a_file_of_another_kind(example, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("keep me")
    with pytest.raises(RoughcutError, match="would be lost"):
        example("flu").consult().save(notes)
    assert notes.read_text() == "keep me"


def test_a_number_is_compared_with_the_rows_near_it():
    rows = "".join(
        f"| {size} | {'ab'[size % 2]} | {'yes' if size > 50 and size % 2 else 'no'} |\n" for size in range(100)
    )
    table = f"attribute size: number\ntable t -> ill\n| size | kind | ill |\n{rows}"
    kb = loads(table + "rule r: if size > 50 and kind = b then ill = yes")
    (candidate,) = kb.consult({"size": 80.5}).candidates("ill")
    assert candidate.share == 0.5 and candidate.cases < 25
