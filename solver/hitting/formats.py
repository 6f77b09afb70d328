"""Hitting-set problems as text: PACE files, plain lists of sets, and WCNF for MaxSAT solvers."""

import re
from collections.abc import Iterator, Sequence

from ..errors import Place, RoughcutError
from ..files import FileName, read_text

Element = int | str

_SEPARATORS = re.compile(r"[\s,;{}\[\]]+")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")


def element(word: str) -> Element:
    """An element as a file or an option spells it. Whole numbers are numbers."""
    return int(word) if _WHOLE.fullmatch(word) else word


def read_sets(path: FileName) -> list[list[Element]]:
    """The sets of a PACE file (`p hs N M`, then M sets), or of a file with one set a line.

    Spaces, commas or semicolons part the elements. `#` starts a comment line, and so does `c` in a PACE file.
    """
    lines = [
        (number, [word.strip('"') for word in _SEPARATORS.split(line) if word.strip('"')])
        for number, line in enumerate(read_text(path).splitlines(), 1)
        if line.strip(" \t,;") and not line.lstrip().startswith("#")
    ]
    pace = [(number, words) for number, words in lines if words[:1] not in (["c"], ["C"])]
    headers = [at for at, (_, words) in enumerate(pace) if [word.lower() for word in words[:2]] == ["p", "hs"]]
    if headers:
        return _pace_sets(str(path), pace[headers[0] :])
    if str(path).lower().endswith(".hgr"):
        raise RoughcutError(
            "a PACE file starts with the line 'p hs ELEMENTS SETS', and this has none", Place(str(path))
        )
    return [list(map(element, words)) for _, words in lines]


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
