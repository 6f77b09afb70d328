"""The dependency graph as a picture: inputs on the left, ranked by influence, and goals on the right."""

from statistics import fmean

import networkx as nx

from ...dsl.problems import display_width
from ...solver.errors import RoughcutError
from ...solver.files import FileName
from ...solver.pictures import BLUE, GREEN, GREY, INK, ORANGE, picture
from ..model import Model
from .graph import dependency_graph, input_influence

MOST_DRAWN = 1000

_COLOURS = {"input": BLUE, "derived": ORANGE, "goal": GREEN}
_ROW, _LETTER, _GAP, _BAR = 0.34, 0.08, 1.3, 1.0  # inches
_LONGEST_NAME = 40
_MOST_INCHES = 200


def draw_dependencies(model: Model, path: FileName) -> None:
    """Save the picture. An arrow is the thicker the more rules it stands for."""
    graph, influence = dependency_graph(model), input_influence(model)
    if not 0 < len(graph) <= MOST_DRAWN:
        raise RoughcutError(f"a picture can show from 1 to {MOST_DRAWN:,} attributes, and there are {len(graph):,}")
    layers = _columns(graph, list(influence))
    labels = {name: name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name in graph}
    height, x = _ROW * max(map(len, layers)), 0.0
    boxes = {}
    for layer in layers:
        width = _LETTER * max(display_width(labels[name]) for name in layer) + 0.25
        boxes |= {name: (x, x + width, height * (1 - (row + 0.5) / len(layer))) for row, name in enumerate(layer)}
        x += width + _GAP + height / 12
    left, right = -_BAR - 0.65, max(end for _, end, _ in boxes.values()) + 0.1
    if right - left > _MOST_INCHES:
        raise RoughcutError(f"a chain of {len(layers):,} attributes is too long to draw")

    with picture(path, (right - left, height + 0.75), model.files) as figure:
        from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
        from matplotlib.path import Path

        axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(-0.1, height + 0.65), frameon=False)
        figure.set_layout_engine("none")
        axes.set_axis_off()
        axes.text(left + 0.15, height + 0.38, model.title or "What depends on what", size=12)
        axes.text(-0.1, height + 0.08, "influence", ha="right", color=GREY, size=9)
        for used, concluded, weight in graph.edges(data="weight"):
            (_, start, y0), (end, _, y1) = boxes[used], boxes[concluded]
            bend = end - _GAP / 1.5
            curve = Path(
                [(start, y0), (start + _GAP / 1.5, y0), (bend, y1), (end, y1)], [Path.MOVETO, *[Path.CURVE4] * 3]
            )
            style = {"color": GREY, "alpha": 0.6, "linewidth": min(0.6 * weight**0.5, 3), "mutation_scale": 8}
            axes.add_artist(FancyArrowPatch(path=curve, arrowstyle="-|>", zorder=1, **style))
        for name, (start, end, y) in boxes.items():
            colour = _COLOURS[graph.nodes[name]["role"]]
            shape = "round,pad=0,rounding_size=0.06"
            axes.add_artist(
                FancyBboxPatch((start, y - 0.12), end - start, 0.24, shape, fc="white", ec=colour, zorder=2)
            )
            axes.text((start + end) / 2, y, labels[name], ha="center", va="center_baseline", size=9)
        strongest = max(influence.values(), default=0) or 1
        for name, share in influence.items():
            length, y = _BAR * share / strongest, boxes[name][2]
            axes.barh(y, -length, 0.14, -0.1, color=BLUE)
            axes.text(-0.15 - length, y, f"{share:.0%}", ha="right", va="center_baseline", size=8, color=INK)


def _columns(graph: nx.DiGraph, inputs: list[str]) -> list[list[str]]:
    """The inputs as they are given, and then each layer, with every name near those that it depends on."""
    layers: dict[int, list[str]] = {0: inputs} if inputs else {}
    for name, layer in graph.nodes(data="layer"):
        if name not in inputs:
            layers.setdefault(max(layer, 1), []).append(name)
    heights: dict[str, float] = {}
    for number, names in sorted(layers.items()):
        if number:
            names.sort(key=lambda name: fmean([heights.get(used, 0.5) for used in graph.pred[name]] or [1]))
        heights |= {name: (row + 0.5) / len(names) for row, name in enumerate(names)}
    return [names for _, names in sorted(layers.items())]
