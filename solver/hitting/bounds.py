"""What the engines share while they work on one problem: the best solution, and the cost that nothing can beat."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field

from ..budget import Budget
from .source import ClauseSource

Engine = Generator[float, None, None]
"""An engine tightens the bounds, and pauses now and then to yield the work that it has done.

Work is in nominal seconds, counted from steps and never read off a clock, so that the order in which engines take
turns, and with it the answer, is the same on every run. An engine that ends has nothing more to give.
"""


@dataclass
class Bounds:
    """One problem and the state of its proof. Costs are positive whole numbers in ascending order."""

    source: ClauseSource
    costs: Sequence[int]
    budget: Budget
    best: Sequence[int]
    """A minimal hitting set."""
    lower: int = 0
    """No hitting set costs less."""
    clause_length: float = 1
    """Typical of the clauses that a search would branch on."""
    changed: Callable[[], None] = lambda: None
    upper: int = field(init=False)

    def __post_init__(self) -> None:
        self.upper = self.cost(self.best)

    def cost(self, chosen: Sequence[int]) -> int:
        return sum(self.costs[element] for element in chosen)

    @property
    def closed(self) -> bool:
        """Whether `best` is proved to be a minimum."""
        return self.lower >= self.upper

    def offer(self, hitting_set: Sequence[int]) -> None:
        """Keep a minimal hitting set if it is the best so far."""
        if (cost := self.cost(hitting_set)) < self.upper:
            self.best, self.upper = hitting_set, cost
            self.changed()

    def prove(self, lower: int) -> None:
        """Record that no hitting set costs less than `lower`."""
        if lower > self.lower:
            self.lower = lower
            self.changed()
