import itertools
import random

import pytest
from random_bases import DECLARATIONS, random_case, random_rules
from roughcut import loads
from roughcut.kb.explanation import changes
from roughcut.kb.explanation.changes import fewest_changes

EVERY_ANSWER = {
    "a": ["yes", "no"],
    "b": ["yes", "no"],
    "colour": ["red", "green", "blue"],
    "signs": [(), ("cough",), ("rash",), ("cough", "rash")],
    "size": [0, 3, 4, 5, 6, 7, 10],
}


def search(kb, facts, name, value):
    return fewest_changes(kb.engine, kb.read_facts(facts), kb.attributes[name], value)


def conjunction(count, extra=""):
    names = [f"x{n}" for n in range(count)]
    declarations = "".join(f"attribute {name}: yes, no\n" for name in [*names, "alarm"])
    return loads(
        f"{declarations}rule all: if {' and '.join(f'{n} = yes' for n in names)} then alarm = yes\n{extra}"
    ), names


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_against_trying_every_case(seed, narrow, monkeypatch):
    """Whatever is called fewest or impossible is so, even if the search is starved."""
    if narrow:
        monkeypatch.setattr(changes, "_WIDTHS", (1,))
    rng = random.Random(seed)
    kb = loads(DECLARATIONS + "\n".join(random_rules(rng)))
    facts = kb.read_facts(random_case(rng, answered=0.85))
    choices = [
        {*answers, facts.get(name, answers[0]), *[None] * (kb.attributes[name] in kb.engine.wiring.tested_unknown)}
        for name, answers in EVERY_ANSWER.items()
    ]
    cases = [dict(zip(EVERY_ANSWER, answers, strict=True)) for answers in itertools.product(*choices)]
    diagnoses = [kb.diagnose(case) for case in cases]
    for name, value in [("result", "one"), ("result", "two"), ("middle", "low"), ("tags", "second")]:
        costs = [
            sum(case[input] != fact for input, fact in facts.items())
            for case, diagnosis in zip(cases, diagnoses, strict=True)
            if value in diagnosis[name].values
        ]
        found = search(kb, facts, name, value)
        if found.changed is not None:
            assert value in kb.diagnose({**facts, **found.changed, **found.added})[name].values
            assert found.changed.keys() <= facts.keys() and not found.added.keys() & facts.keys()
        if costs:
            assert found.lower_bound is not None and found.lower_bound <= min(costs)
            assert narrow or len(found.changed) <= min(costs)


def test_many_changes_are_proved_fewest_when_the_rules_force_them():
    kb, names = conjunction(15)
    found = search(kb, dict.fromkeys(names, "no"), "alarm", "yes")
    assert found.changed == dict.fromkeys(names, "yes") and found.fewest


def test_unasked_questions_are_added_and_none_is_spare():
    kb, names = conjunction(12, "attribute other: a, b\nrule same: if other = a and x0 = no then alarm = no")
    found = search(kb, {"x0": "no"}, "alarm", "yes")
    assert (found.changed, found.added) == ({"x0": "yes"}, dict.fromkeys(names[1:], "yes"))


def test_a_value_that_no_answers_give_is_proved_impossible():
    kb = loads("attribute x: number 0..9\nattribute y: a, b\nrule r: if x > 5 and x < 3 then y = a")
    found = search(kb, {"x": 4}, "y", "a")
    assert (found.changed, found.lower_bound) == (None, None)


def test_numbers_that_cannot_all_be_tried_prove_nothing():
    """One change would do, to a number that the search does not hit upon."""
    kb = loads("""
        attribute x: number 0..100
        attribute p: yes, no
        attribute q: yes, no
        attribute y: a, b
        rule exact: if x * 7 = 123.2 then y = a
        rule both: if p = yes and q = yes then y = a
    """)
    assert kb.diagnose({"x": 17.6})["y"].value == "a"
    found = search(kb, {"x": 1, "p": "no", "q": "no"}, "y", "a")
    assert (len(found.changed), found.lower_bound, found.fewest) == (2, 1, False)


def test_a_number_changes_to_a_round_one_near_by():
    kb = loads("attribute age: number 0..120\nattribute old: yes, no\nrule r: if age >= 65 then old = yes")
    assert search(kb, {"age": 30}, "old", "yes").changed == {"age": 65}


def test_an_override_can_be_the_answer_to_change():
    kb, _ = conjunction(2, "attribute call: yes, no\nrule ring: if alarm = yes then call = yes")
    found = search(kb, {"x0": "no", "x1": "no", "alarm": "no"}, "call", "yes")
    assert found.changed == {"alarm": "yes"} and found.fewest


def test_a_search_that_runs_out_claims_nothing(monkeypatch):
    monkeypatch.setattr(changes, "MOST_WORK", 50_000)
    kb, names = conjunction(10)
    found = search(kb, dict.fromkeys(names, "no"), "alarm", "yes")
    assert found.changed is None and found.lower_bound <= 10 and not found.fewest


@pytest.mark.parametrize("method", ["boosted", "reduct", "lem2"])
def test_learned_rules_against_trying_every_case(method):
    rng = random.Random(1)
    cases = [dict(zip("abcd", cells, strict=True)) for cells in itertools.product("xyz", repeat=4)]
    rows = "".join(
        f"| {' | '.join(case.values())} | {'pqr'[list(case.values()).count('x') % 3]} |\n"
        for case in rng.sample(cases, 50)
    )
    kb = loads(f"table t -> k\n| a | b | c | d | k |\n{rows}learn from t using {method}")
    values = kb.diagnose_many(cases).column("k")
    for facts, value in itertools.product(rng.sample(cases, 5), set(values) - {None}):
        fewest = min(len(case.items() - facts.items()) for case, got in zip(cases, values, strict=True) if got == value)
        found = search(kb, facts, "k", value)
        assert len(found.changed) == fewest and found.fewest
