"""The rows of a table that resemble the case in hand, and what they say about the questions still to ask."""

from collections.abc import Container, Mapping
from functools import cached_property

import numpy as np

from ...solver.tables.table import Column, Table
from ..attributes import Answer, Attribute, Value
from ..engine.circuit import Array
from ..model import Model

_BANDS = 5
"""Measurements are alike if they lie within one of this many equal shares of their column."""

_MOST_ROWS_WEIGHED = 2000


class Precedents:
    """The rows that disagree with the fewest answers.

    Among those, rows are preferred that have a gap where the answer was `unknown`, if the attribute is in `gaps_count`.
    """

    def __init__(
        self, model: Model, table: Table, facts: Mapping[str, Answer], gaps_count: Container[Attribute]
    ) -> None:
        self.table = table
        self.columns = {model.attributes[column.name]: column for column in table.attributes}
        differences = np.zeros(len(table), np.int64)
        for attribute, column in self.columns.items():
            if attribute.name in facts and (facts[attribute.name] is not None or attribute in gaps_count):
                weight = 1 if facts[attribute.name] is None else len(facts)
                differences += weight * ~_alike(attribute, column, facts[attribute.name])[column.codes]
        self.rows = np.flatnonzero(differences == differences.min())

    def counts(self, name: str) -> dict[Value, int]:
        """How many of these rows have each value of a decision."""
        column = next((column for column in self.table.decisions if column.name == name), None)
        if column is None:
            return {}
        counts = zip(column.values, np.bincount(column.codes[self.rows]).tolist(), strict=False)
        return {value: count for value, count in counts if value is not None}

    def sample(self, most: int) -> Array:
        """Some of the rows, evenly spaced."""
        return self.rows[np.linspace(0, len(self.rows) - 1, min(most, len(self.rows))).astype(np.intp)]

    def information(self, attribute: Attribute) -> float:
        """The bits that an attribute's answer tells about the table's decision, over these rows."""
        rows, decisions, entropy = self._weighed
        column = self.columns[attribute]
        groups = column.codes[rows].astype(np.int64)
        if attribute.kind == "number" and column.numbers is not None and len(column.values) > _BANDS:
            numbers = column.numbers[groups]
            groups = np.searchsorted(np.sort(numbers), numbers) * _BANDS // len(rows)
        return entropy + _entropy(groups) - _entropy(groups * len(self.table.decision.values) + decisions)

    @cached_property
    def _weighed(self) -> tuple[Array, Array, float]:
        rows = self.sample(_MOST_ROWS_WEIGHED)
        decisions = self.table.decision.codes[rows].astype(np.int64)
        return rows, decisions, _entropy(decisions)


def _alike(attribute: Attribute, column: Column, answer: Answer) -> Array:
    """Which of a column's distinct values agree with an answer."""
    if attribute.kind == "number" and answer is not None and not isinstance(answer, tuple):
        if column.numbers is not None:
            number = attribute.terms[answer].centre if isinstance(answer, str) else answer
            distances = np.abs(column.numbers - number)
            reach = np.sort(distances[column.codes[:: len(column.codes) // _MOST_ROWS_WEIGHED + 1]])
            return np.asarray(distances <= np.fmin.reduce(reach[len(reach) // _BANDS :], initial=np.inf))
        if not isinstance(answer, str):
            answer = attribute.fittest_term(answer)
    held = answer if isinstance(answer, tuple) else (answer,)
    return np.array([value in held for value in column.values])


def _entropy(codes: Array) -> float:
    """
    >>> _entropy(np.array([0, 0, 5, 7]))
    1.5
    """
    shares = np.unique(codes, return_counts=True)[1] / len(codes)
    return float(-shares @ np.log2(shares))
