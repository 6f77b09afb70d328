"""Minimum hitting sets: the cheapest set of elements that meets every clause."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import chain
from typing import Any, Generic, TypeVar

from ..budget import Budget
from ..collector import building
from ..display import Displayed
from ..errors import RoughcutError, unknown_name
from ..exact import Number, as_fraction, plain
from ..files import FileName
from ..stored import checksum
from .checkpoints import Checkpoint
from .engines import Method
from .greedy import greedy_picks, pruned
from .parts import Parts
from .source import ClauseSource, ListedClauses

E = TypeVar("E", bound=Hashable)

Progress = Callable[[float, float], None]
"""Called with the lower and the upper bound whenever either moves."""


class Status(StrEnum):
    """How much is known about an answer."""

    OPTIMAL = "optimal"
    """It is proved that nothing costs less."""
    FEASIBLE = "feasible"
    """It is a solution, and perhaps not the cheapest."""
    INFEASIBLE = "infeasible"
    """It is proved that there is no solution."""

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class HittingSet(Displayed, Generic[E]):
    """A minimal hitting set, and what is proved about it. If there is none, its `cost` is `None`."""

    solution: tuple[E, ...]
    cost: int | float | None
    status: Status
    lower_bound: int | float | None
    seconds: float = field(compare=False)
    interrupted: bool = field(default=False, repr=False)
    """Ctrl-C ended the search. A caller with more to do should raise `KeyboardInterrupt` again."""
    whole_bound: int = field(default=0, repr=False)
    """The lower bound exactly, in the unit of `whole_costs`."""

    @property
    def size(self) -> int:
        return len(self.solution)


def whole_costs(costs: Iterable[Number]) -> tuple[list[int], Fraction]:
    """Costs as whole multiples of one unit. Floats count to 15 digits of the largest cost; beyond that is noise.

    >>> whole_costs([0.5, 2, "1.25"])
    ([2, 8, 5], Fraction(1, 4))
    """
    given = list(costs)
    exact = [cost if type(cost) is int else as_fraction(cost, "a cost") for cost in given]
    if (least := min(exact, default=0)) < 0:
        raise RoughcutError(f"a cost cannot be negative, and {float(least):g} is")
    if largest := max(exact, default=0):
        digits = 14 - math.floor(math.log10(largest.numerator) - math.log10(largest.denominator))
        for at in (at for at, cost in enumerate(given) if isinstance(cost, float)):
            exact[at] = round(Fraction(exact[at]), digits) or exact[at]
    scale = math.lcm(*{cost.denominator for cost in exact})
    scaled = [int(cost * scale) for cost in exact]
    common = math.gcd(*scaled) or 1
    return [cost // common for cost in scaled], Fraction(common, scale)


class Elements(Generic[E]):
    """Named elements with their costs and constraints, by position."""

    def __init__(
        self,
        names: Sequence[E],
        costs: Mapping[E, Number] | None = None,
        require: Iterable[E] = (),
        forbid: Iterable[E] = (),
        what: str = "element",
    ) -> None:
        positions = {name: position for position, name in enumerate(names)}

        def find(given: Iterable[E]) -> list[int]:
            listed: list[E] = [given] if isinstance(given, str) else list(given)  # type: ignore[list-item]
            for name in listed:
                if name not in positions:
                    raise RoughcutError(unknown_name(what, str(name), map(str, names)))
            return [positions[name] for name in listed]

        self.names = names
        self.required, self.forbidden = set(find(require)), set(find(forbid))
        if both := self.required & self.forbidden:
            raise RoughcutError(f"the {what} {names[min(both)]!r} is both required and forbidden")
        self.costs, self.unit = [1] * len(names), Fraction(1)
        if costs:
            find(costs)
            self.costs, self.unit = whole_costs(costs.get(name, 1) for name in names)
        self.allowed = [position for position in range(len(names)) if position not in self.forbidden]
        self.optional = [position for position in self.allowed if position not in self.required]

    def named(self, positions: Iterable[int]) -> tuple[E, ...]:
        return tuple(self.names[position] for position in sorted(positions))

    def price(self, whole: int) -> int | float:
        """A whole cost in the user's units."""
        return plain(whole * self.unit)


