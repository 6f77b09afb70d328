"""Sequential three-way decisions (Liu, Li, Mi and Li 2023): decide what is clear, and look more closely at the rest."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ..errors import RoughcutError, listing, unknown_name
from ..roughsets.partitions import Coded, Groups, Rows
from ..tables.cells import match
from ..tables.table import Column, Table, Value
from .losses import DEFAULT_LOSSES, Action, Losses, ValueLosses, losses_from_values
from .multiscale import MultiScaleTable, Scales, column_of
from .ordering import Plan, block_counts, plan_stages, stages_using
from .view import View

_AFFIRMATIVE = ("yes", "true", 1, "positive", "y", "是")

Cells = dict[str, Value]


@dataclass(frozen=True, slots=True)
class Block:
    """Undecided rows that a stage cannot tell apart; `hits` of them are in the target."""

    cells: Cells
    rows: Rows = field(repr=False, compare=False)
    hits: int
    losses: Losses = field(repr=False)
    action: Action

    @property
    def probability(self) -> Fraction:
        return Fraction(self.hits, len(self.rows))


@dataclass(frozen=True)
class Stage:
    """One look at the rows that are still deferred."""

    columns: tuple[str, ...]
    blocks: tuple[Block, ...] = field(repr=False)

    @cached_property
    def counts(self) -> Mapping[Action, int]:
        """How many rows this stage accepts, defers and rejects."""
        counts = Counter(dict.fromkeys(Action, 0))
        for block in self.blocks:
            counts[block.action] += len(block.rows)
        return counts

    @cached_property
    def wrong(self) -> int:
        """How many rows it accepts that are outside the target, or rejects that are in it."""
        decided = (block for block in self.blocks if block.action != Action.DEFER)
        return sum(b.hits if b.action == Action.REJECT else len(b.rows) - b.hits for b in decided)


@dataclass(frozen=True, eq=False, repr=False)
class ThreeWay:
    """The stages of a decision on whether each row has the `target` value. A stage's decisions are final."""

    scaled: MultiScaleTable
    target: Value
    losses: Losses | ValueLosses
    thresholds: Mapping[str, Sequence[float]]
    """Where numeric columns were cut. Blocks show such a column by its intervals."""
    stages: tuple[Stage, ...]

    @cached_property
    def actions(self) -> list[Action]:
        """The last word on each row."""
        actions = np.empty(len(self.scaled.table), object)
        for stage in self.stages:
            for block in stage.blocks:
                actions[block.rows] = block.action
        return list(actions)

    @cached_property
    def regions(self) -> dict[Action, list[Value]]:
        """The names of the rows in the positive, boundary and negative regions."""
        regions: dict[Action, list[Value]] = {action: [] for action in Action}
        for row, action in enumerate(self.actions):
            regions[action].append(self.scaled.table.row_name(row))
        return regions

    def __repr__(self) -> str:
        counts = ", ".join(f"{action} {len(rows):,}" for action, rows in self.regions.items())
        return f"<ThreeWay on {self.scaled.table.decision.name} = {self.target}, {len(self.stages)} stages: {counts}>"


def three_way(
    table: Table,
    target: object = None,
    losses: Losses | ValueLosses = DEFAULT_LOSSES,
    *,
    scales: Scales | None = None,
    order: str = "significance",
    groups: int | None = None,
    using: Sequence[str] = (),
    force: bool = False,
    discretize: str | None = None,
    categorical: Collection[str] | None = None,
) -> ThreeWay:
    """Accept, defer or reject each row as having the `target` decision, which for a yes-or-no decision is yes.

    The stages go from coarse `scales` to fine, adding attributes in an `order`; or else they add the columns `using`,
    one each. With `force`, the last stage defers nothing. Under a loss matrix, numeric columns are cut as `discretize`
    says, apart from the `categorical` ones: by default, those of few values.

    >>> table = Table((Column.of("cough", "nnyyy"), Column.of("rash", "nynny")), (Column.of("flu", "nnyny"),))
    >>> print(*three_way(table, "y").actions)
    reject reject defer defer accept
    """
    scaled = MultiScaleTable.of(table, scales, allow_gaps=True)
    target = _target(table.decision, target)
    inside = table.decision.codes == table.decision.values.index(target)
    if isinstance(losses, ValueLosses):
        if discretize:
            raise RoughcutError("losses from values need the numbers themselves, so they cannot be discretized")
        categorical = table.names
    view = View(table, inside, discretize, categorical)
    plan = (
        stages_using(scaled, using) if using else plan_stages(replace(scaled, table=view.table), inside, order, groups)
    )
    if not plan:
        raise RoughcutError("no attribute tells any two rows apart, so there is nothing to decide by")
    stages = tuple(_run(view, inside, plan, _losses_of(scaled, plan, losses), force))
    return ThreeWay(scaled, target, losses, view.thresholds, stages)


