"""How an outcome was reached: from the rules that decided it down to the answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from ...solver.errors import listing
from ..attributes import Attribute, Value
from ..clouds.rules import FIRING
from ..conditions import Among, And, Condition, IfKnown, Not, Or, attributes_in, conjuncts
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine
from ..engine.outcome import Degree, Outcome
from ..engine.status import Status
from ..model import LearnedRule, Rule, Vote
from .rows import rows_behind
from .tree import Explanation
from .words import answer_text, counted, degree_text, plain, truth_text, values_text

MOST_LEVELS = 50
"""A longer chain of conclusions is cut, with a note that says where to go on."""

FEW = 3
"""This many are shown of the rules that did not fire."""

FAINT = 0.0005
"""A degree below this prints as 0, so its rule is shown as not having fired."""

MOST_FIRED = 20
_MOST_VOTERS = 5

T = TypeVar("T")


def how(engine: Engine, diagnosis: Diagnosis, name: str) -> Explanation:
    """The tree for a goal, or for any other attribute."""
    return Tracer(engine, diagnosis).attribute(engine.model.attribute(name))


def some(items: Sequence[T], most: int, explain: Callable[[T], Explanation], noun: str) -> list[Explanation]:
    """The first items explained, and a note that counts the rest."""
    rest = [Explanation("note", f"and {counted(len(items) - most, f'more {noun}')}")] if len(items) > most else []
    return [*map(explain, items[:most]), *rest]


def rule_step(rule: Rule | LearnedRule, degree: Degree, steps: Iterable[Explanation], remark: str = "") -> Explanation:
    """A rule as its author wrote it; a learned one with its votes in words."""
    if isinstance(rule, Rule):
        text = str(rule)
    else:
        votes = sorted(rule.votes.items(), key=lambda vote: -vote[1])
        premise = f"if {rule.premise} then" if conjuncts(rule.premise) else "always"
        text = f"{premise} vote {listing((f'{count:,} for {value}' for value, count in votes), FEW)}"
    text = f"rule {rule.name}{f' ({remark})' if remark else ''}: {text}"
    return Explanation("rule", text, tuple(steps), degree, rule.because, rule.place, {"rule": rule.name})


def supports(rule: Rule | LearnedRule, values: Sequence[Value]) -> bool:
    """Whether a rule speaks for one of these values; for a learned rule, whether it gives one of them its most votes."""
    if isinstance(rule, LearnedRule):
        return max((rule.votes.get(value, 0) for value in values), default=0) >= max(rule.votes.values(), default=1)
    return rule.cf > 0 and (rule.value in values or (rule.attribute.kind == "number" and not rule.is_cloud))


def outcome_text(outcome: Outcome) -> str:
    """An outcome as a sentence without its full stop."""
    name, leaders = outcome.attribute.name, values_text(outcome.attribute, outcome.leaders)
    if outcome.values:
        so_far = " so far" if outcome.status == Status.UNDECIDED else ""
        return f"{name} = {leaders}{so_far} (certainty {outcome.certainty:.3g})"
    if outcome.status == Status.UNDECIDED:
        return f"{name} is undecided" + (f": it needs {listing(outcome.needs, 6)}" if outcome.needs else "")
    if outcome.status == Status.AMBIGUOUS:
        return f"{name} is ambiguous: {leaders} tie at {outcome.certainty:.3g}"
    if outcome.status == Status.CONFLICT:
        return f"{name} is in conflict: certain rules disagree"
    return f"{name} is uncovered: no rule gives it a value" + (" strongly enough" if outcome.bounds else "")


class Tracer:
    """Follows one diagnosis backwards. Each conclusion is explained once, however many rules rest on it."""

    def __init__(self, engine: Engine, diagnosis: Diagnosis, levels: int = MOST_LEVELS) -> None:
        self.engine, self.model, self.diagnosis = engine, engine.model, diagnosis
        self._levels_left = levels
        self._explained: set[tuple[Attribute, tuple[Value, ...]]] = set()

    def attribute(self, attribute: Attribute) -> Explanation:
        """An answer, or an outcome with the rules behind it."""
        if self._is_given(attribute):
            return self._given(attribute)
        outcome = self.diagnosis[attribute.name]
        details = {"attribute": attribute.name, "status": str(outcome.status), "value": outcome.value}
        steps = self._once(attribute, (), lambda: self._outcome_steps(outcome))
        degree = outcome.bounds.get(outcome.leaders[0]) if len(outcome.leaders) == 1 else None
        return Explanation("conclusion", outcome_text(outcome), steps, degree, details=details)

    def fired(self, attribute: Attribute, values: Sequence[Value]) -> list[Explanation]:
        """The rules that fired for or against these values, the strongest first, and the votes that were cast."""
        degree = self.diagnosis.degree
        rules = [
            rule
            for rule in self.model.derived[attribute]
            if isinstance(rule, Rule) and not rule.is_cloud and (rule.formula is not None or rule.value in values)
            if degree(rule).lower >= FAINT
        ]
        rules.sort(key=lambda rule: -rule.cf * degree(rule).lower)
        votes = (self._vote(vote, values) for vote in self.model.votes if vote.attribute is attribute)
        return [*some(rules, MOST_FIRED, self.rule, "rule"), *filter(None, votes), *self._cloud_rules(attribute)]

    def unfired(self, attribute: Attribute, values: Sequence[Value]) -> list[Explanation]:
        """The few rules for these values that came closest to firing, with what each of them lacks."""
        degree = self.diagnosis.degree
        rules = [
            rule for rule in self.model.derived[attribute] if supports(rule, values) and degree(rule).lower < FAINT
        ]

        def shortfall(rule: Rule | LearnedRule) -> tuple[float, float]:
            parts = [degree(part) for part in conjuncts(rule.premise)]
            return sum(1 - part.upper for part in parts), sum(1 - part.lower for part in parts)

        return some(sorted(rules, key=shortfall), FEW, self.rule, "rule")

    def rule(self, rule: Rule | LearnedRule, remark: str = "") -> Explanation:
        """A rule, with the parts of its premise that gave it its degree."""
        degree = self.diagnosis.degree(rule)
        steps = [self._test(test) for test in self._deciding(rule.premise, degree.lower >= FAINT)]
        if isinstance(rule, Rule) and rule.formula is not None and degree.lower:
            steps += map(self.attribute, dict.fromkeys(attributes_in(rule.formula)))
        remarks = {"holds": "", "fails": "does not apply", "is open": "may yet apply"}
        remark = remark or remarks.get(truth_text(degree), f"applies to degree {degree_text(degree)}")
        if isinstance(rule, Rule) and rule.cf < 0:
            remark = ", ".join(filter(None, ["against", remark]))
        return rule_step(rule, degree, steps, remark)

    def _outcome_steps(self, outcome: Outcome) -> list[Explanation]:
        attribute, name = outcome.attribute, outcome.attribute.name
        if outcome.status == Status.CONFLICT and (rules := self.diagnosis.conflicting(name)):
            return some(rules, MOST_FIRED, self.rule, "rule")
        steps = self.fired(attribute, outcome.leaders or attribute.values)
        if outcome.status == Status.UNCOVERED:
            if outcome.bounds:
                steps.append(Explanation("note", f"a conclusion needs a certainty of {self.model.threshold:g}"))
            closest = [rule for rule in self.diagnosis.closest(name) if self.diagnosis.degree(rule).lower < FAINT]
            steps += map(self.rule, closest)
        elif outcome.status == Status.UNDECIDED:
            values = list(attribute.terms) or [value for value in outcome.bounds if value not in outcome.values]
            rules = [rule for rule in self.model.derived[attribute] if supports(rule, values)]
            waiting = [
                rule for rule in rules if self.diagnosis.degree(rule).lower < FAINT < self.diagnosis.degree(rule).upper
            ]
            steps += some(waiting, FEW, self.rule, "open rule")
        return steps

    def _once(
        self, attribute: Attribute, values: tuple[Value, ...], explain: Callable[[], list[Explanation]]
    ) -> tuple[Explanation, ...]:
        """The steps under a conclusion, unless they have been given already or lie too deep."""
        if (attribute, values) in self._explained:
            return (Explanation("note", "as shown above"),)
        if not self._levels_left:
            return (Explanation("note", f"for the steps behind this, ask how {attribute.name}"),)
        self._explained.add((attribute, values))
        self._levels_left -= 1
        steps = explain()
        self._levels_left += 1
        return tuple(steps)

    def _deciding(self, condition: Condition, holds: bool) -> list[Condition]:
        """The tests that make a condition hold, or that keep it from holding."""
        if isinstance(condition, Not) and isinstance(condition.part, And | Or | Not):
            return self._deciding(condition.part, not holds)
        if not isinstance(condition, And | Or):
            return [condition]
        parts, degree = condition.parts, self.diagnosis.degree
        if holds and isinstance(condition, Or):
            parts = tuple(part for part in parts if degree(part).lower == degree(condition).lower)
        elif not holds and isinstance(condition, And):
            weakest = degree(condition).upper
            parts = tuple(p for p in parts if (degree(p).upper == weakest if weakest < 0.5 else degree(p).lower < 1))
        return [test for part in parts for test in self._deciding(part, holds)]

    def _test(self, test: Condition) -> Explanation:
        """A condition that has no parts worth showing, with the answers or the conclusions that it looks at."""
        degree = self.diagnosis.degree(test)
        attributes = list(dict.fromkeys(attributes_in(test)))
        claim, bare = f"{test} {truth_text(degree)}", test
        while isinstance(bare, Not | IfKnown):
            bare = bare.part
        if len(attributes) == 1 and self._is_given(attributes[0]):
            given = self._given(attributes[0])
            restates = isinstance(test, Among) and len(test.values) == 1 and degree.lower == 1
            return replace(given, text=given.text if restates else f"{given.text}, so {claim}", degree=degree)
        if not isinstance(bare, Among):
            return Explanation("conclusion", claim, tuple(map(self.attribute, attributes)), degree)
        attribute, values = bare.attribute, bare.values
        fired = self.diagnosis.degree(bare).lower > 0

        def explain() -> list[Explanation]:
            steps = self.fired(attribute, values) + ([] if fired else self.unfired(attribute, values))
            return steps or [Explanation("note", f"no rule concludes {bare}")]

        details = {"attribute": attribute.name, "values": list(values)}
        return Explanation("conclusion", claim, self._once(attribute, values, explain), degree, details=details)

    def _is_given(self, attribute: Attribute) -> bool:
        return attribute not in self.model.derived or self.diagnosis.facts.get(attribute.name) is not None

    def _given(self, attribute: Attribute) -> Explanation:
        name, facts = attribute.name, self.diagnosis.facts
        if name not in facts:
            return Explanation("answer", f"{name} has not been asked", details={"attribute": name, "asked": False})
        answer = facts[name]
        details = {"attribute": name, "asked": True, "answer": plain(answer)}
        text = f"{name} = {answer_text(attribute, answer)}"
        if attribute in self.model.derived:
            return Explanation("override", f"{text} was given, which overrides its rules", details=details)
        return Explanation("answer", f"{text} was answered", details=details)

    def _vote(self, vote: Vote, values: Sequence[Value]) -> Explanation | None:
        """The learned rules that match, with those that do most for these values first."""
        degree = self.diagnosis.degree
        voters = [rule for rule in vote.rules if degree(rule).lower >= FIRING]
        voters.sort(key=lambda rule: -degree(rule).lower * sum(rule.votes.get(value, 0) for value in values))
        if not voters:
            if vote.nearest and all(degree(rule).upper < FIRING for rule in vote.rules):
                text = f"none of the rules of {vote.name} matches, so those that fail the fewest conditions vote"
                return Explanation("vote", text, tuple(self.unfired(vote.attribute, values)), place=vote.place)
            return None
        tally = {
            value: votes
            for value in vote.attribute.values
            if (votes := round(sum(degree(rule).lower * rule.votes.get(value, 0) for rule in voters), 2))
        }
        ranked = (f"{votes:,g} for {value}" for value, votes in sorted(tally.items(), key=lambda item: -item[1]))
        text = f"learned from {vote.name}, {counted(len(voters), 'rule')} voted: {listing(ranked, FEW)}"

        def voter(rule: LearnedRule) -> Explanation:
            step = self.rule(rule)
            rows = some(rows_behind(self.engine, vote, rule), FEW, lambda rows: rows, "group")
            return replace(step, steps=(*step.steps, *rows))

        steps = tuple(some(voters, _MOST_VOTERS, voter, "rule"))
        return Explanation("vote", text, steps, place=vote.place, details={"vote": vote.name, "tally": tally})

    def _cloud_rules(self, attribute: Attribute) -> list[Explanation]:
        """Each cloud rule that is active, with the number that it alone would give."""
        activations = sorted(self.diagnosis.activations(attribute.name), key=lambda found: -found.activation)
        active = [
            found for found in activations if min(found.activation, self.diagnosis.degree(found.rule).lower) >= FAINT
        ]
        steps = []
        for rule, activation, proposal in active:
            step = self.rule(rule, f"activation {activation:.3f}, gives {values_text(attribute, [round(proposal, 2)])}")
            steps.append(replace(step, details={**step.details, "activation": activation, "proposal": proposal}))
        if len(active) > 1:
            steps.append(Explanation("note", f"these are combined by {attribute.combine.replace('_', ' ')}"))
        return steps
