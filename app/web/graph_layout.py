"""A dependency graph laid out in columns, so that conclusions lie to the right of what they rest on."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from ...dsl.problems import display_width

MOST_BOXES = 80
MOST_ARROWS = 160
BOX_HEIGHT = 32
_MOST_CELLS = 26
_CELL_WIDTH = 8.4
_COLUMN_GAP = 96
_ROW_GAP = 10
_MARGIN = 6


class Lane(NamedTuple):
    """The room kept in a column for the arrows from `source` that pass through it."""

    source: str
    column: int


class Box(NamedTuple):
    """An attribute. `y` is the height of its middle."""

    name: str
    label: str
    x: int
    y: int
    width: int
    height: int = BOX_HEIGHT


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    arrows: list[str]
    """SVG paths."""
    width: int
    height: int


def drawn_part(graph: nx.DiGraph, focus: str) -> nx.DiGraph:
    """The whole graph if it is small enough to read; else one attribute, with its strongest arrows in and out."""
    if len(graph) <= MOST_BOXES and graph.number_of_edges() <= MOST_ARROWS:
        return graph
    part = nx.DiGraph()
    part.add_node(focus)
    for edges in graph.in_edges, graph.out_edges:
        part.add_weighted_edges_from(sorted(edges(focus, "weight"), key=lambda edge: -edge[2])[: MOST_BOXES // 2])
    part.add_nodes_from([(name, graph.nodes[name]) for name in part])
    return part


def lay_out(graph: nx.DiGraph) -> Drawing:
    """Sugiyama's method, on all or part of a `dependency_graph`. No arrow is drawn within a layer."""
    column = dict(graph.nodes(data="layer"))
    layers = sorted(set(column.values()))
    routes: list[list[str | Lane]] = [
        [source, *(Lane(source, between) for between in layers if column[source] < between < column[target]), target]
        for source, target in graph.edges
        if column[source] < column[target]
    ]
    members: dict[int, dict[str | Lane, None]] = defaultdict(dict)
    for member in [*graph, *(member for route in routes for member in route)]:
        members[member.column if isinstance(member, Lane) else column[member]][member] = None
    columns = [list(members[layer]) for layer in layers]
    middle, height = _heights(columns, nx.Graph(step for route in routes for step in pairwise(route)))

    sides: dict[str | Lane, tuple[int, int]] = {}
    left = _MARGIN
    for stack in columns:
        cells = max(display_width(_label(member)) for member in stack if isinstance(member, str))
        right = left + round(24 + _CELL_WIDTH * cells)
        sides |= dict.fromkeys(stack, (left, right))
        left = right + _COLUMN_GAP

    def arrow(route: list[str | Lane]) -> str:
        path = f"M{sides[route[0]][1]},{middle[route[0]]}"
        for before, member in pairwise(route):
            (start, end), bend = sides[member], sides[member][0] - _COLUMN_GAP // 2
            path += f"C{bend},{middle[before]} {bend},{middle[member]} {start - 8},{middle[member]}"
            path += f"H{end if isinstance(member, Lane) else start}"
        return path

    boxes = [Box(name, _label(name), sides[name][0], middle[name], sides[name][1] - sides[name][0]) for name in graph]
    return Drawing(boxes, list(map(arrow, routes)), max(left - _COLUMN_GAP, 0) + _MARGIN, height)


def _heights(columns: list[list[str | Lane]], steps: nx.Graph) -> tuple[dict[str | Lane, int], int]:
    """Sweep back and forth, sorting each column by the mean height of its members' neighbours."""

    def room(member: str | Lane) -> int:
        return _ROW_GAP + (0 if isinstance(member, Lane) else BOX_HEIGHT)

    def pull(member: str | Lane) -> float:
        return fmean(middle[other] for other in steps[member]) if member in steps else middle[member]

    def place(stack: list[str | Lane]) -> None:
        top = (height - sum(map(room, stack))) // 2
        for member in stack:
            middle[member] = top + room(member) // 2
            top += room(member)

    height = max((sum(map(room, stack)) for stack in columns), default=0)
    middle: dict[str | Lane, int] = {}
    for stack in columns:
        place(stack)
    for stack in [*columns, *reversed(columns)] * 3:
        stack.sort(key=pull)
        place(stack)
    return middle, height


def _label(name: str) -> str:
    """
    >>> _label("体温" * 9)
    '体温体温体温体温体温体温…'
    """
    if display_width(name) <= _MOST_CELLS:
        return name
    return next(name[:end] for end in range(_MOST_CELLS, 0, -1) if display_width(name[:end]) < _MOST_CELLS) + "…"
