"""Giving cells their codes, and new codes when rows or values change."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .table import Column, Numbers, Value, code_type

EXACT = 2**53
"""From here on, floats cannot tell whole numbers apart."""
FLOAT_DIGITS = 16
"""Two decimal fractions of at most this many characters never round to one float."""


def number_columns(names: Sequence[str], matrix: NDArray[np.float64]) -> list[Column]:
    """Code numeric columns, one to a row of `matrix`, all at once. NaN is missing."""
    return [
        Column(name, codes, Numbers(values)) for name, (codes, values) in zip(names, rank_rows(matrix), strict=True)
    ]


def rank_rows(matrix: NDArray[Any]) -> list[tuple[NDArray[Any], NDArray[Any]]]:
    """For each row, what `numpy.unique` gives: each entry's rank, and the distinct entries in ascending order."""
    height, width = matrix.shape
    if not width:
        return [(np.zeros(0, np.uint8), row) for row in matrix]
    low, high = matrix.min(), matrix.max()
    if (
        float(high) - float(low) < 2 * width + 16
        and abs(low) < EXACT
        and (matrix == (whole := matrix.astype(np.intp))).all()
    ):
        span = int(high - low) + 1  # few enough whole numbers to count them, which is quicker than sorting
        whole += np.arange(height)[:, None] * span - int(low)
        fresh = np.zeros((height, span), bool)
        fresh.ravel()[whole] = True
        ranks = (fresh.cumsum(axis=1) - 1).astype(code_type(span)).take(whole)
        distinct = (fresh.nonzero()[1] + low).astype(matrix.dtype)
    else:
        order = np.where(np.isnan(matrix), np.inf, matrix).argsort(axis=1)  # NaN would turn off the vectorised sort
        order += np.arange(height)[:, None] * width
        ordered = matrix.take(order)
        fresh = np.ones(matrix.shape, bool)
        fresh[:, 1:] = (ordered[:, 1:] != ordered[:, :-1]) & ~np.isnan(ordered[:, :-1])
        ranks = np.empty(matrix.shape, code_type(width))
        ranks.ravel()[order] = fresh.cumsum(axis=1, dtype=np.uint32) - 1
        distinct = ordered[fresh]
    counts = np.count_nonzero(fresh, axis=1).tolist()
    return [
        (row.astype(code_type(count)), distinct[end - count : end])
        for row, count, end in zip(ranks, counts, accumulate(counts), strict=True)
    ]


def recode(column: Column, values: Sequence[Value]) -> Column:
    """Give each code a new value. Codes whose new values are equal become one. A column of numbers ascends."""
    distinct = dict.fromkeys(values)
    if str not in set(map(type, distinct)):
        numbers: list[Any] = [value for value in distinct if value is not None]
        distinct = dict.fromkeys(sorted(numbers) + [None] * (len(distinct) - len(numbers)))
    ordered, codes = tuple(distinct), column.codes
    if ordered != tuple(values):
        code_of = dict(zip(ordered, range(len(ordered)), strict=True))
        codes = np.array([code_of[value] for value in values], code_type(len(ordered))).take(codes)
    return Column(column.name, codes, ordered, column.nominal)


def concatenate(pieces: Sequence[Column]) -> Column:
    """One column from pieces that were coded apart."""
    if len(pieces) == 1:
        return pieces[0]
    name = pieces[0].name
    arrays = [piece.values.array for piece in pieces if isinstance(piece.values, Numbers)]
    if len(arrays) == len(pieces):
        (merged,) = number_columns([name], np.concatenate(arrays)[None])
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
    return replace(column, codes=(used.cumsum() - 1).astype(code_type(len(values))).take(codes), values=values)


def rows_holding(column: Column, codes: Sequence[int]) -> NDArray[np.intp]:
    """The rows whose code is one of these."""
    return np.flatnonzero(np.isin(column.codes, codes))
