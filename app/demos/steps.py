"""One step of a demonstration, and the phrases that steps share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import networkx as nx

from ...solver.errors import listing
from ...solver.graphs.drawing import Panel, TablePanel
from ...solver.graphs.results import Approximation
from ...solver.words import counted


@dataclass(frozen=True)
class Step:
    """A heading, a paragraph and perhaps a table, for the terminal; and what the step adds to the picture."""

    title: str
    text: str
    table: TablePanel | None = None
    panels: Sequence[Panel] = ()


def braces(items: Iterable[object]) -> str:
    """A set as it is written on paper, cut short if it is long."""
    return f"{{{listing(items, most=24)}}}"


def size_of(graph: nx.Graph) -> str:
    """
    >>> size_of(nx.path_graph(2))
    '2 nodes and 1 edge'
    """
    links = counted(graph.number_of_edges(), "arc" if graph.is_directed() else "edge")
    return f"{counted(len(graph), 'node')} and {links}"


def comparison(runs: Iterable[tuple[str, Approximation, float | None]]) -> TablePanel:
    """Named runs, each beside the optimum and its own guarantee."""
    rows = [
        (name, found.value, best, f"{found.value / best if best else 1:.3g}", f"{float(found.ratio):.3g}")
        for name, found, best in runs
    ]
    return TablePanel("", ["run", "value", "optimum", "ratio", "guarantee"], rows)
