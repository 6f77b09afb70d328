"""Learned rules, and a set of them as a model that decides new cases."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..tables.table import Value
from .voting import Ballot, Scale

Operator = Literal["=", "!=", "<=", ">"]


@dataclass(frozen=True, slots=True)
class Condition:
    """A test of one attribute. A missing cell passes `= None`, which reads "is unknown", and fails every other test."""

    attribute: str
    operator: Operator
    value: Value

    def __str__(self) -> str:
        return (
            f"{self.attribute} is unknown" if self.value is None else f"{self.attribute} {self.operator} {self.value}"
        )


@dataclass(frozen=True, repr=False)
class Rule:
    """If all the conditions hold then the decision is `value`. A rule with no conditions matches every case."""

    conditions: tuple[Condition, ...]
    value: Value
    votes: Mapping[Value, int]
    """What the rule adds to each value's tally when it matches."""
    support: int
    """The rows that it matches and that have its value."""
    matched: int
    """All the rows that it matches."""
    coverage: float
    """Its support, as a share of the rows that have its value."""

    @property
    def confidence(self) -> float:
        """Its support, as a share of the rows that it matches."""
        return self.support / self.matched

    @property
    def certain(self) -> bool:
        """Whether no row contradicts it. The other rules are boundary rules."""
        return self.support == self.matched

    def __repr__(self) -> str:
        premise = "if " + " and ".join(map(str, self.conditions)) + " then" if self.conditions else "always"
        return f"<{premise} {self.value}: {self.support} of {self.matched}>"


@dataclass(frozen=True, repr=False)
class RuleSet:
    """The rules learned from one table. They vote as `Ballot` describes."""

    decision: str
    values: tuple[Value, ...]
    """The decision's values, the commonest first."""
    rules: tuple[Rule, ...]
    scale: Scale
    method: str
    nearest: bool = False
    """Whether a case that matches no rule is decided by the rules that it comes closest to."""
    incomplete: tuple[str, ...] = ()
    """The tested attributes that had missing cells, for which "unknown" was therefore learned as one more value."""

    @cached_property
    def ballot(self) -> Ballot:
        """The rules' votes, with a column for each of `values`."""
        votes = [[rule.votes.get(value, 0) for value in self.values] for rule in self.rules]
        return Ballot(np.array(votes, np.int64).reshape(len(self.rules), len(self.values)), self.scale)
