"""`roughcut demo`: walk through a reduction or an approximation."""

import textwrap
from collections.abc import Callable, Iterator
from typing import Any

import click

from ...solver.errors import RoughcutError, unknown_name
from ...solver.graphs.dimacs import read_clauses
from ...solver.graphs.drawing import draw_panels
from ...solver.graphs.problems import Formula
from ...solver.graphs.read import read_graph
from ..demos import formulas, networks, packing
from ..demos.steps import Step
from ..output import json_option, say, say_grid, say_json, say_wrote
from ..progress import working

DEMOS: dict[str, tuple[Callable[..., Iterator[Step]], str]] = {
    "sat-to-reduct": (formulas.sat_to_reduct, "CNF"),
    "sat-to-cycle": (formulas.sat_to_cycle, "CNF"),
    "sat-to-subset-sum": (formulas.sat_to_subset_sum, "CNF"),
    "one-solver": (networks.one_solver, "GRAPH"),
    "self-reduction": (networks.search_by_oracle, ""),
    "vertex-cover": (networks.vertex_cover, "GRAPH"),
    "set-cover": (packing.set_cover, ""),
    "k-center": (networks.k_center, "GRAPH"),
    "load-balancing": (packing.load_balancing, ""),
    "knapsack": (packing.knapsack, ""),
    "intervals": (packing.intervals, ""),
    "max-flow": (networks.max_flow, ""),
}
"""Each demonstration, and the kind of input that it can take in place of its own example."""

_MOST_LITERALS, _MOST_NODES_AND_EDGES = 150, 1000  # the walks build tables that grow as the square of these
_WIDTH = 100


@click.command()
@click.argument("name", required=False)
@click.argument("source", metavar="[INPUT]", required=False)
@click.option("--plot", metavar="FILE", help="Draw the steps with the solution marked, as .png, .svg or .pdf.")
@json_option
def command(name: str | None, source: str | None, plot: str | None, as_json: bool) -> None:
    """Walk through a reduction or an approximation. With no NAME, list the demonstrations.

    Some take an INPUT of your own: a DIMACS CNF file, or a GRAPH as for `roughcut graph`.
    """
    if name is None:
        _list(as_json)
        return
    if name not in DEMOS:
        raise RoughcutError(unknown_name("demonstration", name, DEMOS))
    walk, kind = DEMOS[name]
    with working(name):
        steps = list(walk() if source is None else walk(_read(source, kind)))
        if plot:
            panels = [panel for step in steps for panel in step.panels]
            heading = steps[0].text if kind == "CNF" else ""
            draw_panels(panels, plot, textwrap.shorten(heading, _WIDTH), [source] if source else [])
    if as_json:
        say_json({"demo": name, "steps": list(map(_fields, steps))})
        return
    for number, step in enumerate(steps, 1):
        say(f"{number}. {step.title}", bold=True)
        say(textwrap.indent(textwrap.fill(step.text, _WIDTH), "   "))
        if step.table:
            say()
            say_grid(step.table.rows, step.table.header, indent=3)
        say()
    if plot:
        say_wrote(plot)


def _list(as_json: bool) -> None:
    if as_json:
        demos = [{"name": name, "input": kind or None, "summary": walk.__doc__} for name, (walk, kind) in DEMOS.items()]
        say_json({"demos": demos})
        return
    say_grid([(f"{name} [{kind}]" if kind else name, walk.__doc__) for name, (walk, kind) in DEMOS.items()], indent=0)
    say("\nRun one with `roughcut demo NAME`, and add `--plot FILE.png` for its picture.", dim=True)


def _read(source: str, kind: str) -> Any:
    if not kind:
        raise RoughcutError("this demonstration takes no input")
    if kind == "CNF":
        instance: Any = Formula(read_clauses(source))
        parts, most, what = sum(map(len, instance.clauses)), _MOST_LITERALS, "literals"
    else:
        instance = read_graph(source)
        parts, most, what = len(instance) + instance.number_of_edges(), _MOST_NODES_AND_EDGES, "nodes and edges"
    if not 0 < parts <= most:
        raise RoughcutError(f"a demonstration takes from 1 to {most:,} {what}, and {source} has {parts:,}")
    return instance


def _fields(step: Step) -> dict[str, object]:
    table = {"header": step.table.header, "rows": step.table.rows} if step.table else None
    return {"title": step.title, "text": step.text, "table": table}
