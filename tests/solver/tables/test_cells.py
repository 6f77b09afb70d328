from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from roughcut.solver.errors import RoughcutError
from roughcut.solver.tables.cells import Verbatim, as_number, clean, match


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (1, ["1", "1.0", " +1 ", "1e0", "1,0", "１", 1.0, np.int8(1), Decimal("1.00")]),
        (-0.1, ["-.1", "−0,1", "-1E-1", np.float32(-0.1)]),
        (1234567.5, ["1,234,567.5", "1.234.567,5", "1\xa0234\u202f567,5", "1'234'567.5", "12,34,567.5"]),
        (12345678901234567891, ["12345678901234567891", "12345678901234567891.0"]),
        (None, ["", " ", "?", "？", None, float("nan"), pd.NA, pd.NaT, np.datetime64("NaT")]),
        ("café noir", ["cafe\u0301 noir", " café\xa0 noir\0", b"caf\xc3\xa9 noir"]),
        ("2024-01-31", ["2024/1/31", "31.01.2024", "1/31/24", "31-Jan-24", "January 31, 2024", "2024年1月31日"]),
        ("2024-01-31", [date(2024, 1, 31), datetime(2024, 1, 31), np.datetime64("2024-01-31T00:00", "ns")]),
        ("1.0", [Verbatim("1.0")]),
    ],
)
def test_spellings_of_one_value(value, spellings):
    assert [repr(clean(spelling)) for spelling in spellings] == [repr(value)] * len(spellings)


@pytest.mark.parametrize(
    "text", ["007", "1,234", "1/2/2024", "NA", "none", "inf", "1e999", "1_000", "0x1F", "10-14", "1.2.3", "31/2/2024"]
)
def test_what_is_doubtful_or_no_number_stays_text(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("cell", "message"), [("1,234", "could be 1234 or 1.234"), ("hot", "must be"), ("?", "must be")]
)
def test_as_number_names_the_cause(cell, message):
    with pytest.raises(RoughcutError, match=message):
        as_number(cell, "dose")


@pytest.mark.parametrize(
    ("cell", "allowed", "meant"),
    [
        ("YES ", ["yes", "no"], "yes"),
        ("ｙｅｓ", ["yes", "no"], "yes"),
        (True, ["TRUE", "FALSE"], "TRUE"),
        ("m", ["M", "F"], "M"),
        ("2,50", [1, 2.5], 2.5),
        ("Aa", ["AA", "Aa", "aa"], "Aa"),
        ("Aa", ["aa", "bb"], None),
        ("co", ["Co", "CO"], None),
        ("safe", ["unsafe"], None),
    ],
)
def test_match(cell, allowed, meant):
    assert match(cell, allowed) == meant
