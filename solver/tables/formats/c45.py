"""The pair of files that C4.5 reads: `.names` declares, and `.data` holds the rows."""

import re
from typing import TextIO

from ...errors import Place, RoughcutError
from ..sheet import Sheet
from .declared import Attribute, Role, content_lines, declared_sheet

_ROLES: dict[str, Role] = {"ignore": "ignored", "label": "label"}
_CELL = re.compile(r"((?:\\.|[^,\\])*+),")
_ENTRY = re.compile(r"((?:\\.|[^:\\])++):(.*)")


def read_c45(text: TextIO, source: str, header: tuple[TextIO, str] | None) -> Sheet:
    """Read C4.5's data. `header` is the `.names` file and its name."""
    if header is None:
        raise RoughcutError("there is no .names file of the same name", Place(source))
    rows = ((number, _cells(line)) for number, line in content_lines(text, source, "|", inline=True))
    return declared_sheet(_attributes(*header), rows, source)


def _attributes(text: TextIO, source: str) -> list[Attribute]:
    entries: list[tuple[str, list[str]]] = [("class", [])]
    for number, line in content_lines(text, source, "|", inline=True):
        if found := _ENTRY.fullmatch(line):
            entries.append((_unescaped(found[1]), [found[2]]))
        elif entries[-1][1] and not entries[-1][1][-1].endswith(",") and entries[-1][1][-1].strip():
            raise RoughcutError("expected an attribute, as in name: continuous. or name: a, b.", Place(source, number))
        else:
            entries[-1][1].append(line)  # a list of values may go on over several lines
    classes, *attributes = (_attribute(name, _cells(" ".join(lines))) for name, lines in entries)
    named = [attribute for attribute in attributes if [attribute.name] == classes.values]  # as C5.0 names its target
    (named or [classes])[0].role = "decision"
    return attributes if named else [*attributes, classes]


def _attribute(name: str, values: list[str]) -> Attribute:
    kind = values[0].lower() if len(values) == 1 else ""
    return Attribute(name, kind != "continuous", _ROLES.get(kind, "condition"), values)


def _cells(line: str) -> list[str]:
    line = line if line.endswith("\\.") else line.removesuffix(".")
    return (
        [_unescaped(cell) for cell in _CELL.findall(line + ",")]
        if "\\" in line
        else list(map(str.strip, line.split(",")))
    )


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.strip())
