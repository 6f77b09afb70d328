"""The SAT engine: core-guided optimisation (OLL; Morgado, Dodaro and Marques-Silva 2014) with lazily drawn clauses.

Element e is variable e + 1. The engine assumes that nothing is chosen. Each refutation names a core, a set of
assumptions of which one must fail; that raises the lower bound, and "at most one of them fails" replaces them.
A model that misses some clauses of the source brings those clauses in.
"""

from collections.abc import Generator, Sequence
from typing import Any, TypeVar

from ..collector import building
from . import bitsets
from .bounds import Bounds, Engine
from .greedy import occurrences, pruned
from .oracle import sliced_solve
from .source import ListedClauses

T = TypeVar("T")
Working = Generator[float, None, T]

_DRAW = 24  # clauses taken from the source for each false candidate
_SMALL_CORE = 64  # a larger core costs more calls to shrink than it saves
_CALL_WORK, _DRAW_WORK, _CONFLICT_WORK, _LITERAL_WORK = 1e-5, 2e-4, 1.5e-5, 2e-7


def sat_engine(bounds: Bounds, newest_first: bool = False) -> Engine:
    """Raise the lower bound core by core, until a hitting set meets it. The order of assumptions decides the cores."""
    from pysat.solvers import Maplesat

    with Maplesat() as solver:
        yield from _CoreGuided(solver, bounds).run(-1 if newest_first else 1)


