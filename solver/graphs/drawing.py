"""Pictures of graphs, tables and schedules, with a solution marked."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from ..errors import RoughcutError
from ..files import FileName
from ..pictures import GREY, INK, ORANGE, PALE, picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_DRAWN = 400
_MOST_LABELLED = 80
_TINT = "#f6d9b8"


@dataclass(frozen=True)
class GraphPanel:
    """A graph, with some nodes and edges marked."""

    title: str
    graph: nx.Graph
    nodes: Collection[Hashable] = ()
    edges: Collection[tuple[Hashable, Hashable]] = ()
    positions: Mapping[Any, tuple[float, float]] | None = None
    label: Callable[[Any], str] = str
    edge_labels: Mapping[Any, str] | None = None
    edge_colour: str = ORANGE
    wide: bool = False

    def draw(self, axes: "Axes") -> None:
        from matplotlib import rcParams

        graph = nx.DiGraph(self.graph) if self.graph.is_directed() else nx.Graph(self.graph)
        require_drawable(len(graph), "nodes")
        positions = self.positions or _layout(graph)
        size = min(620, 9000 / max(len(graph), 1))
        labels = {node: self.label(node) for node in graph} if len(graph) <= _MOST_LABELLED else {}
        lines = {"ax": axes, "node_size": size, **({"arrowsize": 9} if graph.is_directed() else {})}
        marked = nx.edge_subgraph(graph, self.edges)
        others = [(u, v) for u, v in graph.edges if not marked.has_edge(u, v) and not marked.has_edge(v, u)]
        nx.draw_networkx_edges(graph, positions, others, width=0.7, edge_color=GREY, alpha=0.7, **lines)
        nx.draw_networkx_edges(graph, positions, list(marked.edges), width=2, edge_color=self.edge_colour, **lines)
        colours = [ORANGE if node in self.nodes else PALE for node in graph]
        nx.draw_networkx_nodes(graph, positions, node_size=size, node_color=colours, edgecolors="white", ax=axes)
        font = {"ax": axes, "font_family": rcParams["font.family"], "font_color": INK, "clip_on": False}
        nx.draw_networkx_labels(graph, positions, labels, font_size=max(5, min(10, size**0.5 / 2.2)), **font)
        nx.draw_networkx_edge_labels(graph, positions, self.edge_labels or {}, font_size=9, rotate=False, **font)
        axes.margins(0.03 if self.wide else 0.07, 0.07)
        axes.set_axis_off()


@dataclass(frozen=True)
class TablePanel:
    """A table, with some rows or columns marked by position."""

    title: str
    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    marked_rows: Collection[int] = ()
    marked_columns: Collection[int] = ()
    wide: bool = False

    def draw(self, axes: "Axes") -> None:
        require_drawable(len(self.rows) + len(self.header), "rows and columns")
        size = min(10, 190 / (len(self.rows) + 1), 130 / len(self.header) * (2 if self.wide else 1))
        for row in self.marked_rows:
            axes.axhspan(row + 0.55, row + 1.45, color=_TINT, linewidth=0)
        for column in self.marked_columns:
            axes.axvspan(column - 0.46, column + 0.46, color=_TINT, linewidth=0)
        for row, cells in enumerate([self.header, *self.rows]):
            for column, cell in enumerate(cells):
                colour, weight = GREY if cell == 0 else INK, "normal" if row else "bold"
                axes.text(column, row, str(cell), ha="center", va="center", size=size, color=colour, weight=weight)
        axes.axhline(0.5, color=GREY, linewidth=0.7)
        axes.set(xlim=(-0.5, len(self.header) - 0.5), ylim=(len(self.rows) + 0.6, -0.6))
        axes.set_axis_off()


@dataclass(frozen=True)
class BarsPanel:
    """Lanes of bars along a time line that ends at `until`. A bar is its start, its finish and whether it is marked."""

    title: str
    lanes: Sequence[Sequence[tuple[float, float, bool]]]
    until: float
    wide: bool = False

    def draw(self, axes: "Axes") -> None:
        for lane, bars in enumerate(self.lanes):
            for start, finish, marked in bars:
                axes.barh(lane, finish - start, 0.7, start, color=ORANGE if marked else PALE, edgecolor="white")
        axes.set(xlim=(0, self.until), ylim=(len(self.lanes) - 0.4, -0.6), yticks=[])
        axes.locator_params("x", integer=True)


Panel = GraphPanel | TablePanel | BarsPanel


def draw_panels(panels: Sequence[Panel], path: FileName, title: str = "", inputs: Iterable[FileName] = ()) -> None:
    """Draw the panels two to a row, a wide one by itself. `inputs` are files that must not be written over."""
    rows: list[list[int]] = []
    for number, panel in enumerate(panels):
        if rows and len(rows[-1]) == 1 and not panel.wide and not panels[number - 1].wide:
            rows[-1].append(number)
        else:
            rows.append([number])
    with picture(path, (10, 7.5 if len(panels) == 1 else 3.9 * len(rows)), inputs) as figure:
        grid = figure.add_gridspec(len(rows), 2)
        for row, numbers in enumerate(rows):
            for column, number in enumerate(numbers):
                axes = figure.add_subplot(grid[row, column] if len(numbers) == 2 else grid[row, :])
                axes.set_title(panels[number].title)
                panels[number].draw(axes)
        if title:
            figure.suptitle(title, size=13, wrap=True)


def draw_graph(
    graph: nx.Graph,
    path: FileName,
    nodes: Collection[Hashable] = (),
    edges: Collection[tuple[Hashable, Hashable]] = (),
    title: str = "",
    inputs: Iterable[FileName] = (),
) -> None:
    """Draw a graph to a PNG, SVG or PDF file, with these nodes and edges marked."""
    draw_panels([GraphPanel(title, graph, set(nodes), edges)], path, inputs=inputs)


def require_drawable(count: int, what: str) -> None:
    """Refuse a picture that nobody could read."""
    if count > MOST_DRAWN:
        raise RoughcutError(f"a picture holds at most {MOST_DRAWN} {what}, and this one would have {count:,}")


def _layout(graph: nx.Graph) -> dict[Hashable, Any]:
    """A spring layout with each coordinate moved halfway to its rank, which opens up the crowded parts."""
    points = np.reshape(list(nx.spring_layout(graph, iterations=300, weight=None, seed=1).values()), (-1, 2))
    ranks = points.argsort(axis=0).argsort(axis=0)
    return dict(zip(graph, points / 2 + ranks / max(len(graph), 1), strict=True))
