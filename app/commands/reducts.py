"""`roughcut reducts`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import click

from ...solver.roughsets.enumeration import Reducts, Tally, reducts
from ...solver.tables.roles import attributes_named
from ...solver.tables.table import Table
from ...solver.words import counted, percent
from ..kind_options import epsilon_option, kind_options
from ..output import json_option, say, say_grid, say_json, visible
from ..progress import working
from ..solver_options import constraint_options, exit_if_interrupted, time_limit_option
from ..table_options import read_fields, say_read, table_options

_LARGEST_LOT = 20_000


@click.command()
@click.option("--minimum", is_flag=True, help="Only those of the least size.")
@click.option("--max-size", type=click.IntRange(0), metavar="K", help="Only those of up to K attributes.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Stop after N reducts.")
@click.option("--count", "only_count", is_flag=True, help="Count them without listing them.")
@click.option("--occurrences", is_flag=True, help="Say how many of them each attribute is in.")
@click.option("--row", metavar="ROW", help="The local reducts of one row, by label or by number from 1.")
@kind_options
@epsilon_option
@constraint_options
@time_limit_option
@table_options
@json_option
def command(table: Table, only_count: bool, occurrences: bool, as_json: bool, **which: Any) -> None:
    """List or count the reducts. They are printed as they are found, so there may be millions."""
    which |= {role: attributes_named(table, which[role]) for role in ("require", "forbid")}
    stream = reducts(table, **which)
    if not as_json:
        say_read(table)
    if only_count:
        with working("counting") as update:
            tally = stream.tally(occurrences, lambda count: update(f"{count:,} reducts so far"))
    else:
        tally = _print_all(stream, table, occurrences, as_json)
    if as_json:
        fields = {"count": tally.count, "complete": tally.complete, **read_fields(table)}
        fields |= {"occurrences": tally.occurrences} if occurrences else {}
        if only_count:
            say_json(fields)
        else:
            click.echo(f"], {json.dumps(fields)[1:]}")
    else:
        ending = "" if tally.complete else ", and there may be more"
        say(f"{counted(tally.count, 'reduct')}{ending}.", bold=True)
        if tally.occurrences and tally.count:
            ranked = Counter(tally.occurrences).most_common()
            say_grid(((name, n, percent(n / tally.count)) for name, n in ranked), ("attribute", "reducts", "share"))
    exit_if_interrupted(tally)


def _print_all(stream: Reducts, table: Table, occurrences: bool, as_json: bool) -> Tally:
    """Print the reducts a lot at a time. As JSON, this opens the document and its list, and closes neither."""
    count, seen, interrupted = 0, Counter(dict.fromkeys(table.names, 0)), False
    try:
        for lot in _lots(stream):
            if as_json:
                sys.stdout.write((", " if count else '{"reducts": [') + json.dumps(lot)[1:-1])
            else:
                click.echo(visible("\n".join(map(", ".join, lot))) or "(the empty set)")
            count += len(lot)
            if occurrences:
                seen.update(chain.from_iterable(lot))
    except KeyboardInterrupt:
        interrupted = True
    if as_json and not count:
        sys.stdout.write('{"reducts": [')
    return Tally(count, stream.complete, dict(seen) if occurrences else None, interrupted)


def _lots(stream: Reducts) -> Iterator[list[tuple[str, ...]]]:
    """Small lots first, so that the first reducts show at once."""
    size = 1
    while True:
        with working("looking for reducts"):
            lot = list(islice(stream, size))
        if not lot:
            return
        yield lot
        size = min(size + size // 4 + 1, _LARGEST_LOT)
