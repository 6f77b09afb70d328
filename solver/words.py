"""Counts and numbers as a person reads them."""

from typing import SupportsFloat


def counted(count: int, noun: str) -> str:
    """A count with its noun, which takes an s in the plural.

    >>> counted(1, "rule"), counted(1200, "missing cell")
    ('1 rule', '1,200 missing cells')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def figure(number: SupportsFloat, digits: int = 4) -> str:
    """A number to some significant digits. Only a very large or very small one has an exponent.

    >>> figure(2 / 3), figure(123456), figure(80.3145, digits=3), figure(1e-7)
    ('0.6667', '123500', '80.3', '1e-07')
    """
    return f"{float(f'{float(number):.{digits}g}'):.15g}"


def percent(share: SupportsFloat) -> str:
    """
    >>> percent(2 / 3)
    '66.7%'
    """
    return f"{float(share):.1%}"
