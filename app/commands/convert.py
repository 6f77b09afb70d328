"""`roughcut convert`."""

import sys

import click

from ...kb.table_files import OUTPUT_FORMATS, table_text, write_table
from ...solver.tables.table import Table
from ..output import json_option, say_json, say_wrote, visible
from ..progress import working
from ..table_options import read_fields, say_read, table_options


@click.command()
@table_options
@click.argument("target", metavar="[OUTPUT]", required=False)
@click.option("-o", "--output", metavar="FILE", help="The same as OUTPUT.")
@click.option(
    "--to",
    type=click.Choice(list(OUTPUT_FORMATS.values())),
    help="The format to write.  [default: by the ending, else csv]",
)
@json_option
def command(table: Table, target: str | None, output: str | None, to: str | None, as_json: bool) -> None:
    """Write TABLE as CSV (.csv), ARFF (.arff), RSES (.tab) or a knowledge base (.kb).

    The label comes first and the decision last. With no OUTPUT, the table is printed.
    """
    if target and output:
        raise click.UsageError("name the output once")
    path = target or output or "-"
    if path == "-":
        if as_json:
            raise click.UsageError("--json needs an OUTPUT file for the table")
        say_read(table, err=True)
        on_terminal = sys.stdout.isatty()
        for piece in table_text(table, to or "csv"):
            click.echo(visible(piece) if on_terminal else piece.encode(), nl=False)
        return
    with working(f"writing {path}"):
        write_table(table, path, to)
    if as_json:
        say_json({**read_fields(table), "output": path})
    else:
        say_read(table)
        say_wrote(path)
