"""Cutting a table's numeric columns into intervals."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..errors import RoughcutError, listing, unknown_name
from ..tables.table import Column, Table
from . import cuts

METHODS = ("entropy", "width", "frequency", "kmeans", "cloud", "minimum")
DEFAULT_BINS = 4
MAX_BINS = 255
MINIMUM_SECONDS = 10.0
"""How long the solver may try to prove a set of cuts minimum, unless it is given a time limit."""
MAX_CANDIDATE_CELLS = 200_000_000
"""The most rows times candidate cuts that `minimum` takes on."""

FEW_VALUES = 10
_CANDIDATE_BINS = 32


@dataclass(frozen=True)
class Cuts:
    """Ascending thresholds for each numeric attribute. A value equal to a threshold falls in the interval below it."""

    thresholds: Mapping[str, Sequence[float]]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Ranking:
    """A numeric column as the cutting methods see it: only the values that occur, in order."""

    numbers: cuts.Numbers
    ranks: NDArray[np.intp]
    """Each row's place among `numbers`; a missing cell comes after them all."""

    @classmethod
    def of(cls, column: Column) -> "Ranking":
        assert column.numbers is not None
        numbers, ranks = np.unique(column.numbers[column.codes], return_inverse=True)
        return cls(numbers[~np.isnan(numbers)], ranks)

    @property
    def sizes(self) -> cuts.Counts:
        """How many rows hold each value."""
        return np.bincount(self.ranks)[: len(self.numbers)]

    @property
    def is_whole(self) -> bool:
        """Whether all the values are whole numbers."""
        return bool((self.numbers == self.numbers.round()).all())

    def counts(self, decision: Column) -> cuts.Counts:
        """How many rows hold each value and each decision."""
        width = len(decision.values)
        counts = np.bincount(self.ranks * width + decision.codes, minlength=(len(self.numbers) + 1) * width)
        return counts.reshape(-1, width)[:-1]

    def thresholds(self, places: Collection[int]) -> list[float]:
        """The thresholds for cuts that fall just after these values."""
        whole = self.is_whole
        return [cuts.threshold_between(*self.numbers[i : i + 2].tolist(), whole=whole) for i in sorted(places)]


def rankings(table: Table, categorical: Collection[str] = ()) -> dict[str, Ranking]:
    """The attributes to cut. Numbers are categories if `categorical` says so, or if they are all 0 or 1."""
    kept = {table.position(name) for name in categorical}
    ranked = {c.name: Ranking.of(c) for i, c in enumerate(table.attributes) if c.numbers is not None and i not in kept}
    return {name: ranking for name, ranking in ranked.items() if not np.isin(ranking.numbers, (0, 1)).all()}


def find_cuts(
    table: Table, method: str | None = None, *, categorical: Collection[str] = (), time_limit: float | None = None
) -> Cuts:
    """Where a method cuts each numeric attribute. A count, as in `width:5`, sets the number of bins.

    With no method, a column of up to ten values keeps them all apart, and any other is cut by entropy, at least once.
    """
    name, bins = (None, None) if method is None else _parse(method)
    ranked = rankings(table, categorical)
    if name == "minimum":
        return _minimum_cuts(table, ranked, MINIMUM_SECONDS if time_limit is None else time_limit)

    def thresholds(ranking: Ranking) -> list[float]:
        if len(ranking.numbers) < 2:
            return []
        match name:
            case "width":
                return cuts.equal_width(ranking.numbers, bins or DEFAULT_BINS)
            case "cloud":
                return _cloud_thresholds(ranking, bins)
            case "frequency":
                places = cuts.equal_frequency(ranking.sizes, bins or DEFAULT_BINS)
            case "kmeans":
                places = cuts.kmeans(ranking.numbers, ranking.sizes, bins or DEFAULT_BINS)
            case None if len(ranking.numbers) <= FEW_VALUES:
                places = list(range(len(ranking.numbers) - 1))
            case _:
                places = cuts.entropy(ranking.counts(table.decision), at_least_one=name is None)
        return ranking.thresholds(places)

    return Cuts({attribute: thresholds(ranking) for attribute, ranking in ranked.items()})


def candidate_cuts(table: Table, categorical: Collection[str] = ()) -> Cuts:
    """Many thresholds, for a learner that chooses its own: those of entropy, and fine quantiles."""

    def thresholds(ranking: Ranking) -> list[float]:
        if len(ranking.numbers) <= _CANDIDATE_BINS:
            return ranking.thresholds(range(len(ranking.numbers) - 1))
        quantiles = cuts.equal_frequency(ranking.sizes, _CANDIDATE_BINS)
        return ranking.thresholds({*quantiles, *cuts.entropy(ranking.counts(table.decision))})

    return Cuts({name: thresholds(ranking) for name, ranking in rankings(table, categorical).items()})


