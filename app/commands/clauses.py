"""`roughcut clauses`."""

from typing import Any

import click

from ...solver.roughsets.export import FORMATS, write_clauses
from ...solver.tables.table import Table
from ...solver.words import counted
from ..kind_options import kind_options
from ..output import json_option, say, say_json
from ..progress import working
from ..solver_options import cost_option
from ..table_options import read_fields, say_read, table_options


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE", help="The file to write.")
@click.option(
    "--to", type=click.Choice(FORMATS), help="The format to write.  [default: wcnf for a .wcnf file, else pace]"
)
@kind_options
@cost_option
@table_options
@json_option
def command(table: Table, output: str, to: str | None, as_json: bool, **options: Any) -> None:
    """Write a table's clauses for a hitting-set or MaxSAT solver. Attribute i is element i, from 1."""
    to = to or ("wcnf" if output.lower().endswith(".wcnf") else "pace")
    with working("listing the clauses"):
        count = write_clauses(table, output, to, **options)
    if as_json:
        say_json({"clauses": count, "file": output, "format": to, **read_fields(table)})
    else:
        say_read(table)
        say(f"Wrote {counted(count, 'clause')} to {output}.")