def _run(
    view: View, inside: NDArray[np.bool_], plan: Plan, losses_of: Callable[[Cells], Losses], force: bool
) -> Iterator[Stage]:
    waiting = np.arange(len(inside))
    for number, names in enumerate(plan, 1):
        columns = tuple(view.column(name, waiting) for name in names)
        coded, groups = Coded.of(Table(columns, view.table.decisions)), Groups(waiting, np.zeros_like(waiting))
        for position in range(coded.size):  # one at a time, for then no group is dropped
            groups = groups.split(coded, [position], None)
        sizes, hits = block_counts(groups, inside)
        starts = sizes.cumsum() - sizes
        values = [[column.values[code] for code in column.codes[groups.rows[starts]].tolist()] for column in columns]
        decide = _decider(force and number == len(plan))
        blocks = []
        for start, size, hit, *row in zip(starts.tolist(), sizes.tolist(), hits.tolist(), *values, strict=True):
            losses = losses_of(cells := dict(zip(names, row, strict=True)))
            blocks.append(Block(cells, groups.rows[start : start + size], hit, losses, decide(losses, hit, size)))
        yield Stage(names, tuple(sorted(blocks, key=lambda block: int(block.rows[0]))))
        waiting = np.sort(groups.rows[np.repeat([block.action == Action.DEFER for block in blocks], sizes)])
        if not len(waiting):
            return


def _decider(force: bool) -> Callable[[Losses, int, int], Action]:
    """Exact arithmetic is slow, and most blocks of a large table are small and so have the same counts."""
    return cache(lambda losses, hits, size: losses.decide(Fraction(hits, size), force=force))


def _losses_of(scaled: MultiScaleTable, plan: Plan, losses: Losses | ValueLosses) -> Callable[[Cells], Losses]:
    if isinstance(losses, Losses):
        return lambda cells: losses
    decreasing: set[str] = set()
    for name in losses.decreasing:
        decreasing.update(scaled.scales.get(name) or [column_of(scaled.table, name).name])
    used = list(dict.fromkeys(name for names in plan for name in names))
    rulers = losses.rulers(scaled.table, used, decreasing)
    finer = {column: set(columns[:scale]) for columns in scaled.scales.values() for scale, column in enumerate(columns)}
    # An attribute counts once, at the finest of its scales that the stage has.
    return lambda cells: losses_from_values({n: v for n, v in cells.items() if finer[n].isdisjoint(cells)}, rulers)


def _target(decision: Column, named: object) -> Value:
    values: list[Value] = [decision.values[code] for code in np.unique(decision.codes)]
    if len(values) < 2:
        raise RoughcutError(f"{decision.name} is the same in every row, so there is nothing to decide")
    if named is not None:
        if (target := match(named, values)) is None:
            raise RoughcutError(unknown_name(f"value of {decision.name}", str(named), map(str, values)))
        return target
    affirmative = [value for word in _AFFIRMATIVE if (value := match(word, values)) is not None]
    if len(values) > 2 or len(affirmative) != 1 or set(values) == {1, 2}:
        raise RoughcutError(f"choose the target among the values of {decision.name}: {listing(values)}")
    return affirmative[0]
