"""Interval arithmetic. An interval is `[end, box]`; it runs from −∞ to ∞ wherever the formula may have no value."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..attributes import Attribute
from ..conditions import FUNCTIONS, OPERATORS, Arithmetic, Call, Expression, rounded
from ..engine.circuit import Array

_ANYTHING = np.array([[-np.inf], [np.inf]])


def interval_of(expression: Expression, intervals: Mapping[Attribute, Array]) -> Array:
    """An interval that holds what `calculate` gives, wherever in their intervals the attributes lie."""
    with np.errstate(all="ignore"):
        if isinstance(expression, Call):
            parts = [interval_of(part, intervals) for part in expression.arguments]
            ends = rounded(FUNCTIONS[expression.function](*parts))  # all but `abs` only rise or only fall
            if expression.function == "abs":
                ends = np.vstack([ends, np.where(_holds_zero(parts[0]), 0, ends[0])])
            return _hull(ends, np.isfinite(sum(parts, np.zeros((2, 1)))).all(axis=0))
        if isinstance(expression, Arithmetic):
            result, *rest = (interval_of(part, intervals) for part in expression.operands)
            for sign, operand in zip(expression.operators, rest, strict=True):
                result = _operated(result, sign, operand)
            return _hull(rounded(result))
    return _hull(intervals[expression] if isinstance(expression, Attribute) else np.full((2, 1), float(expression)))


def _operated(left: Array, sign: str, right: Array) -> Array:
    """Between its poles each operator is monotone in each operand, so its extremes are at the corners."""
    corners = [OPERATORS[sign](first, second) for first in left for second in right]
    safe = np.isfinite(left + right).all(axis=0)
    if sign == "/":
        safe &= ~_holds_zero(right)
    elif sign == "^":
        whole = (right[0] == right[1]) & (right[0] % 1 == 0)
        safe &= ((left[0] >= 0) | whole) & (~_holds_zero(left) | (right[0] > 0))
        corners.append(np.where(_holds_zero(left), 0, corners[0]))
    return _hull(np.array(corners), safe)


def _holds_zero(interval: Array) -> Array:
    return (interval[0] <= 0) & (interval[1] >= 0)  # type: ignore[no-any-return]


def _hull(values: Array, safe: Any = True) -> Array:
    return np.where(safe & np.isfinite(values).all(axis=0), [values.min(axis=0), values.max(axis=0)], _ANYTHING)