class _CoreGuided:
    """Invariant: every hitting set costs `lower`, plus at least the weight of each assumption that it breaks."""

    def __init__(self, solver: Any, bounds: Bounds) -> None:
        self.solver, self.bounds, self.source = solver, bounds, bounds.source
        self.lower = 0
        self.top = self.source.size
        self.weights = {-(element + 1): cost for element, cost in enumerate(bounds.costs)}
        self.counters: dict[int, tuple[Any, int, int]] = {}  # "at most k of a core fail" -> totalizer, k, weight
        self.waiting: list[tuple[list[int], int]] = []  # cores that have no totalizer yet
        self.conflicts = 0

    def run(self, direction: int) -> Engine:
        self.solver.set_phases(list(self.weights))
        if isinstance(self.source, ListedClauses):
            with building():
                self.add(self.source.lists)
                self.pay_for_cliques(self.source.lists)
        else:
            self.add(bitsets.to_lists(self.source.missed((), _DRAW), self.source.size))
        level = max(self.weights.values(), default=0) / 2  # heavy assumptions first: their cores gain the most
        while not self.bounds.closed:
            assumptions = [literal for literal, weight in self.weights.items() if weight > level][::direction]
            if not (yield from self.solve(assumptions)):
                self.pay((yield from self.shrunk(self.solver.get_core())))
                continue
            chosen = [literal - 1 for literal in self.solver.get_model()[: self.source.size] if literal > 0]
            if not isinstance(self.source, ListedClauses) and len(missed := self.source.missed(chosen, _DRAW)):
                self.add(bitsets.to_lists(missed, self.source.size))
                yield _DRAW_WORK
                continue
            if self.bounds.cost(chosen) < self.bounds.upper:
                self.bounds.offer(pruned(self.source, chosen))
            if self.waiting:
                yield from self.count_failures()
            else:
                level = max((weight for weight in self.weights.values() if weight <= level), default=0) / 2

    def add(self, clauses: Sequence[Sequence[int]]) -> None:
        for count, clause in enumerate(clauses):
            self.solver.add_clause([element + 1 for element in clause])
            if not count & 0xFFF:
                self.bounds.budget.check()

    def solve(self, assumptions: list[int], slices: float = float("inf")) -> Working[bool | None]:
        """Whether the assumptions can all hold; `None` if so many slices of conflicts do not tell."""
        call = sliced_solve(self.solver, assumptions)
        try:
            while (slices := slices - 1) >= 0:
                next(call)
                yield self.work(len(assumptions))
        except StopIteration as end:
            yield self.work(len(assumptions))
            return bool(end.value)
        return None

    def work(self, assumptions: int) -> float:
        before, self.conflicts = self.conflicts, self.solver.accum_stats()["conflicts"]
        return float(_CALL_WORK + (self.conflicts - before) * _CONFLICT_WORK + assumptions * _LITERAL_WORK)

    def shrunk(self, core: list[int]) -> Working[list[int]]:
        """Drop the assumptions that a core does not need, the lightest first, while that stays easy."""
        if not 1 < len(core) <= _SMALL_CORE or not isinstance(self.source, ListedClauses):
            return core
        doubtful, needed = sorted(core, key=self.weights.__getitem__, reverse=True), list[int]()
        while doubtful and len(needed) + len(doubtful) > 1:
            literal = doubtful.pop()
            if (satisfiable := (yield from self.solve(needed + doubtful, slices=1))) is None:
                return [*needed, *doubtful, literal]
            if satisfiable:
                needed.append(literal)
            else:
                smaller = set(self.solver.get_core())
                doubtful = [other for other in doubtful if other in smaller]
        return needed + doubtful

    def pay(self, core: list[int]) -> None:
        """One assumption of the core fails: move its least weight into the lower bound."""
        weight = self.take_weight(core, failures=1)
        for literal in core:
            if literal in self.counters:
                totalizer, allowed, full_weight = self.counters.pop(literal)
                self.allow(totalizer, allowed + 1, full_weight)
        failures = [-literal for literal in core]
        self.solver.add_clause(failures)
        if len(core) > 1:
            self.waiting.append((failures, weight))

    def take_weight(self, literals: list[int], failures: int) -> int:
        weight = min(self.weights[literal] for literal in literals)
        for literal in literals:
            self.weights[literal] -= weight
            if not self.weights[literal]:
                del self.weights[literal]
        self.lower += weight * failures
        self.bounds.prove(self.lower)
        return weight

    def count_failures(self) -> Working[None]:
        """Give each waiting core its totalizer. Putting this off lets many small, disjoint cores come first."""
        from pysat.card import ITotalizer

        while self.waiting:
            failures, weight = self.waiting.pop()
            totalizer = ITotalizer(failures, ubound=1, top_id=self.top)
            self.top = totalizer.top_id
            self.solver.append_formula(totalizer.cnf.clauses)
            self.allow(totalizer, 1, weight)
            yield _CALL_WORK + len(totalizer.cnf.clauses) * _LITERAL_WORK

    def allow(self, totalizer: Any, failures: int, weight: int) -> None:
        """Assume that no more than so many of a core's assumptions fail."""
        if failures >= len(totalizer.lits):
            return
        if failures > totalizer.ubound:
            totalizer.increase(ubound=failures, top_id=self.top)
            self.top = max(self.top, totalizer.top_id)
            self.solver.append_formula(totalizer.cnf.clauses[len(totalizer.cnf.clauses) - totalizer.nof_new :])
        literal = -totalizer.rhs[failures]
        self.weights[literal] = weight
        self.counters[literal] = totalizer, failures, weight

    def pay_for_cliques(self, clauses: Sequence[Sequence[int]]) -> None:
        """Where any two of some elements are a clause, all but one are chosen. Cores would learn that slowly."""
        pairs = [(-clause[0] - 1, -clause[1] - 1) for clause in clauses if len(clause) == 2]
        rivals = {
            literal: {other for position in positions for other in pairs[position]} - {literal}
            for literal, positions in occurrences(pairs).items()
        }
        for literal in sorted(rivals, key=lambda literal: len(rivals[literal])):
            while literal in self.weights and (candidates := {x for x in rivals[literal] if x in self.weights}):
                self.bounds.budget.check()
                clique = [literal]
                while candidates:
                    clique.append(min(candidates, key=lambda x: (candidates.isdisjoint(rivals[x]), len(rivals[x]), x)))
                    candidates &= rivals[clique[-1]]
                self.top += 1
                self.solver.add_clause([-self.top, *clique])
                self.weights[self.top] = self.take_weight(clique, failures=len(clique) - 1)
