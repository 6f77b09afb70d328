"""CSV, TSV and their kin.

The standard library's reader defines what a file means, and finds the line of a fault. A large file is read in
blocks, and each block that is regular goes to polars instead.
"""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice
from typing import IO, AnyStr, TextIO, cast

import numpy as np

from ...errors import Place, RoughcutError
from ..coding import all_text, map_text
from ..headers import HEAD_ROWS, find_heading, is_blank
from ..options import Layout
from ..rows import Collector, Row, ragged
from ..sheet import Sheet, numbered
from ..tidy import decimal_marks
from ..trimming import drop_furniture

FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-].*[\w(])", re.DOTALL)
"""Text that a spreadsheet would run. It is written after an apostrophe, which is taken off again in reading."""

LONGEST_LINE = 50_000_000
BLOCK = 64 << 20
BULK = 1 << 20
"""From this many bytes on, polars saves more time than it takes to load. A column counts as some bytes."""

_COLUMN_COST = 150
_DELIMITERS = "\t;,|，；"
_DELIMITER_NAMES = {"tab": "\t", r"\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_ONE_COLUMN = re.compile(r"[^\t;,|\n]+\n(?: *+(?:-?\d+(?:,\d+)?|\?)? *+(?:\n|$))++")  # of numbers with decimal commas
_QUOTED_CELL = re.compile(r'(?<![\w"])"(?:[^"]|"")*+"')
_HEAD_CHARACTERS = 1 << 17
_FEWEST_HEAD_LINES = 10
_MOST_BLANK_HEAD_LINES = 10_000


def read_delimited(text: io.TextIOWrapper, source: str, layout: Layout) -> Sheet:
    """Read delimited text."""
    head = _read_head(text, source, layout.get("header") or 0)
    delimiter = _chosen_delimiter(layout.get("delimiter"))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):  # Excel's way to say it
        delimiter, head[0] = delimiter or _chosen_delimiter(declared[1]), "\n"
    delimiter = delimiter or _likely_delimiter(head)
    rows = _head_rows(head, delimiter, source)
    if len(rows) > 2 and head[1].startswith(f'"1"{delimiter}') and len(rows[1][1]) == len(rows[0][1]) + 1:
        rows[0] = (1, ["", *rows[0][1]])  # R's write.table numbers the rows, and gives that column no heading
    heading = find_heading(rows, layout.get("header"), source)
    names = list(map(_unescaped, heading.names))
    if any(line.startswith("# ") for line in head[: heading.data_line - 1]):  # as numpy.savetxt writes a header
        names[0] = names[0].removeprefix("# ")
    marks = decimal_marks(layout, (cell for line, cells in rows if line >= heading.data_line for cell in cells))
    with _as_utf8(text) as file:
        for _ in range(heading.data_line - 1):
            file.readline()
        sheet = read_body(file, names, delimiter, Place(source, heading.data_line), marks)
    columns = tuple(map_text(column, _unescaped) if "'" in all_text(column) else column for column in sheet.columns)
    return drop_furniture(replace(sheet, columns=columns, notes=heading.notes + sheet.notes))


def read_body(file: IO[bytes], names: list[str], delimiter: str, start: Place, marks: set[str]) -> Sheet:
    """Read the rest of a UTF-8 file, which is all rows. `marks` are the decimal marks that its top shows."""
    mark = None if len(marks) > 1 else next(iter(marks), ".")
    body = _Body(Collector(names, start.file), start.file, delimiter, start.line or 1)
    large = False
    while block := _read_block(file, start.file):
        large = large or len(block) + _COLUMN_COST * len(names) >= BULK
        if not (large and body.add_in_bulk(block, mark)):
            body.add_by_rows(block, file)
    notes = [f"Skipped {numbered('line', body.remarks)}, a remark rather than a row."] if body.remarks else []
    return body.collector.sheet(notes=tuple(notes), delimiter=delimiter, marks=frozenset(marks))


