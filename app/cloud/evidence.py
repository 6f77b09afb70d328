"""Subcommands for belief and plausibility."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import click

from ...kb.clouds.evidence import Evidence
from ...solver.errors import RoughcutError
from ...solver.tables.table import Table
from ...solver.words import figure
from ..options import comma_separated
from ..output import json_option, say, say_grid, say_json
from ..table_options import read_fields, say_read, table_options


@click.command()
@table_options
@click.option("--attributes", metavar="A,...", help="Judge by these alone.")
@json_option
def evidence(table: Table, attributes: str | None, as_json: bool) -> None:
    """Give each decision's belief and plausibility.

    They are the shares of the rows in its lower and in its upper approximation.
    """
    found = Evidence.from_table(table, comma_separated(attributes) or None)
    if as_json:
        say_json({**read_fields(table), **_fields(found)})
    else:
        say_read(table)
        _say(found)


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--values", required=True, metavar="A,B,...", help="All that the truth could be.")
@json_option
def dempster(sources: Sequence[str], values: str, as_json: bool) -> None:
    """Combine independent sources of evidence by Dempster's rule.

    A SOURCE lists masses, as in flu=0.6,flu+cold=0.3. What they leave of 1 is ignorance.
    """
    found = reduce(Evidence.combine, (Evidence.of(_masses(source), comma_separated(values)) for source in sources))
    if as_json:
        say_json({**_fields(found), "conflict": float(found.conflict)})
    else:
        _say(found)
        say(f"The conflict between the sources is {figure(found.conflict)}.")


def _masses(source: str) -> dict[Any, str]:
    masses = {}
    for part in comma_separated(source):
        values, sign, mass = part.rpartition("=")
        if not sign:
            raise RoughcutError(f"a mass is written VALUE=MASS, or VALUE+VALUE=MASS, not {part!r}")
        if (members := frozenset(map(str.strip, values.split("+")))) in masses:
            raise RoughcutError(f"{values} has two masses in {source!r}")
        masses[members] = mass
    return masses


def _fields(found: Evidence) -> dict[str, object]:
    return {
        "belief": {str(value): float(found.belief(value)) for value in found.frame},
        "plausibility": {str(value): float(found.plausibility(value)) for value in found.frame},
        "masses": [
            {"values": [value for value in found.frame if value in members], "mass": float(mass)}
            for members, mass in found.masses.items()
        ],
    }


def _say(found: Evidence) -> None:
    rows = [(v, figure(found.belief(v)), figure(found.plausibility(v))) for v in found.frame]
    say_grid(rows, ["value", "belief", "plausibility"], indent=0)
