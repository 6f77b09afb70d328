"""Pictures of clouds: their drops, an attribute's terms over its data, and the response of a rule set."""

import math
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ...solver.errors import RoughcutError
from ...solver.files import FileName
from ...solver.pictures import BLUE, COLOURS, INK, PALE, picture
from .arguments import Seed, as_numbers, generator
from .concepts import Concept, span
from .joint import JointCloud
from .response import Response
from .widths import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

MOST_DROPS = 1_000_000


def draw_cloud(
    cloud: Concept | JointCloud, path: FileName, *, drops: int = 3000, seed: Seed = 0, title: str | None = None
) -> None:
    """The drops of a cloud in one or two dimensions, with its expected certainty."""
    concepts = cloud.axes if isinstance(cloud, JointCloud) else (cloud,)
    if len(concepts) > 2:
        raise RoughcutError(f"a picture can show one or two dimensions, not {len(concepts)}")
    if drops > MOST_DROPS:
        raise RoughcutError(f"a picture can show at most {MOST_DROPS:,} drops")
    values, certainties = JointCloud(*concepts).drops(drops, seed)
    with picture(path) as figure:
        axes = figure.subplots()
        axes.set_title(title or " × ".join(map(str, concepts)))
        if len(concepts) == 1:
            _curve(axes, concepts[0], span(concepts), INK, "expected certainty")
            _scatter(axes, values[:, 0], certainties, BLUE, "drops")
            axes.set(xlabel="value", ylabel="certainty")
            figure.legend(loc="outside lower right", ncols=2, markerscale=3)
            return
        dots = axes.scatter(
            values[:, 0], values[:, 1], c=certainties, s=6, linewidths=0, vmin=0, vmax=1, rasterized=True
        )
        grid = np.meshgrid(*(np.linspace(*span([concept]), 200) for concept in concepts))
        degrees = JointCloud(*concepts).certainty(np.stack(grid, axis=-1))
        contours = axes.contour(*grid, degrees, [0.05, 0.5], colors=INK, linewidths=0.9, linestyles=["--", "-"])
        names = ["expected certainty 0.05", "expected certainty 0.5"]
        figure.legend(contours.legend_elements()[0], names, loc="outside lower right", ncols=2)
        axes.set(xlabel="first axis", ylabel="second axis")
        figure.colorbar(dots, label="certainty")


def draw_terms(
    terms: Mapping[str, Concept],
    path: FileName,
    *,
    label: str = "value",
    data: ArrayLike | None = None,
    seed: Seed = 0,
    inputs: Iterable[FileName] = (),
) -> None:
    """An attribute's terms, over a histogram of its data if there are any."""
    rng = generator(seed)
    values = as_numbers([] if data is None else data, "each value")
    low, high = span(terms.values())
    low, high = values.min(initial=low), values.max(initial=high)
    with picture(path, inputs=inputs) as figure:
        axes = figure.subplots()
        if values.size:
            counts, edges = np.histogram(values, min(math.isqrt(values.size) + 3, 60))
            axes.stairs(counts / counts.max(), edges, fill=True, color=PALE)
            rows = axes.secondary_yaxis("right", (lambda y: y * counts.max(), lambda y: y / counts.max()))
            rows.set_ylabel("rows")
        curves = []
        for concept, colour in zip(terms.values(), cycle(COLOURS)):
            _scatter(axes, *concept.drops(600, rng), colour)
            curves += _curve(axes, concept, (low, high), colour)
        axes.set(xlabel=label, ylabel="certainty", xlim=(low, high), ylim=(0, 1.03))
        figure.legend(curves, list(terms), loc="outside upper left", ncols=min(len(terms), 5))


def draw_response(response: Response, path: FileName, *, inputs: Iterable[FileName] = ()) -> None:
    """What a rule set concludes over one input, as a curve, or over two, as a map. Grey is no conclusion."""
    labels, grids = list(response.inputs), list(response.inputs.values())
    with picture(path, inputs=inputs) as figure:
        axes = figure.subplots()
        axes.set_xlabel(labels[0])
        silent = np.isnan(response.values)
        if len(grids) == 1:
            axes.plot(grids[0], response.values, color=BLUE)
            axes.fill_between(grids[0], 0, 1, where=silent, color=PALE, transform=axes.get_xaxis_transform())
            axes.set(ylabel=response.output, xlim=(grids[0][0], grids[0][-1]))
        else:
            axes.set(facecolor=PALE, ylabel=labels[1])
            figure.colorbar(axes.pcolormesh(*grids, response.values.T, rasterized=True), label=response.output)
        axes.set_title(f"{response.output}{'  (grey: no conclusion)' if silent.any() else ''}")


def _curve(axes: "Axes", concept: Concept, ends: tuple[float, float], colour: str, label: str = "") -> list["Line2D"]:
    x = np.union1d(np.linspace(*ends, 400), np.linspace(*span([concept]), 201))  # a narrow concept keeps its peak
    return axes.plot(x, concept.certainty(x), color=colour, linewidth=1.2, label=label)


def _scatter(axes: "Axes", values: Floats, certainties: Floats, colour: str, label: str = "") -> None:
    axes.scatter(values, certainties, s=4, color=colour, alpha=0.4, linewidths=0, label=label, rasterized=True)
