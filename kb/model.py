"""A knowledge base with every name resolved: what the engine runs, and what explanations and checks read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..dsl.tokens import quote_name, quote_text, quote_value
from ..solver.display import html_grid
from ..solver.errors import Place, RoughcutError, unknown_name
from ..solver.learning.voting import Ballot, Scale
from ..solver.tables.table import Table
from .attributes import Answer, Attribute, Value
from .conditions import Condition, Expression, conjuncts
from .spellings import Spellings

DEFAULT_THRESHOLD = 0.2

Subject = tuple[Attribute, Value | None]
"""What is settled in one step of a chain: one value of an `any of` attribute, or else a whole attribute."""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Rule:
    """A written rule with one conclusion. A rule that has several becomes several, with one name and one premise.

    It concludes a `value`; or for a number a `formula`, or else the term named by `value`, which makes it a cloud rule.
    """

    name: str
    premise: Condition
    attribute: Attribute
    value: Value | None
    formula: Expression | None
    cf: float
    because: str | None
    place: Place

    @property
    def is_cloud(self) -> bool:
        return self.attribute.kind == "number" and self.formula is None

    @property
    def conclusion(self) -> str:
        if self.formula is not None:
            return f"{self.attribute} = {self.formula}"
        return f"{self.attribute} {'is' if self.is_cloud else '='} {quote_value(self.value)}"

    def __str__(self) -> str:
        premise = f"if {self.premise} then " if conjuncts(self.premise) else ""
        return premise + self.conclusion + (f" cf {quote_value(self.cf)}" if self.cf != 1 else "")

    def __repr__(self) -> str:
        because = f" because {quote_text(self.because)}" if self.because else ""
        return f"<rule {quote_name(self.name)}: {self}{because}>"


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class LearnedRule:
    """One of the rules of a `Vote`. Of the rows that it `matched`, `support` have the value that it favours."""

    name: str
    premise: Condition
    attribute: Attribute
    votes: Mapping[Value, int]
    support: int | None
    matched: int | None
    because: str | None
    place: Place

    @property
    def conclusion(self) -> str:
        votes = (f"{quote_value(value)}: {count}" for value, count in self.votes.items())
        return f"{self.attribute} = {', '.join(votes)}"

    def __str__(self) -> str:
        return (f"if {self.premise} then " if conjuncts(self.premise) else "always ") + self.conclusion

    def __repr__(self) -> str:
        return f"<{self.name}: {self}>"


@dataclass(frozen=True, eq=False, repr=False)
class Vote:
    """Rules that vote as a single source: the result of `learn from`, or a `vote` statement."""

    name: str
    attribute: Attribute
    rules: tuple[LearnedRule, ...]
    scale: Scale
    nearest: bool
    table: Table | None
    """The table of the same name, which has the rows behind the rules."""
    place: Place

    @cached_property
    def ballot(self) -> Ballot:
        """The rules' votes, with a column for each of the attribute's values."""
        votes = np.zeros((len(self.rules), len(self.attribute.values)), np.int64)
        for row, rule in enumerate(self.rules):
            for value, count in rule.votes.items():
                votes[row, self.attribute.codes[value]] = count
        return Ballot(votes, self.scale)

    def __repr__(self) -> str:
        return f"<vote {self.name} -> {self.attribute}: {len(self.rules):,} rules>"


@dataclass(frozen=True)
class Expectation:
    """`operator` is a comparison sign and `value` a value or a number; or it is `status` and `value` is a status.

    A range is two expectations. `= unknown`, with the value `None`, expects no value.
    """

    attribute: Attribute
    operator: str
    value: Value | None
    place: Place


@dataclass(frozen=True)
class Example:
    """A `test` statement."""

    name: str
    given: Mapping[str, Answer]
    expected: tuple[Expectation, ...]
    place: Place


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Everything that a file and its includes declare. Attributes are in the order of their declarations."""

    file: str
    files: tuple[str, ...]
    """Every file that was read: this one, its includes and its tables."""
    title: str | None
    threshold: float
    attributes: Mapping[str, Attribute]
    tables: Mapping[str, Table]
    """Their columns have the names and values of the attributes."""
    rules: tuple[Rule, ...]
    votes: tuple[Vote, ...]
    goals: tuple[Attribute, ...]
    tests: tuple[Example, ...]
    order: tuple[Subject, ...] = ()
    """What the rules conclude, each after all that it depends on."""

    def __repr__(self) -> str:
        return f"<{self.title or self.file}: {len(self.attributes):,} attributes, {len(self.all_rules):,} rules>"

    def _repr_html_(self) -> str:
        rows = ([rule.name, rule, rule.because] for rule in self.all_rules)
        return html_grid(repr(self)[1:-1], ["name", "rule", "because"], rows, len(self.all_rules))

    @cached_property
    def all_rules(self) -> tuple[Rule | LearnedRule, ...]:
        """The written rules, then the learned ones."""
        return (*self.rules, *(rule for vote in self.votes for rule in vote.rules))

    @cached_property
    def derived(self) -> Mapping[Attribute, list[Rule | LearnedRule]]:
        """The attributes that rules conclude, each with those rules."""
        found: dict[Attribute, list[Rule | LearnedRule]] = {vote.attribute: [] for vote in self.votes}
        for rule in self.all_rules:
            found.setdefault(rule.attribute, []).append(rule)
        return found

    @cached_property
    def inputs(self) -> tuple[Attribute, ...]:
        """The attributes that no rule concludes."""
        return tuple(attribute for attribute in self.attributes.values() if attribute not in self.derived)

    @cached_property
    def asked_before(self) -> Mapping[str, set[str]]:
        """For each attribute with `ask after`, all that must come first. Attributes that wait for each other do not."""
        earlier: dict[str, set[str]] = {}
        for name, attribute in self.attributes.items():
            pending = list(attribute.after)
            while pending:
                other = self.attribute(pending.pop())
                if other.name not in earlier.setdefault(name, set()):
                    earlier[name].add(other.name)
                    pending += other.after
        return {
            name: {first for first in before if name not in earlier.get(first, ())} for name, before in earlier.items()
        }

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.attributes)

    def attribute(self, name: str) -> Attribute:
        """The attribute that a typed name means."""
        if (found := self.spellings.find(name)) is None:
            raise RoughcutError(unknown_name("attribute", str(name), self.attributes))
        return self.attributes[found]

    def read_facts(self, facts: Mapping[str, object]) -> dict[str, Answer]:
        """Facts with each name and answer as the knowledge base spells it."""
        answers: dict[str, Answer] = {}
        for name, typed in facts.items():
            attribute = self.attribute(name)
            if attribute.name in answers:
                raise RoughcutError(f"{attribute.name} is given twice")
            answers[attribute.name] = attribute.read(typed)
        return answers
