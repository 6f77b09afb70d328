"""Finding the table on a page that people laid out: the title, the header and the first row of data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ..errors import Place, RoughcutError
from .cells import clean, trim
from .rows import Row
from .sheet import numbered
from .table import Value
from .tidy import means_no_number

HEAD_ROWS = 100
"""How many rows at the top are enough to find the header by."""

_SAMPLE_COLUMNS = 20
_FEWEST_ROWS = 5  # that show what a column is like
_RULING = re.compile(r"[:-]-+[:-]")  # under the header of a Markdown table
_REMARK = re.compile(r"[-–—]|[(\[].*[)\]]")
_UNIT = re.compile(
    rf"{_REMARK.pattern}|(?![Nn]/[Aa])[^\d#]{{0,9}}[°℃℉%‰µμ²³/$€£¥].{{0,9}}"
    r"|[kcmn]?(?:[gmlLsVAWJN]|Hz|Pa|mol)|mmHg|bpm|min|h|years?|days?|岁"
)
_TYPE = re.compile(  # as ROSETTA and Orange write them
    r"string|integer|float(?:\(\d+\))?|numeric|nominal|continuous|discrete|time|class|meta|ignore", re.IGNORECASE
)
_remembered = lru_cache(1024, typed=True)(clean)


@dataclass(frozen=True)
class Heading:
    """What stands above the data. A column without a name has an empty one."""

    names: list[str]
    data_line: int
    """The data start on this line."""
    notes: tuple[str, ...]


def find_heading(head: Sequence[Row], header: int | None, source: str) -> Heading:
    """Tell the title, the header and the units from the data. `head` is the top of the page; `header` overrules."""
    rows = [row for row in head if not is_blank(row[1])]
    if not rows:
        raise RoughcutError("the table is empty", Place(source))
    if header:
        start = next((index for index, (line, _) in enumerate(rows) if line == header), None)
        if start is None:
            raise RoughcutError("--header names this line, but there is nothing on it", Place(source, header))
    else:
        start = _after_titles(rows)
    (line, cells), below = rows[start], rows[start + 1 : start + HEAD_ROWS]
    notes = [f"Skipped {numbered('line', (line for line, _ in rows[:start]))}, above the table."] if start else []
    if header == 0 or (header is None and not _names_columns(cells, below)):
        if header is None:
            notes.append(
                f"Line {line} looks like data, so the columns are a1, a2...; if it is the header, use --header {line}."
            )
        return Heading(numbered_names(len(cells)), line, tuple(notes))
    if header is None and any(_is_number(value) or value in under for value, under in _compared(cells, below)):
        notes.append(f"Line {line} is taken as the header; if it is data, use --header 0.")
    names = [name_of(cell) for cell in cells]
    if count := _count_subheadings(below):
        lines = numbered("line", (line for line, _ in below[:count]))
        notes.append(f"Skipped {lines}, under the header: units or descriptions rather than data.")
        below = below[count:]
    return Heading(names, below[0][0] if below else head[-1][0] + 1, tuple(notes))


def name_of(cell: object) -> str:
    """A header's cell as a name."""
    value = trim(cell) if isinstance(cell, str) else clean(cell)
    return "" if value is None else str(value)


def numbered_names(count: int) -> list[str]:
    """Names for columns that came without any."""
    return [f"a{number}" for number in range(1, count + 1)]


def is_blank(cells: Sequence[object]) -> bool:
    """Whether nothing is written in a row."""
    return not any(map(name_of, cells))


def _after_titles(rows: Sequence[Row]) -> int:
    """The index of the first row that belongs to the table. A title is a row that fills few of the table's columns."""
    rows = rows[:HEAD_ROWS]
    width = Counter(len(cells) for _, cells in rows if len(cells) > 1).most_common(1)
    filled = [sum(cell != "" and cell is not None for cell in cells) for _, cells in rows]
    used = max(
        (size for size, (_, cells) in zip(filled, rows, strict=True) if width and len(cells) == width[0][0]), default=1
    )
    start = next((index for index, size in enumerate(filled) if size > 1), 0) if used > 1 else 0
    for index in range(start, len(rows) - 1):
        (line, cells), (next_line, next_cells) = rows[index : index + 2]
        opening = str(cells[0])
        set_apart = next_line > line + 1 or opening.startswith("# ")
        narrow_remark = len(cells) < used and (set_apart or opening.startswith("#") or opening.endswith(":"))
        fuller_follows = filled[index + 1] > filled[index] or (set_apart and filled[index + 1] == used)
        above_names = fuller_follows and _word_over_numbers(next_cells, rows[index + 2 :])
        if not (2 * filled[index] <= used or narrow_remark or above_names):
            break
        if 2 * filled[index + 1] > used and _names_columns(next_cells, rows[index + 2 :]):
            start = index + 1
    return start


