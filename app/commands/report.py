"""`roughcut report`."""

from typing import Any

import click

from ...solver.errors import require_extra
from ...solver.files import replacing
from ...solver.learning.learn import METHODS
from ...solver.tables.table import Table
from ..kind_options import kind_options
from ..output import json_option, say_json, say_wrote
from ..progress import working
from ..table_options import read_fields, say_read, table_options


@click.command("report")
@click.option("-o", "--output", required=True, metavar="FILE.html", help="The page to write.")
@click.option(
    "--method", type=click.Choice(METHODS), help="How to learn the rules.  [default: lem2; on a large table, boosted]"
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 1_000_000),
    default=20,
    show_default=True,
    metavar="SECONDS",
    help="For each of the minimum reduct, the list of reducts and the rules.",
)
@kind_options
@table_options
@json_option
def command(table: Table, output: str, as_json: bool, **options: Any) -> None:
    """Write a table's analysis, reducts and rules as one HTML page that needs no other file."""
    require_extra("jinja2", "web")
    from ..web.report import report

    with replacing(output, table.files) as scratch, working("analysing") as progress:
        scratch.write_text(report(table, progress=progress, **options), encoding="utf-8", newline="")
    if as_json:
        say_json({"output": output, **read_fields(table)})
    else:
        say_read(table)
        say_wrote(output)
