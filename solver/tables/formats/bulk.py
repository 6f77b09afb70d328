"""Large blocks of delimited text, parsed by polars and coded with no Python object for a cell."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from typing import Literal, get_args

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..coding import EXACT, FLOAT_DIGITS, number_columns, rank_rows
from ..table import Column, code_type
from ..tidy import NOT_AVAILABLE

Octets = NDArray[np.uint8]
Kind = Literal["words", "whole", "fractions", "long"]

_GROUP_CELLS = 200_000
"""Short columns are coded in groups of about this many cells, since each call into a library has its price."""

_STRIDE = 1 << 18
_QUOTE, _NEWLINE, _ZERO = b'"\n0'
_GAPS = ("", "?", *NOT_AVAILABLE)
_NUMBER = re.compile(r"[+-]?[0-9]*\.?[0-9]+(?:[eE][+-]?[0-9]+)?")


def read_block(
    block: bytes, delimiter: str, names: Sequence[str], sample: Sequence[Sequence[str]], point: bool
) -> tuple[list[Column], NDArray[np.intp], int] | None:
    """A block's columns, each row's line within it, and its count of lines; `None` if the block is not regular.

    `sample` holds some of its rows, and `point` says that 1.234 is sure to be a fraction.
    """
    if delimiter == " " or not delimiter.isascii() or block.startswith(b"\xef\xbb\xbf") or not sample or len(names) < 2:
        return None
    octets = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(octets == _QUOTE) if _QUOTE in block else np.zeros(0, np.intp)
    if not _quotes_are_regular(octets, quotes, ord(delimiter)):
        return None
    kinds = [_kind(cells, point) for cells in zip(*sample, strict=True)]
    frame = _parse(block, delimiter, kinds, direct=point and not _has_padded_number(octets, ord(delimiter)))
    if frame is None:
        return None
    lines, length = np.arange(frame.height), frame.height
    padded = frame[:, -1].has_nulls()  # polars fills out a short row unasked
    if padded or len(quotes):
        starts = np.concatenate([[0], np.flatnonzero(octets[:-1] == _NEWLINE) + 1])
        lines, length = np.flatnonzero(np.searchsorted(quotes, starts) % 2 == 0), len(starts)
        sizes = np.diff(starts[lines], append=len(octets)) - 1
        if len(lines) != frame.height:
            return None
        if padded and _count_unquoted(octets, ord(delimiter), quotes) != np.count_nonzero(sizes) * (frame.width - 1):
            return None
        if not (written := sizes >= frame.width).all():
            frame, lines = frame.filter(written), lines[written]
    try:
        return _code(names, frame.get_columns(), kinds, point), lines, length
    except OverflowError:
        return None


def word_columns(names: Sequence[str], cells: pl.Series) -> list[Column]:
    """Code columns of text that stand end to end in `cells`."""
    cells = cells.fill_null("")
    distinct = cells.head(1000).unique(maintain_order=True)
    coded = cells.cast(pl.Enum(distinct), strict=False)
    if coded.has_nulls():  # as a rule, the top of a column shows all its values
        distinct = pl.concat([distinct, cells.filter(coded.is_null()).unique(maintain_order=True)])
        coded = cells.cast(pl.Enum(distinct))
    words, codes = distinct.to_list(), coded.to_physical().to_numpy()
    if len(names) == 1:
        return [Column(names[0], codes.astype(code_type(len(words))), tuple(words))]
    return [
        Column(name, ranks, tuple(words[int(code)] for code in used.tolist()))
        for name, (ranks, used) in zip(names, rank_rows(codes.reshape(len(names), -1)), strict=True)
    ]


def _quotes_are_regular(octets: Octets, quotes: NDArray[np.intp], delimiter: int) -> bool:
    """Whether every quote opens a cell, closes one, or is doubled inside one. Readers differ on any other."""
    around = np.zeros(256, bool)
    around[[delimiter, _NEWLINE, _QUOTE]] = True
    before, after = octets.take(quotes[::2] - 1, mode="clip"), octets.take(quotes[1::2] + 1, mode="clip")
    return len(quotes) % 2 == 0 and bool(around[before].all() and around[after].all())


def _has_padded_number(octets: Octets, delimiter: int) -> bool:
    """Whether a cell may be a code such as 007, which must not be parsed as a number."""
    for start in range(0, len(octets), _STRIDE):
        part = octets[start : start + _STRIDE + 2]
        before = part[:-2]
        opens = (before == delimiter) | (before <= _QUOTE)  # line ends and spaces come before the quote
        if (opens & (part[1:-1] == _ZERO) & (part[2:] - _ZERO < 10)).any():
            return True
    return bytes(octets[:2]).isdigit() and octets[0] == _ZERO


def _count_unquoted(octets: Octets, delimiter: int, quotes: NDArray[np.intp]) -> int:
    found = octets == delimiter
    return int(np.count_nonzero(found & ~np.logical_xor.accumulate(octets == _QUOTE) if len(quotes) else found))


def _kind(cells: Sequence[str], point: bool) -> Kind:
    """What a column seems to hold, by its first cells."""
    written = [text for cell in cells if (text := cell.strip()) not in _GAPS]
    joined = "".join(written)
    if not written or not _NUMBER.fullmatch(written[0]) or ("." in joined and not point):
        return "words"
    if max(map(len, written)) >= FLOAT_DIGITS:
        return "long"
    return "whole" if joined.replace("-", "").isdigit() else "fractions"


def _parse(block: bytes, delimiter: str, kinds: Sequence[Kind], direct: bool) -> pl.DataFrame | None:
    """Parse the numeric columns straight to numbers, if that is allowed and they all are; else all as text."""
    attempts: list[dict[Kind, pl.DataType]] = [{"whole": pl.Int64(), "fractions": pl.Float64()}, {}]
    for types in attempts[not direct :]:
        schema = {str(at): types.get(kind) or pl.String() for at, kind in enumerate(kinds)}
        gaps = {str(at): "?" for at, kind in enumerate(kinds) if kind in types} if b"?" in block else None
        with suppress(pl.exceptions.PolarsError):
            return pl.read_csv(block, has_header=False, separator=delimiter, schema=schema, null_values=gaps or None)
    return None


def _code(names: Sequence[str], series: Sequence[pl.Series], kinds: Sequence[Kind], point: bool) -> list[Column]:
    def code_group(group: list[int]) -> list[Column]:
        own = [names[at] for at in group]
        cells = pl.concat([series[at] for at in group], rechunk=len(group) > 1)
        if kinds[group[0]] == "words":
            return word_columns(own, cells)
        if cells.dtype == pl.String:
            return _numeric_text_columns(own, cells, point)
        matrix = cells.to_numpy().reshape(len(group), -1)
        if np.fmax.reduce(matrix, None) >= EXACT or np.fmin.reduce(matrix, None) <= -EXACT:
            raise OverflowError("a float would lose some of the digits")
        return number_columns(own, matrix)

    size = max(_GROUP_CELLS // max(len(series[0]), 1), 1)
    alike = ([at for at, kind in enumerate(kinds) if kind == wanted] for wanted in get_args(Kind))
    groups = [positions[start : start + size] for positions in alike for start in range(0, len(positions), size)]
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        columns = dict(zip(chain(*groups), chain(*pool.map(code_group, groups)), strict=True))
    return [columns[at] for at in range(len(names))]


def _numeric_text_columns(names: Sequence[str], cells: pl.Series, point: bool) -> list[Column]:
    """Code columns of text as numbers where floats say all that the text does, and the others as words."""
    text = cells.str.strip_chars(" ")
    numbers = text.cast(pl.Float64, strict=False)
    padded = (text.str.starts_with("0") & (numbers >= 1)) | text.str.starts_with("00")
    plain = (numbers.abs() < EXACT) & ~padded & (point or ~text.str.contains(".", literal=True))
    fine = plain.fill_null(False) | text.fill_null("").is_in(_GAPS)
    long = (text.str.len_bytes() > FLOAT_DIGITS).any()
    height = len(cells) // len(names)
    columns = number_columns(names, numbers.zip_with(plain, pl.Series([np.nan])).to_numpy().reshape(-1, height))
    for at, all_fine in enumerate(np.all(fine.to_numpy().reshape(-1, height), axis=1)):
        distinct = len(columns[at].values)
        if not all_fine or (long and distinct < height and distinct < text.slice(at * height, height).n_unique()):
            columns[at : at + 1] = word_columns(names[at : at + 1], cells.slice(at * height, height))
    return columns
