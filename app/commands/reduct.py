"""`roughcut reduct`."""

from dataclasses import replace
from typing import Any

import click

from ...solver.errors import RoughcutError, listing
from ...solver.roughsets.approximations import positions
from ...solver.roughsets.heuristics import HEURISTICS, greedy_reduct
from ...solver.roughsets.kinds import Kind
from ...solver.roughsets.reducts import Reduct, minimum_reduct
from ...solver.tables.roles import attributes_named
from ...solver.tables.table import Table
from ..kind_options import epsilon_option, kind_options
from ..output import json_option, say, say_grid, say_json, say_wrote
from ..progress import working
from ..solver_options import (
    closing_bounds,
    cluster_options,
    exit_if_interrupted,
    proof_text,
    size_and_proof,
    solver_options,
)
from ..table_options import read_fields, say_read, table_options

_FEWEST_ROWS = 8  # in fewer, values may well differ by chance
_EXACT_ONLY = {"epsilon": "0", "time_limit": None, "certificate": None, "scheduler": None, "checkpoint": None}


@click.command()
@kind_options
@epsilon_option
@solver_options
@click.option("--why", is_flag=True, help="For each attribute, show two rows that only it tells apart.")
@click.option("--certificate", metavar="FILE", help="Store the proof, for `roughcut verify`.")
@click.option("--heuristic", type=click.Choice(HEURISTICS), help="Give a greedy reduct instead, to compare with.")
@cluster_options
@table_options
@json_option
def command(table: Table, why: bool, heuristic: str | None, as_json: bool, **options: Any) -> None:
    """Find the cheapest set of attributes that tells as much about the decision as all of them, and prove it."""
    options |= {role: attributes_named(table, options[role]) for role in ("require", "forbid")}
    if why and not Kind.of(options["kind"], options["missing"], options["beta"], options["epsilon"]).has_pairs:
        raise RoughcutError("--why shows pairs of rows, which do not explain a reduct of --kind beta or --epsilon")
    if heuristic:
        result = _greedy(table, heuristic, options)
    else:
        with closing_bounds() as progress:
            result = minimum_reduct(table, progress=progress, **options)
    table = replace(table, notes=(*table.notes, *_cautions(table, result)))
    fields = {
        "reduct": result.reduct,
        "size": result.size,
        "cost": result.cost,
        "status": result.status,
        "lower_bound": result.lower_bound,
        "core": result.core,
        "dependency": result.dependency,
        "kind": options["kind"],
        "heuristic": heuristic,
        "clash": result.clash,
        **read_fields(table),
        "seconds": round(result.seconds, 6),
    }
    if result.problem.kind.epsilon and result.cost is not None:
        fields["reduct_dependency"] = float(result.problem.regions.dependency(positions(table, result.reduct)))
    if why:
        fields["why"] = result.why()
    if as_json:
        say_json(fields)
    else:
        say_read(table)
        _show(result, fields, with_cost=bool(options["costs"]))
        if options.get("certificate"):
            say_wrote(options["certificate"])
    exit_if_interrupted(result)


def _greedy(table: Table, heuristic: str, options: dict[str, Any]) -> Reduct:
    for name, default in _EXACT_ONLY.items():
        if options.pop(name) != default:
            raise RoughcutError(f"--{name.replace('_', '-')} is for the exact solver, and does not go with --heuristic")
    del options["engine"], options["threads"]
    with working(f"choosing attributes by {heuristic}"):
        return greedy_reduct(table, heuristic, **options)


def _cautions(table: Table, result: Reduct) -> list[str]:
    """A column in which no value repeats is a reduct whatever the decision, which is seldom what was wanted."""
    return [
        f"{column.name!r} differs in every row, so it would decide anything. "
        "If it names the rows, use --ignore; if it measures them, --discretize."
        for column in table.select(result.reduct).attributes
        if len(column.values) == len(table) >= _FEWEST_ROWS
    ]


def _show(result: Reduct, fields: dict[str, Any], with_cost: bool) -> None:
    if result.cost is None:
        say("There is no reduct without the forbidden attributes.", bold=True)
        if result.clash:
            say("Rows {} and {} must be told apart, and only forbidden attributes can do it.".format(*result.clash))
        return
    proof = f"{fields['heuristic']} heuristic, not proved minimum" if fields["heuristic"] else proof_text(result)
    say(f"Reduct: {', '.join(result.reduct) or 'the empty set'}", bold=True)
    facts = size_and_proof(result, proof, with_cost)
    facts.append(("core", "not computed" if result.core is None else listing(result.core, 50) or "empty"))
    kept = f" (the reduct's: {fields['reduct_dependency']:.6g})" if "reduct_dependency" in fields else ""
    say_grid([*facts, ("dependency", f"{result.dependency:.6g}{kept}")])
    if fields.get("why"):
        say("Why each attribute is needed:", bold=True)
        reasons = fields["why"].items()
        say_grid(
            (name, "only it tells rows {} and {} apart".format(*pair) if pair else "required") for name, pair in reasons
        )
