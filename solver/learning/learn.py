"""From a decision table to a set of rules."""

from collections.abc import Collection

from ..budget import Budget
from ..errors import RoughcutError, unknown_name
from ..exact import Number
from ..roughsets.approximations import precision_bounds
from ..tables.table import Table
from . import rough
from .boosting import boosted_rules
from .discretize import candidate_cuts, find_cuts
from .grid import Grid
from .rules import RuleSet


def _boosted(grid: Grid, _: rough.Bounds | None, budget: Budget) -> rough.Learned:
    budget = rough.for_greedy(budget)
    return rough.Learned(boosted_rules(grid, budget), finished=not budget.spent)


_LEARNERS = {
    "boosted": _boosted,
    "reduct": rough.reduct_rules,
    "minimal": rough.minimal_rules,
    "lem2": rough.lem2_rules,
    "fewest": rough.fewest_rules,
}
METHODS = tuple(_LEARNERS)
MAX_VALUES = 1000
"""The most values that a decision may have."""
MAX_COUNTS = 200_000_000
"""The most rows times values of the decision."""


def learn(
    table: Table,
    method: str | None = None,
    *,
    beta: Number | None = None,
    bounds: tuple[Number, Number] | None = None,
    discretize: str | None = None,
    categorical: Collection[str] = (),
    nearest: bool = False,
    time_limit: float | None = None,
) -> RuleSet:
    """Learn rules for the table's decision, by one of `METHODS`.

    The default is `boosted`, which generalises best; with Ziarko's `beta` or the `bounds` (l, u) it is `lem2`.
    `discretize` names a way to cut the numeric columns, other than those that are `categorical`. With `nearest`, a case
    that matches no rule is decided by the closest ones. At the `time_limit` it returns what it has, and a note.

    >>> from roughcut.solver.tables.read import read_table
    >>> table = read_table({"volts": [9.5, 10.1, 12.4, 12.9], "starts": ["no", "no", "yes", "yes"]})
    >>> learn(table, "lem2").rules
    (<if volts <= 11 then no: 2 of 2>, <if volts > 11 then yes: 2 of 2>)
    """
    variable = beta is not None or bounds is not None
    method = method or ("lem2" if variable else "boosted")
    if method not in METHODS:
        raise RoughcutError(unknown_name("method", method, METHODS))
    if variable and method == "boosted":
        raise RoughcutError("boosted weighs each rule by itself, and takes no beta or bounds; use them with lem2")
    precision, budget = _precision(beta, bounds), Budget(time_limit)
    notes = _check_decision(table)
    if method == "boosted" and discretize is None:
        cuts = candidate_cuts(table, categorical)
    else:
        cuts = find_cuts(table, discretize, categorical=categorical, time_limit=time_limit)
    grid = Grid.of(table, cuts.thresholds)

    rules, finished, lower_bound, remarks = _LEARNERS[method](grid, precision, budget)
    notes += cuts.notes + remarks
    if not finished:
        notes += ("Time ran out before all the rules were learned; these are the first of them.",)

    rank = {value: position for position, value in enumerate(grid.values)}
    rules.sort(key=lambda rule: (rank[rule.value], -rule.votes[rule.value], -rule.support, len(rule.conditions)))
    tested = {condition.attribute for rule in rules for condition in rule.conditions}
    gaps = (axis.name for axis, incomplete in zip(grid.axes, grid.incomplete, strict=True) if incomplete)
    return RuleSet(
        decision=table.decision.name,
        values=grid.values,
        rules=tuple(rules),
        scale="points" if method == "boosted" else "counts",
        method=method,
        nearest=nearest,
        incomplete=tuple(name for name in gaps if name in tested),
        attributes={a.name: None if a.ordered else tuple(a.labels) for a in grid.axes},
        lower_bound=lower_bound,
        notes=notes,
    )


def _precision(beta: Number | None, bounds: tuple[Number, Number] | None) -> rough.Bounds | None:
    return None if beta is None and bounds is None else precision_bounds(beta, bounds)


def _check_decision(table: Table) -> tuple[str, ...]:
    """Refuse a decision that is past the limits, and give a note on one that looks like a measurement."""
    if not len(table):
        raise RoughcutError("there are no rows to learn from")
    count, most = len(table.decision.values), min(MAX_VALUES, MAX_COUNTS // len(table))
    fact = f"{table.decision.name!r} has {count:,} different values in {len(table):,} rows"
    advice = "choose another column as the decision, or group its values"
    if count > most:
        raise RoughcutError(f"the decision {fact}, and the limit is {most:,}; {advice}")
    return (f"The decision {fact}, so each has few examples; {advice}.",) if count > max(len(table) / 4, 20) else ()
