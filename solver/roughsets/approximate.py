"""Approximate reducts: sets whose dependency is within ε of the whole table's.

Dependency never falls as a set grows. So if a set falls short, every good set has an attribute outside it: a clause.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from ..hitting import bitsets
from ..hitting.bitsets import Words
from ..hitting.source import ClauseSource
from .approximations import Regions

_PATIENCE = 6  # attributes in a row that each make the set good, before it stops growing


class DependencyClauses(ClauseSource):
    """The complements of the sets whose dependency is below `least`."""

    def __init__(self, regions: Regions, least: Fraction) -> None:
        self.size, self.regions, self.least = regions.coded.size, regions, least

    def is_hit_by(self, chosen: Sequence[int]) -> bool:
        return self.regions.dependency(chosen) >= self.least

    @cached_property
    def _weakest_first(self) -> list[int]:
        drops = self.regions.significance(list(range(self.size)))
        return sorted(range(self.size), key=lambda attribute: (drops[attribute], self.regions.coded.radices[attribute]))

    def missed(self, chosen: Sequence[int], most: int) -> Words:
        if self.is_hit_by(chosen):
            return bitsets.from_lists([], self.size)
        short, refusals = list(chosen), 0  # the larger the set that falls short, the shorter its clause
        for attribute in (attribute for attribute in self._weakest_first if attribute not in chosen):
            if not self.is_hit_by([*short, attribute]):
                short.append(attribute)
                refusals = 0
            elif (refusals := refusals + 1) == _PATIENCE:
                break
        return bitsets.from_lists([sorted(set(range(self.size)).difference(short))], self.size)
