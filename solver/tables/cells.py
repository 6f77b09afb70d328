"""What one cell or typed answer means, taken by itself."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, time
from decimal import Decimal
from numbers import Integral, Real
from typing import TypeVar

import numpy as np

from ..errors import RoughcutError
from .table import Value

V = TypeVar("V", bound=Value)

MISSING = ("", "?")

_PLAIN = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?")
_PADDED = re.compile(r"0\d+")
_WRITTEN = {
    ".": re.compile(r"[+-]?(?:(?:[1-9]\d{0,2}(?:,\d\d)*(?:[, '’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?"),
    ",": re.compile(r"[+-]?(?:(?:[1-9]\d{0,2}(?:[. '’]\d{3})+|\d+)(?:,\d+)?|,\d+)(?:[eE][+-]?\d{1,3})?"),
}
_SIGNS = dict(zip("−－＋．，\xa0\u202f\u2009", "--+.,   ", strict=True))
_TO_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_TO_ASCII = str.maketrans(_SIGNS)
_GENOTYPE = re.compile(r"(?:([^\W\d_])[/|]?\1+[ /;-]?)+")
_LONGEST_NUMBER = 300


def clean(cell: object) -> Value:
    """The value that a cell or an answer stands for. What could be read in two ways stays text.

    >>> [clean(cell) for cell in (" 11.2", "36,6", "1.0", "?", " very  high ", "007", "1,234", True)]
    [11.2, 36.6, 1, None, 'very high', '007', '1,234', 'true']
    """
    if not isinstance(cell, str):
        return _from_object(cell)
    text = trim(cell)
    if text in MISSING:
        return None
    number = read_number(text, ".")
    if "," in text or "，" in text or number is None:
        other = read_number(text, ",")
        number = other if number is None else number if other is None else None
    return text if number is None or is_padded(text) else number


def as_number(cell: object, what: str) -> int | float:
    """The number in a cell or an answer that must hold one. `what` names it in the error.

    >>> as_number("07", "age"), as_number("1,234.5", "dose")
    (7, 1234.5)
    """
    value = clean(cell)
    if isinstance(value, int | float):
        return value
    point, comma = (read_number(value or "", mark) for mark in ".,")
    if point is None:
        raise RoughcutError(f"{what} must be a number, not {str(cell).strip()!r}")
    if point != comma:
        raise RoughcutError(f"{what}: {value!r} could be {point} or {comma}; write it as one of those")
    return point


def match(cell: object, allowed: Iterable[V]) -> V | None:
    """The allowed value that a cell or an answer means, if there is exactly one.

    >>> match("Yes ", ["yes", "no"]), match("2.0", [1, 2]), match("Aa", ["aa", "bb"])
    ('yes', 2, None)
    """
    choices = list(allowed)
    if isinstance(cell, str) and cell in choices:
        return choices[choices.index(cell)]  # type: ignore[arg-type]
    value = clean(cell)
    found = [choice for choice in choices if clean(choice) == value]
    if not found and isinstance(value, str) and not is_genotype(value):
        found = [choice for choice in choices if str(clean(choice)).casefold() == value.casefold()]
    return found[0] if len(found) == 1 else None


def trim(text: str) -> str:
    """Text without the differences that nobody can see: stray spaces, and two ways to store one accent."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).strip("\ufeff\u200b\u200e\u200f")
    return " ".join(text.split())


def read_number(text: str, mark: str) -> int | float | None:
    """The number that `text` spells when `mark` is the decimal mark. Whole numbers are exact, however long.

    >>> read_number("1.234,5", ","), read_number("1.234,5", "."), read_number("90071992547409931.0", ".")
    (1234.5, None, 90071992547409931)
    """
    if len(text) > _LONGEST_NUMBER:
        return None
    if mark != "." or not _PLAIN.fullmatch(text):
        text = text.translate(_TO_ASCII)
        if not _WRITTEN[mark].fullmatch(text):
            return None
        text = text.translate(_TO_PLAIN[mark])
    number = float(text)
    if not number.is_integer():
        return number if math.isfinite(number) else None
    return int(number) if abs(number) < 2**53 else int(Decimal(text))


def is_padded(text: str) -> bool:
    """Whether this is a code such as 007, whose zeros would be lost in a number."""
    return _PADDED.fullmatch(text) is not None


def is_genotype(text: str) -> bool:
    """Whether this is made of repeated letters, as `Aa` and `AaBB` are, where the case carries the meaning."""
    return _GENOTYPE.fullmatch(text.casefold()) is not None


def _from_object(cell: object) -> Value:
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):  # pandas' two, known without importing it
        return None
    if isinstance(cell, bool | np.bool_):
        return "true" if cell else "false"
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Real) and not isinstance(cell, np.float32 | np.float16):
        number = float(cell)
        return None if math.isnan(number) else int(number) if number.is_integer() else number
    if isinstance(cell, np.floating | Decimal):
        return None if math.isnan(cell) else clean(str(cell))  # by its digits: float32 0.1 is 0.1
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return clean(cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else str(cell))
