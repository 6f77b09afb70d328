"""The stages of a sequential decision: which columns each one looks at."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..errors import RoughcutError, unknown_name
from ..roughsets.partitions import Coded, Groups
from ..tables.table import Table
from .multiscale import MultiScaleTable

ORDERS = ("significance", "clustering")
MOST_CLUSTERED = 500

Plan = list[tuple[str, ...]]
"""For each stage, its columns."""


def plan_stages(
    scaled: MultiScaleTable, inside: NDArray[np.bool_], order: str = "significance", groups: int | None = None
) -> Plan:
    """From the coarsest scale to the finest, a chain that grows by one attribute a stage. `inside` marks the target."""
    if order not in ORDERS:
        raise RoughcutError(unknown_name("order", order, ORDERS))
    if groups is not None and order != "clustering":
        raise RoughcutError("a number of groups has a meaning only when the order is clustering")
    plan: Plan = []
    for scale in range(scaled.depth, 0, -1):
        columns = scaled.table.select(scaled.columns_at(scale)).attributes
        table = scaled.table.select(column.name for column in columns if np.ptp(column.codes))
        chain = (
            by_significance(table, inside)
            if order == "significance"
            else [g[0] for g in cluster_attributes(table, groups)]
        )
        plan += _growing(chain)
    return plan


def stages_using(scaled: MultiScaleTable, columns: Sequence[str]) -> Plan:
    """A stage for each column in turn, which joins those before it."""
    places = {column: (name, scale) for name, scales in scaled.scales.items() for scale, column in enumerate(scales)}
    finest: dict[str, str] = {}
    for column in columns:
        if column not in places:
            raise RoughcutError(unknown_name("attribute", column, places))
        attribute, scale = places[column]
        if attribute in finest and places[finest[attribute]][1] <= scale:
            raise RoughcutError(f"{column} adds nothing after {finest[attribute]}; go from coarse to fine")
        finest[attribute] = column
    return _growing(columns)


def _growing(chain: Sequence[str]) -> Plan:
    return [tuple(chain[: length + 1]) for length in range(len(chain))]


def by_significance(table: Table, inside: NDArray[np.bool_]) -> list[str]:
    """Keep adding the attribute that shrinks the boundary most, while any still splits a block of it.

    Ties go to the one that leaves the blocks purest (by Gini's index), and then to the first.
    """
    coded, labels = Coded.of(table), inside.view(np.uint8)
    boundary = Groups.one(len(table)).mixed(labels)
    chain, candidates = [], list(range(coded.size))
    while len(boundary):
        scores = {}
        for attribute in candidates:
            blocks = boundary.split(coded, [attribute], labels)
            sizes, hits = block_counts(blocks, inside)
            if len(sizes) > boundary.ids[-1] + 1:
                impurity = hits * (sizes - hits) / sizes
                scores[attribute] = int(sizes[impurity > 0].sum()), round(math.fsum(impurity[impurity > 0]), 9)
        if not scores:
            break
        best = min(scores, key=scores.__getitem__)
        chain.append(table.names[best])
        candidates = [attribute for attribute in scores if attribute != best]
        boundary = boundary.split(coded, [best], labels).mixed(labels)
    return chain


def block_counts(blocks: Groups, inside: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each block, how many rows it has, and how many of them are in the target."""
    ids = blocks.dense_ids()
    sizes = np.bincount(ids)
    return sizes, np.bincount(ids[inside[blocks.rows]], minlength=len(sizes))


def attribute_distance(table: Table, first: str, second: str) -> Fraction:
    """The share of ordered pairs of rows that one of two attributes tells apart and the other does not."""
    return Fraction(int(_disagreements(table.select([first, second]))[0, 1]), len(table) ** 2)


def cluster_attributes(table: Table, groups: int | None = None) -> list[tuple[str, ...]]:
    """Merge the attributes by complete linkage into `groups` groups; by default, two thirds as many as there are.

    Of equally close pairs of groups, the one that comes first in column order is merged.
    """
    count = len(table.names)
    if count > MOST_CLUSTERED:
        raise RoughcutError(f"clustering takes at most {MOST_CLUSTERED} attributes, not {count:,}; use significance")
    if groups is not None and groups < 1:
        raise RoughcutError(f"the number of groups must be at least 1, not {groups}")
    members = {attribute: [attribute] for attribute in range(count)}
    distances, never = _disagreements(table), len(table) ** 2
    np.fill_diagonal(distances, never)
    for _ in range(count - (groups or math.ceil(2 * count / 3))):
        kept, merged = divmod(int(distances.argmin()), count)
        members[kept] += members.pop(merged)
        distances[kept] = distances[:, kept] = np.maximum(distances[kept], distances[merged])
        distances[merged] = distances[:, merged] = never
    return [tuple(table.names[attribute] for attribute in sorted(group)) for group in members.values()]


def _disagreements(table: Table) -> NDArray[np.int64]:
    """n² times each distance: the pairs alike in one attribute, plus those in the other, less twice in both."""

    def alike(keys: NDArray[np.int64]) -> int:
        sizes = np.bincount(keys) if keys.max() < 4 * len(keys) else np.unique_counts(keys).counts
        return int(sizes @ sizes)

    codes = [column.codes for column in table.attributes]
    alone = [alike(column.astype(np.int64)) for column in codes]
    counts = np.zeros((len(codes), len(codes)), np.int64)
    for a, b in combinations(range(len(codes)), 2):
        both = alike(codes[a].astype(np.int64) * len(table.attributes[b].values) + codes[b])
        counts[a, b] = counts[b, a] = alone[a] + alone[b] - 2 * both
    return counts
