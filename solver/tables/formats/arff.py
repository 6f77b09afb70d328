"""Weka's ARFF, and KEEL's, which adds ranges and names the inputs and outputs."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from ...errors import Place, RoughcutError, unknown_name
from ..rows import Row
from ..sheet import Sheet, check_size
from .declared import QUOTED, Attribute, Cell, Line, Splitter, content_lines, declared_sheet, give_role, split, unquote

_KEYWORD = re.compile(r"@(\w+)\s*(.*)")
_ATTRIBUTE = re.compile(
    rf"({QUOTED}|[^{{]+?)(?<!\s)(?:\s*+\{{(.*)\}}|\s++(numeric|real|integer|string|date|relational)(?:\s*[\[(].*|(?<=date)\s.*)?)",
    re.IGNORECASE,
)
_SPARSE_CELL = re.compile(rf"\s*(\d{{1,9}})\s+({QUOTED}|[^,]*)\s*(?:,|$)")
_WEIGHT = re.compile(r",\s*+\{\s*+[\d.]++\s*+\}$")


def read_arff(text: TextIO, source: str) -> Sheet:
    """Read an ARFF or a KEEL file."""
    lines = content_lines(text, source, "%", inline=True)
    attributes: list[Attribute] = []
    for number, line in lines:
        place = Place(source, number)
        if not (found := _KEYWORD.fullmatch(line)):
            raise RoughcutError("expected @attribute or @data here", place)
        keyword, rest = found[1].lower(), found[2]
        if keyword == "data":
            break
        if keyword == "attribute":
            attributes.append(_attribute(rest, place))
        elif keyword in ("inputs", "input"):
            for attribute in attributes[:-1]:  # the last is the decision unless @outputs names another
                attribute.role = "ignored" if attribute.role == "condition" else attribute.role
            give_role(attributes, split(rest, ","), "condition", place)
        elif keyword in ("outputs", "output"):
            give_role(attributes, split(rest, ","), "decision", place)
        elif keyword != "relation":
            raise RoughcutError(unknown_name("keyword", f"@{keyword}", ("@relation", "@attribute", "@data")), place)
    else:
        raise RoughcutError("the file ends before its @data line", Place(source))
    first = list(islice(lines, 1))
    if first and first[0][1].startswith("{"):  # a small sparse file can stand for a table far past the limits
        first += lines
        check_size(len(first), len(attributes), Place(source))
    weighted: list[int] = []
    sheet = declared_sheet(attributes, _rows(chain(first, lines), attributes, weighted, source), source, ("<null>",))
    return sheet.noting("The file gives its rows weights, which are not used.") if weighted else sheet


def _attribute(text: str, place: Place) -> Attribute:
    if not (found := _ATTRIBUTE.fullmatch(text)):
        raise RoughcutError("an attribute needs a name, then numeric, string, date or {its values}", place)
    name, values, kind = found.groups()
    if kind is None:
        return Attribute(str(unquote(name)), nominal=True, values=split(values, ","))
    if kind.lower() == "relational":
        raise RoughcutError("a relational attribute holds tables within the table, which cannot be read", place)
    return Attribute(str(unquote(name)), nominal=kind.lower() == "string")


def _rows(lines: Iterator[Line], attributes: Sequence[Attribute], weighted: list[int], source: str) -> Iterator[Row]:
    cells_of = Splitter(len(attributes))
    zeros = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    for number, line in lines:
        if line.endswith("}") and (weight := _WEIGHT.search(line)):
            weighted.append(number)
            line = line[: weight.start()]
        if line.startswith("{"):
            yield number, _sparse_row(line, zeros, Place(source, number))
        elif line.strip(",; \t"):
            yield number, cells_of(line)


def _sparse_row(line: str, zeros: list[Cell], place: Place) -> list[Cell]:
    """A cell that a sparse row leaves out is not missing: it is zero, or the first of the attribute's values."""
    cells, inside, position = zeros.copy(), line[1:-1].strip(), 0
    while position < len(inside) or not line.endswith("}"):
        found = _SPARSE_CELL.match(inside, position)
        if not found or int(found[1]) >= len(cells):
            raise RoughcutError(f"a sparse row is {{index value, ...}}, with indexes below {len(cells)}", place)
        cells[int(found[1])], position = unquote(found[2].strip()), found.end()
    return cells
