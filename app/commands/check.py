"""`roughcut check`."""

import sys
from typing import Any

import click

from ...dsl.problems import Severity
from ...kb.checking.check import Report, check_compilation
from ...kb.checking.graph import dependency_graph, input_influence
from ...kb.compiler.compile import compile_text
from ...kb.model import Model
from ...solver.errors import listing
from ...solver.files import read_text
from ...solver.words import counted, percent
from ..output import json_option, say, say_grid, say_json, say_wrote
from ..progress import working

_COLOURS: dict[Severity, str | None] = {"error": "red", "warning": "yellow", "note": None}


@click.command("check")
@click.argument("path", metavar="KB")
@click.option("--graph", is_flag=True, help="Also show what depends on what, and the inputs by influence.")
@click.option("--plot", metavar="FILE", help="Draw that graph, as .png, .svg or .pdf.")
@click.option(
    "--time-limit",
    type=float,
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="Stop then, and say what is left undecided.",
)
@json_option
def command(path: str, graph: bool, plot: str | None, time_limit: float, as_json: bool) -> None:
    """Find the faults in a knowledge base: typos, conflicts, gaps, and rules and inputs that do no work.

    Each conflict and gap comes with facts that show it in `diagnose`. The exit code is 1 if there is an error or a
    warning; notes do not count.
    """
    graph = graph or plot is not None
    with working(f"checking {path}"):
        compilation = compile_text(read_text(path), path)
        model = compilation.model if graph and not compilation.errors else None
        if model and plot:
            from ..dependency_picture import draw_dependencies

            draw_dependencies(model, plot)
        report = check_compilation(compilation, time_limit)
    if as_json:
        say_json(report.to_json() | (_graph_json(model) if model else {}))
    else:
        if model:
            _say_graph(model)
        _say_report(report, path)
        if model and plot:
            say_wrote(plot)
    if graph and not model:
        say("The graph cannot be made until the errors are mended.", err=True)
    if not report.passed:
        sys.exit(1)


def _say_report(report: Report, path: str) -> None:
    shown = set()
    for problem in report.problems:
        heading, _, excerpt = str(problem).partition("\n")
        say(heading, colour=_COLOURS[problem.severity])
        if excerpt and problem.place not in shown:
            say(excerpt)
        shown.add(problem.place)
    counts = {severity: report.count(severity) for severity in _COLOURS}
    tally = [counted(count, severity) for severity, count in counts.items() if count]
    verdict = "no faults found" if report.complete else "no faults found in what could be decided"
    say(f"{path}: {', '.join([verdict] * report.passed + tally)}", bold=True)


def _say_graph(model: Model) -> None:
    graph = dependency_graph(model)
    say("What depends on what", bold=True)
    for name in sorted(graph, key=lambda name: -graph.nodes[name]["layer"]):
        if graph.pred[name]:
            say(f"  {name} <- {listing(graph.pred[name], 30)}")
    say("Inputs by influence", bold=True)
    say_grid((name, percent(share).rjust(6)) for name, share in input_influence(model).items())
    say()


def _graph_json(model: Model) -> dict[str, Any]:
    edges = dependency_graph(model).edges(data="rules")
    return {
        "dependencies": [{"from": used, "to": concluded, "rules": rules} for used, concluded, rules in edges],
        "influence": input_influence(model),
    }
