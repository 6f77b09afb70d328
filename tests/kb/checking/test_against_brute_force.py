"""Every finding is true and none is missed, on bases small enough to try every case."""

import itertools
import random

import pytest
from random_bases import DECLARATIONS, random_rules
from roughcut.kb.checking import search
from roughcut.kb.checking.check import check
from roughcut.kb.clouds.rules import FIRING
from roughcut.kb.conditions import IsTerm
from roughcut.kb.conditions import tests_in as parts_of
from roughcut.kb.knowledge_base import loads

STATUSES = {"conflict": "conflict", "gap": "uncovered"}
ANSWERS = {
    "a": ["yes", "no"],
    "b": ["yes", "no"],
    "colour": ["red", "green", "blue"],
    "signs": ["none", "cough", "rash", "cough, rash"],
    "size": [0, 2, 3, 4, 5, 6, 7, 8, 10, "small", "large"],  # one from each stretch that the comparisons tell apart
}


class Everything:
    """A knowledge base's outcomes in every case."""

    def __init__(self, rules):
        self.rules, self.kb = rules, loads(DECLARATIONS + "\n".join(rules))
        self.answers = ANSWERS | ({"a": ["yes", "no", "unknown"]} if "a is unknown" in "".join(rules) else {})
        self.cases = [dict(zip(self.answers, case, strict=True)) for case in itertools.product(*self.answers.values())]
        self.diagnoses = self.kb.diagnose_many(self.cases)
        self.is_finite = not any(isinstance(part, IsTerm) for rule in self.kb.rules for part in parts_of(rule.premise))
        """Whether these cases stand for all."""

    def degrees(self, kb=None):
        diagnoses = kb.diagnose_many(self.cases) if kb else self.diagnoses
        columns = []
        for outcomes, codes in map(diagnoses.outcomes, diagnoses.goals):
            summaries = [
                (each.status, {v: (round(a, 9), round(b, 9)) for v, (a, b) in each.bounds.items()}) for each in outcomes
            ]
            columns.append([summaries[code] for code in codes])
        return list(zip(*columns, strict=True))

    def matters(self, input):
        seen = {}
        keys = (tuple(answer for name, answer in case.items() if name != input) for case in self.cases)
        return any(seen.setdefault(key, found) != found for key, found in zip(keys, self.degrees(), strict=True))


@pytest.fixture(scope="module", params=range(24))
def checked(request):
    """Three bases in four are left to the solver, with next to no help from random cases."""
    everything = Everything(random_rules(random.Random(request.param)))
    with pytest.MonkeyPatch.context() as patch:
        if request.param % 4:
            patch.setattr(search, "RANDOM_CASES", range(1, 2))
        return everything, check(everything.kb)


def subjects(everything, report, kind):
    """The names of the rules or the attributes that problems of one kind point at."""
    named = [*everything.kb.rules, *everything.kb.attributes.values()]
    return {each.name for each in named for p in report.problems if (p.kind, p.place) == (kind, each.place)}


def test_conflicts_and_gaps_are_found_and_reproduced(checked):
    everything, report = checked
    kb = everything.kb
    assert report.complete or not everything.is_finite
    for kind, status in STATUSES.items():
        found = set()
        for problem in (problem for problem in report.problems if problem.kind == kind):
            (name,) = [each.attribute.name for each in kb.rules if each.place == problem.place] or [
                each.name for each in kb.goals if each.place == problem.place
            ]
            assert kb.diagnose(problem.example)[name].status == status
            found.add(name)
        assert found >= {goal.name for goal in kb.goals if status in everything.diagnoses.column(goal.name, "status")}


def test_the_rules_that_never_fire_are_found(checked):
    everything, report = checked
    waiting = everything.kb.rules
    for diagnosis in everything.diagnoses:
        waiting = [rule for rule in waiting if diagnosis.degree(rule).lower < FIRING]
    unfired, dead = {rule.name for rule in waiting}, subjects(everything, report, "dead-rule")
    assert dead == unfired if everything.is_finite else dead <= unfired


def test_redundant_rules_can_all_go_together(checked):
    everything, report = checked
    redundant = subjects(everything, report, "redundant-rule")
    rest = [
        text for rule, text in zip(everything.kb.rules, everything.rules, strict=True) if rule.name not in redundant
    ]
    assert everything.degrees(loads(DECLARATIONS + "\n".join(rest))) == everything.degrees()


def test_idle_inputs_are_found(checked):
    everything, report = checked
    idle, reported = (
        {name for name in ANSWERS if not everything.matters(name)},
        subjects(everything, report, "idle-input"),
    )
    is_crisp = everything.kb.engine.circuit.crisp and not any("size * 2" in rule for rule in everything.rules)
    assert reported == idle if is_crisp else reported <= idle
