"""The options that `learn` and `evaluate` share."""

import functools
from collections.abc import Iterable
from typing import Any

import click

from ..solver.learning.learn import METHODS
from ..solver.tables.roles import as_sheet, named
from ..solver.tables.table import Table
from .options import Command, stacked
from .solver_options import time_limit_option
from .table_options import undiscretized_table_options

categorical_option = click.option(
    "--categorical", multiple=True, metavar="COL,...", help="Numeric columns that are codes, not amounts; or all."
)

_OPTIONS = stacked(
    click.option("--method", metavar="NAME", help=f"{', '.join(METHODS)}.  [default: boosted; lem2 with a precision]"),
    click.option("--beta", metavar="B", help="Ziarko's precision, above 0.5 and at most 1."),
    click.option("--bounds", nargs=2, metavar="L U", help="Variable precision, by its two bounds."),
    click.option(
        "--discretize",
        metavar="METHOD",
        help="How to cut numbers: entropy, width, frequency, kmeans, cloud or minimum; width:5 makes 5 bins.",
    ),
    categorical_option,
    click.option("--nearest", is_flag=True, help="Decide a case that matches no rule by the closest rules."),
    time_limit_option,
)


def categorical_columns(table: Table, given: Iterable[str]) -> list[str]:
    """The attributes that `--categorical` names."""
    sheet = as_sheet(table)
    if "all" in given and not sheet.find("all"):
        return list(table.names)
    return [name for name in named(sheet, given) if name in table.names]


def learning_options(command: Command) -> Command:
    """Add TABLE and the options of `learn`, and call the command with the `table` and those, by their Python names."""

    @functools.wraps(command)
    def resolved(table: Table, categorical: tuple[str, ...], **options: Any) -> None:
        command(table=table, categorical=categorical_columns(table, categorical), **options)

    return undiscretized_table_options(_OPTIONS(resolved))
