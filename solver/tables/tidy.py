"""From cells as they were written to values, using what the rest of the column and the file shows.

Only the distinct cells of a column are looked at, so the work does not grow with the number of rows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from ..errors import RoughcutError, listing
from .cells import clean, fold, is_genotype, narrow, read_number, trim
from .coding import FLOAT_DIGITS, all_text, recode, rows_holding
from .dates import date_readings
from .options import Layout
from .sheet import Sheet
from .table import Column, Numbers, Value

NOT_AVAILABLE = ("NA", "NaN", "nan")
"""What R and NumPy write for a missing number. It is missing beside any number, whatever else the column holds."""

_NO_NUMBER = {"na", "n/a", "n.a.", "nan", "null", "none", "-", "--", "–", "—", ".", "missing"}
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)")
_MARK_OR_GROUPING = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_LIST = re.compile(r"\d+(?:,\d+){2,}")
_DAY_OR_MONTH = re.compile(r"\d\d?[/-]\d\d?[/-]")
_LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"(?<![^\W_])(?=[^\W\d_]*[^\W\d_b-df-hj-np-tv-xz])[^\W\d_]{3,}(?![^\W_])")  # has a vowel
_SHORT_WORDS = {"yes", "no", "ja", "si", "sí", "да", "ok", "on", "up"}
_INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"}, {"j", "n"})
_CODES = re.compile(r"(?:(?:0\d+|(?!-?\d+(?:[eE]-?\d+)?\n|\d{1,4}-)[\w-]+)\n)++", re.ASCII)  # neither numbers nor dates
_EVIDENCE = 2000
_MOST_NOTES = 8


def tidy(sheet: Sheet, layout: Layout, skip: Collection[str] = ()) -> Sheet:
    """The sheet with clean values outside the columns to `skip`, and a note on each choice that was open."""
    tidier = _Tidier(sheet, layout)
    columns = tuple(
        column if isinstance(column.values, Numbers) or column.name in skip else tidier.tidy(column)
        for column in sheet.columns
    )
    notes = list(dict.fromkeys(tidier.notes))
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"There are {len(notes) - _MOST_NOTES:,} more notes like these on other columns."]
    return replace(sheet, columns=columns).noting(*notes)


def means_no_number(text: str) -> bool:
    """Whether this is a way of saying, among numbers, that one is missing."""
    return text.casefold() in _NO_NUMBER or _SPREADSHEET_ERROR.fullmatch(text) is not None


def decimal_marks(layout: Layout, cells: Iterable[str]) -> set[str]:
    """The decimal mark that the user chose, or else those shown by numbers that can be read in only one way."""
    if chosen := layout.get("decimal"):
        return {"." if chosen == "point" else ","}
    marks = set()
    for text in islice((cell for cell in cells if "," in cell or "." in cell), _EVIDENCE):
        possible = [mark for mark in ".," if read_number(trim(text), mark) is not None]
        if len(possible) == 1:
            marks.add(possible[0])
    return marks


class _Readings(dict[str, Value]):
    """Remembers what cells mean, since the columns of a wide table share most of theirs."""

    def __missing__(self, cell: str) -> Value:
        if len(self) > 100_000:
            self.clear()
        value = self[cell] = clean(cell)
        return value


class _Tidier:
    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet = sheet
        self.layout = layout
        self.notes: list[str] = []
        self.readings = _Readings()

    def tidy(self, column: Column) -> Column:
        """Each step below changes `values`, which stands beside the column's cells as they were written."""
        if _are_clean_codes(column):
            return column
        values = [self.readings[cell] if type(cell) is str else clean(cell) for cell in column.values]
        if marked := _marked(column.values):
            self._settle_marks(column, values, marked)
            _keep_long_numbers_apart(values, marked)
        if str in set(map(type, values)):
            for step in (self._settle_dates, self._settle_words_among_numbers, self._settle_case):
                step(column, values, _words(column, values))
        return recode(column, values)

    def _settle_marks(self, column: Column, values: list[Value], texts: dict[int, str]) -> None:
        """Read 1,234 and 1.234 by the decimal mark that the column uses, or else the file."""
        if any(isinstance(values[code], str) and _LIST.fullmatch(text) for code, text in texts.items()):
            for code, text in texts.items():  # beside 1,2,3 the cell 1,2 is a list too
                values[code] = text if "," in text else values[code]
            return
        doubtful = {code: text for code, text in texts.items() if _MARK_OR_GROUPING.fullmatch(text)}
        if doubtful:
            mark = self._decimal_mark(column, texts.values(), doubtful)
            for code, text in doubtful.items():
                values[code] = read_number(text, mark)

    def _decimal_mark(self, column: Column, texts: Iterable[str], doubtful: dict[int, str]) -> str:
        marks = decimal_marks(self.layout, texts) or self._file_marks
        if len(marks) == 1:
            return next(iter(marks))
        code, text = max(doubtful.items(), key=lambda item: "," in item[1])
        delimiter = self.sheet.delimiter
        if "," not in text and delimiter != ";":
            return "."
        if delimiter not in (",", ";"):
            readings = " or ".join(str(read_number(text, mark)) for mark in ".,")
            raise self._error(column, code, f"could be {readings}; say which with --decimal point or --decimal comma")
        mark, other = (",", "point") if delimiter == ";" and "," in text else (".", "comma")
        self.notes.append(
            f"Read {text!r} in {column.name!r} as {read_number(text, mark)}; if not, use --decimal {other}."
        )
        return mark

    @cached_property
    def _file_marks(self) -> set[str]:
        written = (column.values[:100] for column in self.sheet.columns if not isinstance(column.values, Numbers))
        return decimal_marks({}, (cell for cells in written for cell in _marked(cells).values())) | self.sheet.marks

    def _settle_dates(self, column: Column, values: list[Value], words: dict[int, str]) -> None:
        """Read 1/2/2024 in the order of day and month that the column's other dates have."""
        doubtful = [code for code, word in words.items() if _DAY_OR_MONTH.match(word) and date_readings(word)]
        if not doubtful:
            return
        texts = {code: trim(str(column.values[code])) for code in words}
        dates = {code: readings for code, text in texts.items() if (readings := date_readings(text))}
        orders = {order for readings in dates.values() if len(readings) == 1 for order in readings}
        if order := self.layout.get("dates") or (len(orders) == 1 and next(iter(orders))):
            for code in doubtful:
                values[code] = dates[code][order]
        elif not orders and all(_DAY_OR_MONTH.match(texts[code]) for code in dates):
            for code, readings in dates.items():  # either order tells the same dates apart, so they keep theirs
                values[code] = re.sub(r"(\d+)-(\d+)-(\d+)", r"\3/\2/\1", readings["dmy"])
        else:
            both = " or ".join(dates[doubtful[0]].values())
            raise self._error(column, doubtful[0], f"could be {both}; say which with --dates dmy or --dates mdy")

    def _settle_words_among_numbers(self, column: Column, values: list[Value], words: dict[int, str]) -> None:
        """Among numbers, NA and its like are missing. A few other words are worth a note: they may be slips."""
        numbers = sum(isinstance(value, int | float) for value in values)
        strays = {code: word for code, word in words.items() if not means_no_number(word)}
        for code, word in words.items():
            if numbers and not column.nominal and (not strays or word in NOT_AVAILABLE):
                values[code] = None
        if strays and numbers >= len(strays) * (2 if float in map(type, values) else 10):
            code, word = next(iter(strays.items()))
            where = self.sheet.where(rows_holding(column, [code]))
            self.notes.append(f"The column {column.name!r} is not read as numbers, since it holds {word!r} ({where}).")

    def _settle_case(self, column: Column, values: list[Value], words: dict[int, str]) -> None:
        """Give a word that is spelled in several letter cases its commonest spelling, unless it may be a code."""
        folded = {code: fold(word).removesuffix(".") for code, word in words.items()}
        choice = self.layout.get("case")
        if choice == "keep" or len(set(folded.values())) == len(set(words.values())):
            return
        groups: defaultdict[str, list[int]] = defaultdict(list)
        for code, key in folded.items():
            groups[key].append(code)
        counts = np.bincount(column.codes, minlength=len(values))
        initials = set(groups) in _INITIALS
        merged, apart = [], []
        for key, codes in groups.items():
            spellings: Counter[str] = Counter()
            for code in codes:
                spellings[words[code]] += int(counts[code])
            if len(spellings) == 1:
                continue
            if choice == "fold" or initials or _is_one_word(key, list(spellings)):
                merged.append(" = ".join(map(repr, spellings)))
                for code in codes:
                    values[code] = spellings.most_common(1)[0][0]
            else:
                apart.append(" and ".join(map(repr, spellings)))
        if merged:
            self.notes.append(f"In {column.name!r}, {listing(merged, 3)}; --case keep tells them apart.")
        if apart:
            self.notes.append(f"In {column.name!r}, {listing(apart, 3)} are different values; --case fold joins them.")

    def _error(self, column: Column, code: int, problem: str) -> RoughcutError:
        place = self.sheet.place(int(rows_holding(column, [code])[0]))
        return RoughcutError(f"{str(column.values[code]).strip()!r} in column {column.name!r} {problem}", place)


