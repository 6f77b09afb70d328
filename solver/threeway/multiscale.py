"""Multi-scale tables (Wu and Leung 2011): an attribute has several columns, each a coarsening of the one before."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..errors import RoughcutError
from ..tables.table import Column, Table, Value

Scales = Mapping[str, Sequence[str]]
"""For each attribute, its columns from the finest to the coarsest."""

_NUMBERED = re.compile(r"(.+?)\s*[\^@]\s*([0-9]{1,6})")


@dataclass(frozen=True, eq=False)
class MultiScaleTable:
    """A table whose every condition column is a scale of exactly one attribute. Scale 1 is the finest."""

    table: Table
    scales: Mapping[str, tuple[str, ...]]

    @classmethod
    def of(cls, table: Table, scales: Scales | None = None, *, allow_gaps: bool = False) -> "MultiScaleTable":
        """Group the columns as `scales` says, and check that each scale coarsens the one before.

        Of the other columns, those named like `a^1` and `a^2`, or `a@1` and `a@2`, are the scales of `a`. The rest are
        attributes of one scale. With `allow_gaps`, a row that lacks its finer value may have any coarser one.
        """
        groups = [(name, tuple(columns)) for name, columns in (scales or {}).items()]
        taken: set[str] = set()
        for name, columns in groups:
            if not columns:
                raise RoughcutError(f"the attribute {name!r} needs at least one column")
            for column in columns:
                if column in taken:
                    raise RoughcutError(f"the column {column!r} is given as a scale twice")
                taken.add(column)
        groups += _by_their_names(name for name in table.names if name not in taken)
        groups.sort(key=lambda group: min(map(table.position, group[1])))
        found: dict[str, tuple[str, ...]] = {}
        for name, columns in groups:
            if found.setdefault(name, columns) != columns:
                raise RoughcutError(f"two attributes are named {name!r}; say which columns are its scales")
            for fine, coarse in pairwise(columns):
                coarsening(table, fine, coarse, allow_gaps=allow_gaps)
        return cls(table, found)

    @property
    def depth(self) -> int:
        """The number of the coarsest scale."""
        return max(map(len, self.scales.values()), default=1)

    def columns_at(self, scale: int) -> list[str]:
        """Each attribute's column at this scale, or its coarsest if it has fewer."""
        return [columns[min(scale, len(columns)) - 1] for columns in self.scales.values()]


def coarsening(table: Table, fine: str, coarse: str, *, allow_gaps: bool = False) -> dict[Value, Value]:
    """The coarse value of each fine value that occurs. It must be a function, but it need not keep the order."""
    finer, coarser = column_of(table, fine), column_of(table, coarse)
    codes, firsts = np.unique(finer.codes, return_index=True)
    first_alike = firsts[np.searchsorted(codes, finer.codes)]
    checked = finer.codes != finer.missing_code if allow_gaps else True
    if (strays := np.flatnonzero(checked & (coarser.codes != coarser.codes[first_alike]))).size:
        one, other = int(first_alike[strays[0]]), int(strays[0])
        raise RoughcutError(
            f"{coarse} is not a coarsening of {fine}: rows {table.row_name(one)} and {table.row_name(other)} both have "
            f"{fine} = {shown(finer[one])}, but {coarse} is {shown(coarser[one])} and {shown(coarser[other])}"
        )
    return {finer[row]: coarser[row] for row in firsts.tolist() if finer[row] is not None}


def column_of(table: Table, name: str) -> Column:
    """The condition column of this name."""
    return table.attributes[table.position(name)]


def shown(value: Value) -> str:
    """A cell as a person sees it."""
    return "?" if value is None else str(value)


def _by_their_names(names: Iterable[str]) -> list[tuple[str, tuple[str, ...]]]:
    plain = []
    numbered: dict[str, list[tuple[int, str]]] = {}
    for name in names:
        if parts := _NUMBERED.fullmatch(name):
            numbered.setdefault(parts[1], []).append((int(parts[2]), name))
        else:
            plain.append(name)
    plain += [columns[0][1] for columns in numbered.values() if len(columns) == 1]  # such as x^2, a square
    several = [(stem, tuple(name for _, name in sorted(columns))) for stem, columns in numbered.items() if columns[1:]]
    return [*several, *((name, (name,)) for name in plain)]
