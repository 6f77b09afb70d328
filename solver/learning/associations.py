"""Association rules by Apriori (Agrawal and Srikant 1994)."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, groupby
from operator import and_
from typing import NamedTuple

import numpy as np

from ..errors import RoughcutError
from ..exact import Number
from ..roughsets.approximations import share_bound
from ..tables.table import Table

MAX_CANDIDATES = 5_000_000
"""The most item sets of one size that are tried."""
MAX_FOUND = 1_000_000
"""The most frequent sets, and the most rules."""

_ADVICE = "ask for more support or confidence, or for a smaller size"

ItemSet = tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Association:
    """Transactions that hold the items of `premise` tend to hold those of `conclusion`."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    count: int
    """The transactions that hold both."""
    support: float
    """Their share of all transactions."""
    confidence: float
    """Their share of those that hold the premise."""
    lift: float
    """The confidence over the conclusion's own support: 1 if the premise says nothing about it."""

    def __repr__(self) -> str:
        measures = f"support {self.support:.3g}, confidence {self.confidence:.3g}, lift {self.lift:.3g}"
        return f"<{', '.join(self.premise)} => {', '.join(self.conclusion)}: {measures}>"


class _Item(NamedTuple):
    name: str
    rows: Sequence[int]
    is_decision: bool = False


def associations(
    source: Table | Iterable[Iterable[object]],
    *,
    support: Number = 0.1,
    confidence: Number = 0.8,
    max_size: int | None = None,
    decision_only: bool = False,
) -> list[Association]:
    """The rules of up to `max_size` items that reach `support` and `confidence`, by falling lift.

    `source` is some baskets of items, or a table, whose items are `column = value`; a missing cell is no item.
    With `decision_only`, a rule has to conclude the table's decision and nothing else.

    >>> associations(["ABC", "AB", "AC", "BC", "ABCD", "BD", "AB", "C"], support=0.25, confidence=0.8)
    [<D => B: support 0.25, confidence 1, lift 1.33>, <A => B: support 0.5, confidence 0.8, lift 1.07>]
    """
    least_support = share_bound(support, "the support")
    above, below = share_bound(confidence, "the confidence").as_integer_ratio()
    if not least_support:
        raise RoughcutError("the support must be above 0")
    if max_size is not None and max_size < 2:
        raise RoughcutError(f"a rule has at least two items, so the largest size cannot be {max_size}")
    if decision_only and not isinstance(source, Table):
        raise RoughcutError("baskets have no decision to conclude")
    total, every_item = _table_items(source) if isinstance(source, Table) else _basket_items(source)
    least = math.ceil(least_support * total)
    items = [item for item in every_item if len(item.rows) >= max(least, 1)]
    counts = frequent_sets([_as_bits(item.rows, total) for item in items], least, max_size)
    conclusions = {item for item in range(len(items)) if items[item].is_decision or not decision_only}
    named = {itemset: tuple(items[item].name for item in itemset) for itemset in counts}
    rules = []
    for whole, count in counts.items():
        for premise, conclusion in _strong_splits(
            whole, conclusions, counts, count * below // above if above else total
        ):
            lift = count * total / (counts[premise] * counts[conclusion])
            rules.append(
                Association(named[premise], named[conclusion], count, count / total, count / counts[premise], lift)
            )
        if len(rules) > MAX_FOUND:
            raise RoughcutError(f"there are more than {MAX_FOUND:,} rules; {_ADVICE}")
    return sorted(rules, key=lambda rule: (-rule.lift, -rule.confidence, -rule.count))


def frequent_sets(holders: Sequence[int], least: int, max_size: int | None = None) -> dict[ItemSet, int]:
    """The sets of items that at least `least` transactions hold, with their counts.

    Bit t of `holders[i]` says whether transaction t holds item i.

    >>> frequent_sets([0b0111, 0b1110, 0b1000], 2)
    {(0,): 3, (1,): 3, (0, 1): 2}
    """
    counts: dict[ItemSet, int] = {}
    candidates: Iterable[ItemSet] = [(item,) for item in range(len(holders))]
    for _ in range(max_size or len(holders)):
        level = []
        for prefix, siblings in groupby(candidates, lambda candidate: candidate[:-1]):
            shared = reduce(and_, (holders[item] for item in prefix), -1)
            for candidate in siblings:
                if (count := (shared & holders[candidate[-1]]).bit_count()) >= least:
                    counts[candidate] = count
                    level.append(candidate)
            if len(counts) > MAX_FOUND:
                raise RoughcutError(f"there are more than {MAX_FOUND:,} frequent sets; {_ADVICE}")
        candidates = _joined(level)
    return counts


def _joined(level: list[ItemSet]) -> Iterator[ItemSet]:
    """The sets with one item more, all of whose subsets are in a sorted level. They come sorted too."""
    groups = [list(group) for _, group in groupby(level, lambda itemset: itemset[:-1])]
    if sum(math.comb(len(group), 2) for group in groups) > MAX_CANDIDATES:
        raise RoughcutError(f"there are more than {MAX_CANDIDATES:,} sets of {len(level[0]) + 1} to try; {_ADVICE}")
    known = set(level)
    for group in groups:
        for first, second in combinations(group, 2):
            candidate = first + second[-1:]
            if known.issuperset(combinations(candidate, len(first))):
                yield candidate


def _strong_splits(
    whole: ItemSet, concludable: set[int], counts: Mapping[ItemSet, int], most: int
) -> Iterator[tuple[ItemSet, ItemSet]]:
    """The ways to part a set into a premise that at most `most` transactions hold, and a conclusion.

    Moving an item to the conclusion can only lower the confidence, so conclusions grow level by level as well.
    """
    conclusions: Iterable[ItemSet] = [(item,) for item in whole if item in concludable]
    for _ in whole[1:]:
        level = []
        for conclusion in conclusions:
            premise = tuple(item for item in whole if item not in conclusion)
            if counts[premise] <= most:
                level.append(conclusion)
                yield premise, conclusion
        if len(level) < 2:
            return
        conclusions = _joined(level)


def _as_bits(rows: Sequence[int], total: int) -> int:
    return int.from_bytes(np.packbits(np.bincount(rows, minlength=total) > 0).tobytes())


def _table_items(table: Table) -> tuple[int, Iterator[_Item]]:
    def items() -> Iterator[_Item]:
        for column in (*table.attributes, table.decision):
            ends = np.bincount(column.codes, minlength=len(column.values)).cumsum()
            for value, rows in zip(column.values, np.split(column.codes.argsort(kind="stable"), ends), strict=False):
                if value is not None:
                    sign = " " if str(value).startswith(("<= ", "> ")) else " = "
                    yield _Item(f"{column.name}{sign}{value}", rows.tolist(), column is table.decision)

    return len(table), items()


def _basket_items(baskets: Iterable[Iterable[object]]) -> tuple[int, Iterator[_Item]]:
    rows, total = defaultdict(list), 0
    for total, basket in enumerate(baskets, 1):
        for name in set(map(str, basket)):
            rows[name].append(total - 1)
    return total, (_Item(name, rows[name]) for name in sorted(rows))
