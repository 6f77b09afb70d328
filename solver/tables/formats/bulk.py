"""Large blocks of delimited text, parsed and coded by polars with no Python object for a cell."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..coding import EXACT, FLOAT_DIGITS, number_columns, rank_rows
from ..table import Column, code_type

_GROUP_CELLS = 100_000
"""Short columns are coded in groups of about this many cells, since each call into a library has its price."""

_QUOTE, _NEWLINE = b'"\n'


def read_block(
    block: bytes, delimiter: str, names: Sequence[str], point: bool
) -> tuple[list[Column], NDArray[np.intp], int] | None:
    """A block's columns, each row's line within it, and its count of lines.

    The answer is `None` if polars might read the block otherwise than the standard library does.
    """
    if delimiter == " " or not delimiter.isascii() or block.startswith(b"\xef\xbb\xbf"):
        return None
    octets = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(octets == _QUOTE) if _QUOTE in block else np.zeros(0, np.intp)
    if not _quotes_are_regular(octets, quotes, ord(delimiter)):
        return None
    try:
        frame = pl.read_csv(block, has_header=False, separator=delimiter, infer_schema=False)
    except pl.exceptions.PolarsError:
        return None
    if frame.width != len(names) or block[0] == _NEWLINE:
        return None
    lines, length = np.arange(frame.height), frame.height
    if len(quotes) or frame[:, -1].has_nulls():  # rows and lines may differ; polars pads short rows without a word
        outside = ~np.logical_xor.accumulate(octets == _QUOTE) if len(quotes) else np.True_
        breaks = np.flatnonzero(octets[:-1] == _NEWLINE)
        starts = np.concatenate([[0], breaks + 1])
        lines, length = np.flatnonzero(np.searchsorted(quotes, starts) % 2 == 0), len(starts)
        full = np.count_nonzero(octets[starts[lines]] != _NEWLINE)
        delimiters = np.count_nonzero((octets == ord(delimiter)) & outside)
        if len(lines) != frame.height or delimiters != full * (frame.width - 1):
            return None
    return _text_columns(names, frame.get_columns(), point), lines, length


def _text_columns(names: Sequence[str], texts: Sequence[pl.Series], point: bool) -> list[Column]:
    """Code columns of text. Those of plain numbers are read at once; fractions only if `point` is the decimal mark."""
    size = max(_GROUP_CELLS // max(len(texts[0]), 1), 1)
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        groups = pool.map(
            lambda at: _code_group(names[at : at + size], texts[at : at + size], point), range(0, len(names), size)
        )
        return [column for group in groups for column in group]


def _quotes_are_regular(octets: NDArray[np.uint8], quotes: NDArray[np.intp], delimiter: int) -> bool:
    """Whether every quote opens a cell, closes one, or is doubled inside one."""
    around = np.zeros(256, bool)
    around[[delimiter, _NEWLINE, _QUOTE]] = True
    before, after = octets.take(quotes[::2] - 1, mode="clip"), octets.take(quotes[1::2] + 1, mode="clip")
    return len(quotes) % 2 == 0 and bool(around[before].all() and around[after].all())


def _code_group(names: Sequence[str], texts: Sequence[pl.Series], point: bool) -> list[Column]:
    cells = pl.concat(texts, rechunk=len(texts) > 1)
    if len(texts) == 1 and cells.head(2000).n_unique() < 300:  # few values, which are quicker hashed than parsed
        return word_columns(names, cells)
    numbers, plain = _plain_numbers(cells, len(texts), point)
    chosen = np.flatnonzero(plain).tolist()
    columns = (
        dict(zip(chosen, number_columns([names[at] for at in chosen], numbers[plain]), strict=True)) if chosen else {}
    )
    if (cells.str.len_bytes() > FLOAT_DIGITS).any():  # floats may have joined long numbers that differ
        columns = {
            at: column
            for at, column in columns.items()
            if len(column.values) in (len(column.codes),) or len(column.values) == texts[at].n_unique()
        }
    if rest := [at for at in range(len(texts)) if at not in columns]:
        words = word_columns([names[at] for at in rest], pl.concat([texts[at] for at in rest]))
        columns.update(zip(rest, words, strict=True))
    return [columns[at] for at in range(len(texts))]


def _plain_numbers(cells: pl.Series, count: int, point: bool) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """The cells as floats, a row for each column, and for each column whether the floats say all that the text does."""
    cell = pl.first()
    number = cell.cast(pl.Float64, strict=False)
    padded = cell.str.starts_with("0") & (number >= 1) | cell.str.starts_with("00")
    plain = (number.abs() < EXACT) & ~padded & (point or ~cell.str.contains(".", literal=True))
    numbers, fine = cells.to_frame().select(number=number, fine=plain.fill_null(False) | cell.is_null() | (cell == "?"))
    return numbers.to_numpy().reshape(count, -1), fine.to_numpy().reshape(count, -1).all(axis=1)


def word_columns(names: Sequence[str], cells: pl.Series) -> list[Column]:
    """Code columns that stand end to end in `cells`, each with its values in the order that they are met."""
    cells = cells.fill_null("")
    distinct = cells.unique(maintain_order=True)
    words = distinct.to_list()
    codes = cells.cast(pl.Enum(distinct)).to_physical().to_numpy()
    if len(names) == 1:
        return [Column(names[0], codes.astype(code_type(len(words))), tuple(words))]
    return [
        Column(name, ranks, tuple(map(words.__getitem__, used.tolist())))
        for name, (ranks, used) in zip(names, rank_rows(codes.reshape(len(names), -1)), strict=True)
    ]
