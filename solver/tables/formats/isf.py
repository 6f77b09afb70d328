"""ISF, the format of ROSE2 and 4eMka."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import TextIO

from ...errors import Place, RoughcutError
from ..rows import Row
from ..sheet import Sheet
from .declared import Attribute, Line, Splitter, content_lines, declared_sheet, give_role, split

_ATTRIBUTE = re.compile(r"([+-]?)\s*+([^:]++):\s*+(?:\[(.*)\]|\((.*?)\))(.*)")
_DECISION = re.compile(r"decision\s*:\s*+([^\[(]+)", re.IGNORECASE)
_LABELLED = re.compile(r"([^\s:,][^:,]*):(?:\s+|(?!\d\d\b))(.*)")
_PREFERENCE = re.compile(r"\b(?:gain|cost)\b", re.IGNORECASE)


def read_isf(text: TextIO, source: str) -> Sheet:
    """Read an ISF file."""
    lines = content_lines(text, source, "#")
    attributes: list[Attribute] = []
    section, ordered = "", False
    for number, line in lines:
        place = Place(source, number)
        if line.startswith("**"):
            if (section := line[2:].strip().upper()) == "EXAMPLES":
                break
        elif section == "PREFERENCES":
            ordered |= bool(_PREFERENCE.search(line))
        elif found := _DECISION.fullmatch(line):
            give_role(attributes, split(found[1], ","), "decision", place)
        else:
            attributes.append(_attribute(line, place))
    else:
        raise RoughcutError("the file ends before its **EXAMPLES line", Place(source))
    examples = takewhile(lambda line: not line[1].startswith("**"), lines)
    first = list(islice(examples, 1))
    labelled = any(_LABELLED.fullmatch(line) for _, line in first)
    rows = _rows(chain(first, examples), len(attributes), labelled)
    sheet = declared_sheet([Attribute("example", role="label")] * labelled + attributes, rows, source)
    return (
        sheet.noting("The gain and cost marks are not used: values are told apart, not ranked.") if ordered else sheet
    )


def _attribute(line: str, place: Place) -> Attribute:
    if not (found := _ATTRIBUTE.fullmatch(line)):
        raise RoughcutError("expected an attribute, as in + name: (continuous) or + name: [a, b]", place)
    sign, name, values, kind, marks = found.groups("")
    nominal = bool(values) or "nominal" in kind.lower()
    attribute = Attribute(name, nominal, "ignored" if sign == "-" else "condition", split(values, ","))
    if "decision" in marks.lower():
        attribute.role = "decision"
    return attribute


def _rows(lines: Iterator[Line], width: int, labelled: bool) -> Iterator[Row]:
    cells_of = Splitter(width)
    for number, line in lines:
        if not labelled:
            yield number, cells_of(line)
        else:
            found = _LABELLED.fullmatch(line)
            yield number, [found[1], *cells_of(found[2])] if found else ["", *cells_of(line)]
