"""The yes-or-no problems that reductions map between. Each instance can check a solution, and find one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from networkx import Graph

from ..hitting.minimum import minimum_hitting_set
from ..roughsets.reducts import minimum_reduct
from ..tables.table import Table
from . import checks, optima
from .hamiltonian import hamiltonian_cycle
from .inputs import clean_clauses, require_graph, require_undirected
from .knapsack import subset_sum
from .results import Answer, uninterrupted
from .satisfiability import satisfy


class Problem(ABC):
    """One instance of a problem."""

    @abstractmethod
    def accepts(self, solution: Any) -> bool:
        """Whether this is a solution, by the problem's definition."""

    @abstractmethod
    def _search(self, time_limit: float | None) -> Answer: ...

    def solve(self, time_limit: float | None = None) -> Answer:
        """Decide the instance. Where solutions have a size, the one returned is the best found."""
        answer = self._search(time_limit)
        checks.confirm(answer.status != "yes" or self.accepts(answer.solution))
        return answer


@dataclass(frozen=True)
class Formula(Problem):
    """Can all the clauses be made true? Literal 3 is variable 3, and -3 is its negation.

    >>> print(Formula([[1, -2, 1], [2]]))
    (x1 ∨ ¬x2) ∧ (x2)
    """

    clauses: Sequence[Sequence[int]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "clauses", clean_clauses(self.clauses))

    def __str__(self) -> str:
        return " ∧ ".join(f"({' ∨ '.join(map(literal_name, clause))})" for clause in self.clauses)

    @property
    def variables(self) -> list[int]:
        """The variables that occur, in order."""
        return sorted({abs(literal) for clause in self.clauses for literal in clause})

    def accepts(self, solution: Mapping[int, bool]) -> bool:
        return checks.is_model(self.clauses, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return satisfy(self.clauses, time_limit=time_limit)


def literal_name(literal: int) -> str:
    """A literal as it is written on paper."""
    return f"x{literal}" if literal > 0 else f"¬x{-literal}"


@dataclass(frozen=True)
class _NodeProblem(Problem):
    graph: Graph
    size: int

    def __post_init__(self) -> None:
        require_undirected(self.graph)


class VertexCover(_NodeProblem):
    """Do at most `size` nodes touch every edge?"""

    def accepts(self, solution: Collection[Hashable]) -> bool:
        return len(set(solution)) <= self.size and checks.is_vertex_cover(self.graph, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return _at_most(self.size, optima.minimum_vertex_cover(self.graph, time_limit=time_limit))


class DominatingSet(_NodeProblem):
    """Do at most `size` nodes, with their neighbours, make up the whole graph?"""

    def accepts(self, solution: Collection[Hashable]) -> bool:
        return len(set(solution)) <= self.size and checks.is_dominating_set(self.graph, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return _at_most(self.size, optima.minimum_dominating_set(self.graph, time_limit=time_limit))


class IndependentSet(_NodeProblem):
    """Are there at least `size` nodes with no edge among them?"""

    def accepts(self, solution: Collection[Hashable]) -> bool:
        return len(set(solution)) >= self.size and checks.is_independent_set(self.graph, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return _at_least(self.size, optima.maximum_independent_set(self.graph, time_limit=time_limit))


class Clique(_NodeProblem):
    """Are there at least `size` nodes that are all joined to each other?"""

    def accepts(self, solution: Collection[Hashable]) -> bool:
        return len(set(solution)) >= self.size and checks.is_clique(self.graph, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return _at_least(self.size, optima.maximum_clique(self.graph, time_limit=time_limit))


@dataclass(frozen=True)
class SetCover(Problem):
    """Do at most `size` of the named sets hold the whole universe?"""

    universe: Collection[Hashable]
    sets: Mapping[Any, Collection[Hashable]]
    size: int

    def accepts(self, solution: Collection[Hashable]) -> bool:
        return len(set(solution)) <= self.size and checks.is_set_cover(self.universe, self.sets, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return _at_most(self.size, optima.minimum_set_cover(self.sets, self.universe, time_limit=time_limit))


@dataclass(frozen=True)
class HittingSet(Problem):
    """Do at most `size` elements meet every set?"""

    sets: Sequence[Collection[Hashable]]
    size: int

    def accepts(self, solution: Collection[Hashable]) -> bool:
        return len(set(solution)) <= self.size and checks.is_hitting_set(self.sets, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return _at_most(self.size, minimum_hitting_set(self.sets, time_limit=time_limit))


@dataclass(frozen=True)
class Reduct(Problem):
    """Do at most `size` attributes keep the table's positive region?"""

    table: Table
    size: int

    def accepts(self, solution: Collection[str]) -> bool:
        return len(set(solution)) <= self.size and checks.keeps_positive_region(self.table, solution)

    def _search(self, time_limit: float | None) -> Answer:
        found = minimum_reduct(self.table, kind="positive", time_limit=time_limit)
        return _verdict(found, found.reduct, found.size <= self.size, (found.lower_bound or 0) > self.size)


@dataclass(frozen=True)
class HamiltonianCycle(Problem):
    """Does a cycle pass through every node once? The graph may be directed."""

    graph: Graph

    def __post_init__(self) -> None:
        require_graph(self.graph)

    def accepts(self, solution: Sequence[Hashable]) -> bool:
        return checks.is_hamiltonian_cycle(self.graph, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return hamiltonian_cycle(self.graph, time_limit=time_limit)


@dataclass(frozen=True)
class SubsetSum(Problem):
    """Do some of the numbers add up to the total? Numbers may repeat, so a solution lists positions."""

    numbers: Sequence[int]
    total: int

    def accepts(self, solution: Collection[int]) -> bool:
        return checks.is_subset_sum(self.numbers, self.total, solution)

    def _search(self, time_limit: float | None) -> Answer:
        return subset_sum(self.numbers, self.total, time_limit=time_limit)


def _at_most(size: int, found: Any) -> Answer:
    if found.status == "infeasible":
        return Answer("no")
    return _verdict(found, found.solution, found.size <= size, found.lower_bound > size)


def _at_least(size: int, found: Any) -> Answer:
    return _verdict(found, found.solution, found.size >= size, found.upper_bound < size)


def _verdict(found: Any, best: Collection[Hashable], good_enough: bool, ruled_out: bool) -> Answer:
    uninterrupted(found)
    return Answer("yes", best) if good_enough else Answer("no" if ruled_out else "unknown")
