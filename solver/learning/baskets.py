"""Reading a file that lists the items of one basket on each line."""

import csv
from typing import NamedTuple

from ..errors import Place, RoughcutError
from ..files import FileName, read_text
from ..tables.cells import fold, trim


class Baskets(NamedTuple):
    """The baskets of a file, and the lines above them that were taken for a title or a header."""

    baskets: list[list[str]]
    titles: list[str]


def read_baskets(path: FileName) -> Baskets:
    """Tabs, semicolons or commas part the items, whichever is on most lines; or else spaces.

    An item is spelt as it first is, whatever its letter case later. Comment lines and Excel's `sep=` are skipped.
    """
    texts = ["" if line.startswith(("#", "sep=")) else line for line in read_text(path).split("\n")]
    uses = {mark: sum(mark in line.strip() for line in texts) for mark in "\t;,"}
    delimiter = max(uses, key=uses.__getitem__) if any(uses.values()) else " "
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = list(reader)
    except csv.Error as error:
        raise RoughcutError(f"cannot read the baskets: {error}", Place(str(path), reader.line_num)) from None
    spellings: dict[str, str] = {}
    items = {cell: trim(cell) for line in cells for cell in line}
    items = {cell: spellings.setdefault(fold(item), item) for cell, item in items.items()}
    lines = [[item for cell in line if (item := items[cell])] for line in cells]
    start = _after_titles(lines, path)
    if not (baskets := [line for line in lines[start:] if line]):
        raise RoughcutError("there are no baskets", Place(str(path)))
    return Baskets(baskets, [" ".join(line) for line in lines[:start] if line])


def _after_titles(lines: list[list[str]], path: FileName) -> int:
    """The first line that is a basket. A title shares no item with the rest, and is set apart or reads like one."""
    filled = [number for number, line in enumerate(lines) if line]
    for position, number in enumerate(filled[:-2]):
        line, rest = lines[number], filled[position + 1 :]
        if not all(map(set(line).isdisjoint, lines[number + 1 :])):
            return number
        set_apart = rest[0] > number + 1 and rest[-1] - rest[0] < len(rest)
        if set_apart or line[-1].endswith(":") or _is_header(line):
            continue
        if len(line) == 1 and " " in line[0]:
            advice = "if it is a title, put # before it; if it is a basket, move it down"
            raise RoughcutError(f"{line[0]!r} is on no other line; {advice}", Place(str(path), number + 1))
        return number
    return filled[-2:][0] if filled else 0


def _is_header(line: list[str]) -> bool:
    """Whether a line reads like `item1, item2, item3`."""
    stem = line[0].removesuffix("1")
    return len(line) > 1 and len(stem) > 3 and line == [f"{stem}{number + 1}" for number in range(len(line))]
