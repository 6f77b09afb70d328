"""Which attributes a rule reads, and which an attribute rests on."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from .attributes import Attribute
from .conditions import attributes_in
from .model import LearnedRule, Model, Rule

T = TypeVar("T")


def reachable(starts: Iterable[T], onward: Callable[[T], Iterable[T]]) -> set[T]:
    """The starts, and all that they lead to."""
    found, pending = set(), list(starts)
    while pending:
        if (item := pending.pop()) not in found:
            found.add(item)
            pending += onward(item)
    return found


def depended_on(model: Model, attributes: Iterable[Attribute]) -> set[Attribute]:
    """Some attributes, and all that they depend on."""
    return reachable(
        attributes, lambda a: (used for rule in model.derived.get(a, ()) for used in attributes_read(rule))
    )


def attributes_read(rule: Rule | LearnedRule) -> list[Attribute]:
    """The attributes in a rule's premise and in its formula."""
    formula = rule.formula if isinstance(rule, Rule) else None
    return list(dict.fromkeys([*attributes_in(rule.premise), *attributes_in(formula or 0)]))
