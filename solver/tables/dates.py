"""The spellings of a date, all read as the ISO one."""

import re
from contextlib import suppress
from datetime import datetime, time
from typing import Literal

DateOrder = Literal["dmy", "mdy"]

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_CLOCK = r"(?:[ T](?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.0+)?)? ?(?P<half>[ap]m)?)?"
_SPELLINGS = [
    spelling + _CLOCK
    for spelling in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
        r"(?P<day>\d\d?)[ -](?P<month>[a-z]{3,9})\.?[ -](?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
        r"(?P<first>\d\d?)[/-](?P<middle>\d\d?)(?:/|-(?=\d{4}))(?P<year>\d{4}|\d\d)",
    )
]
_DATE_LIKE = re.compile(r"\d{1,4}[-/. 年]\D{0,10}\d|[A-Za-z]{3,9}\.? \d\d?,? \d")


def read_date(text: str, order: DateOrder | None = None) -> str | None:
    """The ISO spelling of a date, if `text` is one. `order` is needed only where the day and month could be swapped.

    >>> read_date("31/1/2024"), read_date("Jan 31, 2024 2:30 PM"), read_date("1/2/2024"), read_date("1/2/2024", "mdy")
    ('2024-01-31', '2024-01-31 14:30:00', None, '2024-01-02')
    """
    readings = date_readings(text)
    if order is not None:
        return readings.get(order)
    return next(iter(readings.values())) if len(set(readings.values())) == 1 else None


def date_readings(text: str) -> dict[DateOrder, str]:
    """The date that `text` spells under each order of day and month that makes it one."""
    if not _DATE_LIKE.match(text):
        return {}
    found = next(filter(None, (re.fullmatch(spelling, text, re.IGNORECASE) for spelling in _SPELLINGS)), None)
    if found is None:
        return {}
    parts = found.groupdict("")
    first, middle = parts.get("first", ""), parts.get("middle", "")
    swaps: dict[DateOrder, tuple[str, str]] = {"dmy": (first, middle), "mdy": (middle, first)}
    readings = {}
    for order, (day, month) in swaps.items():
        with suppress(ValueError):
            readings[order] = _iso({"day": day, "month": month} | parts)
    return readings


def _iso(parts: dict[str, str]) -> str:
    year, hour, minute, second = (int(parts[name] or 0) for name in ("year", "hour", "minute", "second"))
    if len(parts["year"]) == 2:
        year += 2000 if year < 30 else 1900  # as Excel reads it
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    month = _MONTH_NUMBERS.get(parts["month"].lower()) or int(parts["month"])
    moment = datetime(year, month, int(parts["day"]), hour, minute, second)
    return str(moment.date() if moment.time() == time() else moment)
