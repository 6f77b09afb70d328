import itertools
import random

import pytest
from random_bases import ANSWERS, DECLARATIONS, close, naive_degree, naive_value, random_case, random_rules
from roughcut.kb.knowledge_base import loads

SEEDS = range(60)


@pytest.fixture(params=SEEDS)
def rng(request):
    return random.Random(request.param)


@pytest.fixture
def kb(rng):
    return loads(DECLARATIONS + "\n".join(random_rules(rng)))


def bounds(diagnosis):
    return {
        (goal, value): outcome.bounds.get(value, (0, 0))
        for goal, outcome in diagnosis.items()
        for value in outcome.attribute.values
    }


def test_every_degree_is_that_of_the_naive_evaluator(kb, rng):
    for _ in range(12):
        case = random_case(rng) | rng.choice([{}, {}, {"middle": "low"}, {"tags": ["second"]}])
        diagnosis, facts = kb.diagnose(case), kb.read_facts(case)
        for rule in kb.rules:
            assert close(diagnosis.degree(rule), naive_degree(kb, facts, rule.premise)), rule
        for (goal, value), degree in bounds(diagnosis).items():
            assert close(degree, naive_value(kb, facts, kb.attributes[goal], value))


def test_the_order_of_rules_and_answers_changes_nothing(rng):
    rules, case = random_rules(rng), random_case(rng)
    first = loads(DECLARATIONS + "\n".join(rules)).diagnose(case)
    second = loads("\n".join(rng.sample(rules, len(rules))) + DECLARATIONS).diagnose(dict(reversed(case.items())))
    assert dict(first) == dict(second)


def test_more_answers_never_widen_a_bound(kb, rng):
    answers = list(random_case(rng, answered=1).items())
    rng.shuffle(answers)
    steps = [bounds(kb.diagnose(dict(answers[:count]))) for count in range(len(answers) + 1)]
    for before, after in itertools.pairwise(steps):
        for key, (lower, upper) in after.items():
            assert before[key][0] <= lower <= upper <= before[key][1]


def test_a_batch_gives_what_its_cases_give_one_by_one(kb, rng):
    kb.engine.cases_at_once = 8  # several chunks, the last of them with one case
    cases = [random_case(rng) | {"a": "yes", "middle": rng.choice([None, None, "high"])} for _ in range(17)]
    diagnoses = kb.diagnose_many(cases, override=["middle"])
    singles = [kb.diagnose({name: fact for name, fact in case.items() if fact is not None}) for case in cases]
    assert [dict(diagnosis) for diagnosis in diagnoses] == [dict(diagnosis) for diagnosis in singles]
    assert_columns_match(diagnoses, singles)


def test_a_batch_may_start_with_complete_cases_and_go_on_with_open_ones(rng):
    rules = [rule for rule in random_rules(rng) if " is " not in rule and "*" not in rule]  # gates alone
    kb = loads(DECLARATIONS + "\n".join(rules))
    kb.engine.cases_at_once = 8
    cases = [random_case(rng, answered=1 if number < 16 else 0.7) | {"a": "yes"} for number in range(24)]
    cases = [{name: fact for name, fact in case.items() if fact is not None} for case in cases]
    for some in (cases[:16], cases):
        singles = [kb.diagnose(case) for case in some]
        assert_columns_match(kb.diagnose_many(some), singles)
    for case, single in zip(cases, singles, strict=True):
        assert all(close(single.degree(rule), naive_degree(kb, kb.read_facts(case), rule.premise)) for rule in kb.rules)


def assert_columns_match(diagnoses, singles):
    for goal, field in itertools.product(diagnoses.goals, ("value", "status", "certainty", "needs")):
        assert diagnoses.column(goal, field) == [getattr(single[goal], field) for single in singles]


def test_an_input_that_is_not_needed_cannot_change_the_outcome(kb, rng):
    case = random_case(rng, answered=0.4)
    for goal, outcome in kb.diagnose(case).items():
        assert not outcome.needs or outcome.status == "undecided"
        needed, settled = {}, outcome
        while settled.needs:
            needed |= {name: rng.choice(ANSWERS[name]) for name in settled.needs}
            settled = kb.diagnose(case | needed)[goal]
        for _ in range(5):
            final = kb.diagnose({name: rng.choice(answers) for name, answers in ANSWERS.items()} | case | needed)[goal]
            if settled.status != "undecided" and final.status != "conflict":
                assert final.values == settled.values


def test_a_rule_that_is_printed_reads_back_the_same(kb):
    printed = [f"rule {rule.name}: {rule}" for rule in kb.rules]
    assert list(map(str, loads(DECLARATIONS + "\n".join(printed)).rules)) == list(map(str, kb.rules))