def _cloud_thresholds(ranking: Ranking, terms: int | None) -> list[float]:
    """Cuts in the gaps where one of the cloud transform's terms takes over from the next. One hump gets three terms."""
    from ..mixture import crossings, fit_mixture

    values = ranking.numbers.repeat(ranking.sizes)
    points = crossings(fit_mixture(values, terms)) or crossings(fit_mixture(values, 3))
    places = ranking.numbers.searchsorted(points, "right") - 1
    return ranking.thresholds({place for place in places.tolist() if 0 <= place < len(ranking.numbers) - 1})


def _parse(method: str) -> tuple[str, int | None]:
    name, colon, bins = method.strip().lower().partition(":")
    if name not in METHODS:
        raise RoughcutError(unknown_name("way to discretize", name, METHODS))
    if not colon:
        return name, None
    if name in ("entropy", "minimum"):
        raise RoughcutError(f"{name} finds the number of bins by itself; leave out ':{bins}'")
    if bins not in map(str, range(2, MAX_BINS + 1)):
        raise RoughcutError(f"the number of bins must be from 2 to {MAX_BINS}, as in {name}:5, not {bins!r}")
    return name, int(bins)


def _minimum_cuts(table: Table, ranked: Mapping[str, Ranking], time_limit: float) -> Cuts:
    """The fewest cuts that still tell apart any two rows that the values tell apart and whose decisions differ.

    They are a minimum reduct of the table that has a yes-or-no attribute for every possible cut (Nguyen and Skowron).
    """
    from ..roughsets.reducts import minimum_reduct

    places = [(name, i) for name, ranking in ranked.items() for i in range(len(ranking.numbers) - 1)]
    if len(places) * len(table) > MAX_CANDIDATE_CELLS:
        raise RoughcutError(
            f"{len(places):,} possible cuts in {len(table):,} rows are too many for minimum; use entropy instead"
        )

    def yes_or_no(flags: NDArray[np.bool_]) -> Column:
        return Column("", flags.view(np.uint8), (0, 1))

    candidates = [yes_or_no(ranked[name].ranks > i) for name, i in places]
    given = [column for column in table.attributes if column.name not in ranked]
    given += [yes_or_no(ranking.ranks == len(ranking.numbers)) for ranking in ranked.values()]
    binary = Table(tuple(replace(c, name=str(i)) for i, c in enumerate(candidates + given)), table.decisions)
    result = minimum_reduct(binary, kind="pairwise", require=binary.names[len(places) :], time_limit=time_limit)
    if result.interrupted:
        raise KeyboardInterrupt
    chosen = [places[int(name)] for name in result.reduct if int(name) < len(places)]
    note = f"The number of cuts, {len(chosen)}, is proved the fewest."
    if result.status != "optimal":
        note = (
            f"Time ran out at {len(chosen)} cuts; at least {max((result.lower_bound or 0) - len(given), 0)} are needed."
        )
    return Cuts({name: s.thresholds([i for at, i in chosen if at == name]) for name, s in ranked.items()}, (note,))


def shortest(number: float) -> int | float:
    """A threshold as a table would hold it: whole when it is whole."""
    return int(number) if float(number).is_integer() and abs(number) < 1e15 else float(number)


def cut_column(column: Column, thresholds: Sequence[float]) -> Column:
    """A numeric column as intervals, coded in ascending order. The last code is for missing cells.

    >>> cut_column(Column.of("x", [1, 5, None]), [2, 4.5]).values
    ('<= 2', '(2, 4.5]', '> 4.5', None)
    """
    assert column.numbers is not None
    ends = [shortest(threshold) for threshold in thresholds]
    inner = (f"({low}, {high}]" for low, high in pairwise(ends))
    values = (f"<= {ends[0]}", *inner, f"> {ends[-1]}", None) if ends else ("any", None)
    bins = np.where(np.isnan(column.numbers), len(values) - 1, np.searchsorted(thresholds, column.numbers))
    return Column(column.name, bins.astype(np.min_scalar_type(len(values) - 1))[column.codes], values)


def apply_cuts(table: Table, found: Cuts) -> Table:
    """The table with the attributes that have thresholds turned into intervals."""
    thresholds = found.thresholds
    columns = tuple(cut_column(c, thresholds[c.name]) if c.name in thresholds else c for c in table.attributes)
    notes = (f"Cut into intervals: {listing(thresholds)}.",) if thresholds else ()
    return replace(table, attributes=columns, notes=table.notes + notes + found.notes)


def discretize(table: Table, method: str | None = None, *, categorical: Collection[str] = ()) -> Table:
    """The table with its numeric attributes cut into intervals, by one of `METHODS`; see `find_cuts`.

    >>> table = Table((Column.of("x", [1, 2, 8, 9]),), (Column.of("d", "aabb"),))
    >>> discretize(table, "width:2").attributes[0].values
    ('<= 5', '> 5', None)
    """
    return apply_cuts(table, find_cuts(table, method, categorical=categorical))
