"""Pawlak's approximations, and the measures made of them. Sets of rows are boolean masks.

`attributes` names the attributes B that rows are compared on, and is all of them by default.
"""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ..errors import RoughcutError, unknown_name
from ..exact import Number, as_fraction
from ..hitting.bitsets import Flags
from ..tables.cells import match
from ..tables.table import Table, Value
from .kinds import Kind, precision
from .partitions import Coded, Groups, Labels, Rows, first_in_block, mixed_blocks
from .tolerance import Tolerance

Names = Iterable[str] | None


def positions(table: Table, attributes: Names) -> list[int]:
    """Where the named attributes stand."""
    if attributes is None:
        return list(range(len(table.names)))
    return sorted({table.position(name) for name in ([attributes] if isinstance(attributes, str) else attributes)})


def block_numbers(table: Table, attributes: Names = None) -> Rows:
    """Each row's block, numbered from 0 in order of first appearance."""
    firsts = first_in_block(Coded.of(table), positions(table, attributes))
    numbers: Rows = (np.cumsum(firsts == np.arange(len(table))) - 1)[firsts]
    return numbers


def blocks(table: Table, attributes: Names = None) -> list[Rows]:
    """U/B: the classes of rows that are equal on B."""
    return rows_by_block(block_numbers(table, attributes))


def rows_by_block(numbers: Rows) -> list[Rows]:
    """The rows that have each block number."""
    return np.split(numbers.argsort(kind="stable"), np.cumsum(np.bincount(numbers))[:-1])


def decision_class(table: Table, decision: Value) -> Flags:
    """The rows that have this decision."""
    values = table.decision.values
    if (value := match(decision, values)) is None:
        raise RoughcutError(unknown_name("decision", str(decision), map(str, values)))
    members: Flags = table.decision.codes == values.index(value)
    return members


def compare_shares(parts: NDArray[np.int64], wholes: NDArray[np.int64], threshold: Fraction) -> NDArray[np.int64]:
    """A number with the sign of part / whole - threshold, exactly: in floating point 1/5 exceeds 1 - 0.8."""
    exact = np.int64 if threshold.denominator < 1 << 30 else object
    signs: NDArray[np.int64] = parts.astype(exact) * threshold.denominator - wholes.astype(exact) * threshold.numerator
    return signs


def share_bound(share: Number, what: str) -> Fraction:
    """A threshold on a block's share of a class."""
    if not 0 <= (exact := as_fraction(share, what)) <= 1:
        raise RoughcutError(f"{what} is a share, from 0 to 1, not {share}")
    return exact


def precision_bounds(beta: Number | None, bounds: tuple[Number, Number] | None) -> tuple[Fraction, Fraction]:
    """The bounds (l, u) that the user means. β stands for (1 - β, β), and neither for Pawlak's (0, 1)."""
    if bounds is None:
        least = precision(1 if beta is None else beta)
        return 1 - least, least
    if beta is not None:
        raise RoughcutError("give beta or bounds, not both")
    above, least = share_bound(bounds[0], "the bound l"), share_bound(bounds[1], "the bound u")
    if above >= least:
        raise RoughcutError(f"the bound l must be below u, and {bounds[0]} is not below {bounds[1]}")
    return above, least


def _membership_against(numbers: Rows, members: Flags, threshold: Fraction) -> NDArray[np.int64]:
    """For each row x, the sign of P(X | [x]) - threshold."""
    sizes = np.bincount(numbers)
    return compare_shares(np.bincount(numbers[members], minlength=len(sizes)), sizes, threshold)[numbers]


def lower_of_blocks(numbers: Rows, members: Flags, least: Fraction) -> Flags:
    """The rows whose block lies in X, to a share of at least u."""
    return _membership_against(numbers, members, least) >= 0


def upper_of_blocks(numbers: Rows, members: Flags, above: Fraction) -> Flags:
    """The rows whose block meets X, in a share of more than l."""
    return _membership_against(numbers, members, above) > 0


