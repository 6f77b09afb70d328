"""Conflicts and gaps: cases in which an attribute gets two values, or a goal gets none."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ...dsl.problems import Severity
from ...dsl.tokens import quote_name, quote_value
from ...solver.errors import listing
from ..attributes import Attribute
from ..clouds.rules import FIRING
from ..engine.circuit import Array
from ..engine.diagnosis import Diagnosis
from ..engine.status import Status, floor
from ..model import LearnedRule, Rule
from .cases import Cases
from .findings import Findings
from .quantities import Between, Quantity, complement, cone, maximum, minimum, reaches, two_of
from .search import Search, Sought
from .widening import droppable

MOST_CONFLICTS = 10
MOST_GAPS = 5
"""For one attribute. They are lowered, to no less than 1, where that could make more than `_MOST_EXAMPLES` in all."""

_MOST_EXAMPLES = 50


def find_conflicts(search: Search, findings: Findings) -> None:
    """Report cases in which certain rules disagree, until every rule that takes part in one has been named."""
    translation, model = search.translation, search.translation.engine.model
    room = _MOST_EXAMPLES
    for attribute, rules in model.derived.items():
        if not any(isinstance(rule, Rule) for rule in rules) and sum(v.attribute is attribute for v in model.votes) < 2:
            continue  # one vote cannot be certain of two values
        values, clash = translation.reading(attribute)
        if attribute.kind != "any_of":
            rivals = [two_of(reaches(value.lower, 1) for value in values)]
            if attribute.kind == "number":
                rivals.append(complement(Between((translation.number(attribute),))))
            clash = maximum([clash, minimum(rivals)])
        unnamed = {
            rule: reaches(translation.degree(rule.premise).lower, 1)
            for rule in rules
            if isinstance(rule, LearnedRule) or abs(rule.cf) == 1
        }
        question = clash
        with findings.deciding(f"the rules for {attribute} can conflict", attribute.place):
            for _ in range(max(min(MOST_CONFLICTS, room), 1)):
                if not (shown := _example(search, question, (attribute, Status.CONFLICT))):
                    break
                facts = shown[0].facts(shown[1])
                diagnosis = Diagnosis(translation.engine, facts)
                _report_conflict(findings, attribute, diagnosis.conflicting(attribute.name) or rules, facts)
                unnamed = {rule: certain for rule, certain in unnamed.items() if diagnosis.degree(rule).lower < 1}
                question, room = minimum([clash, maximum(unnamed.values())]), room - 1


def find_gaps(search: Search, findings: Findings) -> None:
    """Report cases in which nothing is left to learn and no rule gives a goal a value."""
    model = search.translation.engine.model
    goals = [goal for goal in model.goals if goal in model.derived]
    for goal in goals:
        # An `any of` goal may rightly have no value, and rules that were learned cover only what their table did.
        expected = goal.kind == "any_of" or any(vote.attribute is goal for vote in model.votes)
        severity: Severity = "note" if expected else "warning"
        question = _uncovered(search, goal)
        with findings.deciding(f"{goal} can be left without a value", goal.place):
            for _ in range(1 if expected else max(min(MOST_GAPS, _MOST_EXAMPLES // len(goals)), 1)):
                if not (shown := _example(search, question, (goal, Status.UNCOVERED))):
                    break
                facts = shown[0].facts(shown[1])
                findings.report("gap", severity, f"no rule gives {goal} a value {_when(facts)}", goal.place, facts)
                question = minimum([question, complement(_alike(question, *shown))])


def _uncovered(search: Search, goal: Attribute) -> Quantity:
    """Whether no value of a goal can reach the threshold."""
    translation, model = search.translation, search.translation.engine.model
    values, denied = translation.reading(goal)
    least = floor(translation.engine.wiring.readings[goal].threshold)
    covered = [denied, *(reaches(value.upper, least) for value in values)]
    if not any(isinstance(rule, Rule) and rule.cf < 0 for rule in model.derived[goal]):
        # The leader of a vote has at least an even share of the strongest premise's degree.
        enough = min(least * len(values), 1)
        for vote in (vote for vote in model.votes if vote.attribute is goal):
            premises = [(translation.degree(rule.premise).upper, any(rule.votes.values())) for rule in vote.rules]
            covered += [reaches(premise, enough) for premise, has_votes in premises if has_votes]
            if vote.nearest and premises:
                covered.append(complement(reaches(maximum(premise for premise, _ in premises), FIRING)))
    return complement(maximum(covered))


def _example(search: Search, question: Quantity, sought: Sought) -> tuple[Cases, list[Attribute]] | None:
    """A case with the status sought, and some of its inputs that give that status whatever the others are."""
    if (case := search.find(question, sought)) is None:
        return None
    translation, used = search.translation, set(cone(search.translation.summary(sought[0])))
    inputs = [input for input, facts in translation.facts.items() if not used.isdisjoint(facts)]
    owners = np.full(len(case.answers), len(inputs))
    for position, input in enumerate(inputs):
        owners[[fact.row for fact in translation.facts[input]]] = position

    def still_shown(dropped: Array) -> Array:
        unasked = np.vstack([dropped, np.zeros(dropped.shape[1], bool)])[owners]
        trials = Cases(translation, np.where(unasked, np.nan, case.answers))
        shown = trials.have_status(*sought, np.arange(len(trials)))
        return shown & (trials[question] > 0) if sought[1] == Status.CONFLICT else shown

    return case, [input for input, gone in zip(inputs, droppable(len(inputs), still_shown), strict=True) if not gone]


def _alike(question: Quantity, case: Cases, inputs: Iterable[Attribute]) -> Quantity:
    """Whether a case shows the same gap as this one: it has these answers, or numbers that pass the same tests.

    Terms draw no sharp lines, so they do not tell gaps apart.
    """
    facts = [fact for input in inputs for fact in case.translation.facts[input][bool(input.terms) :]]
    numbers: set[Quantity] = {fact for fact in facts if not fact.step}
    same: list[Quantity] = [Between((fact,), case[fact][0], case[fact][0]) for fact in facts if fact.step]
    for test in cone([question]) if numbers else ():
        if isinstance(test, Between) and test.operands[0] in numbers:
            same.append(test if case[test][0] else complement(test))
    return minimum(same)


def _report_conflict(
    findings: Findings, attribute: Attribute, rules: list[Rule | LearnedRule], facts: Mapping[str, object]
) -> None:
    claims = dict.fromkeys(f"{rule.name} says {_claim(rule)}" for rule in rules)
    message = f"certain rules disagree about {attribute} {_when(facts)}: {listing(claims, 6)}"
    written = [rule for rule in rules if isinstance(rule, Rule)]
    findings.report("conflict", "error", message, (written or rules)[-1].place, facts)


def _claim(rule: Rule | LearnedRule) -> str:
    if isinstance(rule, LearnedRule):
        return quote_value(max(rule.votes, key=rule.votes.__getitem__, default=None))
    return ("not " if rule.cf < 0 else "") + (quote_value(rule.value) if rule.formula is None else str(rule.formula))


def _when(facts: Mapping[str, object]) -> str:
    """
    >>> _when({"cranks": "no", "volts": 11.5, "seen": ["smoke", "rust"]}), _when({})
    ('when cranks = no, volts = 11.5, seen = (smoke, rust)', 'whatever the answers')
    """

    def spelled(answer: Any) -> str:
        if isinstance(answer, list):
            return f"({', '.join(map(quote_value, answer))})"
        return quote_value(None if answer == "unknown" else answer)

    answers = [f"{quote_name(name)} = {spelled(answer)}" for name, answer in facts.items()]
    return f"when {listing(answers)}" if answers else "whatever the answers"
