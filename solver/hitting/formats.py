"""Hitting-set problems as text: PACE files, plain lists of sets, and WCNF for MaxSAT solvers."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from ..errors import Place, RoughcutError
from ..files import FileName, read_text

Element = int | str

_COMMENT = re.compile(r"^\s*(?:#|```|sep=).*|\s#\s.*")
_SET_NAME = re.compile(r"^\s*\w+\s*(?::\s|=\s*(?=[{\[]))")
_BETWEEN_SETS = re.compile(r"[}\]][\s,;]*[{\[]")
_PROBLEM = re.compile(r"p[\s,;]+(hs\b|[a-z]+(?=\s+\d+\s+\d+))", re.IGNORECASE)
_MARKS = re.compile(r"[,;\t{}\[\]]")
_NUMBERS = re.compile(r"[\d\s.]+")
_WHOLE = re.compile(r"(0|-?[1-9][0-9]{0,17})(?:\.0+)?")


def element(word: str) -> Element:
    """An element as a file or an option spells it. Whole numbers are numbers."""
    return int(whole[1]) if (whole := _WHOLE.fullmatch(word)) else word


def read_sets(path: FileName) -> list[list[Element]]:
    """The sets of a PACE file (`p hs N M`, then M sets), or of a file with one set a line.

    Commas, semicolons or tabs part the elements, and in a file with none of those, spaces do. `#` starts a comment,
    and so does `c` in a PACE file.
    """
    written = (_COMMENT.sub("", line).strip(" \t,;") for line in read_text(path).splitlines())
    lines = [(number, line) for number, line in enumerate(written, 1) if line]
    for at, (number, line) in enumerate(lines):
        if (problem := _PROBLEM.match(line)) and problem[1].lower() == "hs":
            rows = ((number, _words(line, spaced=True)) for number, line in lines[at:])
            return _pace_sets(str(path), [row for row in rows if row[1][:1] not in (["c"], ["C"])])
        if problem:
            message = f"this is a {problem[1]!r} file; give a PACE file with 'p hs', or one set a line"
            raise RoughcutError(message, Place(str(path), number))
    if str(path).lower().endswith(".hgr"):
        raise RoughcutError(
            "a PACE file starts with the line 'p hs ELEMENTS SETS', and this has none", Place(str(path))
        )
    sets = [part for _, line in lines for part in _BETWEEN_SETS.split(_SET_NAME.sub("", line))]
    spaced = not any(mark in part for part in sets for mark in ",;\t")
    return [list(map(element, _words(part, spaced))) for part in sets]


def _words(text: str, spaced: bool) -> list[str]:
    """A name may hold spaces, unless the file is `spaced`. A run of numbers is never one name."""
    cells = (cell.split() if spaced or _NUMBERS.fullmatch(cell) else [cell] for cell in _MARKS.split(text))
    return [word for cell in chain.from_iterable(cells) if (word := cell.strip().strip("\"'"))]


def _pace_sets(file: str, lines: list[tuple[int, list[str]]]) -> list[list[Element]]:
    (start, header), *body = lines
    counts = list(map(element, header[2:]))
    if len(counts) != 2 or not isinstance(counts[0], int) or not isinstance(counts[1], int):
        raise RoughcutError("expected 'p hs ELEMENTS SETS', with two whole numbers", Place(file, start))
    sets = [list(map(element, words)) for _, words in body]
    for (number, _), members in zip(body, sets, strict=True):
        for member in members:
            if isinstance(member, str) or not 1 <= member <= counts[0]:
                raise RoughcutError(f"expected an element from 1 to {counts[0]}, not {member!r}", Place(file, number))
    if len(sets) != counts[1]:
        raise RoughcutError(f"this line promises {counts[1]} sets, and {len(sets)} follow", Place(file, start))
    return sets


def _legend(names: Sequence[str]) -> Iterator[str]:
    return (f"c {number} {name!a}\n" for number, name in enumerate(names, 1))


def pace_lines(clauses: Sequence[Sequence[int]], names: Sequence[str]) -> Iterator[str]:
    """A PACE file. Comments give the elements' names."""
    yield from _legend(names)
    yield f"p hs {len(names)} {len(clauses)}\n"
    yield from (" ".join(str(member + 1) for member in clause) + "\n" for clause in clauses)


def wcnf_lines(clauses: Sequence[Sequence[int]], names: Sequence[str], costs: Sequence[int]) -> Iterator[str]:
    """A WCNF file, with a header. A free element gets no soft clause: some solvers take weight 0 for hard."""
    top = sum(costs) + 1
    yield from _legend(names)
    yield f"p wcnf {len(names)} {len(clauses) + sum(map(bool, costs))} {top}\n"
    yield from (" ".join([str(top), *(str(member + 1) for member in clause), "0\n"]) for clause in clauses)
    yield from (f"{cost} -{number} 0\n" for number, cost in enumerate(costs, 1) if cost)
