"""How an outcome was reached: from the rules that decided it down to the answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...solver.errors import listing
from ...solver.words import counted, figure
from ..attributes import Attribute, Value
from ..clouds.rules import FIRING
from ..conditions import Among, And, Condition, IfKnown, Not, Or, attributes_in, conjuncts
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine
from ..engine.outcome import Outcome
from ..engine.status import Status
from ..model import LearnedRule, Rule, Vote
from .rows import rows_behind
from .rules import FAINT, AnyRule, has_fired, rule_step, supports
from .tree import FEW, MOST_LEVELS, Explanation, some
from .words import OVERRIDES, answer_text, degree_text, plain, truth_text, values_text

MOST_FIRED = 50
MOST_VOTERS = 10

_LEVELS_OF_FAILURE = 2
"""Why something does not hold is followed only this far, since every rule for it has a reason of its own."""


def how(engine: Engine, diagnosis: Diagnosis, name: str) -> Explanation:
    """The tree for a goal, or for any other attribute."""
    return Tracer(engine, diagnosis).attribute(engine.model.attribute(name))


def outcome_text(outcome: Outcome) -> str:
    """An outcome as a sentence without its full stop."""
    name, leaders = outcome.attribute.name, values_text(outcome.attribute, outcome.leaders)
    if outcome.values:
        so_far = " so far" if outcome.status == Status.UNDECIDED else ""
        return f"{name} = {leaders}{so_far} (certainty {outcome.certainty:.3g})"
    if outcome.status == Status.UNDECIDED:
        lack = listing(outcome.needs, 6) or "answers that are not known well enough"
        return f"{name} is undecided: it needs {lack}"
    if outcome.status == Status.AMBIGUOUS:
        return f"{name} is ambiguous: {leaders} tie at {outcome.certainty:.3g}"
    if outcome.status == Status.CONFLICT:
        return f"{name} is in conflict: certain rules disagree"
    return f"{name} is uncovered: no rule gives it a value" + (" strongly enough" if outcome.bounds else "")


class Tracer:
    """Follows one diagnosis backwards. Each conclusion is explained once, however many rules rest on it."""

    def __init__(self, engine: Engine, diagnosis: Diagnosis, levels: int = MOST_LEVELS) -> None:
        self._engine, self._model, self._diagnosis = engine, engine.model, diagnosis
        self._degree = diagnosis.degree
        self._levels_left = levels
        self._explained: set[tuple[Attribute, tuple[Value, ...]]] = set()

    def attribute(self, attribute: Attribute) -> Explanation:
        """An answer, or an outcome with the rules behind it."""
        if self._is_given(attribute):
            return self._given(attribute)
        outcome = self._diagnosis[attribute.name]
        details = {"attribute": attribute.name, "status": str(outcome.status), "value": outcome.value}
        degree = outcome.bounds.get(outcome.leaders[0]) if len(outcome.leaders) == 1 else None
        step = Explanation("conclusion", outcome_text(outcome), (), degree, details=details)
        return self._expanded(step, attribute, (), lambda: self._outcome_steps(outcome))

    def fired(self, attribute: Attribute, values: Sequence[Value]) -> list[Explanation]:
        """The rules that fired for or against these values, the strongest first, and the votes that were cast."""
        rules = [
            rule
            for rule in self._model.derived[attribute]
            if isinstance(rule, Rule) and not rule.is_cloud and (rule.formula is not None or rule.value in values)
            if has_fired(self._diagnosis, rule)
        ]
        rules.sort(key=lambda rule: -rule.cf * self._degree(rule).lower)
        votes = (self._vote(vote, values) for vote in self._model.votes if vote.attribute is attribute)
        return [*some(rules, MOST_FIRED, self._rule, "rule"), *filter(None, votes), *self._cloud_rules(attribute)]

    def unfired(self, attribute: Attribute, values: Sequence[Value], open_only: bool = False) -> list[Explanation]:
        """The few rules for these values that came closest to firing, with what each of them lacks."""
        rules = [
            rule
            for rule in self._model.derived[attribute]
            if supports(rule, values) and not has_fired(self._diagnosis, rule)
            if not open_only or self._degree(rule).upper >= FAINT
        ]

        def shortfall(rule: AnyRule) -> tuple[float, float]:
            parts = [self._degree(part) for part in conjuncts(rule.premise)]
            return sum(1 - part.upper for part in parts), sum(1 - part.lower for part in parts)

        return some(sorted(rules, key=shortfall), FEW, self._rule, "rule")

    def _outcome_steps(self, outcome: Outcome) -> list[Explanation]:
        attribute, name = outcome.attribute, outcome.attribute.name
        if rules := self._diagnosis.conflicting(name):
            return some(rules, MOST_FIRED, self._rule, "rule")
        steps = self.fired(attribute, outcome.leaders or attribute.values)
        if outcome.status == Status.UNCOVERED:
            if outcome.bounds:
                steps.append(Explanation("note", f"a conclusion needs a certainty of {self._model.threshold:g}"))
            steps += [self._rule(r) for r in self._diagnosis.closest(name) if not has_fired(self._diagnosis, r)]
        elif outcome.status == Status.UNDECIDED:
            values = [value for value in attribute.terms or outcome.bounds if value not in outcome.values]
            steps += self.unfired(attribute, values, open_only=True)
        return steps

    def _expanded(
        self,
        step: Explanation,
        attribute: Attribute,
        values: tuple[Value, ...],
        explain: Callable[[], list[Explanation]],
    ) -> Explanation:
        """A conclusion with the steps under it, unless they have been given already or lie too deep."""
        if (attribute, values) in self._explained:
            return replace(step, text=f"{step.text}, as shown above")
        if not (levels := self._levels_left):
            return replace(step, text=f"{step.text}; for the reasons, ask how {attribute.name}")
        self._explained.add((attribute, values))
        self._levels_left = levels - 1
        steps = explain()
        self._levels_left = levels
        return replace(step, steps=tuple(steps))

    def _rule(self, rule: AnyRule, remark: str = "") -> Explanation:
        """A rule, with the tests that gave it its degree; or, if that is too low to count, that held it down."""
        degree, fired = self._degree(rule), has_fired(self._diagnosis, rule)
        if not fired and degree.upper >= FAINT and (inputs := self._diagnosis.inputs_of(rule.premise)):
            return rule_step(rule, degree, remark=f"waits for {listing(inputs, FEW)}")
        weak = isinstance(rule, Rule) and not rule.is_cloud and degree.upper < self._model.threshold
        steps = [self._test(test) for test in self._deciding(rule.premise, fired and not weak)]
        if isinstance(rule, Rule) and rule.formula is not None and fired:
            steps += map(self.attribute, dict.fromkeys(attributes_in(rule.formula)))
        if not remark and degree_text(degree) != "1":
            remark = f"applies to degree {degree_text(degree)}" if fired else "does not apply"
        against = "against" if isinstance(rule, Rule) and rule.cf < 0 else ""
        return rule_step(rule, degree, steps, ", ".join(filter(None, [against, remark])))

    def _deciding(self, condition: Condition, holds: bool) -> list[Condition]:
        """The tests that make a condition hold, or that keep it from holding."""
        if isinstance(condition, Not) and isinstance(condition.part, And | Or | Not):
            return self._deciding(condition.part, not holds)
        if not isinstance(condition, And | Or):
            return [condition]
        parts, whole = condition.parts, self._degree(condition)
        if holds and isinstance(condition, Or):
            parts = tuple(part for part in parts if self._degree(part).lower == whole.lower)
        elif not holds and isinstance(condition, And):
            parts = tuple(part for part in parts if self._degree(part).upper <= whole.upper + FAINT)
        return [test for part in parts for test in self._deciding(part, holds)]

    def _test(self, test: Condition) -> Explanation:
        """A condition that has no parts worth showing, with the answers or the conclusions that it looks at."""
        degree, attributes, bare = self._degree(test), list(dict.fromkeys(attributes_in(test))), test
        while isinstance(bare, Not | IfKnown):
            bare = bare.part
        claim = f"{test} {truth_text(degree)}"
        if len(attributes) == 1 and self._is_given(attributes[0]):
            restates = isinstance(test, Among) and test.values == (self._diagnosis.facts.get(test.attribute.name),)
            return replace(self._given(attributes[0], None if restates else claim), degree=degree)
        if not isinstance(bare, Among):
            return Explanation("conclusion", claim, tuple(map(self.attribute, attributes)), degree)
        attribute, values, holds = bare.attribute, bare.values, self._degree(bare).lower > 0

        def explain() -> list[Explanation]:
            if not holds:
                self._levels_left = min(self._levels_left, _LEVELS_OF_FAILURE - 1)
            steps = self.fired(attribute, values) + ([] if holds else self.unfired(attribute, values))
            return steps or [Explanation("note", f"no rule concludes {bare}")]

        details = {"attribute": attribute.name, "values": list(values)}
        return self._expanded(Explanation("conclusion", claim, (), degree, details=details), attribute, values, explain)

    def _is_given(self, attribute: Attribute) -> bool:
        return attribute not in self._model.derived or self._diagnosis.facts.get(attribute.name) is not None

    def _given(self, attribute: Attribute, claim: str | None = None) -> Explanation:
        """An answer by itself, or as the reason for a claim."""
        name, facts = attribute.name, self._diagnosis.facts
        if name not in facts:
            return Explanation("answer", f"{claim or name}: not asked yet", details={"attribute": name, "asked": False})
        answer = answer_text(attribute, facts[name])
        details = {"attribute": name, "asked": True, "answer": plain(facts[name])}
        if attribute not in self._model.derived or (attribute.question and not self._is_disputed(attribute)):
            text = f"{claim}: the answer was {answer}" if claim else f"{name} = {answer} (answered)"
            return Explanation("answer", text, details=details)
        source = "answered, which overrides what its rules give" if attribute.question else OVERRIDES
        text = f"{name} = {answer} ({source})"
        return Explanation("override", f"{claim}: {text}" if claim else text, details=details)

    def _is_disputed(self, attribute: Attribute) -> bool:
        """Whether a formula, or a rule for another value, has fired too: as when two scales of one thing disagree."""
        answer = self._diagnosis.facts[attribute.name]
        held = answer if isinstance(answer, tuple) else (answer,)
        others = [value for value in attribute.values if value not in held]
        rules = self._model.derived[attribute]
        return any(has_fired(self._diagnosis, rule) and supports(rule, others) for rule in rules)

    def _vote(self, vote: Vote, values: Sequence[Value]) -> Explanation | None:
        """The learned rules that match, with those that do most for these values first."""
        voters = {rule: strength for rule in vote.rules if (strength := self._degree(rule).lower) >= FIRING}
        if not voters:
            if not vote.nearest or any(self._degree(rule).upper >= FIRING for rule in vote.rules):
                return None
            text = f"no rule learned from {vote.name} matches, so those that fail the fewest conditions vote"
            return Explanation("vote", text, tuple(self.unfired(vote.attribute, values)), place=vote.place)
        sums = {
            value: sum(voters[rule] * rule.votes.get(value, 0) for rule in voters) for value in vote.attribute.values
        }
        tally = {value: round(sums[value], 2) for value in sorted(sums, key=lambda value: -sums[value]) if sums[value]}
        counts = listing((f"{votes:,.12g} for {value}" for value, votes in tally.items()), FEW)
        text = f"{counted(len(voters), 'rule')} learned from {vote.name} voted: {counts}"

        def voter(rule: LearnedRule) -> Explanation:
            step = self._rule(rule)
            return replace(step, steps=(*step.steps, *rows_behind(self._engine, vote, rule)))

        ranked = sorted(voters, key=lambda rule: -voters[rule] * sum(rule.votes.get(value, 0) for value in values))
        steps = tuple(some(ranked, MOST_VOTERS, voter, "rule"))
        return Explanation("vote", text, steps, place=vote.place, details={"vote": vote.name, "tally": tally})

    def _cloud_rules(self, attribute: Attribute) -> list[Explanation]:
        """Each cloud rule that is active, with the number that it alone would give."""
        steps = []
        for rule, activation, proposal in sorted(
            self._diagnosis.activations(attribute.name), key=lambda a: -a.activation
        ):
            if activation >= FAINT and has_fired(self._diagnosis, rule):
                gives = values_text(attribute, [float(figure(proposal))])
                step = self._rule(rule, f"activation {activation:.3f}, gives {gives}")
                steps.append(replace(step, details={**step.details, "activation": activation, "proposal": proposal}))
        if len(steps) > 1:
            steps.append(Explanation("note", f"these are combined by {attribute.combine.replace('_', ' ')}"))
        return steps