def solve(
    source: ClauseSource,
    elements: Elements[E],
    budget: Budget,
    method: Method,
    progress: Progress | None = None,
    forced: Collection[int] = (),
) -> HittingSet[E]:
    """The one solver. `forced` elements are known to be in every solution."""
    if elements.forbidden and not source.is_hit_by(elements.allowed):
        return HittingSet((), None, Status.INFEASIBLE, None, budget.elapsed)
    costs = elements.costs
    free = [element for element in elements.optional if not costs[element] and element not in forced]
    needed = {*elements.required, *forced}
    fixed = needed.union(free)
    rest = sorted((element for element in elements.optional if element not in fixed), key=costs.__getitem__)
    with building():
        parts = Parts(source.narrowed(sorted(fixed), rest), [costs[element] for element in rest], budget, method)
    paid, price = sum(costs[element] for element in needed), elements.price
    interrupted = parts.solve(progress and (lambda lower, upper: progress(price(paid + lower), price(paid + upper))))
    optional = [*free, *(rest[element] for element in parts.best())]
    if free:
        optional = [optional[kept] for kept in pruned(source.narrowed(sorted(needed), optional), range(len(optional)))]
    solution, lower = needed.union(optional), paid + parts.lower
    cost = sum(costs[element] for element in solution)
    status = Status.OPTIMAL if lower == cost else Status.FEASIBLE
    return HittingSet(elements.named(solution), price(cost), status, price(lower), budget.elapsed, interrupted, lower)


@building()
def numbered(sets: Iterable[Iterable[E]], others: Iterable[E] = ()) -> tuple[ListedClauses, list[E]]:
    """Sets of anything as a source, and its elements: sorted if they can be, so that no hash order shows."""
    clauses = [dict.fromkeys(members) for members in sets]
    names = list(dict.fromkeys(chain(*clauses, others)))
    try:
        names = sorted(names)  # type: ignore[type-var]
    except TypeError:
        names.sort(key=repr)
    numbers = {name: number for number, name in enumerate(names)}
    return ListedClauses([sorted(map(numbers.__getitem__, clause)) for clause in clauses], len(names)), names


def minimum_hitting_set(
    sets: Iterable[Iterable[E]],
    *,
    costs: Mapping[E, Number] | None = None,
    require: Collection[E] = (),
    forbid: Collection[E] = (),
    time_limit: float | None = None,
    engine: str = "auto",
    threads: int | None = None,
    progress: Progress | None = None,
    scheduler: Any = None,
    checkpoint: FileName | None = None,
) -> HittingSet[E]:
    """The cheapest set that meets each of `sets`. An element costs 1 unless `costs` says otherwise.

    At the time limit, or on Ctrl-C, the result is the best so far, with a true lower bound.

    >>> result = minimum_hitting_set(["ab", "bc", "cd"], costs={"c": 5})
    >>> result.solution, result.cost, result.status
    (('b', 'd'), 2, 'optimal')
    """
    budget = Budget(time_limit)
    source, names = numbered(sets, chain(costs or (), require, forbid))
    if not all(source.lists):
        return HittingSet((), None, Status.INFEASIBLE, None, budget.elapsed)
    elements, saved = Elements(names, costs, require, forbid), None
    if checkpoint is not None:
        saved = Checkpoint(checkpoint, checksum([source.lists, elements.costs, elements.allowed, elements.optional]))
    return solve(source, elements, budget, Method(engine, threads, scheduler, saved), progress)


def greedy_hitting_set(sets: Iterable[Iterable[E]], costs: Mapping[E, Number] | None = None) -> tuple[E, ...]:
    """The greedy rule's picks, in the order made. A heuristic: the result may be neither minimum nor minimal.

    >>> greedy_hitting_set(["ab", "bc", "cd"])
    ('b', 'c')
    """
    source, names = numbered(sets, costs or ())
    if not all(source.lists):
        raise RoughcutError("one of the sets is empty, so nothing can hit it")
    return tuple(names[pick] for pick in greedy_picks(source.lists, Elements(names, costs).costs))
