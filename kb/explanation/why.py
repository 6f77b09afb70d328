"""Why a question is asked: the open rules that lead from it to a goal."""

from collections.abc import Sequence

from ...solver.errors import listing
from ..attributes import Attribute, Value
from ..conditions import Among, attributes_in, tests_in
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine
from ..model import LearnedRule, Rule
from .rules import AnyRule, rule_step
from .tree import FEW, MOST_LEVELS, Explanation, some
from .words import answer_text


def why(engine: Engine, diagnosis: Diagnosis, name: str, goals: Sequence[str]) -> Explanation:
    """The goals that an answer could decide, each with the rules through which it would."""
    asked = engine.model.attribute(name)
    waiting = [goal for goal in goals if asked.name in diagnosis.open_inputs(goal)]
    details = {"attribute": asked.name, "goals": waiting}
    if not waiting:
        answer = diagnosis.facts.get(asked.name)
        reason = "it cannot change any goal now" if answer is None else f"it is {answer_text(asked, answer)}"
        return Explanation("question", f"{asked.name} is not needed: {reason}", details=details)
    chains = _Chains(engine, diagnosis, asked)
    steps = tuple(some(waiting, FEW, chains.goal, "goal"))
    return Explanation("question", f"{asked.name} could help to decide {listing(waiting, FEW)}", steps, details=details)


class _Chains:
    """Follows the open rules from a goal down to one question."""

    def __init__(self, engine: Engine, diagnosis: Diagnosis, asked: Attribute) -> None:
        self._model, self._diagnosis, self._asked = engine.model, diagnosis, asked
        self._shown: set[AnyRule] = set()

    def goal(self, name: str) -> Explanation:
        outcome = self._diagnosis[name]
        values = [outcome.attribute.values[at] for at in outcome.verdict.unsettled] if outcome.attribute.values else []
        text = f"{name} could still be {listing(values, 6)}" if values else f"{name} has no number yet"
        steps = self._rules(outcome.attribute, values, FEW, MOST_LEVELS)
        return Explanation("conclusion", text, tuple(steps), details={"attribute": name, "values": values})

    def _rules(self, attribute: Attribute, values: Sequence[Value], most: int, levels: int) -> list[Explanation]:
        """The rules for some values that wait for the answer. Those that lack the least come first.

        A chain ends where it joins one that has been shown.
        """
        if attribute is self._asked:
            return [Explanation("note", f"the answer gives {attribute.name} directly")]
        if not levels:
            return [Explanation("note", f"and so on, down to {self._asked.name}")]
        lacking = {
            rule: self._lacking(rule)
            for rule in self._model.derived.get(attribute, ())
            if isinstance(rule, LearnedRule) or not values or rule.value in values
        }
        rules = [rule for rule, inputs in lacking.items() if self._asked.name in inputs]
        if levels < MOST_LEVELS and not self._shown.isdisjoint(rules):
            return []
        rules.sort(key=lambda rule: (self._asked not in attributes_in(rule.premise), len(lacking[rule])))
        return some(rules, most, lambda rule: self._rule(rule, levels), "rule")

    def _lacking(self, rule: AnyRule) -> list[str]:
        """The inputs that a rule waits for, in its premise or in its formula."""
        inputs = self._diagnosis.inputs_of(rule.premise)
        if self._diagnosis.degree(rule).upper:
            for operand in _operands(rule):
                inputs += (
                    self._diagnosis.open_inputs(operand.name) if operand in self._model.derived else [operand.name]
                )
        return inputs

    def _rule(self, rule: AnyRule, levels: int) -> Explanation:
        degree = self._diagnosis.degree(rule)
        self._shown.add(rule)
        links: list[tuple[Attribute, Sequence[Value]]] = [(operand, ()) for operand in _operands(rule)]
        for test in tests_in(rule.premise):
            if self._asked.name in self._diagnosis.inputs_of(test):
                links += [(each, test.values if isinstance(test, Among) else ()) for each in attributes_in(test)]
        if any(attribute is self._asked for attribute, _ in links):
            return rule_step(rule, degree)
        chains = (self._rules(attribute, values, 1, levels - 1) for attribute, values in links)
        return rule_step(rule, degree, next(filter(None, chains), [])[:1])


def _operands(rule: AnyRule) -> list[Attribute]:
    return list(attributes_in(rule.formula)) if isinstance(rule, Rule) and rule.formula is not None else []
