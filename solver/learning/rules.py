"""Learned rules, and a set of them as a model that decides new cases."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..display import html_grid
from ..tables.cells import as_number, match
from ..tables.coding import recode, take_rows
from ..tables.table import Column, Value
from .voting import Ballot, Degrees, Scale, nearest_rules

Operator = Literal["=", "!=", "<=", ">"]

COMPARISONS: Mapping[Operator, np.ufunc] = {"=": np.equal, "!=": np.not_equal, "<=": np.less_equal, ">": np.greater}

Failures = NDArray[np.uint16]
"""A count of conditions, with a row for each case and a column for each rule."""

_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True, slots=True)
class Condition:
    """A test of one attribute. A missing cell passes `= None`, "is unknown", and no other; `!= None` is "is known"."""

    attribute: str
    operator: Operator
    value: Value

    def __str__(self) -> str:
        if self.value is None:
            return f"{self.attribute} is {'unknown' if self.operator == '=' else 'known'}"
        return f"{self.attribute} {self.operator} {self.value}"

    def holds(self, column: Column) -> NDArray[np.bool_]:
        """Which rows pass."""
        if self.operator in ("<=", ">"):
            passing = COMPARISONS[self.operator](column.numbers, self.value)
        else:
            passing = COMPARISONS[self.operator](np.fromiter(column.values, object), self.value)
            if column.missing_code is not None:
                passing[column.missing_code] &= self.operator == "="
        return np.take(passing, column.codes)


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
    attributes: Mapping[str, tuple[Value, ...] | None] = field(default_factory=dict)
    """All the table's attributes in column order, each with its categories, or with `None` if it is a number."""
    lower_bound: int | None = None
    """For the method `fewest`: no cover has fewer rules."""
    notes: tuple[str, ...] = ()
    """What the user should know of how the rules came about, one sentence each."""

    def __repr__(self) -> str:
        return f"<RuleSet: {len(self.rules):,} rules for {self.decision!r}, by {self.method}>"

    def _repr_html_(self) -> str:
        header = ["if", "then", self.scale, "support", "confidence", "coverage"]
        rows = (
            [" and ".join(map(str, r.conditions)), r.value, r.votes[r.value], r.support, r.confidence, r.coverage]
            for r in self.rules
        )
        return html_grid(repr(self).strip("<>"), header, rows, len(self.rules))

    @property
    def proved_fewest(self) -> bool:
        """Whether the method `fewest` proved that no cover has fewer rules."""
        return self.lower_bound == len(self.rules)

    @cached_property
    def tested(self) -> tuple[str, ...]:
        """The attributes that some rule tests, in column order."""
        names = {condition.attribute for rule in self.rules for condition in rule.conditions}
        return tuple(name for name in self.attributes if name in names)

    @cached_property
    def ballot(self) -> Ballot:
        """The rules' votes, with a column for each of `values`."""
        votes = [[rule.votes.get(value, 0) for value in self.values] for rule in self.rules]
        return Ballot(np.array(votes, np.int64).reshape(len(self.rules), len(self.values)), self.scale)

    def certainties(self, cases: object) -> Degrees:
        """A row for each case and a column for each of `values`. A case that has no answer has a row of zeros.

        `cases` is a table, or anything that a table can be read from. As in a knowledge base, a missing cell fails the
        tests on an `incomplete` attribute. Any other it leaves open, and there is no answer if they could change it.
        """
        return np.concatenate([self._certainties(*failures) for failures in self._failures(cases)])

    def predict(self, cases: object) -> list[Value]:
        """The leading value for each case, the commoner one in a tie, and `None` if it is uncovered or undecided."""
        certainties = self.certainties(cases)
        leaders = np.where(certainties.any(axis=1), certainties.argmax(axis=1), len(self.values))
        answers = (*self.values, None)
        return [answers[leader] for leader in leaders.tolist()]

    def _certainties(self, failed: Failures, not_passed: Failures) -> Degrees:
        """The certainties, given how many of its conditions each rule fails, and how many it fails or leaves open."""
        lower, upper = (not_passed == 0).astype(np.float64), (failed == 0).astype(np.float64)
        is_open = (lower != upper).any(axis=1)
        if self.nearest:
            unmatched = ~lower.any(axis=1)
            is_open |= unmatched & (failed != not_passed).any(axis=1)
            lower[unmatched & ~is_open] = nearest_rules(failed[unmatched & ~is_open])
        certainties = self.ballot.certainty(lower)
        lower, upper = lower[is_open], upper[is_open]
        is_sure = self.ballot.sure_leader(lower, upper) >= 0
        certainties[is_open] = self.ballot.bounds(lower, upper)[0] * is_sure[:, None]
        return certainties

    def _failures(self, cases: object) -> Iterator[tuple[Failures, Failures]]:
        """The arguments of `_certainties`, for a few thousand cases at a time."""
        from ..tables.read import read_cases

        sheet = read_cases(cases)
        columns = {name: _conformed(sheet.column(name), self.attributes[name]) for name in self.tested}
        conditions = {condition for rule in self.rules for condition in rule.conditions}
        not_passed = {c: np.packbits(~c.holds(columns[c.attribute])) for c in conditions}
        known = {
            name: np.packbits(column.codes != column.missing_code)
            for name, column in columns.items()
            if column.missing_code is not None and name not in self.incomplete
        }
        failed = {c: bits & known[c.attribute] if c.attribute in known else bits for c, bits in not_passed.items()}
        step = 8 * max(_CELLS_AT_ONCE // 8 // max(len(self.rules), 1), 1)
        for start in range(0, max(len(sheet), 1), step):
            size = min(step, len(sheet) - start)
            counts = self._count(not_passed, start, size)
            yield self._count(failed, start, size) if known else counts, counts

    def _count(self, flags: Mapping[Condition, NDArray[np.uint8]], start: int, size: int) -> Failures:
        chunk = {condition: np.unpackbits(bits[start // 8 :], count=size) for condition, bits in flags.items()}
        counts = np.zeros((len(self.rules), size), np.uint16)
        for count, rule in zip(counts, self.rules, strict=True):
            for condition in rule.conditions:
                count += chunk[condition]
        return counts.T


def _conformed(column: Column, categories: tuple[Value, ...] | None) -> Column:
    """The column with its values spelt as the rules spell them: as numbers, or as these categories."""
    if categories is None and column.numbers is not None:
        return column
    exact = set(categories or ())

    def conformed(value: Value) -> Value:
        if value is None or value in exact:
            return value
        if categories is None:
            return as_number(value, column.name)
        meant = match(value, categories)
        return value if meant is None else meant

    used = take_rows(column, np.ones(len(column.codes), bool))
    return recode(used, [conformed(value) for value in used.values])