class _Body:
    """Takes the rows under the header, block by block, and keeps count of the lines."""

    def __init__(self, collector: Collector, source: str, delimiter: str, line: int) -> None:
        self.collector = collector
        self.source = source
        self.delimiter = delimiter
        self.line = line
        self.remarks: list[int] = []
        self._footnote: RoughcutError | None = None
        self._after_blank = False

    def add_in_bulk(self, block: bytes, mark: str | None) -> bool:
        """Add a block's rows if it is regular, and say whether it was."""
        from .bulk import read_block

        names = self.collector.names
        sample: list[list[str]] = []
        with suppress(RoughcutError):  # a fault is reported when the block is read by rows
            top = _parse(map(bytes.decode, io.BytesIO(block)), self.delimiter, self.source)
            sample += (cells for _, cells, _ in islice(top, 3 + 2000 // len(names)) if len(cells) == len(names))
        if self._footnote or not (read := read_block(block, self.delimiter, names, sample, mark)):
            return False
        columns, lines, length = read
        if columns:
            self.collector.add_columns(columns, (lines + self.line).astype(np.uint32))
        self.line += length
        return True

    def add_by_rows(self, block: bytes, file: IO[bytes]) -> None:
        """Add the rows that start in a block. The last may go on in `file`, if a quoted cell has a line break."""
        more = iter(lambda: read_line(file, self.source), b"")
        self.collector.add_rows(self._rows(map(bytes.decode, chain(io.BytesIO(block), more)), block.count(b"\n")))

    def _rows(self, lines: Iterator[str], count: int) -> Iterator[Row]:
        width, end = len(self.collector.names), self.line + count
        for line, cells, after in _parse(lines, self.delimiter, self.source, self.line):
            if len(cells) == width or self._mend(line, cells):
                if self._footnote and not is_blank(cells):
                    raise self._footnote
                self._after_blank = False
                yield line, cells
            if after >= end:
                self.line = after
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


def read_line(file: IO[AnyStr], source: str) -> AnyStr:
    """The next line, which is empty at the end."""
    line = file.readline(LONGEST_LINE)
    if len(line) == LONGEST_LINE:
        raise RoughcutError(f"a line is longer than the limit of {LONGEST_LINE:,} characters", Place(source))
    return line


@contextmanager
def _as_utf8(text: io.TextIOWrapper) -> Iterator[IO[bytes]]:
    """The text from its start, in UTF-8, with lines that `readline` can find. Most files are that already."""
    old_mac = text.newlines == "\r" or (isinstance(text.newlines, tuple) and "\r" in text.newlines)
    text.seek(0)
    if text.encoding == "utf-8-sig" and not old_mac:
        file = cast(IO[bytes], text.buffer)
        file.seek(len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0)
        yield file
        return
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(BLOCK) as copy:
        while part := text.read(BULK):
            copy.write(part.encode())
        copy.seek(0)
        yield copy


def _read_block(file: IO[bytes], source: str) -> bytes:
    """Whole lines, each ending in a line feed. Their size is found first, so that they are copied only once."""
    start = file.tell()
    file.seek(min(start + BLOCK, file.seek(0, io.SEEK_END)))
    read_line(file, source)
    size = file.tell() - start
    file.seek(start)
    block = file.read(size)
    if b"\r" in block:
        block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return block if block.endswith(b"\n") or not block else block + b"\n"


def _read_head(text: TextIO, source: str, header: int) -> list[str]:
    """Enough lines to find the delimiter and the header by."""
    lines: list[str] = []
    size = written = 0
    while written < header + _FEWEST_HEAD_LINES or (size < _HEAD_CHARACTERS and written < HEAD_ROWS):
        if len(lines) - written > _MOST_BLANK_HEAD_LINES:
            if not written:
                raise RoughcutError(f"the first {_MOST_BLANK_HEAD_LINES:,} lines are empty", Place(source))
            break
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

    if _ONE_COLUMN.fullmatch(text := "".join(head)):
        return ";"
    unquoted = _QUOTED_CELL.sub("", text)
    scores = {delimiter: score(delimiter) for delimiter in _DELIMITERS if delimiter in unquoted}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    spaced = widths(" ")
    return " " if len(spaced) <= 2 and 1 not in spaced else ","


def _unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
