"""What one cell or typed answer means, taken by itself."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import TypeVar

import numpy as np

from ..errors import RoughcutError
from .dates import read_date
from .table import Value, from_float

V = TypeVar("V", bound=Value)

_PLAIN = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?")
_PADDED = re.compile(r"0\d+")
_WRITTEN = {
    ".": re.compile(r"[+-]?(?:(?:[1-9]\d{0,2}(?:,\d\d)*(?:[, '’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?"),
    ",": re.compile(r"[+-]?(?:(?:[1-9]\d{0,2}(?:[. '’]\d{3})+|\d+)(?:,\d+)?|,\d+)(?:[eE][+-]?\d{1,3})?"),
}
_TO_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_TO_ASCII = {ord("−"): ord("-")} | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
_GENOTYPE = re.compile(r"(?:([^\W\d_])[/|]?\1++[ /;-]?)++")
_LONGEST_NUMBER = 400  # room for any float, written out in full
_INVISIBLE = "\0\x1a\ufeff\u200b\u200e\u200f "


@dataclass(frozen=True, slots=True)
class Verbatim:
    """A cell that is text exactly as written, even if it looks like a number, a missing value or another cell."""

    text: str

    def __str__(self) -> str:
        return self.text


def clean(cell: object) -> Value:
    """The value that a cell or an answer stands for. What could be read in two ways stays text.

    >>> [clean(cell) for cell in (" 11.2", "36,6", "1.0", "?", " very  high ", "007", "1,234", True)]
    [11.2, 36.6, 1, None, 'very high', '007', '1,234', 'true']
    """
    if not isinstance(cell, str):
        return _from_object(cell)
    text = trim(cell)
    if is_missing(text):
        return None
    point = read_number(text, ".")
    if point is None or "," in text:
        comma = read_number(text, ",")
        if (point is None) != (comma is None):
            return comma if point is None else point
        return read_date(text) or text
    return text if is_padded(text) else point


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
        return choices[choices.index(cell)]
    value = clean(cell)
    found = [choice for choice in choices if clean(choice) == value]
    if not found and isinstance(value, str) and not is_genotype(value):
        found = [choice for choice in choices if fold(str(clean(choice))) == fold(value)]
    return found[0] if len(found) == 1 else None


def trim(text: str) -> str:
    """Text without the differences that nobody can see: stray spaces, and two ways to store one accent."""
    return " ".join(unicodedata.normalize("NFC", text).split()).strip(_INVISIBLE)


def narrow(text: str) -> str:
    """Text with the full-width letters and signs of East Asian keyboards as ordinary ones."""
    return text if text.isascii() else text.translate(_TO_ASCII)


def fold(text: str) -> str:
    """What is left of a word when letter case and width are set aside."""
    return narrow(text).casefold()


def is_missing(text: str) -> bool:
    """Whether trimmed text means a missing value wherever it stands."""
    return text in ("", "?", "？")


def read_number(text: str, mark: str) -> int | float | None:
    """The number that `text` spells when `mark` is the decimal mark. Whole numbers are exact, however long.

    >>> read_number("1.234,5", ","), read_number("1.234,5", "."), read_number("90071992547409931.0", ".")
    (1234.5, None, 90071992547409931)
    """
    if len(text) > _LONGEST_NUMBER:
        return None
    if mark != "." or not _PLAIN.fullmatch(text):
        text = narrow(text)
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
    if isinstance(cell, Verbatim):
        return cell.text
    if isinstance(cell, bool | np.bool_):
        return "true" if cell else "false"
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Real) and not isinstance(cell, np.float32 | np.float16):
        return str(float(cell)) if math.isinf(cell) else from_float(float(cell))
    if isinstance(cell, np.floating | Decimal):
        return None if math.isnan(cell) else clean(str(cell))  # by its digits: float32 0.1 is 0.1
    if isinstance(cell, np.datetime64) and np.isnat(cell):
        return None
    return clean(cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else str(cell))
