"""What the formats that declare their attributes have in common: lines, quoted words, and rows under a declaration."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TextIO

from ...errors import Place, RoughcutError, unknown_name
from ..cells import Verbatim, fold, trim
from ..coding import map_text
from ..rows import Row, collect
from ..sheet import Sheet
from ..table import Column
from .delimited import read_line

Line = tuple[int, str]
Cell = str | Verbatim
Role = Literal["condition", "decision", "label", "ignored"]

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_QUOTED = re.compile(QUOTED)
_SPACED = re.compile(rf"(?:{QUOTED})(?![^\s,])|[^\s,]+")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


@dataclass
class Attribute:
    """A column as its file declares it."""

    name: str
    nominal: bool = False
    role: Role = "condition"
    values: Sequence[Cell] = ()


def content_lines(text: TextIO, source: str, comment: str, inline: bool = False) -> Iterator[Line]:
    """The lines that say something, with their numbers. `comment` starts a line of comment, or any part if `inline`."""
    before_comment = re.compile(rf"(?:(?<![^\s,{{])(?:{QUOTED})|\\.|[^{comment}])*+")
    for number, line in enumerate(iter(lambda: read_line(text, source), ""), 1):
        if inline and comment in line and (found := before_comment.match(line)):
            line = found[0]
        if (line := line.strip().strip("\x1a")) and not line.startswith(comment):
            yield number, line


def words(text: str) -> list[Cell]:
    """Split at spaces and commas, outside quotes."""
    if "'" in text or '"' in text:
        return [unquote(word) for word in _SPACED.findall(text)]
    return list(text.replace(",", " ").split())


def split(text: str, separator: str) -> list[Cell]:
    """Split at a separator, outside quotes. Cells may be empty, or hold spaces."""
    if "'" not in text and '"' not in text:
        return list(text.split(separator))
    cells = re.findall(rf"( *(?:{QUOTED}) *|[^{separator}]*){separator}", text + separator)
    return [unquote(cell.strip()) for cell in cells]


def unquote(word: str) -> Cell:
    """A word without its quotes and escapes. In quotes, a mark for a missing value is a value like any other."""
    if word[:1] not in "'\"" or not _QUOTED.fullmatch(word):
        return word
    text = (
        re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), word[1:-1]) if "\\" in word else word[1:-1]
    )
    return Verbatim(text) if text in ("?", "MISSING", "NULL") else text


class Splitter:
    """Splits a file's rows at commas, semicolons, tabs or spaces: whichever gives its first row the right length."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.separator: str | None = None

    def __call__(self, text: str) -> list[Cell]:
        if self.separator is None:
            bare = _QUOTED.sub("", text)
            fitting = (mark for mark in ",;\t " if mark in bare and len(self._split(text, mark)) == self.width)
            self.separator = next(fitting, "," if "," in bare else " ")
        return self._split(text, self.separator)

    def _split(self, text: str, separator: str) -> list[Cell]:
        cells = words(text) if separator == " " else split(text, separator)
        return cells[:-1] if len(cells) == self.width + 1 and cells[-1] == "" else cells


def give_role(attributes: Sequence[Attribute], names: Iterable[Cell], role: Role, place: Place) -> None:
    """Give a role to the attributes that a line of the file names."""
    known = {attribute.name: attribute for attribute in attributes}
    for name in (trim(str(name)) for name in names):
        if name not in known:
            raise RoughcutError(unknown_name("attribute", name, known), place)
        known[name].role = role


def declared_sheet(
    attributes: Sequence[Attribute], rows: Iterable[Row], source: str, missing: Collection[str] = ()
) -> Sheet:
    """The sheet of these attributes and rows. `missing` holds the format's own marks for a missing value."""
    if not attributes:
        raise RoughcutError("the file declares no attributes", Place(source))
    sheet = collect([trim(attribute.name) for attribute in attributes], rows, source)

    def having(role: Role) -> tuple[str, ...]:
        return tuple(name for name, attribute in zip(sheet.names, attributes, strict=True) if attribute.role == role)

    columns = tuple(_as_declared(*pair, missing) for pair in zip(sheet.columns, attributes, strict=True))
    return replace(
        sheet, columns=columns, decisions=having("decision"), labels=having("label"), ignored=having("ignored")
    )


def _as_declared(column: Column, attribute: Attribute, missing: Collection[str]) -> Column:
    """Values that are declared apart stay apart, though they differ only in letter case."""
    declared = {trim(str(value)) for value in attribute.values}
    spellings = Counter(map(fold, declared))
    marks: dict[str, object] = {value: Verbatim(value) for value in declared if spellings[fold(value)] > 1}
    marks |= dict.fromkeys(set(missing) - declared)
    return replace(map_text(column, lambda cell: marks.get(cell.strip(), cell)), nominal=attribute.nominal)
