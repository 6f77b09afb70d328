"""The options that every exact solve shares, and how its progress and its proof are shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..solver.errors import RoughcutError
from .options import stacked
from .progress import working

time_limit_option = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Stop then, with the best answer so far and what is proved."
)


def _costs(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [entry.rpartition("=") for entry in given]
    for (name, _, _), entry in zip(pairs, given, strict=True):
        if not name:
            raise RoughcutError(f"--cost takes NAME=COST, such as --cost odor=5, not {entry!r}")
    return {name.strip(): cost for name, _, cost in pairs}


constraint_options = stacked(
    click.option("--require", multiple=True, metavar="NAME", help="It must be in the answer. May be repeated."),
    click.option("--forbid", multiple=True, metavar="NAME", help="It must not be in the answer. May be repeated."),
)
cost_option = click.option(
    "--cost", "costs", multiple=True, metavar="NAME=COST", callback=_costs, help="A cost other than 1. May be repeated."
)
engine_options = stacked(
    time_limit_option,
    click.option(
        "--engine",
        type=click.Choice(["auto", "sat", "search"]),
        default="auto",
        show_default=True,
        help="How to prove the minimum.",
    ),
    click.option("--threads", type=int, metavar="N", help="How many the search may use.  [default: all cores]"),
)
cluster_options = stacked(
    click.option("--scheduler", metavar="ADDRESS", help="Search on the Dask cluster with this scheduler."),
    click.option("--checkpoint", metavar="FILE", help="Save the search's progress here, and resume from it."),
)
solver_options = stacked(cost_option, constraint_options, engine_options)
"""Passes `costs`, `require`, `forbid`, `time_limit`, `engine` and `threads`, named as the solver names them."""


@contextmanager
def closing_bounds(what: str = "the minimum") -> Iterator[Callable[[float, float], None]]:
    """Give a `progress` function that shows the two bounds on a terminal."""
    with working("solving") as update:
        yield lambda lower, upper: update(f"{lower:g} ≤ {what} ≤ {upper:g}   (Ctrl-C stops with the best so far)")


def proof_text(result: Any) -> str:
    """What is proved about a feasible result of the solver, in a few words."""
    if result.status == "optimal":
        return "proved minimum"
    cause = "interrupted" if result.interrupted else "out of time"
    return f"not proved minimum: {cause}; nothing is below {result.lower_bound}"


def size_and_proof(result: Any, proof: str, with_cost: bool) -> list[tuple[str, object]]:
    """Lines for a result's size and, if costs were given, its cost. The proof stands beside what was minimised."""
    if with_cost:
        return [("size", result.size), ("cost", f"{result.cost} ({proof})")]
    return [("size", f"{result.size} ({proof})")]


def exit_if_interrupted(result: Any) -> None:
    """After printing the best answer so far, end as Ctrl-C does."""
    if result.interrupted:
        raise KeyboardInterrupt
