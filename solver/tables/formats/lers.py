"""The format of LERS and of the LEM2 programs that follow it."""

from collections.abc import Iterator
from typing import TextIO

from ...errors import Place, RoughcutError
from ..rows import Row
from ..sheet import Sheet
from .declared import Attribute, Cell, Line, Role, content_lines, declared_sheet, words

_ROLES: dict[Cell, Role] = {"a": "condition", "d": "decision", "x": "ignored"}


def read_lers(text: TextIO, source: str) -> Sheet:
    """Read a LERS file. Its lost values, "do not care" conditions and attribute-concept values are all missing."""
    lines = content_lines(text, source, "!", inline=True)
    head, number = "", None
    for number, line in lines:  # noqa: B007
        head += f" {line}"
        if "]" in line:
            break
    before, opening, names = head.partition("[")
    if not opening or not names.endswith("]"):
        raise RoughcutError("expected the names of the attributes, between [ and ]", Place(source, number))
    attributes = [Attribute(str(name)) for name in words(names[:-1])]
    if letters := words(before.strip(" <>").lower()):
        if len(letters) != len(attributes) or not set(letters) <= set(_ROLES):
            raise RoughcutError(
                f"< > must hold a, d or x for each of the {len(attributes)} names", Place(source, number)
            )
        for attribute, letter in zip(attributes, letters, strict=True):
            attribute.role = _ROLES[letter]
    return declared_sheet(attributes, _cases(lines, len(attributes)), source, ("*", "-"))


def _cases(lines: Iterator[Line], width: int) -> Iterator[Row]:
    """A case may span lines, but it has to end where a line does: else one lost value would shift all the rest."""
    cells: list[Cell] = []
    start = 0
    for number, line in lines:
        more = words(line)
        if cells and len(cells) + len(more) > width:
            break
        start = start if cells else number
        cells += more
        if len(cells) >= width:
            size = len(cells) if len(cells) % width else width
            yield from ((start, cells[at : at + size]) for at in range(0, len(cells), size))
            cells = []
    if cells:
        yield start, cells
