"""How the stages see numeric columns: as intervals, since a number met once says nothing about the next case."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..learning import cuts
from ..learning.discretize import FEW_VALUES, Ranking, apply_cuts, cut_column, find_cuts
from ..roughsets.partitions import Rows
from ..tables.table import Column, Table
from .multiscale import column_of


class View:
    """A table's columns, cut for one target. Those that are `categorical`, by default those of few values, are not."""

    def __init__(
        self, table: Table, inside: NDArray[np.bool_], method: str | None, categorical: Collection[str] | None
    ) -> None:
        if categorical is None:
            categorical = [] if method else [column.name for column in table.attributes if has_few_values(column)]
        self._raw = replace(table, decisions=(Column(table.decision.name, inside.view(np.uint8), (0, 1)),))
        found = find_cuts(self._raw, method, categorical=categorical)
        self.table = apply_cuts(self._raw, found)
        """Cut on all the rows, which serves to put the attributes in order."""
        self.thresholds = dict(found.thresholds)
        self._columns = dict(zip(table.names, self.table.attributes, strict=True))
        self._to_recut = {name for name in self.thresholds if not method and not has_few_values(column_of(table, name))}

    def column(self, name: str, waiting: Rows) -> Column:
        """A column for a stage. Unless a method was chosen, its first use cuts it by entropy on the rows still waiting.

        Cuts for the whole table would mostly repeat what the earlier stages have found.
        """
        if name in self._to_recut:
            self._to_recut.remove(name)
            rest = self._raw.select([name]).take(waiting)
            ranking = Ranking.of(rest.attributes[0])
            self.thresholds[name] = ranking.thresholds(cuts.entropy(ranking.counts(rest.decision), at_least_one=True))
            self._columns[name] = cut_column(column_of(self._raw, name), self.thresholds[name])
        return self._columns[name]


def has_few_values(column: Column) -> bool:
    """Whether a column's numbers would be taken for categories."""
    return len(column.values) - (column.missing_code is not None) <= FEW_VALUES