def _names_columns(cells: Sequence[object], below: Sequence[Row]) -> bool:
    """Whether a row is a header: its cells are unlike those under them."""
    columns = _compared(cells, below)
    numbers = [value for value, _ in columns[: _SAMPLE_COLUMNS // 2] if isinstance(value, int | float)]
    steps = {round(second - first, 6) for first, second in pairwise(numbers)}
    if len(steps) == 1 and steps != {0} and (len(numbers) > 3 or numbers == [0, 1, 2] == list(map(clean, cells))):
        return True  # years, wavelengths, or the 0, 1, 2 that pandas writes
    alike = unlike = 0
    for position, (value, under) in enumerate(columns):
        spread = [other for other in under if isinstance(other, int | float)]
        if isinstance(value, str):
            alike += value in under
            row_names = position == 0 and not spread and len(set(under)) == len(under)
            unlike += value not in under and not row_names and not means_no_number(value)
        elif value is not None and spread:
            alike += abs(value) <= 10 * max(*map(abs, spread), 1)
    if not unlike:
        return not alike and not numbers
    distinct_words = len({value for value, _ in columns if isinstance(value, str)}) == len(columns)
    return distinct_words or alike <= 2 * unlike or _word_over_numbers(cells, below)


def _word_over_numbers(cells: Sequence[object], below: Sequence[Row]) -> bool:
    return any(_is_word(value) and _all_numbers(under) for value, under in _compared(cells, below))


def _count_subheadings(rows: Sequence[Row]) -> int:
    """How many rows under the header still belong to it: its units, its types, or a survey's questions."""
    if rows and _holds_units(rows[0][1], rows[1:]):
        return 1
    for count in (2, 1):
        if len(rows) > count and all(_describes_columns(cells, rows[count:]) for _, cells in rows[:count]):
            return count
    return 0


def _describes_columns(cells: Sequence[object], below: Sequence[Row]) -> bool:
    """Whether a row has only words that never come again, and they are types or stand over columns of numbers."""
    columns = _compared(cells, below)
    written = [(value, under) for value, under in columns if value is not None]
    if len(below) < _FEWEST_ROWS or not all(_is_word(value) and value not in under for value, under in written):
        return False
    if all(_TYPE.fullmatch(str(value)) for value, _ in written):
        return True
    repeating = sum(2 * len(set(under)) <= len(under) for _, under in written)
    return len(written) == len(columns) and repeating >= 3 and _word_over_numbers(cells, below)


def _holds_units(cells: Sequence[object], below: Sequence[Row]) -> bool:
    """Whether a row has only units over the columns of numbers, and next to nothing over the others."""
    if all(_RULING.fullmatch(name) for name in map(name_of, cells) if name):
        return True
    columns = [(str(value), _all_numbers(under)) for value, under in _compared(cells, below) if value is not None]
    fitting = ((_UNIT if numeric else _REMARK).fullmatch(text) for text, numeric in columns)
    return any(numeric and not means_no_number(text) for text, numeric in columns) and all(fitting)


def _compared(cells: Sequence[object], below: Sequence[Row]) -> list[tuple[Value, list[Value]]]:
    """Some of a row's values, each with the values under it."""
    others = [_sample(other) for _, other in below if len(other) == len(cells) and other != cells]
    return [
        (clean(cell), [value for other in others if (value := _remembered(other[position])) is not None])
        for position, cell in enumerate(_sample(cells))
    ]


def _sample(cells: Sequence[object]) -> Sequence[object]:
    half = _SAMPLE_COLUMNS // 2
    return cells if len(cells) <= _SAMPLE_COLUMNS else [*cells[:half], *cells[-half:]]


def _is_number(value: Value) -> bool:
    return isinstance(value, int | float)


def _is_word(value: Value) -> bool:
    return isinstance(value, str) and not means_no_number(value) and not value.isdigit()


def _all_numbers(values: Sequence[Value]) -> bool:
    return any(map(_is_number, values)) and not any(map(_is_word, values))
