"""A table and a kind of reduct, posed as a hitting-set problem."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from ..errors import RoughcutError
from ..hitting import bitsets
from ..hitting.bitsets import Flags, Words
from ..hitting.source import ClauseSource, PackedClauses
from ..tables.cells import clean, match
from ..tables.table import Table, Value
from .approximate import DependencyClauses
from .approximations import Regions, rows_by_block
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

    def clauses_of(self, pairs: Rows) -> Words:
        """The same, packed, for as many pairs as there may be."""
        lots = np.array_split(pairs, len(pairs) * len(self.everything) // (1 << 24) + 1)
        return np.concatenate([bitsets.pack(self.differences(lot[:, 0], lot[:, 1])) for lot in lots])

    def clauses_of_row(self, name: Value) -> PackedClauses:
        """The clauses whose minimal hitting sets are a row's local reducts.

        A row outside the positive region has no decision to keep, so it keeps its set of possible decisions.
        """
        row, everyone = self._row(name), np.arange(len(self.table))
        pairs, decisions = np.stack([np.full_like(everyone, row), everyone], axis=1), self.regions.decisions
        clauses = self.clauses_of(pairs)
        if self.kind.name in ("positive", "generalized") and self.kind.has_pairs:
            needed = ~np.isin(decisions, decisions[~clauses.any(axis=1)])
        else:
            needed = self.must_tell_apart(pairs[:, 0], everyone)
        return PackedClauses(clauses[needed], len(self.everything))

    def _row(self, name: Value) -> int:
        label = self.table.label
        if label is not None and (value := match(name, label.values)) is not None:
            if len(rows := np.flatnonzero(label.codes == label.values.index(value))) == 1:
                return int(rows[0])
            raise RoughcutError(f"{len(rows)} rows have the label {name!r}; give the row's number instead")
        numbers = np.arange(1, len(self.table) + 1) if self.table.row_numbers is None else self.table.row_numbers
        if isinstance(number := clean(name), int) and 1 <= number <= numbers.max() and number in numbers:
            return int(np.argmax(numbers == number))
        raise RoughcutError(f"there is no row {name!r}; give a row's label, or its number from 1 to {numbers.max()}")

    def must_tell_apart(self, first: Rows, second: Rows) -> Flags:
        """Whether every reduct has to tell each pair of rows apart."""
        if not isinstance(source := self.pairs, ToleranceClauses):
            differ: Flags = self.labels[first] != self.labels[second]
            return differ
        needed = np.empty(len(first), np.bool_)
        for at in filter(len, rows_by_block(first)):
            needed[at] = bitsets.unpack(source.outsiders(first[at[:1]])[0], len(self.table))[second[at]]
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
