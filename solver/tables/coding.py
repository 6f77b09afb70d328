"""Giving cells their codes, and new codes when rows or values change."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, chain, compress
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .table import Codes, Column, Numbers, Value, code_type

EXACT = 2**53
"""From here on, floats cannot tell whole numbers apart."""
FLOAT_DIGITS = 16
"""Two decimal fractions of at most this many characters never round to one float."""
GROUP_CELLS = 200_000
"""Short columns are coded in groups of about this many cells, since each call into a library has its price."""

_Ranking = tuple[NDArray[Any], NDArray[np.float64], list[int]]
"""Each entry's rank, all rows' distinct entries end to end, and how many each row has."""


def fits_floats(matrix: NDArray[Any]) -> bool:
    """Whether all the numbers are finite, and small enough for floats to tell apart."""
    return not any(abs(float(extreme.reduce(matrix, None, initial=0))) >= EXACT for extreme in (np.fmin, np.fmax))


def number_columns(names: Sequence[str], matrix: NDArray[Any]) -> list[Column]:
    """Code numeric columns, one to a row of `matrix`, all at once. NaN is missing."""
    return [
        Column(name, codes, Numbers(values)) for name, (codes, values) in zip(names, rank_rows(matrix), strict=True)
    ]


def rank_rows(matrix: NDArray[Any]) -> list[tuple[Codes, NDArray[np.float64]]]:
    """For each row, what `numpy.unique` gives: each entry's rank, and the distinct entries in ascending order."""
    if not matrix.size:
        return [(np.zeros(0, np.uint8), np.zeros(0)) for _ in matrix]
    ranks, distinct, counts = _rank_by_counting(matrix) or _rank_by_sorting(matrix)
    return [
        (row.astype(code_type(count)), distinct[end - count : end])
        for row, count, end in zip(ranks, counts, accumulate(counts), strict=True)
    ]


def _rank_by_counting(matrix: NDArray[Any]) -> _Ranking | None:
    """Numbers of a few decimal places in a narrow range each have a slot of their own, and need no sorting."""
    height, width = matrix.shape
    sample = np.nan_to_num(matrix[:10, :100])
    scale = next((scale for scale in (1, 10, 100, 1000) if (np.rint(sample * scale) / scale == sample).all()), None)
    low, high = float(matrix.min()), float(matrix.max())
    gaps = np.isnan(matrix) if math.isnan(low) else None
    if gaps is not None:
        low, high = float(np.fmin.reduce(matrix, None)), float(np.fmax.reduce(matrix, None))
        matrix = np.where(gaps, low, matrix)
    if scale is None or not ((high - low) * scale < 2 * width + 16 and abs(low) * scale < EXACT / 4):
        return None
    slots = (matrix if scale == 1 else np.rint(matrix * scale)).astype(np.intp)
    if matrix.dtype.kind == "f" and not np.array_equal(slots if scale == 1 else slots / scale, matrix):
        return None
    first, last = round(low * scale), round(high * scale) + 1  # the last slot is for NaN
    if gaps is not None:
        slots[gaps] = last
    span = last - first + 1
    slots += np.arange(height)[:, None] * span - first
    used = np.zeros((height, span), bool)
    used.ravel()[slots] = True
    values = np.append(np.arange(first, last) / scale, np.nan)
    ranks = (used.cumsum(axis=1) - 1).astype(code_type(span)).take(slots)
    return ranks, values[used.nonzero()[1]], np.count_nonzero(used, axis=1).tolist()


def _rank_by_sorting(matrix: NDArray[Any], kind: Literal["stable"] | None = None) -> _Ranking:
    height, width = matrix.shape
    order = np.fmin(matrix, np.inf).argsort(1, kind)  # NaN, here infinity, would turn off the vectorised sort
    order += np.arange(height)[:, None] * width
    ordered = matrix.take(order)
    fresh = np.ones(matrix.shape, bool)
    fresh[:, 1:] = (ordered[:, 1:] != ordered[:, :-1]) & ~np.isnan(ordered[:, :-1])
    ranks = np.empty(matrix.shape, code_type(width))
    ranks.ravel()[order] = fresh.cumsum(axis=1, dtype=np.uint32) - 1
    return ranks, ordered[fresh].astype(np.float64, copy=False), np.count_nonzero(fresh, axis=1).tolist()


def recode(column: Column, values: Sequence[Value]) -> Column:
    """Give each code a new value. Codes whose new values are equal become one. A column of numbers ascends."""
    distinct = dict.fromkeys(values)
    if set(map(type, distinct)) <= {int, float, type(None)}:
        numbers: list[Any] = [value for value in distinct if value is not None]
        distinct = dict.fromkeys(sorted(numbers) + [None] * (len(distinct) - len(numbers)))
    ordered, codes = tuple(distinct), column.codes
    if ordered != tuple(values):
        code_of = dict(zip(ordered, range(len(ordered)), strict=True))
        codes = np.array([code_of[value] for value in values], code_type(len(ordered))).take(codes)
    return Column(column.name, codes, ordered, column.nominal)


def all_text(column: Column) -> str:
    """A column's distinct cells, one to a line, so that one search can rule out work on each of them."""
    return "" if isinstance(column.values, Numbers) else "\n".join(map(str, column.values))


def map_text(column: Column, change: Callable[[str], Any]) -> Column:
    """Change the text cells of a column that has not been tidied yet."""
    if isinstance(column.values, Numbers):
        return column
    return replace(column, values=tuple(change(cell) if isinstance(cell, str) else cell for cell in column.values))


def concatenate(pieces: Sequence[Column]) -> Column:
    """One column from pieces that were coded apart."""
    name, first = pieces[0].name, pieces[0].values
    if len(pieces) == 1:
        return pieces[0]
    if all(piece.values == first for piece in pieces):
        return Column(name, np.concatenate([piece.codes for piece in pieces]), first)
    arrays = [piece.values.array for piece in pieces if isinstance(piece.values, Numbers)]
    if len(arrays) == len(pieces):
        ranks, distinct, _ = _rank_by_sorting(np.concatenate(arrays)[None], "stable")  # which merges sorted runs
        merged = Column(name, ranks[0].astype(code_type(len(distinct)), copy=False), Numbers(distinct))
    else:
        merged = Column.of(name, chain.from_iterable(piece.values for piece in pieces))
    starts = accumulate((len(piece.values) for piece in pieces), initial=0)
    codes = [merged.codes[start:].take(piece.codes) for piece, start in zip(pieces, starts, strict=False)]
    return replace(merged, codes=np.concatenate(codes))


def take_rows(column: Column, kept: NDArray[np.bool_]) -> Column:
    """Some rows of a column, without the values that only the others held."""
    codes = column.codes[kept]
    used = np.zeros(len(column.values), bool)
    used[codes] = True
    if used.all():
        return replace(column, codes=codes)
    old = column.values
    values = Numbers(old.array[used]) if isinstance(old, Numbers) else tuple(compress(old, used.tolist()))
    column = replace(column, codes=(used.cumsum() - 1).astype(code_type(len(values))).take(codes), values=values)
    return column if isinstance(values, Numbers) else recode(column, values)  # without its words, it has to ascend


def rows_holding(column: Column, codes: Sequence[int]) -> NDArray[np.intp]:
    """The rows whose code is one of these."""
    return np.flatnonzero(np.isin(column.codes, codes))
