"""Writing tables as CSV, ARFF and RSES, so that reading them back gives the same values."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path

import numpy as np

from ..files import FileName, replacing
from .formats.delimited import FORMULA
from .formats.rses import RSES_MISSING
from .table import Column, Table, Value

_BATCH_CELLS = 1_000_000
_PLAIN_WORD = re.compile(r"[^\s,;'\"%{}\\?]+")
_NEEDS_QUOTES = re.compile(r'[,;|，；"\t\r\n]|^[ #`]')
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def write_csv(path: FileName, columns: Iterable[Column], inputs: Iterable[FileName] = ()) -> None:
    """Write columns as a CSV file in which no cell is a formula. It may not replace one of its `inputs`."""
    write_lines(path, csv_lines(list(columns)), inputs)


def write_lines(path: FileName, lines: Iterable[str], inputs: Iterable[FileName] = ()) -> None:
    """Write text atomically, a piece at a time."""
    with (
        replacing(path, inputs) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        file.writelines(lines)


def csv_lines(columns: Sequence[Column]) -> Iterator[str]:
    """Columns as CSV. Text beyond ASCII gets a byte-order mark, without which Excel garbles it."""
    texts = (
        text for column in columns for text in chain([column.name], () if column.numbers is not None else column.values)
    )
    mark = "" if all(str(text).isascii() for text in texts) else "\ufeff"
    yield mark + ",".join(_csv_cell(column.name) for column in columns) + "\n"
    yield from _rows(columns, _csv_cell, ",")


def arff_lines(table: Table) -> Iterator[str]:
    """A table as ARFF, with the decision last. It is nominal, as Weka's classifiers need."""
    yield f"@relation {_word(_title(table))}\n\n"
    for column in table.columns:
        values = ",".join(_word(value) for value in column.values if value is not None)
        numeric = column.numbers is not None and (column not in table.decisions or not values)
        yield f"@attribute {_word(column.name)} {'numeric' if numeric or not values else f'{{{values}}}'}\n"
    yield "\n@data\n"
    yield from _rows(table.columns, _word, ",")


def rses_lines(table: Table) -> Iterator[str]:
    """A table as RSES writes it, with the decision last."""
    yield f"TABLE {_quoted(_title(table))}\nATTRIBUTES {len(table.columns)}\n"
    for column in table.columns:
        if column.numbers is None or column in table.decisions:
            yield f" {_word(column.name)} symbolic\n"
        else:
            places = (len(_fixed(value).partition(".")[2]) for value in column.values if isinstance(value, float))
            yield f" {_word(column.name)} numeric {max(places, default=0)}\n"
    yield f"OBJECTS {len(table)}\n"
    yield from _rows(table.columns, _rses_cell, " ")


def _rows(columns: Sequence[Column], spell: Callable[[Value], str], separator: str) -> Iterator[str]:
    spelled = [np.array([spell(value) for value in column.values], object) for column in columns]
    size = max(_BATCH_CELLS // len(columns), 1)
    for start in range(0, len(columns[0].codes), size):
        cells = (
            words[column.codes[start : start + size]].tolist() for words, column in zip(spelled, columns, strict=True)
        )
        yield "".join(separator.join(row) + "\n" for row in zip(*cells, strict=True))


def _csv_cell(value: Value) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = "'" + value if FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _word(value: Value) -> str:
    if not isinstance(value, str):
        return "?" if value is None else str(value)
    return value if _PLAIN_WORD.fullmatch(value) else _quoted(value)


def _rses_cell(value: Value) -> str:
    if isinstance(value, float):
        return _fixed(value)
    if value is None:
        return "MISSING"
    return _quoted(str(value)) if value in RSES_MISSING else _word(value)


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def _fixed(number: float) -> str:
    return format(Decimal(str(number)), "f")


def _title(table: Table) -> str:
    return Path(table.source).stem if table.source else "table"
