"""Numbers as the user meant them: 0.8 is 4/5, not the nearest binary float."""

from decimal import Decimal
from fractions import Fraction

from .errors import RoughcutError

Number = int | float | str | Fraction | Decimal


def as_fraction(number: Number, what: str) -> Fraction:
    """Read a number exactly. `what` names it in the error.

    >>> as_fraction(0.8, "beta"), as_fraction("2/3", "beta")
    (Fraction(4, 5), Fraction(2, 3))
    """
    text = str(number).strip()
    try:
        if "/" not in text and abs(Decimal(text).adjusted()) > 400:  # 1e999999999 would fill the memory
            raise ValueError(text)
        return Fraction(text)
    except (ValueError, ArithmeticError):
        raise RoughcutError(f"{what} must be a number such as 3, 0.8 or 2/3, not {text!r}") from None


def plain(number: Fraction) -> int | float:
    """A fraction as JSON and people expect it: whole when it is whole.

    >>> plain(Fraction(6, 2)), plain(Fraction(1, 4))
    (3, 0.25)
    """
    return int(number) if number.denominator == 1 else float(number)
