"""The TABLE argument, the options that every command reads it with, and the report of what was read."""

import functools
from typing import Any

import click

from ..kb.table_files import read_table
from ..solver.tables.options import CHOICES, Layout
from ..solver.tables.table import Table
from ..solver.words import counted
from .options import Command, stacked
from .output import say
from .progress import working


def _choice(name: str, *more: str) -> click.Choice[str]:
    return click.Choice([*CHOICES[name], *more], case_sensitive=False)


_LAYOUT = stacked(
    click.option(
        "--format",
        type=_choice("format", "kb"),
        metavar="NAME",
        help="The file's format, such as csv, excel or arff.  [default: by content]",
    ),
    click.option("--encoding", metavar="NAME", help="The text's encoding, such as gbk or cp1251."),
    click.option("--delimiter", metavar="CHAR", help="What separates the cells: a character, tab or space."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option(
        "--header", type=click.IntRange(0), metavar="LINE", help="The line that names the columns; 0 for none."
    ),
    click.option("--decimal", type=_choice("decimal"), help="The decimal mark in numbers such as 1,234."),
    click.option("--dates", type=_choice("dates"), help="The order in dates such as 01/02/2024."),
    click.option("--case", type=_choice("case"), help="Keep apart, or join, all values that differ by case."),
)
_ROLES = stacked(
    click.argument("source", metavar="TABLE"),
    click.option("--table", "table_name", metavar="NAME", help="The table of a .kb file that has several."),
    click.option(
        "--decision",
        multiple=True,
        metavar="COL,...",
        help="What is to be decided.  [default: as declared, else the last column]",
    ),
    click.option("--ignore", multiple=True, metavar="COL,...", help="Columns to leave out."),
    click.option("--keep", multiple=True, metavar="COL,...", help="Attributes that would be taken for row labels."),
)
discretize_option = click.option(
    "--discretize",
    metavar="METHOD",
    help="Cut numeric columns: entropy, width, frequency, kmeans, cloud or minimum; width:5 makes 5 bins.",
)


def layout_options(command: Command) -> Command:
    """Add the options that settle a file's layout, and call the command with those given as the dict `layout`."""

    @functools.wraps(command)
    def gathered(**options: Any) -> Any:
        layout = {name: value for name in Layout.__annotations__ if (value := options.pop(name)) is not None}
        return command(layout=layout, **options)

    return _LAYOUT(gathered)


def undiscretized_table_options(command: Command) -> Command:
    """Add TABLE and the reading options, and call the command with the loaded `table`."""

    @functools.wraps(command)
    def loaded(source: str, table_name: str | None, layout: Layout, **options: Any) -> Any:
        roles = {role: options.pop(role) for role in ("decision", "ignore", "keep")}
        with working(f"reading {source}"):
            table = read_table(source, table=table_name, **roles, **layout)
        return command(table=table, **options)

    return _ROLES(layout_options(loaded))


def table_options(command: Command) -> Command:
    """As `undiscretized_table_options`, with `--discretize` applied to the table."""

    @functools.wraps(command)
    def cut(table: Table, discretize: str | None, **options: Any) -> Any:
        if discretize:
            from ..solver.learning import discretize as cutting

            with working("cutting the numeric columns"):
                table = cutting.discretize(table, discretize)
        return command(table=table, **options)

    return undiscretized_table_options(discretize_option(cut))


def say_read(table: Table, err: bool = False) -> None:
    """Tell a person what was read, and what was decided for them in reading it."""
    parts = [
        f"Read {counted(len(table), 'row')} and {counted(len(table.attributes), 'attribute')}",
        f"decision: {table.decision.name}",
        *([f"row label: {table.label.name}"] if table.label else []),
        counted(table.missing_cells, "missing cell") if table.missing_cells else "no missing cells",
    ]
    say("; ".join(parts) + ".", dim=True, err=err)
    for note in table.notes:
        say(note, colour="yellow", err=err)


def read_fields(table: Table) -> dict[str, Any]:
    """What was read, as fields of a JSON document."""
    return {
        "rows": len(table),
        "attributes": len(table.attributes),
        "decision": table.decision.name,
        "label": table.label.name if table.label else None,
        "missing": table.missing_cells,
        "notes": list(table.notes),
    }
