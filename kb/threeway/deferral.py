"""Whether a three-way decision can end in deferring. If it cannot, a rule for that would never fire."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

from ...solver.learning.discretize import cut_column
from ...solver.tables.table import Value
from ...solver.threeway.losses import Action
from ...solver.threeway.multiscale import column_of
from ...solver.threeway.sequential import Cells, ThreeWay

_UNSEEN = "\0"


def can_defer(result: ThreeWay, asked: Collection[str], unlisted: Collection[str]) -> bool:
    """Whether some case, in the table or not, is decided by no stage. In doubt it says yes.

    The stages rest on the columns that are `asked`. Those that are `unlisted` can have values that no row has.
    """
    if result.stages[-1].counts[Action.DEFER]:
        return True
    ways: dict[str, list[Cells]] = {}
    for scales in result.scaled.scales.values():
        if used := [name for name in scales if name in asked]:
            ways |= dict.fromkeys(used, _ways(result, used, unlisted))
    waiting = [[block.cells for stage in result.stages for block in stage.blocks if block.action != Action.DEFER]]
    while waiting:  # each entry has what the blocks still ask of a case, once some attributes have been given values
        if not (blocks := waiting.pop()):
            return True
        if all(blocks):
            waiting += [_given(way, blocks) for way in ways[next(iter(blocks[0]))]]
    return False


def _ways(result: ThreeWay, scales: Sequence[str], unlisted: Collection[str]) -> list[Cells]:
    """The values that one attribute's columns can have together."""
    columns = [column_of(result.scaled.table, name) for name in scales]
    options: list[Sequence[Value]] = []
    for column in columns:
        if column.name in result.thresholds:
            *intervals, _ = cut_column(column, result.thresholds[column.name]).values
            options.append(intervals + [None] * (column.missing_code is not None))
        else:
            options.append([*column.values, *[_UNSEEN] * (column.name in unlisted)])
    ways: Iterable[tuple[Value, ...]] = product(*options)
    if not any(c.name in unlisted or c.name in result.thresholds or c.missing_code is not None for c in columns):
        ways = dict.fromkeys(zip(*(column.cells() for column in columns), strict=True))  # the coarse follow the fine
    return [dict(zip(scales, way, strict=True)) for way in ways]


def _given(way: Cells, blocks: Iterable[Cells]) -> list[Cells]:
    agreeing = (cells for cells in blocks if all(cells.get(name, value) == value for name, value in way.items()))
    return [{name: value for name, value in cells.items() if name not in way} for cells in agreeing]
