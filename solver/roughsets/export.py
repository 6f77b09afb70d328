"""A table's clauses, for other solvers and for the eye."""

from collections.abc import Mapping

import numpy as np

from ..budget import Budget
from ..errors import RoughcutError, unknown_name
from ..exact import Number
from ..files import FileName, replacing
from ..hitting import bitsets
from ..hitting.formats import pace_lines, wcnf_lines
from ..hitting.listing import minimal_batches
from ..hitting.minimum import Elements
from ..tables.table import Table
from .kinds import Kind
from .partitions import Rows
from .problem import ReductProblem

FORMATS = ("pace", "wcnf")
_NARROW = 20
_SMALL = 600  # up to this many rows, NumPy lists the pairs before Numba would have loaded
_MOST_TOLERANT_PAIRS = 20_000_000


def _clauses(problem: ReductProblem) -> list[list[int]]:
    source, rows = problem.pairs, np.arange(len(problem.table))
    if source.is_hit_by(()):
        return []
    if problem.regions.tolerance or len(rows) <= _SMALL:
        if len(rows) ** 2 > _MOST_TOLERANT_PAIRS:
            raise RoughcutError(
                f"under tolerance, clauses can be listed for up to {_MOST_TOLERANT_PAIRS**0.5:,.0f} rows"
            )
        pairs = np.stack(np.divmod(np.arange(len(rows) ** 2), len(rows)), axis=1)
        clauses = problem.clauses_of(pairs[problem.must_tell_apart(pairs[:, 0], pairs[:, 1])])
    elif source.size <= _NARROW:
        # Listing the reducts draws clauses until they imply all the others. With few subsets, that beats all pairs.
        source.log = log = list[Rows]()
        for _ in minimal_batches(source, None, Budget()):
            pass
        clauses = problem.clauses_of(np.concatenate(log))
    elif (every := source.every_clause(float("inf"))) is not None:
        clauses = every
    else:
        raise RoughcutError(
            "this table has millions of clauses, too many to list; the solver does not need them listed"
        )
    return bitsets.to_lists(bitsets.reduced(clauses, 1 << 29), source.size)


def discernibility_clauses(
    table: Table, kind: str = "positive", *, missing: str = "value", beta: Number | None = None
) -> list[tuple[str, ...]]:
    """Clauses whose minimal hitting sets are the reducts, shortest first. A very large family keeps some supersets."""
    clauses = _clauses(ReductProblem(table, Kind.of(kind, missing, beta)))
    return [tuple(table.names[attribute] for attribute in clause) for clause in clauses]


def write_clauses(
    table: Table,
    path: FileName,
    format: str = "pace",
    kind: str = "positive",
    *,
    missing: str = "value",
    beta: Number | None = None,
    costs: Mapping[str, Number] | None = None,
) -> int:
    """Write the clauses as a PACE or WCNF file, in which attribute i is element i, from 1. Returns their number.

    WCNF's weights are the costs, scaled to whole numbers.
    """
    if format not in FORMATS:
        raise RoughcutError(unknown_name("format", str(format), FORMATS))
    if costs and format == "pace":
        raise RoughcutError("a PACE file has no place for costs; write WCNF")
    elements = Elements(table.names, costs, what="attribute")
    weights = [cost * elements.unit.numerator for cost in elements.costs]
    clauses = _clauses(ReductProblem(table, Kind.of(kind, missing, beta)))
    lines = pace_lines(clauses, table.names) if format == "pace" else wcnf_lines(clauses, table.names, weights)
    with replacing(path, table.files) as scratch, scratch.open("w") as file:
        file.writelines(lines)
    return len(clauses)
