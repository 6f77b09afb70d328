"""CSV, TSV and their kin.

The standard library's reader defines what a file means, and finds the line of a fault. A large file is read in
blocks, and each block that is regular goes to polars instead.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import TextIO

import numpy as np

from ...errors import Place, RoughcutError
from ..headers import HEAD_ROWS, find_heading, is_blank
from ..options import Layout
from ..rows import Collector, Row, ragged
from ..sheet import Sheet, numbered
from ..table import Column, Numbers

FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-].*[\w(])", re.DOTALL)
"""Text that a spreadsheet would run. It is written after an apostrophe, which is taken off again in reading."""

LONGEST_LINE = 50_000_000
BLOCK = 16 << 20
BULK = 1 << 20
"""From this many characters on, polars saves more time than it takes to load."""

_DELIMITERS = "\t;,|，；"
_DELIMITER_NAMES = {"tab": "\t", r"\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_HEAD_CHARACTERS = 1 << 17
_FEWEST_HEAD_LINES = 10


def read_delimited(text: TextIO, source: str, layout: Layout) -> Sheet:
    """Read delimited text."""
    head = _read_head(text, source, layout.get("header") or 0)
    delimiter = _chosen_delimiter(layout.get("delimiter"))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):  # Excel's way to say it
        delimiter, head[0] = delimiter or _chosen_delimiter(declared[1]), "\n"
    delimiter = delimiter or _likely_delimiter(head)
    heading = find_heading(_head_rows(head, delimiter, source), layout.get("header"), source)
    body = _Body(Collector([_unescaped(name) for name in heading.names], source), source, delimiter, heading.data_line)
    point = layout.get("decimal") != "comma" and (delimiter == "," or not re.search(r"\d,\d", "".join(head)))
    body.read("".join(head[heading.data_line - 1 :]), text, point)
    skipped = [f"Skipped {numbered('line', body.remarks)}, a remark rather than a row."] if body.remarks else []
    sheet = body.collector.sheet(notes=(*heading.notes, *skipped), delimiter=delimiter)
    return replace(sheet, columns=tuple(map(_without_escapes, sheet.columns)))


def read_rows(names: list[str], text: str, delimiter: str, source: str, line: int) -> Sheet:
    """Read text that is all rows of data, the first of them on `line`."""
    body = _Body(Collector(names, source), source, delimiter, line)
    body.read(text, io.StringIO(), point="," not in text)
    return body.collector.sheet()


class _Body:
    """Reads the rows under the header, and keeps count of the lines."""

    def __init__(self, collector: Collector, source: str, delimiter: str, line: int) -> None:
        self.collector = collector
        self.source = source
        self.delimiter = delimiter
        self.line = line
        self.remarks: list[int] = []
        self._footnote: RoughcutError | None = None
        self._after_blank = False

    def read(self, start: str, text: TextIO, point: bool) -> None:
        """Read `start` and the rest of `text`. `point` says that 1.234 is sure to be a fraction."""
        while block := start + text.read(BLOCK) + read_line(text, self.source):
            start = ""
            if len(block) < BULK or self._footnote or not self._read_bulk(block, point):
                self.collector.add_rows(self._rows(block, text))

    def _read_bulk(self, block: str, point: bool) -> bool:
        from .bulk import read_block

        read = read_block(block.encode(), self.delimiter, self.collector.names, point)
        if read is None:
            return False
        columns, lines, length = read
        self.collector.add_columns(columns, (lines + self.line).astype(np.uint32))
        self.line += length
        return True

    def _rows(self, block: str, text: TextIO) -> Iterator[Row]:
        """The rows that start in `block`. The last may go on in `text`, if a quoted cell has a line break."""
        width, first = len(self.collector.names), self.line
        lines = io.StringIO(block).readlines()
        more = iter(lambda: read_line(text, self.source), "")
        for line, cells, after in _parse(chain(lines, more), self.delimiter, self.source, first):
            self.line = after
            if len(cells) == width or self._mend(line, cells):
                if self._footnote and not is_blank(cells):
                    raise self._footnote
                self._after_blank = False
                yield line, cells
            if self.line - first >= len(lines):
                break

    def _mend(self, line: int, cells: list[str]) -> bool:
        """Bring a row of the wrong length to the right one if only blanks differ; else skip it if it is no row."""
        names = self.collector.names
        if is_blank(cells):
            self._after_blank = True
            return False
        if is_blank(cells[len(names) :]) and is_blank(names[len(cells) :]):
            cells[:] = (cells + [""] * len(names))[: len(names)]
            return True
        advice = f"; a cell that holds {self.delimiter!r} needs quotes, and each column a name" * (
            len(cells) > len(names)
        )
        error = ragged(len(cells), len(names), Place(self.source, line), advice)
        if not cells[0].startswith(("#", "```")):
            if len(cells) > 1 or not self._after_blank:
                raise error
            self._footnote = self._footnote or error  # a footnote, unless more rows follow
        self.remarks.append(line)
        return False


def _parse(lines: Iterable[str], delimiter: str, source: str, first: int = 1) -> Iterator[tuple[int, list[str], int]]:
    """Each row's line, its cells, and the line after it."""
    ended = False

    def watched() -> Iterator[str]:
        nonlocal ended
        yield from (line.strip().replace("\t", " ") + "\n" for line in lines) if delimiter == " " else lines
        ended = True

    reader = csv.reader(watched(), delimiter=delimiter, skipinitialspace=True)
    line = first
    try:
        for cells in reader:
            if ended:
                raise _OpenQuoteError("a quote opens in this row and never closes", Place(source, line))
            yield line, cells, (line := first + reader.line_num)
    except csv.Error:
        message = f"a cell is longer than {csv.field_size_limit():,} characters; is a quote left open?"
        raise RoughcutError(message, Place(source, line)) from None


