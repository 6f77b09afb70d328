"""`roughcut graph`: solve a graph problem exactly."""

from collections.abc import Callable, Hashable
from typing import Any

import click
import networkx as nx

from ...solver.errors import RoughcutError, unknown_name
from ...solver.graphs import optima
from ...solver.graphs.drawing import draw_graph, require_drawable
from ...solver.graphs.hamiltonian import hamiltonian_cycle
from ...solver.graphs.inputs import Weight, node_weights
from ...solver.graphs.read import read_graph
from ...solver.graphs.results import Answer, Selection
from ..demos.steps import size_of
from ..output import json_option, say, say_json, say_wrote
from ..progress import working
from ..solver_options import closing_bounds, cost_option, engine_options, exit_if_interrupted

OPTIMA: dict[str, tuple[str, Callable[..., Selection]]] = {
    "vertex-cover": ("minimum", optima.minimum_vertex_cover),
    "independent-set": ("maximum", optima.maximum_independent_set),
    "clique": ("maximum", optima.maximum_clique),
    "dominating-set": ("minimum", optima.minimum_dominating_set),
}
CYCLE = "hamiltonian-cycle"
_CYCLE_HEADLINES = {
    "yes": "Hamiltonian cycle",
    "no": "There is no Hamiltonian cycle (proved)",
    "unknown": "Out of time: no Hamiltonian cycle was found, and none is ruled out",
}


@click.command()
@click.argument("problem", type=click.Choice([*OPTIMA, CYCLE]), metavar="PROBLEM")
@click.argument("source", metavar="GRAPH")
@click.option("--weight", metavar="ATTRIBUTE", help="Weigh the nodes by this attribute; in DIMACS files, `weight`.")
@cost_option
@click.option("--directed/--undirected", default=None, help="Read each edge as an arc, or each arc as an edge.")
@engine_options
@click.option("--plot", metavar="FILE", help="Draw the graph with the solution marked, as .png, .svg or .pdf.")
@json_option
def command(
    problem: str,
    source: str,
    weight: str | None,
    costs: dict[str, str],
    directed: bool | None,
    plot: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Solve a graph problem exactly.

    PROBLEM is vertex-cover, independent-set, clique, dominating-set or hamiltonian-cycle.

    GRAPH is an edge list, a DIMACS, PACE or GraphML file, or a NetworkX name such as karate_club.
    """
    with working("reading"):
        graph = read_graph(source, directed=directed)
    if plot:
        require_drawable(len(graph), "nodes")
    notes = list(graph.graph.get("notes", ()))
    found: Answer | Selection
    if problem == CYCLE:
        if weight or costs:
            raise RoughcutError("a Hamiltonian cycle takes every node, so weights mean nothing to it")
        with working("solving"):
            found = hamiltonian_cycle(graph, time_limit=options["time_limit"])
        headline, fields = _CYCLE_HEADLINES[found.status], dict[str, object]()
    else:
        if not weight and nx.get_node_attributes(graph, "weight"):
            notes.append("The nodes have weights, which count only with --weight weight.")
        goal, solve = OPTIMA[problem]
        with closing_bounds(f"the {goal}") as progress:
            found = solve(graph, _weights(graph, weight, costs), progress=progress, **options)
        headline, fields = _optimum_report(found, problem.replace("-", " "), goal)
    nodes = found.solution or ()
    if as_json:
        sizes = {"nodes": len(graph), "edges": graph.number_of_edges()}
        say_json(
            {"solution": found.solution, "size": len(nodes), "status": found.status, **fields, **sizes, "notes": notes}
        )
    else:
        say("\n".join([f"Read {size_of(graph)}.", *notes]), dim=True)
        say(headline, bold=True)
        if nodes:
            say(f"  {', '.join(map(str, nodes))}")
    if plot:
        edges = list(nx.utils.pairwise(nodes, cyclic=True)) if problem == CYCLE and nodes else []
        with working("drawing"):
            draw_graph(graph, plot, nodes, edges, headline, [source])
        if not as_json:
            say_wrote(plot)
    if isinstance(found, Selection):
        exit_if_interrupted(found)


def _weights(graph: nx.Graph, attribute: str | None, costs: dict[str, str]) -> Weight:
    """The attribute's weights, with those of --cost in their place."""
    if not costs:
        return attribute
    nodes: dict[str, Hashable] = {str(node): node for node in graph}
    for name in costs:
        if name not in nodes:
            raise RoughcutError(unknown_name("node", name, nodes))
    return {**node_weights(graph, attribute), **{nodes[name]: cost for name, cost in costs.items()}}


def _optimum_report(found: Selection, name: str, goal: str) -> tuple[str, dict[str, object]]:
    weight = "" if found.weight == found.size else f" and weight {found.weight}"
    proof = f"proved {goal}"
    if found.status != "optimal":
        cause = "interrupted" if found.interrupted else "out of time"
        proof = f"not {proof}: {cause}; the {goal} is from {found.lower_bound} to {found.upper_bound}"
    fields = {name: getattr(found, name) for name in ("weight", "lower_bound", "upper_bound", "seconds")}
    return f"{name.capitalize()} of size {found.size}{weight} ({proof})", fields
