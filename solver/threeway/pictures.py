"""A picture of a sequential three-way decision."""

import numpy as np

from ..files import FileName
from ..pictures import BLUE, INK, ORANGE, PALE, picture
from .losses import Action
from .sequential import ThreeWay

_REGIONS = {Action.ACCEPT: (BLUE, "white"), Action.DEFER: (PALE, INK), Action.REJECT: (ORANGE, "white")}


def draw_stages(result: ThreeWay, path: FileName) -> None:
    """A bar for each stage, in which the accepted and the rejected rows close in on the deferred ones."""
    table = result.scaled.table
    labels = [f"{n}.  {'+ ' * (len(stage.columns) > 1)}{stage.columns[-1]}" for n, stage in enumerate(result.stages, 1)]
    with picture(path, (7.5, min(1.6 + 0.36 * len(labels), 40)), table.files) as figure:
        axes = figure.subplots()
        left = np.zeros(len(labels))
        for action, (colour, ink) in _REGIONS.items():
            counts = np.array([stage.counts[action] for stage in result.stages])
            counts = counts if action == Action.DEFER else counts.cumsum()
            bars = axes.barh(labels, counts, 0.75, left, color=colour, label=action)
            numbers = [f"{count:,}" if count > 0.013 * len(table) * len(f"{count:,}") else "" for count in counts]
            axes.bar_label(bars, numbers, label_type="center", color=ink, fontsize=9)
            left = left + counts
        axes.set(xlim=(0, len(table)), ylim=(len(labels) - 0.5, -0.5), xlabel="rows, after each stage")
        axes.locator_params("x", integer=True)
        axes.set_title(f"Is {table.decision.name} = {result.target}?")
        figure.legend(loc="outside lower right", ncols=3)
