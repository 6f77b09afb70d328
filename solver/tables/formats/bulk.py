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

from ..coding import EXACT, FLOAT_DIGITS, GROUP_CELLS, fits_floats, number_columns, rank_rows
from ..table import Column, code_type
from ..tidy import NOT_AVAILABLE

Octets = NDArray[np.uint8]
Kind = Literal["words", "whole", "fractions", "long"]
"""What a column holds. Long numbers have more digits than a float, so their text has to be looked at."""

_STRIDE = 1 << 18
_QUOTE, _NEWLINE, _ZERO = b'"\n0'
_GAPS = ("", "?", *NOT_AVAILABLE)
_NUMBER = re.compile(r"[+-]?[0-9]*[.,]?[0-9]+(?:[eE][+-]?[0-9]+)?")


def read_block(
    block: bytes, delimiter: str, names: Sequence[str], sample: Sequence[Sequence[str]], mark: str | None
) -> tuple[list[Column], NDArray[np.intp], int] | None:
    """A block's columns, each row's line within it, and its count of lines; `None` if the block is not regular.

    `sample` holds some of its rows, and `mark` is the decimal mark if the file keeps to one.
    """
    if delimiter == " " or not delimiter.isascii() or block.startswith(b"\xef\xbb\xbf") or not sample or len(names) < 2:
        return None
    octets = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(octets == _QUOTE) if _QUOTE in block else np.zeros(0, np.intp)
    if not _quotes_are_regular(octets, quotes, ord(delimiter)):
        return None
    kinds = [_kind(cells, mark) for cells in zip(*sample, strict=True)]
    direct = (
        set(kinds) != {"words"}
        and (mark == "." or b"." not in block)
        and not _has_padded_number(octets, ord(delimiter))
    )
    frame = _parse(block, delimiter, kinds, mark, direct)
    if frame is None:
        return None
    lines, length = np.arange(frame.height), frame.height
    maybe_short = frame[:, -1].has_nulls()  # polars fills out a short row unasked
    if maybe_short or len(quotes):
        lines, sizes, length = _find_rows(octets, quotes)
        due = np.count_nonzero(sizes) * (frame.width - 1)
        if len(lines) != frame.height or (maybe_short and _count_unquoted(octets, ord(delimiter), quotes) != due):
            return None
        if not (written := sizes >= frame.width).all():
            frame, lines = frame.filter(written), lines[written]
    try:
        return _code(names, frame.get_columns(), kinds, mark) if frame.height else [], lines, length
    except OverflowError:
        return None


def word_columns(names: Sequence[str], cells: pl.Series) -> list[Column]:
    """Code columns of text that stand end to end in `cells`. Each has its values in the order that they are met."""
    cells = cells.fill_null("") if cells.has_nulls() else cells
    distinct = cells.head(1000).unique(maintain_order=True)
    if len(names) == 1 and len(distinct) == 1000 and cells.n_unique() == len(cells):  # identifiers
        return [Column(names[0], np.arange(len(cells), dtype=code_type(len(cells))), tuple(cells.to_list()))]
    coded = cells.cast(pl.Enum(distinct), strict=False)
    if coded.has_nulls():  # as a rule, the top of a column shows all its values
        distinct = pl.concat([distinct, cells.filter(coded.is_null()).unique(maintain_order=True)])
        coded = cells.cast(pl.Enum(distinct))
    words, codes = distinct.to_list(), coded.to_physical().to_numpy()
    if len(names) == 1:
        return [Column(names[0], codes.astype(code_type(len(words))), tuple(words))]
    columns = []
    backwards = np.arange(len(cells) // len(names))[::-1]
    for name, (ranks, used) in zip(names, rank_rows(codes.reshape(len(names), -1)), strict=True):
        first_row = np.empty(len(used), np.intp)
        first_row[ranks[::-1]] = backwards  # of several assignments to one place, the last holds
        order = first_row.argsort()
        values = tuple(words[int(code)] for code in used[order].tolist())
        columns.append(Column(name, order.argsort().astype(ranks.dtype).take(ranks), values))
    return columns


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


def _find_rows(octets: Octets, quotes: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp], int]:
    """Each row's line and its size in bytes, and the count of lines. A line break inside quotes starts no row."""
    starts = np.concatenate([[0], np.flatnonzero(octets[:-1] == _NEWLINE) + 1])
    lines = np.flatnonzero(np.searchsorted(quotes, starts) % 2 == 0)
    return lines, np.diff(starts[lines], append=len(octets)) - 1, len(starts)


