"""`roughcut scales`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import click

from ...solver.budget import OutOfTime
from ...solver.roughsets.kinds import KINDS
from ...solver.tables.table import Table
from ...solver.threeway.multiscale import Scales
from ...solver.threeway.optimal import Combination, ScaleProblem
from ..output import json_option, say, say_grid, say_json
from ..progress import working
from ..scale_options import scaled_table_options
from ..solver_options import closing_bounds, cost_option, engine_options, exit_if_interrupted, proof_text
from ..table_options import read_fields, say_read


@click.command("scales")
@scaled_table_options
@click.option(
    "--kind",
    type=click.Choice([kind for kind in KINDS if not kind.startswith("beta")]),
    default="generalized",
    help="What must be kept, if the table is inconsistent.  [default: generalized]",
)
@click.option("--drop", is_flag=True, help="An attribute may also be left out altogether.")
@click.option("--all", "every", is_flag=True, help="List all the optimal combinations, beside the cheapest.")
@click.option(
    "--limit", type=click.IntRange(1), default=10_000, metavar="N", help="With --all: list at most N.  [default: 10000]"
)
@cost_option
@engine_options
@json_option
def command(
    table: Table,
    scales: Scales,
    declared: object,
    kind: str,
    drop: bool,
    every: bool,
    limit: int,
    costs: Mapping[str, str],
    as_json: bool,
    **options: Any,
) -> None:
    """Find the coarsest scales that still tell as much about the decision as the finest do.

    Scale 1 is the finest. Unless --cost says otherwise, an attribute's coarsest column costs 1, and each finer one 1
    more than the last.
    """
    with closing_bounds("the cost") as progress:
        problem = ScaleProblem(table, scales, kind=kind, drop=drop)
        scale, cheapest = problem.optimal_scale(), problem.cheapest(costs, progress=progress, **options)
    listed = _listed(problem, limit, options["time_limit"]) if every and not cheapest.interrupted else None
    if as_json:
        fields = {name: getattr(cheapest, name) for name in ("combination", "columns", "cost", "status", "lower_bound")}
        if listed:
            fields |= {"count": len(listed[0]), "combinations": listed[0], "complete": listed[1]}
        say_json({**read_fields(table), "scales": problem.scaled.scales, "optimal_scale": scale, **fields})
    else:
        say_read(table)
        if problem.scaled.depth == 1:
            say("No attribute has more than one scale; name the columns a^1, a^2, or use --scale.", colour="yellow")
        say(f"Optimal scale: {scale} of {problem.scaled.depth}, where 1 is the finest", bold=True)
        say(f"Cheapest combination: cost {cheapest.cost} ({proof_text(cheapest)})", bold=True)
        chosen = {name: scale for name, scale in cheapest.combination.items() if scale}
        say_grid(zip(chosen, chosen.values(), cheapest.columns, strict=True), ["attribute", "scale", "column"])
        if listed:
            found, complete = listed
            say(f"Optimal combinations: {len(found):,}" + ("" if complete else " so far; there may be more"), bold=True)
            say_grid(([scale or "-" for scale in each.values()] for each in found), list(problem.scaled.scales))
    exit_if_interrupted(cheapest)


def _listed(problem: ScaleProblem, limit: int, time_limit: float | None) -> tuple[list[Combination], bool]:
    """Combinations in order, and whether they are all that there are."""
    found, complete = list[Combination](), False
    with working("listing the combinations"), suppress(OutOfTime):
        for combination in problem.combinations(time_limit):
            if len(found) == limit:
                break
            found.append(combination)
        else:
            complete = True
    return sorted(found, key=lambda each: [scale or float("inf") for scale in each.values()]), complete
