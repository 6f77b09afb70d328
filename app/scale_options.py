"""How a command learns which columns are scales of one attribute."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from ..solver.tables.table import Table
from .options import Command, comma_separated
from .table_options import undiscretized_table_options


def scaled_table_options(command: Command) -> Command:
    """Add TABLE, its options and --scale, and call the command with `table`, `scales` and what is `declared`."""

    @click.option(
        "--scale",
        "chains",
        multiple=True,
        metavar="FINE,...,COARSE",
        help="One attribute's columns. Names such as a^1 and a^2 need none, nor do the scales of a .kb file.",
    )
    @functools.wraps(command)
    def scaled(table: Table, chains: Sequence[str], **options: Any) -> Any:
        reading = click.get_current_context().params
        source, scales, declared = reading["source"], dict[str, list[str]](), None
        if reading["format"] == "kb" or source.lower().endswith(".kb"):
            from ..kb.threeway.coarsenings import with_scales
            from ..kb.threeway.scale_statements import read_declarations

            declared = read_declarations(source)
            table, scales = with_scales(table, declared.scales)
        for columns in map(comma_separated, chains):
            scales[columns[0]] = columns
        return command(table=table, scales=scales, declared=declared, **options)

    return undiscretized_table_options(scaled)
