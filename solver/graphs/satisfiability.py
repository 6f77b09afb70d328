"""Satisfiability, through PySAT."""

from collections.abc import Iterable

from pysat.solvers import Minisat22

from ..budget import Budget, OutOfTime
from ..hitting.oracle import satisfiable
from .checks import confirm, is_model
from .inputs import clean_clauses
from .results import Answer


def satisfy(clauses: Iterable[Iterable[int]], *, time_limit: float | None = None) -> Answer:
    """A value for each variable that makes every clause true. Literal 3 is variable 3, and -3 is its negation.

    >>> satisfy([[1, 2], [-1]])
    Answer(status='yes', solution={1: False, 2: True})
    """
    budget, formula = Budget(time_limit), clean_clauses(clauses)
    variables = sorted({abs(literal) for clause in formula for literal in clause})
    numbers = {sign * variable: sign * number for number, variable in enumerate(variables, 1) for sign in (1, -1)}
    with Minisat22() as solver:  # it sets memory aside for every number up to the largest, hence the renumbering
        solver.append_formula([numbers[literal] for literal in clause] for clause in formula)
        try:
            if not satisfiable(solver, budget):
                return Answer("no")
        except OutOfTime:
            return Answer("unknown")
        true = set(solver.get_model())
    values = {variable: numbers[variable] in true for variable in variables}
    confirm(is_model(formula, values))
    return Answer("yes", values)
