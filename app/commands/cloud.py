"""`roughcut cloud`."""

import click

from ..cloud import concepts, data, evidence, plot

command = click.Group(
    "cloud",
    help="Turn words into numbers and back, with Li Deyi's cloud model.\n\n"
    "A concept is EX EN HE: its typical value, its width, and the uncertainty of that width.",
    commands=[
        concepts.sample,
        concepts.certainty,
        concepts.bounds,
        concepts.compare,
        data.fit,
        data.transform,
        evidence.evidence,
        evidence.dempster,
        plot.plot,
    ],
)
