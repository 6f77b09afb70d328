"""The order in which conclusions can be drawn, and the circles that prevent one."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ...dsl.tokens import Token, quote_value
from ..attributes import Attribute, Value
from ..conditions import Among, attributes_in, tests_in
from ..model import LearnedRule, Rule, Subject, Vote
from .scope import Scope

_MOST_CIRCLES = 20


def dependency_order(scope: Scope, rules: Iterable[Rule], votes: Iterable[Vote]) -> tuple[Subject, ...]:
    """What the rules conclude, each after all that it depends on. Each circle is reported."""
    reasons: dict[Subject, dict[Subject, Rule | LearnedRule]] = {}
    for rule in rules:
        for subject in _subjects(rule.attribute, [rule.value] if rule.value is not None else []):
            reasons.setdefault(subject, {}).update(dict.fromkeys(_used(rule), rule))
    for vote in votes:
        used = {subject: rule for rule in vote.rules for subject in _used(rule)}
        for subject in _subjects(vote.attribute, vote.attribute.values):
            reasons.setdefault(subject, {}).update(used)
    for _ in range(_MOST_CIRCLES):
        try:
            return tuple(subject for subject in TopologicalSorter(reasons).static_order() if subject in reasons)
        except CycleError as error:
            _report(scope, error.args[1], [reasons[later].pop(earlier) for earlier, later in pairwise(error.args[1])])
    return ()


def _subjects(attribute: Attribute, values: Iterable[Value]) -> list[Subject]:
    return [(attribute, value) for value in values] if attribute.kind == "any_of" else [(attribute, None)]


def _used(rule: Rule | LearnedRule) -> Iterator[Subject]:
    for test in tests_in(rule.premise):
        if isinstance(test, Among):
            yield from _subjects(test.attribute, test.values)
        else:
            for attribute in attributes_in(test):
                yield from _subjects(attribute, attribute.values)
    if isinstance(rule, Rule) and rule.formula is not None:
        yield from ((attribute, None) for attribute in attributes_in(rule.formula))


def _report(scope: Scope, circle: list[Subject], rules: list[Rule | LearnedRule]) -> None:
    steps = [f"{attribute}" + ("" if value is None else f" = {quote_value(value)}") for attribute, value in circle]
    names = ", ".join(dict.fromkeys(rule.name for rule in rules))
    place = rules[0].place
    scope.document = next(document for document in scope.documents if document.file == place.file)
    at = Token("WORD", rules[0].name, place.line or 1, place.column or 1)
    scope.report("circle", f"the rules go round in a circle: {' -> '.join(steps)} (by {names})", at)
