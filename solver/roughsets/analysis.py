"""Everything that the approximations say about one table, gathered for a report."""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from ..display import Displayed
from ..errors import RoughcutError
from ..exact import Number
from ..hitting.bitsets import Flags
from ..tables.table import Table, Value
from .approximations import (
    Names,
    Regions,
    block_numbers,
    lower_of_blocks,
    positions,
    precision_bounds,
    rows_by_block,
    upper_of_blocks,
)
from .kinds import Kind
from .partitions import Rows
from .problem import ReductProblem

MATRIX_ROWS = 200
_MOST_CLASS_CELLS = 2_000_000_000


@dataclass(frozen=True, eq=False)
class Approximation:
    """One decision class, as the attributes see it. Rows are indices from 0."""

    members: Rows
    lower: Rows
    upper: Rows

    @property
    def boundary(self) -> Rows:
        return np.setdiff1d(self.upper, self.lower, assume_unique=True)

    @property
    def accuracy(self) -> Fraction:
        return Fraction(len(self.lower), len(self.upper)) if len(self.upper) else Fraction(1)


@dataclass(frozen=True, eq=False)
class Analysis(Displayed):
    """A table seen through some of its attributes. Rows are indices from 0; `row_names` gives their labels."""

    table: Table
    attributes: tuple[str, ...]
    dependency: Fraction
    significance: dict[str, Fraction]
    core: tuple[str, ...]
    """The attributes that the positive region cannot do without."""
    classes: dict[Value, Approximation] = field(repr=False)
    block_of_row: Rows | None = field(repr=False)
    """`None` under tolerance, which has no blocks."""
    consistent: Rows = field(repr=False)
    """The positive region: a part of the table with no contradiction in it."""
    inconsistent: Rows = field(repr=False)

    @property
    def blocks(self) -> list[Rows] | None:
        return None if self.block_of_row is None else rows_by_block(self.block_of_row)

    def row_names(self, rows: Rows) -> list[Value]:
        """Labels, or else numbers from 1."""
        label, numbers = self.table.label, self.table.row_numbers
        if label is not None:
            return [label.values[code] for code in label.codes[rows].tolist()]
        names: list[Value] = (rows + 1 if numbers is None else numbers[rows]).tolist()
        return names


def analyze(
    table: Table,
    attributes: Names = None,
    *,
    beta: Number | None = None,
    bounds: tuple[Number, Number] | None = None,
    missing: str = "value",
) -> Analysis:
    """Approximate each decision class. `beta`, or `bounds` (l, u), makes the precision variable.

    A block is in a lower approximation if its share of the class is at least u, and in the upper one if it is above l.
    β means u = β and l = 1 - β. Dependency and significance follow u; the core and the two parts are always Pawlak's.
    """
    above, least = precision_bounds(beta, bounds)
    table = table.select(table.names[attribute] for attribute in positions(table, attributes))
    everything, decision = list(range(len(table.names))), table.decision
    if len(decision.values) * len(table) > _MOST_CLASS_CELLS:
        raise RoughcutError(f"the decision {decision.name!r} has {len(decision.values):,} values, too many to analyse")
    if above and missing == "tolerance":
        raise RoughcutError("variable precision is defined on blocks of equal rows, and tolerance gives none")
    regions = Regions(table, missing, least)
    exact = regions if least == 1 else Regions(table)
    tolerance, numbers = regions.tolerance, None if regions.tolerance else block_numbers(table)

    def approximation(members: Flags) -> Approximation:
        if tolerance:
            lower, upper = ~tolerance.meeting(everything, ~members), tolerance.meeting(everything, members)
        else:
            assert numbers is not None
            lower, upper = lower_of_blocks(numbers, members, least), upper_of_blocks(numbers, members, above)
        return Approximation(*map(np.flatnonzero, (members, lower, upper)))

    drops, settled = regions.significance(everything), np.ones(len(table), np.bool_)
    exact_drops = drops if exact is regions else exact.significance(everything)
    settled[exact.boundary(everything)] = False
    return Analysis(
        table,
        table.names,
        regions.dependency(everything),
        dict(zip(table.names, drops, strict=True)),
        tuple(name for name, drop in zip(table.names, exact_drops, strict=True) if drop),
        {decision.values[code]: approximation(decision.codes == code) for code in np.unique(decision.codes).tolist()},
        numbers,
        np.flatnonzero(settled),
        np.flatnonzero(~settled),
    )


def discernibility_matrix(
    table: Table, kind: str = "information", *, missing: str = "value", beta: Number | None = None
) -> list[list[tuple[str, ...]]]:
    """The lower triangle: row i has, for each earlier row, the attributes that tell the two apart.

    A cell is empty where a reduct of this kind need not tell them apart.
    """
    if len(table) > MATRIX_ROWS:
        raise RoughcutError(f"the matrix is shown for up to {MATRIX_ROWS} rows, and this table has {len(table):,}")
    problem, (later, earlier) = ReductProblem(table, Kind.of(kind, missing, beta)), np.tril_indices(len(table), -1)
    needed = problem.must_tell_apart(later, earlier) | problem.must_tell_apart(earlier, later)
    flags = problem.differences(later, earlier) & needed[:, None]
    cells = iter([tuple(table.names[attribute] for attribute in np.flatnonzero(cell)) for cell in flags])
    return [[next(cells) for _ in range(row)] for row in range(len(table))]