def _count_unquoted(octets: Octets, delimiter: int, quotes: NDArray[np.intp]) -> int:
    found = octets == delimiter
    return int(np.count_nonzero(found & ~np.logical_xor.accumulate(octets == _QUOTE) if len(quotes) else found))


def _kind(cells: Sequence[str], mark: str | None) -> Kind:
    """What a column seems to hold, by its first cells."""
    written = [text for cell in cells if (text := cell.strip()) not in _GAPS]
    if not written or not _NUMBER.fullmatch(written[0]):
        return "words"
    whole = "".join(written).replace("-", "").isdigit()
    if not whole and mark is None:
        return "words"
    if any(len(text) >= FLOAT_DIGITS and (whole or not _is_shortest(text)) for text in written):
        return "long"
    return "whole" if whole else "fractions"


def _is_shortest(text: str) -> bool:
    """Whether this is how a program prints a float, so that the float has all its digits."""
    text = text.replace(",", ".")
    return bool(_NUMBER.fullmatch(text)) and repr(float(text)) == text


def _parse(block: bytes, delimiter: str, kinds: Sequence[Kind], mark: str | None, direct: bool) -> pl.DataFrame | None:
    """Parse the numeric columns straight to numbers, if that is allowed and they all are; else all as text."""
    attempts: list[dict[Kind, pl.DataType]] = [{"whole": pl.Int64(), "fractions": pl.Float64()}, {}]
    gap = next((gap for gap in ("?", "NA") if gap[0].encode() in block and gap.encode() in block), None)
    comma = mark == "," and delimiter != ","
    for types in attempts[not direct :]:
        schema = {str(at): types.get(kind) or pl.String() for at, kind in enumerate(kinds)}
        gaps = {str(at): gap for at, kind in enumerate(kinds) if gap and kind in types} or None
        with suppress(pl.exceptions.PolarsError):
            return pl.read_csv(
                block, has_header=False, separator=delimiter, schema=schema, null_values=gaps, decimal_comma=comma
            )
    return None


def _code(names: Sequence[str], series: Sequence[pl.Series], kinds: Sequence[Kind], mark: str | None) -> list[Column]:
    def code_group(group: list[int]) -> list[Column]:
        own = [names[at] for at in group]
        cells = pl.concat([series[at] for at in group], rechunk=len(group) > 1)
        if kinds[group[0]] == "words":
            return word_columns(own, cells)
        if cells.dtype == pl.String:
            return _numeric_text_columns(own, cells, mark)
        matrix = cells.to_numpy().reshape(len(group), -1)
        if not fits_floats(matrix):
            raise OverflowError("a float would lose some of the digits")
        return number_columns(own, matrix)

    size = max(GROUP_CELLS // max(len(series[0]), 1), 1)
    alike = ([at for at, kind in enumerate(kinds) if kind == wanted] for wanted in get_args(Kind))
    groups = [positions[start : start + size] for positions in alike for start in range(0, len(positions), size)]
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        columns = dict(zip(chain(*groups), chain(*pool.map(code_group, groups)), strict=True))
    return [columns[at] for at in range(len(names))]


def _numeric_text_columns(names: Sequence[str], cells: pl.Series, mark: str | None) -> list[Column]:
    """Code columns of text as numbers where floats say all that the text does, and the others as words."""
    text = cells.str.strip_chars(" ")
    numbers = (text.str.replace(",", ".", literal=True) if mark == "," else text).cast(pl.Float64, strict=False)
    padded = (text.str.starts_with("0") & (numbers >= 1)) | text.str.starts_with("00")
    plain = (numbers.abs() < EXACT) & ~padded & (mark == "." or ~text.str.contains(".", literal=True))
    fine = plain.fill_null(False) | text.fill_null("").is_in(_GAPS)
    long = (text.str.len_bytes() > FLOAT_DIGITS).any()
    height = len(cells) // len(names)
    columns = number_columns(names, numbers.zip_with(plain, pl.Series([np.nan])).to_numpy().reshape(-1, height))
    for at, all_fine in enumerate(np.all(fine.to_numpy().reshape(-1, height), axis=1)):
        distinct = len(columns[at].values)
        if not all_fine or (long and distinct < height and distinct < text.slice(at * height, height).n_unique()):
            columns[at : at + 1] = word_columns(names[at : at + 1], cells.slice(at * height, height))
    return columns
