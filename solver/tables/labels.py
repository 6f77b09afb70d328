"""Telling a column that only names the rows, and so would be a reduct all by itself, from an attribute."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .cells import fold
from .table import Column

_THING = (
    r"patient|case|subject|sample|record|row|object|obj|participant|student|customer|respondent|specimen|serial"
    r"|person|user|employee|client|candidate|applicant|accession"
)
_IDENTIFIER = re.compile(rf"(?:{_THING}|u?subj|[pu]|[gu]u)? ?id|mrn|seqn")
_NAME = re.compile(
    rf"(?:.* )?(?:id|uid|uuid|identifier|name)|id .*|(?:{_THING})(?: ?(?:id|no|nr|num|number|code|#))*"
    r"|index|idx|unnamed 0|#|№|.*(?:编号|序号|姓名|学号|住院号|病历号|身份证号?)|患者|病人|对象|样本"
)
_NAME_IF_FIRST = re.compile(r"(?:.* )?(?:no|nr|number|key)|.*nummer|u|lp")
_QUANTITY = re.compile(
    r"(?:.* )?(?:age|dose|duration|price|cost|amount|score|level|count|size|weight|height|temperature|hours|years)\b.*"
)
_WORD_START = re.compile(r"(?<=[a-z])(?=(?:I[Dd]|Name|No|Number|Key)$)")
_SERIAL = re.compile(r"([^\W\d]*[-_ #]?)\d+")
_MEASUREMENT = re.compile(
    r"[-+<>≤≥=~$€£¥(\[ ]*(?!0\d)[\d.,]+(?:e-\d+)? ?(?:[^\d-]{0,8}|(?:/|\.\.|-|,) ?-?[\d.]{1,7}\D{0,6})"
)
_SAMPLE = 200


def names_rows(column: Column, *, first: bool = False, only: bool = False) -> bool:
    """Whether a column only names the rows. Its heading can say so; else its values have to, and leave less doubt.

    `first` means that it is the table's first column, and `only` that the table has no other attribute.
    """
    height, distinct = len(column.codes), len(column.values)
    if distinct >= 10 and _IDENTIFIER.fullmatch(_heading(column)):  # a patient may have several rows
        return _is_whole(_numbers(column))
    if height < 2 or distinct <= 0.75 * height or not _is_whole(numbers := _numbers(column)):
        return False
    heading = _heading(column)
    if _IDENTIFIER.fullmatch(heading) or _NAME.fullmatch(heading):
        return True
    if only or distinct < 0.95 * height or _QUANTITY.fullmatch(heading):
        return False
    if first and _NAME_IF_FIRST.fullmatch(heading):
        return True
    if numbers is None:
        return _are_names([str(value) for value in column.values[:_SAMPLE] if value is not None], height, first)
    return height >= (5 if first else 10) and distinct == height and _counts_rows(column, numbers, first)


def _heading(column: Column) -> str:
    """A column's name as words in lower case: `PatientID` and `patient_id` are both "patient id"."""
    return " ".join(re.findall(r"[^\W_]+|[#№]", fold(_WORD_START.sub(" ", column.name))))


def _numbers(column: Column) -> NDArray[np.float64] | None:
    return (replace(column, nominal=False) if column.nominal else column).numbers


def _is_whole(numbers: NDArray[np.float64] | None) -> bool:
    """Whether there is no fraction. The first number spares most columns of measurements a full pass."""
    return numbers is None or not (numbers[0] % 1 > 0 or (numbers % 1 > 0).any())


def _are_names(texts: list[str], height: int, first: bool) -> bool:
    """Whether distinct words are serial codes, or else too many for categories and unlike measurements."""
    prefixes = {serial and serial[1] for serial in map(_SERIAL.fullmatch, texts)}
    if len(prefixes) == 1 and None not in prefixes:  # p1, p2, or 007, 008; but not plain numbers with one 05 among them
        return height >= (5 if first else 10) and (prefixes != {""} or len(set(map(len, texts))) == 1)
    return height >= (8 if first else 12) and 2 * sum(bool(_MEASUREMENT.fullmatch(text)) for text in texts) < len(texts)


def _counts_rows(column: Column, numbers: NDArray[np.float64], first: bool) -> bool:
    """Whether distinct numbers, in ascending order, are a row counter or long identifiers."""
    low, high = float(numbers[0]), float(numbers[-1])
    long = 1e8 <= low <= high < 10 * low and len(numbers) >= 10
    if not (long or high - low == len(numbers) - 1):
        return False
    in_order = bool((column.codes[1:] > column.codes[:-1]).all())
    if long:
        return first or in_order or low >= 1e12
    return (low in (0, 1) and in_order) or (first and len(numbers) >= 10 and (low in (0, 1) or low > 100))
