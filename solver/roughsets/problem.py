"""A table and a kind of reduct, posed as a hitting-set problem."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from ..errors import RoughcutError
from ..hitting import bitsets
from ..hitting.bitsets import Flags
from ..hitting.source import ClauseSource
from ..tables.table import Table
from .approximate import DependencyClauses
from .approximations import Regions
from .discernibility import BlockClauses, PairClauses
from .kinds import Kind, row_labels
from .partitions import Groups, Labels, Rows, mixed_blocks
from .tolerance import ToleranceClauses
from .ziarko import BetaReducts


class ReductProblem:
    """Which pairs of rows a reduct must tell apart, and the clauses that follow."""

    def __init__(self, table: Table, kind: Kind) -> None:
        if not isinstance(table, Table):
            raise RoughcutError(f"this needs a table, not a {type(table).__name__}; make one with read_table")
        self.table, self.kind = table, kind
        self.regions = Regions(table, kind.missing)
        self.everything = range(len(table.names))

    @cached_property
    def _mixed(self) -> Groups:
        return mixed_blocks(self.regions.coded, self.everything, self.regions.decisions)

    @cached_property
    def dependency(self) -> Fraction:
        """γ(C)."""
        if self.regions.tolerance:
            return self.regions.dependency(self.everything)
        return 1 - Fraction(len(self._mixed), len(self.table))

    @cached_property
    def labels(self) -> Labels:
        """Rows with different labels must be told apart. Tolerance has no such labels."""
        return row_labels(self.regions.coded, self.regions.decisions, self._mixed, self.kind)

    @cached_property
    def pairs(self) -> PairClauses:
        """The clauses, for a kind that is a condition on pairs of rows."""
        if not self.kind.has_pairs:
            what = "an approximate reduct" if self.kind.epsilon else "Ziarko's β-reduct"
            raise RoughcutError(f"this needs a condition on pairs of rows, and {what} is not one")
        if self.regions.tolerance:
            return ToleranceClauses(self.regions.tolerance, self.kind.name)
        return BlockClauses(self.regions.coded, self.labels, Groups.one(len(self.table)))

    @cached_property
    def source(self) -> ClauseSource:
        """The clauses, for any kind but Ziarko's."""
        return DependencyClauses(self.regions, self.dependency - self.kind.epsilon) if self.kind.epsilon else self.pairs

    @cached_property
    def ziarko(self) -> BetaReducts:
        return BetaReducts(Regions(self.table, least=self.kind.beta or Fraction(1)))

    def differences(self, first: Rows, second: Rows) -> Flags:
        """The clause of each pair of rows."""
        return (self.regions.tolerance or self.regions.coded).differences(first, second)

    def must_tell_apart(self, first: Rows, second: Rows) -> Flags:
        """Whether every reduct has to tell each pair of rows apart."""
        if not isinstance(source := self.pairs, ToleranceClauses):
            differ: Flags = self.labels[first] != self.labels[second]
            return differ
        needed = np.empty(len(first), np.bool_)
        for row in np.unique(first):
            outsiders = bitsets.unpack(source.outsiders(np.array([row]))[0], len(self.table))
            needed[first == row] = outsiders[second[first == row]]
        return needed

    def untold_pair(self, attributes: list[int]) -> tuple[int, int] | None:
        """Two rows that must be told apart and that the attributes do not; with different decisions where possible."""
        if not len(pairs := self.pairs.untold(attributes, 1)[0]):
            return None
        first, second = pairs[0].tolist()
        decisions, mixed = self.regions.decisions, self._mixed
        if decisions[first] == decisions[second] and not self.regions.tolerance:
            for kept, replaced in (first, second), (second, first):
                twins = mixed.rows[np.isin(mixed.ids, mixed.ids[mixed.rows == replaced])]
                if len(twins := twins[decisions[twins] != decisions[kept]]):
                    first, second = kept, int(twins[0])
                    break
        return min(first, second), max(first, second)
