"""`roughcut verify`."""

from dataclasses import asdict
from typing import Any

import click

from ...solver.roughsets.verification import verify
from ...solver.tables.table import Table
from ..output import json_option, say, say_json
from ..progress import working
from ..table_options import say_read, table_options


@click.command()
@table_options
@click.argument("certificate")
@click.option(
    "--time-limit", type=float, default=60, metavar="SECONDS", help="For rechecking the bound.  [default: 60]"
)
@click.option("--dimacs", metavar="FILE", help="Write the formula that says that a cheaper reduct exists.")
@click.option("--drat", metavar="FILE", help="Write the proof that the formula is false.")
@json_option
def command(table: Table, certificate: str, as_json: bool, **options: Any) -> None:
    """Check a certificate against its table, without the code that searched for it.

    Read the table with the options that the certificate was made with.
    """
    with working("checking the certificate"):
        verdict = verify(table, certificate, **options)
    if as_json:
        say_json(asdict(verdict))
    else:
        say_read(table)
        word = {True: "Valid", False: "Not valid", None: "Half checked"}[verdict.valid]
        say(f"{word}: {verdict.message}.", bold=True)
    if verdict.valid is False:
        raise click.exceptions.Exit(1)
