"""The two greedy reducts of the literature, to compare with. Neither promises a minimum."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from ..budget import Budget
from ..errors import RoughcutError, unknown_name
from ..exact import Number
from ..hitting.greedy import pruned
from ..hitting.minimum import Elements, HittingSet, Status
from ..tables.table import Table
from .kinds import Kind
from .problem import ReductProblem
from .reducts import Reduct

HEURISTICS = ("significance", "johnson")


def greedy_reduct(
    table: Table,
    heuristic: str = "significance",
    kind: str = "positive",
    *,
    missing: str = "value",
    beta: Number | None = None,
    costs: Mapping[str, Number] | None = None,
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
) -> Reduct:
    """A reduct by a heuristic. Its status is "feasible", and its lower bound is only the cost of the core.

    "johnson" keeps taking the attribute that tells the most remaining pairs of rows apart, for its cost. "significance"
    starts from the core and takes the one that raises the dependency most, with Johnson's rule on a tie. Then both drop
    what they can, the latest first.
    """
    if heuristic not in HEURISTICS:
        raise RoughcutError(unknown_name("heuristic", str(heuristic), HEURISTICS))
    budget, problem = Budget(), ReductProblem(table, Kind.of(kind, missing, beta))
    elements, source = Elements(table.names, costs, require, forbid, "attribute"), problem.pairs
    core, required = source.core(), sorted(elements.required)
    if not source.is_hit_by(elements.allowed):
        return Reduct.of(problem, HittingSet((), None, Status.INFEASIBLE, None, budget.elapsed), core, elements.allowed)
    by_dependency = heuristic == "significance"
    picks = [attribute for attribute in core if attribute not in required] if by_dependency else []
    while untold := source.count_untold(chosen := required + picks):
        dependency = problem.regions.dependency(chosen) if by_dependency else Fraction(0)
        worth = {}
        for attribute in sorted(set(elements.optional).difference(picks)):
            if told := untold - source.count_untold([*chosen, attribute]):
                gain = problem.regions.dependency([*chosen, attribute]) - dependency if by_dependency else Fraction(0)
                cost = elements.costs[attribute]
                worth[attribute] = not cost, gain / (cost or 1), Fraction(told, cost or 1)
        picks.append(max(worth, key=worth.__getitem__))
    kept = required + [picks[at] for at in pruned(source.narrowed(required, picks), range(len(picks)))]
    cost, lower = (sum(elements.costs[attribute] for attribute in part) for part in (kept, {*core, *required}))
    found = HittingSet(
        elements.named(kept), elements.price(cost), Status.FEASIBLE, elements.price(lower), budget.elapsed
    )
    return Reduct.of(problem, found, core, elements.allowed)
