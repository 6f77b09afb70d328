"""The dependency graph as a picture, beside the inputs ranked by influence. The layout is that of the web page."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..kb.checking.graph import dependency_graph, input_influence
from ..kb.model import Model
from ..solver.errors import RoughcutError
from ..solver.files import FileName
from ..solver.pictures import BLUE, GREEN, GREY, ORANGE, picture
from .web.graph_layout import Drawing, lay_out

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ATTRIBUTES = 300
MOST_RANKED = 40

_COLOURS = {"input": BLUE, "derived": ORANGE, "goal": GREEN}
_UNITS_AN_INCH = 110
_RANKING_INCHES, _TITLE_INCHES, _BAR_INCHES = 3.8, 0.6, 0.28


def draw_dependencies(model: Model, path: FileName) -> None:
    """Save the picture. Inputs are blue, goals green, and what lies between them orange."""
    graph = dependency_graph(model)
    if not 0 < len(graph) <= MOST_ATTRIBUTES:
        raise RoughcutError(f"a picture can show from 1 to {MOST_ATTRIBUTES} attributes, and there are {len(graph):,}")
    drawing, ranked = lay_out(graph), list(input_influence(model).items())[:MOST_RANKED]
    width, height = drawing.width / _UNITS_AN_INCH, max(drawing.height / _UNITS_AN_INCH, len(ranked) * _BAR_INCHES)
    with picture(path, (width + _RANKING_INCHES, height + _TITLE_INCHES), model.files) as figure:
        halves = figure.add_gridspec(1, 2, width_ratios=[width, _RANKING_INCHES])
        left, right = (figure.add_subfigure(halves[half]).add_subplot() for half in (0, 1))
        left.set_title(model.title or "What depends on what")
        _draw_graph(left, drawing, dict(graph.nodes(data="role")))
        labels = {box.name: box.label for box in drawing.boxes}
        bars = right.barh(range(len(ranked)), [share for _, share in ranked], 0.6, color=BLUE)
        right.bar_label(bars, fmt="{:.0%}", padding=3, size=9)
        right.set_yticks(range(len(ranked)), [labels[name] for name, _ in ranked], size=9)
        right.set(title="Inputs by influence", xticks=[], ylim=(height / _BAR_INCHES - 0.5, -0.5), xmargin=0.2)
        right.spines[:].set_visible(False)
        right.tick_params(length=0)


def _draw_graph(axes: Axes, drawing: Drawing, roles: dict[str, str]) -> None:
    from matplotlib.patches import FancyBboxPatch, PathPatch
    from matplotlib.path import Path

    axes.set(xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    codes = {"M": [Path.MOVETO], "C": [Path.CURVE4] * 3, "H": [Path.LINETO]}
    heads = set()
    for arrow in drawing.arrows:
        points, kinds = list[tuple[float, ...]](), []
        for letter, text in re.findall(r"([MCH])([^MCH]+)", arrow):
            pairs = [f"{text},{points[-1][1]}"] if letter == "H" else text.split()
            points += [tuple(map(float, pair.split(","))) for pair in pairs]
            kinds += codes[letter]
        axes.add_artist(PathPatch(Path(points, kinds), fill=False, color=GREY, linewidth=0.7))
        heads.add(points[-1])
    axes.scatter([x - 4 for x, _ in sorted(heads)], [y for _, y in sorted(heads)], 20, GREY, marker=">", linewidths=0)
    for name, label, x, y, width, height in drawing.boxes:
        corner, shape = (x, y - height / 2), "round,pad=0,rounding_size=6"
        axes.add_artist(FancyBboxPatch(corner, width, height, shape, fc="white", ec=_COLOURS[roles[name]], zorder=2))
        axes.text(x + width / 2, y, label, ha="center", va="center_baseline", size=9)
