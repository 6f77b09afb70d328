"""roughcut associations"""

import functools
from collections.abc import Callable
from typing import Any

import click

from ...solver.learning.associations import Association, associations
from ...solver.learning.baskets import read_baskets
from ...solver.learning.discretize import FEW_VALUES, discretize, rankings
from ...solver.tables.table import Table
from ..learning_options import categorical_columns, categorical_option
from ..output import json_option, say, say_grid, say_json
from ..progress import working
from ..table_options import read_fields, say_read, undiscretized_table_options

_SHOWN = 25
_MINING = ("support", "confidence", "max_size", "decision_only")


def _or_baskets(on_table: Callable[..., None]) -> Callable[..., None]:
    """With --baskets, go round the reading of a table."""

    @functools.wraps(on_table)
    def either(baskets: bool, **options: Any) -> None:
        if baskets:
            with working("reading"):
                read = read_baskets(options["source"])
            for title in read.titles:
                say(f"Skipped as a title: {title}", dim=True, err=options["as_json"])
            _report(read.baskets, options)
        else:
            on_table(**options)

    return either


@click.command()
@click.option("--baskets", is_flag=True, help="TABLE has no columns: each line lists the items of one basket.")
@click.option("--support", default="0.1", metavar="S", show_default=True, help="The least share of all rows.")
@click.option("--confidence", default="0.8", metavar="C", show_default=True, help="The least confidence.")
@click.option("--max-size", type=int, default=4, metavar="K", show_default=True, help="The most items in a rule.")
@click.option("--decision-only", is_flag=True, help="Only rules that conclude the decision.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help=f"Show N rules.  [default: {_SHOWN}; all in JSON]")
@click.option("--discretize", metavar="METHOD", default="frequency", show_default=True, help="How to cut numbers.")
@categorical_option
@_or_baskets
@undiscretized_table_options
@json_option
def command(table: Table, **options: Any) -> None:
    """Find association rules by Apriori, the highest lift first.

    The items of a TABLE are its cells, as `column = value`. A numeric column of more than ten values is cut first.
    """
    few = [name for name, ranking in rankings(table).items() if len(ranking.numbers) <= FEW_VALUES]
    categorical = few + categorical_columns(table, options["categorical"])
    with working("cutting the numeric columns"):
        table = discretize(table, options["discretize"], categorical=categorical)
    _report(table, options)


def _report(source: Table | list[list[str]], options: dict[str, Any]) -> None:
    with working("counting item sets"):
        rules = associations(source, **{name: options[name] for name in _MINING})
    limit, largest = options["limit"], options["max_size"]
    if options["as_json"]:
        read = read_fields(source) if isinstance(source, Table) else {"rows": len(source)}
        listed = [{field: getattr(rule, field) for field in Association.__slots__} for rule in rules[:limit]]
        say_json({**read, "count": len(rules), "max_size": largest, "rules": listed})
        return
    if isinstance(source, Table):
        say_read(source)
    else:
        say(f"Baskets read: {len(source):,}.", dim=True)
    wanted = f"support {options['support']} and confidence {options['confidence']}"
    say(f"Rules of up to {largest} items that reach {wanted}: {len(rules):,}.", bold=True)
    if shown := rules[: _SHOWN if limit is None else limit]:
        say_grid(map(_row, shown), ["support", "confidence", "lift", "rule"])
    if len(shown) < len(rules):
        say(f"  ... and {len(rules) - len(shown):,} more; --limit shows more of them")


def _row(rule: Association) -> list[str]:
    text = f"{', '.join(rule.premise)}  =>  {', '.join(rule.conclusion)}"
    return [f"{rule.support:.1%}", f"{rule.confidence:.1%}", f"{rule.lift:.2f}", text]
