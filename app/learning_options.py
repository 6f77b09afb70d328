"""The options that `learn` and `evaluate` share."""

import functools
from collections.abc import Iterable
from typing import Any

import click

from ..solver.learning.learn import METHODS
from ..solver.tables.roles import as_sheet, named
from ..solver.tables.table import Table
from .kind_options import beta_option, bounds_option
from .options import Command, stacked
from .solver_options import time_limit_option
from .table_options import discretize_option, undiscretized_table_options

categorical_option = click.option(
    "--categorical", multiple=True, metavar="COL,...", help="Numeric columns that are codes, not amounts; or all."
)

_OPTIONS = stacked(
    click.option(
        "--method",
        metavar="NAME",
        help=f"How to learn: {', '.join(METHODS)}.  [default: boosted; lem2 with a precision]",
    ),
    beta_option,
    bounds_option,
    discretize_option,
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
