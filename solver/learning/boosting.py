"""The default learner."""

from .grid import Grid
from .rules import Rule


def boosted_rules(grid: Grid) -> list[Rule]:
    """Rules with points."""
    from .rough import lem2_rules

    return lem2_rules(grid, None)
