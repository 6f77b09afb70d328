"""Edge lists: two names a line and perhaps a weight, as scripts write them and spreadsheets save them."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import islice
from typing import Any

import networkx as nx

from ..errors import Place, RoughcutError, listing
from ..tables.cells import as_number, clean, trim

Row = tuple[int, list[str]]
"""A line's number and its cells."""

_HEADERS = [
    ("source", "target"), ("from", "to"), ("src", "dst"), ("src", "dest"), ("source", "destination"),
    ("origin", "destination"), ("node1", "node2"), ("nodea", "nodeb"), ("vertex1", "vertex2"), ("id1", "id2"),
    ("fromnodeid", "tonodeid"), ("起点", "终点"),
]  # fmt: skip
_NOT_DATA = re.compile(r"^\s*[#%].*|^sep=.$|\s#\s.*|\s\{.*\}\s*$")  # comments, Excel's hint, NetworkX's edge data
_WHOLE = re.compile(r"(0|-?[1-9]\d{0,17})(\.0+)?")
_WORD = re.compile(r"[\w.']+")
_NUMBERS = re.compile(r"[\d\s.+-]+")
_DECIMAL_COMMA = re.compile(r"\w+ +\w+ +-?\d+,\d+")
_DIMACS_EDGE = re.compile(r"^e \d+ \d+", re.M)
_SAMPLE = 200
_MOST_TITLE_ROWS = 5


def parse_edge_list(text: str, file: str, directed: bool) -> nx.Graph:
    """The graph of an edge list. A name alone on its line is a node, and whole numbers are read as numbers."""
    header, rows = _split_header(_rows(text, file))
    if _DIMACS_EDGE.search(text) and all(cells[0] in ("c", "e", "n", "p") for _, cells in rows):
        raise RoughcutError("this looks like DIMACS, but has no `p` line such as `p edge 5 7`", Place(file))
    graph = nx.DiGraph() if directed else nx.Graph()
    columns = _end_columns(header) or (0, 1)
    named = {column: name.casefold() for column, name in enumerate(header) if name and column not in columns}
    width = len(header) or next((len(cells) for _, cells in rows if len(cells) > 1), 2)
    node = cache(_node)
    for number, cells in rows:
        try:
            ends = [node(cells[column]) for column in columns if column < len(cells) and cells[column]]
            if len(ends) < 2:
                graph.add_node(_lone_node(ends, cells, graph))
            elif any(cells[width if header else 3 :]) or (not header and len(cells) != width):
                shape = "the header's columns" if header else "two names, or else two names and a weight"
                raise RoughcutError(f"this line has {len(cells)} cells, and every line must have {shape}")
            else:
                graph.add_edges_from([(*ends, _edge_data(cells, named if header else None))])
        except RoughcutError as error:
            raise RoughcutError(error.message, Place(file, number)) from None
    graph.graph["notes"] = list(_notes(graph, header))
    return graph


def _lone_node(ends: list[Hashable], cells: list[str], graph: nx.Graph) -> Hashable:
    """The one name on a line, unless the line looks like a title or like an edge with an end or a separator missing."""
    alone = ends and not any(cells[2:])
    if alone and (_WORD.fullmatch(str(ends[0])) or ends[0] in graph or (len(cells) > 1 and graph)):
        return ends[0]
    raise RoughcutError(
        f"expected two names, not {' '.join(cells).strip()[:60]!r}; if this is a title, put # before it"
    )


def _notes(graph: nx.Graph, header: list[str]) -> Iterator[str]:
    """What was read in one way, and might have been meant in another."""
    words = [name for name in graph if isinstance(name, str)]
    first = list(islice(graph, 2))
    if header:
        first_end, second_end = (header[column] for column in _end_columns(header) or (0, 1))
        yield f"The edges join the columns {first_end} and {second_end}."
    elif len(graph) > 2 and first == words[:2] and [list(graph[name]) for name in first] == [first[1:], first[:1]]:
        yield f"{first[0]} and {first[1]} meet only each other; if their line is a header, put # before it."
    if alone := [name for name in words if not graph.degree(name)]:
        yield f"These names are nodes with no edge: {listing(alone)}."
    looks = {name: unicodedata.normalize("NFKC", name).casefold().rstrip(".") for name in words}
    counts = Counter(looks.values())
    if alike := [name for name in words if counts[looks[name]] > 1]:
        yield f"These names look alike, and are different nodes: {listing(alike)}."


def _rows(text: str, file: str) -> list[Row]:
    lines = [_NOT_DATA.sub("", line) for line in text.splitlines()]
    delimiter = _delimiter([line.strip() for line in lines if line.strip()][:_SAMPLE])
    if delimiter == " ":
        lines = [" ".join(line.split()) for line in lines]
    for number, line in enumerate(lines, 1):
        if line.count('"') % 2:
            raise RoughcutError("a quotation mark on this line is not closed", Place(file, number))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise RoughcutError(f"cannot split the line: {error}", Place(file, reader.line_num)) from None


def _delimiter(lines: list[str]) -> str:
    """The mark that parts the names on most lines. It is a tab only if names may hold spaces."""
    lines = [line for line in lines if not _WORD.fullmatch(line) and not _DECIMAL_COMMA.fullmatch(line)]
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    mark = next((mark for mark, count in counts.items() if 2 * count > len(lines)), " ")
    return " " if mark == "\t" and all(_NUMBERS.fullmatch(line) for line in lines) else mark


def _split_header(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """A header has well-known names, or is words above nothing but numbers. What stands above it is a title."""
    for index, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        if columns := _end_columns(cells):
            names = {cells[column] for column in columns}
            if all(other == cells or names.isdisjoint(other[:2]) for _, other in rows):  # else they are nodes
                return cells, [row for row in rows[index:] if row[1] != cells]
    worded = len(rows) > 1 and len(rows[0][1]) == len(rows[1][1]) > 1 and not any(map(_WHOLE.fullmatch, rows[0][1]))
    if worded and all(_WHOLE.fullmatch(cell) for _, cells in rows[1:] for cell in cells[:2] if cell):
        return rows[0][1], rows[1:]
    return [], rows


def _end_columns(header: list[str]) -> tuple[int, int] | None:
    names = [re.sub(r"[\W_]", "", cell.casefold()) for cell in header]
    return next(((names.index(u), names.index(v)) for u, v in _HEADERS if u in names and v in names), None)


def _node(cell: str) -> Hashable:
    if cell in ("-", "--", "->", "<->"):
        raise RoughcutError(f"write an edge as two names, without {cell!r}")
    whole = _WHOLE.fullmatch(cell)
    return int(whole[1]) if whole else trim(cell)


def _edge_data(cells: list[str], named: dict[int, str] | None) -> dict[str, Any]:
    """The columns that the header names or, with no header, the weight."""
    if named is not None:
        return {named[column]: clean(cell) for column, cell in enumerate(cells) if cell and column in named}
    return {"weight": as_number(cells[2], "the weight after the two names")} if any(cells[2:]) else {}
