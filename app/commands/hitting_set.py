"""`roughcut hitting-set`."""

from typing import Any

import click

from ...solver.errors import RoughcutError, unknown_name
from ...solver.hitting.formats import element, read_sets
from ...solver.hitting.minimum import minimum_hitting_set
from ...solver.words import counted
from ..output import json_option, say, say_grid, say_json
from ..solver_options import (
    closing_bounds,
    cluster_options,
    exit_if_interrupted,
    proof_text,
    size_and_proof,
    solver_options,
)


@click.command()
@click.argument("file")
@solver_options
@cluster_options
@json_option
def command(
    file: str, costs: dict[str, str], require: tuple[str, ...], forbid: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Find the cheapest set that meets every set of a PACE file, or of a file with one set a line."""
    with closing_bounds() as progress:
        sets = read_sets(file)
        known = set().union(*sets)
        for word in (*costs, *require, *forbid):
            if element(word) not in known:
                raise RoughcutError(unknown_name("element", word, sorted(map(str, known))))
        result = minimum_hitting_set(
            sets,
            costs={element(word): cost for word, cost in costs.items()},
            require=list(map(element, require)),
            forbid=list(map(element, forbid)),
            progress=progress,
            **options,
        )
    if as_json:
        names = "solution", "size", "cost", "status", "lower_bound", "seconds"
        say_json({**{name: getattr(result, name) for name in names}, "sets": len(sets), "elements": len(known)})
    else:
        say(f"Read {counted(len(sets), 'set')} of {counted(len(known), 'element')}.", dim=True)
        if result.cost is None:
            say("There is no hitting set: one of the sets has no allowed element.", bold=True)
        else:
            say(f"Hitting set: {', '.join(map(str, result.solution)) or 'the empty set'}", bold=True)
            say_grid(size_and_proof(result, proof_text(result), with_cost=bool(costs)))
    exit_if_interrupted(result)