def _are_clean_codes(column: Column) -> bool:
    """Whether no step would change a cell. This spares a million patient codes, or a wide table of words, the steps."""
    if set(map(type, column.values)) != {str} or not _CODES.fullmatch(text := all_text(column) + "\n"):
        return False
    distinct = text.count("\n") if text.isupper() or text.islower() else len(set(text.lower().split()))
    return distinct == len(column.values) == text.count("\n")


def _words(column: Column, values: list[Value]) -> dict[int, str]:
    """The text values by code, apart from those that have to stay as they were written."""
    return {
        code: value
        for code, (cell, value) in enumerate(zip(column.values, values, strict=True))
        if isinstance(value, str) and isinstance(cell, str)
    }


def _marked(cells: Sequence[Value]) -> dict[int, str]:
    """The cells that hold a point or a comma, by code."""
    return {
        code: cell.strip() for code, cell in enumerate(cells) if isinstance(cell, str) and ("," in cell or "." in cell)
    }


def _keep_long_numbers_apart(values: list[Value], texts: dict[int, str]) -> None:
    """Numbers that differ only in digits that a float cannot hold are identifiers, and stay text."""
    long = {
        code: text for code, text in texts.items() if len(text) > FLOAT_DIGITS and not isinstance(values[code], str)
    }
    digits = {re.sub(r"[eE].*|\D", "", text).strip("0") for text in long.values()}
    if len(digits) > len({values[code] for code in long}):
        for code, text in long.items():
            values[code] = text


def _is_one_word(key: str, spellings: list[str]) -> bool:
    """Whether these are one word as people type it, rather than codes in which the case means something."""
    plain = {narrow(spelling).removesuffix(".") for spelling in spellings}
    if key in _SHORT_WORDS or len(plain) == 1:
        return True
    runs = (run for spelling in plain for run in _LETTERS.findall(spelling))
    return (
        all(run.isupper() or run[1:] == run[1:].lower() for run in runs)
        and bool(_WORD.search(key))
        and not is_genotype(key)
    )