class _OpenQuoteError(RoughcutError):
    """The text ends inside a quoted cell."""


def read_line(text: TextIO, source: str) -> str:
    """The next line, or an empty string at the end."""
    line = text.readline(LONGEST_LINE)
    if len(line) == LONGEST_LINE:
        raise RoughcutError(f"a line is longer than the limit of {LONGEST_LINE:,} characters", Place(source))
    return line


def _read_head(text: TextIO, source: str, header: int) -> list[str]:
    """Enough lines to find the delimiter and the header by."""
    lines: list[str] = []
    size = written = 0
    while written < header + _FEWEST_HEAD_LINES or (size < _HEAD_CHARACTERS and written < HEAD_ROWS):
        if not (line := read_line(text, source)):
            break
        lines.append(line)
        size += len(line)
        written += bool(line.strip(_DELIMITERS + " \n"))
    return lines


def _head_rows(head: list[str], delimiter: str, source: str) -> list[Row]:
    rows: list[Row] = []
    after = 1
    try:
        for line, cells, after in _parse(head, delimiter, source):  # noqa: B007
            rows.append((line, cells))
    except _OpenQuoteError:  # the head may end in the middle of a row
        if all(is_blank(cells) for _, cells in rows):
            raise
    return [*rows, (after - 1, [])]


def _chosen_delimiter(word: str | None) -> str | None:
    delimiter = word and _DELIMITER_NAMES.get(word, word)
    if delimiter and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise RoughcutError(f"the delimiter must be one character, tab or space, not {word!r}")
    return delimiter


def _likely_delimiter(head: list[str]) -> str:
    """The delimiter that splits the most lines, and splits them most evenly. Spaces count if nothing else does."""

    def widths(delimiter: str) -> Counter[int]:
        found: Counter[int] = Counter()
        with suppress(RoughcutError):
            found.update(len(cells) for _, cells, _ in _parse(head, delimiter, "") if cells)
        return found

    def score(delimiter: str) -> int:
        counts = [count for width, count in widths(delimiter).items() if width > 1]
        return sum(counts) + max(counts, default=0)

    scores = {delimiter: score(delimiter) for delimiter in _DELIMITERS if any(delimiter in line for line in head)}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    spaced = widths(" ")
    return " " if len(spaced) <= 2 and 1 not in spaced else ","


def _unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _without_escapes(column: Column) -> Column:
    if isinstance(column.values, Numbers) or "'" not in "".join(map(str, column.values)):
        return column
    return replace(column, values=tuple(_unescaped(cell) if isinstance(cell, str) else cell for cell in column.values))
