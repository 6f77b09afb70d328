"""A reduction maps an instance forth and a solution back, so that a solver for its target solves its source."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from ..errors import RoughcutError
from .checks import confirm
from .problems import Problem
from .results import Answer

Source = TypeVar("Source", bound=Problem)

Mapped = tuple[Problem, Callable[[Any], Any]]
"""The target's instance, and the function that takes its solutions back to the source."""


@dataclass(frozen=True)
class Step:
    """One construction from the textbook."""

    source: type[Problem]
    target: type[Problem]
    build: Callable[[Any], Mapped]


@dataclass(frozen=True, repr=False)
class Reduction:
    """One or more constructions in a row. `first >> second` is the reduction that does both."""

    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        problems = [self.steps[0].source, *(step.target for step in self.steps)]
        return f"<Reduction: {' → '.join(problem.__name__ for problem in problems)}>"

    def __rshift__(self, other: "Reduction") -> "Reduction":
        if self.steps[-1].target is not other.steps[0].source:
            raise RoughcutError(f"{self} does not end where {other} starts")
        return Reduction(self.steps + other.steps)

    def forth(self, instance: Problem) -> Any:
        """The target's instance, which has a solution exactly when this one has."""
        return self.instances(instance)[-1]

    def back(self, instance: Problem, solution: Any) -> Any:
        """A solution of `instance`, from a solution of `forth(instance)`."""
        return self.solutions(instance, solution)[0]

    def solve(self, instance: Problem, time_limit: float | None = None) -> Answer:
        """Decide an instance with the target's solver."""
        answer: Answer = self.forth(instance).solve(time_limit)
        return Answer("yes", self.back(instance, answer.solution)) if answer.status == "yes" else answer

    def instances(self, instance: Problem) -> list[Any]:
        """Every instance on the way, from this one to the target's."""
        return [instance, *(target for _, target, _ in self._walk(instance))]

    def solutions(self, instance: Problem, solution: Any) -> list[Any]:
        """A checked solution for each of `instances(instance)`, from one for the last."""
        walk = list(self._walk(instance))
        if not walk[-1][1].accepts(solution):
            raise RoughcutError(f"this is not a solution of the {self.steps[-1].target.__name__} instance")
        solutions = [solution]
        for source, _, back in reversed(walk):
            solutions.insert(0, back(solutions[0]))
            confirm(source.accepts(solutions[0]))
        return solutions

    def _walk(self, instance: Problem) -> Iterator[tuple[Problem, Problem, Callable[[Any], Any]]]:
        if not isinstance(instance, self.steps[0].source):
            raise RoughcutError(
                f"{self} starts from a {self.steps[0].source.__name__}, not a {type(instance).__name__}"
            )
        for step in self.steps:
            target, back = step.build(instance)
            yield instance, target, back
            instance = target


def reduction(source: type[Source], target: type[Problem]) -> Callable[[Callable[[Source], Mapped]], Reduction]:
    """Make a reduction of a function that builds the target's instance and the way back."""
    return lambda build: Reduction((Step(source, target, build),))
