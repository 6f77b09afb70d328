"""`roughcut analyze`."""

from fractions import Fraction
from typing import Any

import click

from ...solver.errors import listing
from ...solver.roughsets.analysis import Analysis, analyze, discernibility_matrix
from ...solver.roughsets.partitions import Rows
from ...solver.tables.roles import attributes_named
from ...solver.tables.table import Table
from ...solver.words import counted, figure
from ..kind_options import bounds_option, kind_options
from ..output import json_option, say, say_grid, say_json
from ..progress import working
from ..table_options import read_fields, say_read, table_options

_ROWS_SHOWN = 12
_LINES_SHOWN = 60

Matrix = list[list[tuple[str, ...]]]


@click.command()
@click.option("--attributes", multiple=True, metavar="A,...", help="Compare rows on these only.  [default: all]")
@bounds_option
@click.option("--matrix", is_flag=True, help="Show the discernibility matrix: all pairs, or those of --kind.")
@kind_options
@table_options
@json_option
def command(
    table: Table,
    attributes: tuple[str, ...],
    matrix: bool,
    kind: str,
    as_json: bool,
    **options: Any,
) -> None:
    """Show the blocks, each decision's approximations, the dependency, each attribute's significance, and the core."""
    chosen = attributes_named(table, attributes) if attributes else None
    with working("analysing"):
        analysis, cells = analyze(table, chosen, **options), None
        if matrix:
            if click.get_current_context().get_parameter_source("kind") == click.core.ParameterSource.DEFAULT:
                kind = "information"
            beta = options["beta"] if kind.startswith("beta") else None
            cells = discernibility_matrix(analysis.table, kind, missing=options["missing"], beta=beta)
    if as_json:
        say_json({**_document(analysis), **({} if cells is None else {"matrix": cells}), **read_fields(table)})
        return
    say_read(table)
    _show(analysis)
    if cells is not None:
        _show_matrix(analysis, cells)


def _document(analysis: Analysis) -> dict[str, Any]:
    named, blocks = analysis.row_names, analysis.blocks
    return {
        "dependency": float(analysis.dependency),
        "significance": {name: float(drop) for name, drop in analysis.significance.items()},
        "core": analysis.core,
        "classes": {
            str(decision): {
                **{part: named(getattr(approximation, part)) for part in ("lower", "upper", "boundary")},
                "accuracy": float(approximation.accuracy),
            }
            for decision, approximation in analysis.classes.items()
        },
        "blocks": None if blocks is None else list(map(named, blocks)),
        "consistent": named(analysis.consistent),
        "inconsistent": named(analysis.inconsistent),
    }


def _share(share: Fraction) -> str:
    if share.denominator == 1:
        return str(share)
    return f"{share} = {figure(share)}" if share.denominator <= 100 else figure(share)


def _show(analysis: Analysis) -> None:
    def rows(indices: Rows) -> str:
        if len(analysis.table) > 2 * _ROWS_SHOWN:
            return counted(len(indices), "row")
        return "{" + ", ".join(map(str, analysis.row_names(indices))) + "}"

    facts = [("dependency", _share(analysis.dependency)), ("core", listing(analysis.core, 50) or "empty")]
    if (numbers := analysis.block_of_row) is not None:
        few = len(analysis.table) <= 2 * _ROWS_SHOWN
        facts.append(("blocks", " ".join(map(rows, analysis.blocks or ())) if few else f"{numbers.max() + 1:,}"))
    say(f"Attributes: {listing(analysis.attributes) or 'none'}", bold=True)
    say_grid(
        [*facts, ("consistent part", rows(analysis.consistent)), ("inconsistent part", rows(analysis.inconsistent))]
    )
    say()
    classes = [
        (decision, rows(each.lower), rows(each.upper), rows(each.boundary), _share(each.accuracy))
        for decision, each in list(analysis.classes.items())[:_LINES_SHOWN]
    ]
    say_grid(classes, (analysis.table.decision.name, "lower", "upper", "boundary", "accuracy"))
    _say_left_out(len(analysis.classes), "decisions")
    say()
    ranked = sorted(analysis.significance.items(), key=lambda entry: -entry[1])
    say_grid([(name, _share(drop)) for name, drop in ranked[:_LINES_SHOWN]], ("attribute", "significance"))
    _say_left_out(len(ranked), "attributes")


def _say_left_out(count: int, what: str) -> None:
    if count > _LINES_SHOWN:
        say(f"  and {count - _LINES_SHOWN:,} more {what}; --json has them all", dim=True)


def _show_matrix(analysis: Analysis, cells: Matrix) -> None:
    numbers = {name: str(number) for number, name in enumerate(analysis.attributes, 1)}
    short = all(len(name) == 1 for name in numbers)
    say()
    say("Discernibility matrix", bold=True)
    if not short:
        say("  " + ", ".join(f"{number} = {name}" for name, number in numbers.items()), dim=True)
    names = [analysis.table.row_name(row) for row in range(len(cells))]
    lines = [
        [name, *(("".join(cell) if short else ",".join(map(numbers.__getitem__, cell))) or "-" for cell in row)]
        for name, row in zip(names, cells, strict=True)
    ]
    say_grid([line + [""] * (len(names) - len(line)) for line in lines[1:]], ["", *names[:-1]])
