"""Telling a file's format by what is in it, since endings such as .dat, .tab and .txt say little."""

import io
import re
from itertools import islice
from pathlib import Path

from ...errors import Place, RoughcutError
from ...files import STANDARD_INPUT, FileName, as_text, open_bytes, read_text
from ..options import Layout
from ..sheet import Sheet
from .delimited import read_delimited

_SIGNATURES = {b"PK\x03\x04": "excel", b"\xd0\xcf\x11\xe0": "excel", b"PAR1": "parquet"}
_OPENINGS = {
    "arff": r"@(?:relation|attribute)\s",
    "rses": r"table\b.*\nattributes\s+\d",
    "rseslib": r"\\b[a-z]*$",
    "isf": r"\*\*attributes",
    "lers": r"<[adx\s,]+>|\[[^\[\];]+\]$",
}
_HEADER_ENDINGS = {"c45": ".names", "rseslib": ".hdr"}
_DATA_ENDINGS = {"c45": (".data", ".test"), "rseslib": (".dat", ".data", ".trn", ".tst")}
_OPENING_CHARACTERS = 1 << 17


def read_file(path: FileName, layout: Layout) -> Sheet:
    """Read a file in any of the formats."""
    path = _data_for(path)
    source = "<stdin>" if path == STANDARD_INPUT else str(path)
    with open_bytes(path) as file:
        kind = layout.get("format") or _SIGNATURES.get(file.read(4))
        file.seek(0)
        if kind == "excel":
            from .excel import read_workbook

            return read_workbook(file, source, layout)
        if kind == "parquet":
            from .frames import read_parquet

            return read_parquet(file, source)
        with as_text(file, source, layout.get("encoding")) as text:
            sheet = _read_text(text, source, kind or _format_of(text, source), layout)
            if layout.get("encoding") or text.encoding.lower().startswith("utf"):
                return sheet
            return sheet.noting(f"Read the text as {text.encoding}; if letters look wrong, use --encoding.")


def _read_text(text: io.TextIOWrapper, source: str, kind: str, layout: Layout) -> Sheet:
    if kind == "csv":
        return read_delimited(text, source, layout)
    from . import arff, c45, isf, lers, rses

    if kind not in _HEADER_ENDINGS:
        readers = {
            "arff": arff.read_arff,
            "keel": arff.read_arff,
            "rses": rses.read_rses,
            "isf": isf.read_isf,
            "lers": lers.read_lers,
        }
        return readers[kind](text, source)
    beside = _beside(source, _HEADER_ENDINGS[kind])
    header = (io.StringIO(read_text(beside, layout.get("encoding"))), str(beside)) if beside else None
    if kind == "rseslib":
        return rses.read_rseslib(text, source, header)
    try:
        return c45.read_c45(text, source, header)
    except RoughcutError as error:
        if layout.get("format"):
            raise
        text.seek(0)  # in the UCI repository, most .names files are prose
        return read_delimited(text, source, layout).noting(
            f"Read without its .names file, which does not fit ({error})."
        )


def _format_of(text: io.TextIOWrapper, source: str) -> str:
    start = text.read(_OPENING_CHARACTERS)
    text.seek(0)
    if 10 * start.count("\0") > len(start):
        raise RoughcutError(
            "this is not a text file, a workbook or Parquet; if it is text, save it as UTF-8", Place(source)
        )
    lines = (line for line in map(str.strip, start.split("\n")) if line and not line.startswith(("%", "#", "!")))
    opening = "\n".join(islice(lines, 20))
    for kind, pattern in _OPENINGS.items():
        if re.match(pattern, opening, re.IGNORECASE | re.MULTILINE):
            return kind
    for kind, ending in _HEADER_ENDINGS.items():
        if Path(source).suffix.lower() in _DATA_ENDINGS[kind] and _beside(source, ending):
            return kind
    return "arff" if Path(source).suffix.lower() == ".arff" and opening.startswith("@") else "csv"


def _data_for(path: FileName) -> FileName:
    """The data file, if `path` is the header that goes with one."""
    for kind, ending in _HEADER_ENDINGS.items():
        if Path(path).suffix.lower() == ending and Path(path).exists():
            if data := _beside(path, *_DATA_ENDINGS[kind]):
                return data
            raise RoughcutError(
                f"this only declares the attributes, and there is no {_DATA_ENDINGS[kind][0]} file beside it",
                Place(str(path)),
            )
    return path


def _beside(path: FileName, *endings: str) -> Path | None:
    files = (Path(path).with_suffix(spelled) for ending in endings for spelled in (ending, ending.upper()))
    return next((file for file in files if file.is_file()), None)