def lower_approximation(table: Table, members: Flags, attributes: Names = None, *, least: Number = 1) -> Flags:
    """The rows that B places certainly in the set X. With `least`, those placed there with that precision."""
    return lower_of_blocks(block_numbers(table, attributes), members, share_bound(least, "the bound u"))


def upper_approximation(table: Table, members: Flags, attributes: Names = None, *, above: Number = 0) -> Flags:
    """The rows that may be in the set X, as far as B can tell. With `above`, those more likely than that to be."""
    return upper_of_blocks(block_numbers(table, attributes), members, share_bound(above, "the bound l"))


def imprecise_rows(mixed: Groups, decisions: Labels, least: Fraction) -> Rows:
    """The rows of the mixed blocks in which no decision has a share of `least`."""
    if least == 1 or not len(mixed):
        return mixed.rows
    classes = int(decisions.max()) + 1
    cells, counts = np.unique(mixed.ids * classes + decisions[mixed.rows], return_counts=True)
    largest = np.maximum.reduceat(counts, np.flatnonzero(np.diff(cells // classes, prepend=-1)))
    imprecise: Rows = mixed.rows[(compare_shares(largest, np.bincount(mixed.ids), least) < 0)[mixed.ids]]
    return imprecise


class Regions:
    """A table made ready for many questions about its positive region."""

    def __init__(self, table: Table, missing: str = "value", least: Fraction = Fraction(1)) -> None:
        Kind.of(missing=missing)
        if missing == "tolerance" and least != 1:
            raise RoughcutError("variable precision is defined on blocks of equal rows, and tolerance gives none")
        incomplete = missing == "tolerance" and any(column.missing_code is not None for column in table.attributes)
        self.tolerance = Tolerance(table) if incomplete else None
        self.coded = self.tolerance.coded if self.tolerance else Coded.of(table)
        self.decisions, self.least = table.decision.codes, least

    def boundary(self, attributes: Iterable[int]) -> Rows:
        """The rows outside the positive region, in no order."""
        if self.tolerance:
            return np.flatnonzero(~self.tolerance.positive_region(list(attributes)))
        return imprecise_rows(mixed_blocks(self.coded, attributes, self.decisions), self.decisions, self.least)

    def dependency(self, attributes: Iterable[int]) -> Fraction:
        return 1 - Fraction(len(self.boundary(attributes)), len(self.decisions))

    def significance(self, attributes: list[int]) -> list[Fraction]:
        """γ(B) - γ(B - {a}) for each a in B."""
        whole = self.dependency(attributes)
        if self.tolerance:
            return [whole - self.dependency(set(attributes) - {attribute}) for attribute in attributes]
        rows = len(self.decisions)
        mixed = Groups.one(rows).without_each(self.coded, attributes, self.decisions)
        lost = {attribute: len(imprecise_rows(groups, self.decisions, self.least)) for attribute, groups in mixed}
        return [whole - 1 + Fraction(lost.get(attribute, 0), rows) for attribute in attributes]


def positive_region(table: Table, attributes: Names = None, *, beta: Number = 1, missing: str = "value") -> Flags:
    """POS_B: the rows that are in the lower approximation of some decision class."""
    region = np.ones(len(table), np.bool_)
    region[Regions(table, missing, precision(beta)).boundary(positions(table, attributes))] = False
    return region


def dependency(table: Table, attributes: Names = None, *, beta: Number = 1, missing: str = "value") -> Fraction:
    """γ(B): the share of the rows that are in the positive region."""
    return Regions(table, missing, precision(beta)).dependency(positions(table, attributes))


def significance(
    table: Table, attributes: Names = None, *, beta: Number = 1, missing: str = "value"
) -> dict[str, Fraction]:
    """How far γ(B) falls without each attribute. Those that score 0 may be dropped one at a time, not together."""
    chosen = positions(table, attributes)
    drops = Regions(table, missing, precision(beta)).significance(chosen)
    return {table.names[attribute]: drop for attribute, drop in zip(chosen, drops, strict=True)}
