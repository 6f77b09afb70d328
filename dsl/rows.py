"""The rows of a table that is written in the file: lines of cells between `|` signs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .tokens import NAME, STRING, Token

_CELL = re.compile(rf'\s*+((?:{STRING}|{NAME}|[^|"“`]++|[^|])*+)\|?')
_QUOTED = re.compile(rf"(?P<STRING>{STRING})|(?P<NAME>{NAME})")
_COMMENT = re.compile(r"#[^|]*|# .*[^|]")  # so `#1` and `# of legs` can still be cells
_RULING = re.compile(r"(?m)[ \t]*(?:\|[ \t]*:?-{3,}:?[ \t]*)+\|?[ \t]*$")


class Row(NamedTuple):
    """A ruling is a line such as `|---|---|`, which holds no data."""

    line: int
    cells: list[Token]
    comment: str
    is_ruling: bool

    @property
    def has_data(self) -> bool:
        return not self.is_ruling and any(cell.text for cell in self.cells)


def split_rows(runs: Iterable[Token]) -> Iterator[Row]:
    """The rows in ROWS tokens. A cell is a STRING or a NAME if it is one quotation, and otherwise a CELL.

    >>> [row] = split_rows([Token("ROWS", '| very high | "a|b" |  # note', 1, 1)])
    >>> [cell.value for cell in row.cells], row.comment
    (['very high', 'a|b'], '# note')
    """
    for run in runs:
        for line, text in enumerate((" " * (run.column - 1) + run.text).split("\n"), run.line):
            yield split_row(text.rstrip(), line)


def regular_rows(runs: Sequence[Token]) -> tuple[Row, int, str] | None:
    """For rows that can be split at every `|`: the header, the line on which the rest start, and their text."""
    if len(runs) != 1:
        return None
    first, _, rest = runs[0].text.partition("\n")
    header, line = split_row(first.rstrip(), runs[0].line), runs[0].line + 1
    if ruling := _RULING.match(rest):
        rest, line = rest[ruling.end() + 1 :], line + 1
    if not header.has_data or not rest.endswith("|") or ("-" in rest and "---" in rest):
        return None
    data = _without_padding(rest.encode(errors="backslashreplace"))
    codes = np.frombuffer(data, np.uint8)  # several times quicker than `str.count`
    bars, breaks = np.flatnonzero(codes == ord("|")), np.flatnonzero(codes == ord("\n"))
    closing = bars[len(header.cells) :: len(header.cells) + 1]
    return (header, line, data.decode()) if np.array_equal(closing + 1, np.append(breaks, len(codes))) else None


def _without_padding(rows: bytes) -> bytes:
    """Numbers are read far quicker without spaces around them, so rows that are mostly numbers lose theirs.

    >>> _without_padding(b"| low  | 1 |"), _without_padding(b"| very low | 1 |")
    (b'|low|1|', b'| very low | 1 |')
    """
    first = rows[: rows.find(b"\n")]
    if 2 * len(re.findall(rb"\| *-?\d", first)) < first.count(b"|") - 1:
        return rows

    def words(text: bytes) -> int:
        codes = np.frombuffer(text, np.uint8)
        in_word = (codes != ord(" ")) & (codes != ord("|"))
        return int(np.count_nonzero(in_word[1:] > in_word[:-1]))

    bare = rows.translate(None, b" ")
    return bare if words(bare) == words(rows) else rows  # unless a space lies within a cell


def split_row(text: str, line: int) -> Row:
    """One line's cells. The last `|` may be left out."""
    cells, position, comment = [], text.index("|") + 1, ""
    while position < len(text) and (found := _CELL.match(text, position)):
        if found[1].startswith("#") and _COMMENT.fullmatch(text, found.start(1)):
            comment = text[found.start(1) :]
            break
        cells.append(cell_token(found[1], line, found.start(1) + 1))
        position = found.end()
    return Row(line, cells, comment, _RULING.fullmatch(text) is not None)


def cell_token(text: str, line: int, column: int) -> Token:
    """The token for the text between two `|` signs."""
    text = text.strip()
    quoted = _QUOTED.fullmatch(text)
    return Token((quoted and quoted.lastgroup) or "CELL", text, line, column)
