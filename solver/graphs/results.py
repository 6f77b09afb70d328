"""What the graph algorithms return."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeVar

from ..display import Displayed
from ..hitting.minimum import Status

Result = TypeVar("Result")


@dataclass(frozen=True)
class Selection(Displayed):
    """The best nodes or sets found, in the input's order. The optimum's weight lies between the two bounds."""

    solution: tuple[Hashable, ...]
    weight: int | float | None
    status: Status
    lower_bound: int | float | None
    upper_bound: int | float | None
    seconds: float = field(compare=False, repr=False)
    interrupted: bool = field(default=False, repr=False)
    """Ctrl-C ended the search. A caller with more to do should raise `KeyboardInterrupt` again."""

    @property
    def size(self) -> int:
        return len(self.solution)


@dataclass(frozen=True)
class Answer:
    """Whether a solution exists, and one if so. "unknown" means that time ran out."""

    status: Literal["yes", "no", "unknown"]
    solution: Any = None


@dataclass(frozen=True)
class Approximation(Displayed):
    """A solution whose `value` is no worse than `ratio` times the optimum. A ratio of 1 means that it is exact.

    `bound` is a value that the run itself proves no solution can beat, where the method gives one.
    """

    solution: tuple[Any, ...]
    value: int | float
    ratio: Fraction = Fraction(1)
    bound: int | float | None = None


@dataclass(frozen=True)
class Flow:
    """A maximum flow, with its amount on each arc that it uses. The arcs of `cut` leave `source_side`, and are full."""

    value: int | float
    flows: dict[tuple[Hashable, Hashable], int | float] = field(repr=False)
    source_side: tuple[Hashable, ...]
    cut: tuple[tuple[Hashable, Hashable], ...]


def uninterrupted(result: Result) -> Result:
    """A solver's result, for a caller with more to do: if Ctrl-C cut it short, that goes on."""
    if getattr(result, "interrupted", False):
        raise KeyboardInterrupt
    return result
