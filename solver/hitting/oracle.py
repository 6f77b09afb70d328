"""Calls to a SAT solver that a time limit and Ctrl-C can stop."""

from collections.abc import Generator, Sequence
from typing import Any

from ..budget import Budget

_SLICE = 1000  # conflicts between looks at the clock


def sliced_solve(solver: Any, assumptions: Sequence[int] = ()) -> Generator[None, None, bool]:
    """Solve with a Glucose or Minisat solver, pausing after each slice of conflicts.

    `expect_interrupt` makes PySAT release the GIL and leave SIGINT to Python.
    """
    while True:
        solver.conf_budget(_SLICE)
        if (satisfiable := solver.solve_limited(assumptions, expect_interrupt=True)) is not None:
            return bool(satisfiable)
        yield


def satisfiable(solver: Any, budget: Budget, assumptions: Sequence[int] = ()) -> bool:
    """Solve to the end, or raise `OutOfTime`."""
    slices = sliced_solve(solver, assumptions)
    try:
        while True:
            budget.check()
            next(slices)
    except StopIteration as end:
        return bool(end.value)
