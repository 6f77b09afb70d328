"""What is shown about one table, on the server's page and in a report."""

from dataclasses import dataclass
from fractions import Fraction

from ...solver.exact import Number
from ...solver.roughsets.analysis import Analysis, analyze
from ...solver.roughsets.approximations import dependency
from ...solver.roughsets.reducts import Reduct, minimum_reduct
from ...solver.tables.table import Table

_MOST_STEPS = 30


@dataclass(frozen=True)
class Study:
    analysis: Analysis
    minimum: Reduct
    steps: dict[str, Fraction]
    """The dependency, as the attributes of a short reduct are taken one after another."""


def study(
    table: Table, time_limit: float, kind: str = "positive", missing: str = "value", beta: Number | None = None
) -> Study:
    """The limit is on the search for a minimum reduct."""
    minimum = minimum_reduct(table, kind, missing=missing, beta=beta, time_limit=time_limit)
    if minimum.interrupted:
        raise KeyboardInterrupt
    names = minimum.reduct if minimum.size <= _MOST_STEPS else ()
    steps = {name: dependency(table, names[:end], missing=missing, beta=beta or 1) for end, name in enumerate(names, 1)}
    return Study(analyze(table, missing=missing, beta=beta), minimum, steps)
