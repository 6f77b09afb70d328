"""The TABLE argument and the options that every command reads it with."""

import functools
from collections.abc import Callable
from typing import Any

import click

from ..kb.table_files import read_table
from ..solver.tables.table import Table
from .output import say

Command = Callable[..., Any]


def table_options(command: Command) -> Command:
    """Add TABLE and the reading options, and call the command with the loaded `table`."""

    @click.argument("source", metavar="TABLE")
    @click.option("--decision", multiple=True)
    @click.option("--ignore", multiple=True)
    @click.option("--keep", multiple=True)
    @functools.wraps(command)
    def loaded(source: str, decision: Any, ignore: Any, keep: Any, **others: Any) -> Any:
        return command(table=read_table(source, decision=decision or None, ignore=ignore, keep=keep), **others)

    return loaded


undiscretized_table_options = table_options


def say_read(table: Table) -> None:
    """Tell a person what was read."""
    say(f"Read {len(table):,} rows and {len(table.attributes):,} attributes; the decision is {table.decision.name}.")


def read_fields(table: Table) -> dict[str, Any]:
    """What was read, as fields of a JSON document."""
    return {"rows": len(table), "attributes": len(table.attributes), "decision": table.decision.name}
