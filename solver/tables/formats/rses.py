"""The two formats from Warsaw: that of RSES, and that of its successor Rseslib."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

from ...errors import Place, RoughcutError, unknown_name
from ..sheet import Sheet
from .declared import Attribute, Line, Role, Splitter, content_lines, declared_sheet, words

RSES_MISSING = ("MISSING", "NULL")

_ROLES: dict[str, Role] = {"conditional": "condition", "decision": "decision", "text": "label", "skip": "ignored"}
_FEATURES = (*_ROLES, "numeric", "nominal")


def read_rses(text: TextIO, source: str) -> Sheet:
    """Read an RSES table."""
    lines = content_lines(text, source, "%")
    next(lines, None)  # TABLE and its name
    attributes = []
    for number, line in islice(lines, _count(lines, "ATTRIBUTES", source)):
        name, kind, *_ = *map(str, words(line)), "", ""
        if kind.lower() not in ("symbolic", "numeric"):
            raise RoughcutError("an attribute needs a name, then symbolic or numeric", Place(source, number))
        attributes.append(Attribute(name, nominal=kind.lower() == "symbolic"))
    promised = _count(lines, "OBJECTS", source)
    cells_of = Splitter(len(attributes))
    sheet = declared_sheet(attributes, ((number, cells_of(line)) for number, line in lines), source, RSES_MISSING)
    if len(sheet) != promised:
        raise RoughcutError(f"OBJECTS says {promised:,} rows, but the file has {len(sheet):,}", Place(source))
    return sheet


def read_rseslib(text: TextIO, source: str, header: tuple[TextIO, str] | None) -> Sheet:
    """Read Rseslib's data. `header` is the `.hdr` file and its name, for data that have no header of their own."""
    lines = content_lines(text, source, "#")
    first = list(islice(lines, 1))
    if first and first[0][1].startswith("\\"):
        attributes, missing = _rseslib_header(lines, source)
    elif header:
        attributes, missing = _rseslib_header(content_lines(*header, "#"), header[1])
        lines = chain(first, lines)
    else:
        raise RoughcutError(r"there is no \beginheader, and no .hdr file of the same name", Place(source))
    cells_of = Splitter(len(attributes))
    return declared_sheet(attributes, ((number, cells_of(line)) for number, line in lines), source, missing)


def _count(lines: Iterator[Line], keyword: str, source: str) -> int:
    number, line = next(lines, (None, ""))
    if not (found := re.fullmatch(rf"{keyword}\s+(\d{{1,12}})", line, re.IGNORECASE)):
        raise RoughcutError(f"expected {keyword} and a count", Place(source, number))
    return int(found[1])


def _rseslib_header(lines: Iterator[Line], source: str) -> tuple[list[Attribute], list[str]]:
    attributes: list[Attribute] = []
    missing: list[str] = []
    for number, line in lines:
        if line.lower().startswith("\\e"):
            break
        name, *features = [str(word) for word in words(line.partition("{")[0])] or ["\\"]
        if name.lower() == "missing_value":
            missing += features
        elif not name.startswith("\\"):
            known = [_feature(word, Place(source, number)) for word in features]
            roles = [_ROLES[feature] for feature in known if feature in _ROLES]
            role: Role = "ignored" if "ignored" in roles else roles[0] if roles else "condition"
            attributes.append(Attribute(name, "numeric" not in known, role))
    return attributes, missing


def _feature(word: str, place: Place) -> str:
    """Rseslib lets a keyword be cut short."""
    meant = [feature for feature in _FEATURES if feature.startswith(word.lower())]
    if len(meant) != 1:
        raise RoughcutError(unknown_name("role or type", word, _FEATURES), place)
    return meant[0]
