"""Subcommands that start from a column of data."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import click
import numpy as np

from ...dsl.tokens import quote_value
from ...kb.clouds.backward import METHODS, Estimate
from ...kb.clouds.columns import fit_column, numbers_in, only_numeric_column, read_columns
from ...kb.clouds.pictures import draw_terms
from ...kb.clouds.transform import cloud_transform
from ...solver.tables.sheet import Sheet
from ..options import comma_separated
from ..output import json_option, say, say_grid, say_json
from ..progress import working
from ..table_options import layout_options

skip_option = click.option("--skip-missing", is_flag=True, help="Leave out the rows that lack a number.")


@click.command()
@click.argument("file")
@click.option("--column", "columns", multiple=True, metavar="C", help="The column of one axis. May be repeated.")
@click.option("--certainty", metavar="C", help="A column with each value's certainty, which gives He far more exactly.")
@click.option("--by", metavar="C", help="Fit one cloud for each value of this column.")
@click.option("--method", type=click.Choice(list(METHODS)), help="How to estimate En and He.  [default: first-moment]")
@skip_option
@layout_options
@json_option
def fit(file: str, columns: Sequence[str], layout: dict[str, Any], as_json: bool, **options: Any) -> None:
    """Estimate the cloud that a column's values fell from."""
    if options["certainty"] and len(columns) > 1:
        raise click.UsageError("a certainty in several dimensions does not split by axis; leave out --certainty")
    with working(f"reading {file}"):
        sheet = read_columns(file, **layout)
        by_column = {name: fit_column(sheet, name, **options) for name in columns or [only_numeric_column(sheet)]}
    _say_notes(sheet)
    groups = next(iter(by_column.values()))
    fits = [(group, name, estimates[group]) for group in groups for name, estimates in by_column.items()]
    by = options["by"]
    if as_json:
        documents = [{"column": name, **({"group": group} if by else {}), **_fields(fit)} for group, name, fit in fits]
        say_json({"clouds": documents} if by or len(fits) > 1 else documents[0])
        return
    rows = [[group] * bool(by) + [name, f"{fit.count:,}", *_cells(fit)] for group, name, fit in fits]
    say_grid(rows, [by] * bool(by) + ["column", "drops", "Ex", "En", "He", "He lies in"], indent=0)
    say("± is one standard error; the range of He has about 95% confidence.", dim=True)
    if any(fit.clamped for *_, fit in fits):
        say("Where He is clamped, its square came out negative, as it often does when He is small.")


def _say_notes(sheet: Sheet) -> None:
    for note in sheet.notes:
        say(note, colour="yellow", err=True)


def _fields(estimate: Estimate) -> dict[str, object]:
    return {**asdict(estimate), "he": estimate.he, "he_interval": estimate.he_interval, "clamped": estimate.clamped}


def _cells(estimate: Estimate) -> list[str]:
    places = 2 - int(np.floor(np.log10(estimate.en))) + (estimate.count >= 1000) if estimate.en else 15

    def text(number: float) -> str:
        return f"{round(number, places) + 0.0:.15g}"

    return [
        f"{text(estimate.ex)} ± {estimate.ex_error:.2g}",
        f"{text(estimate.en)} ± {estimate.en_error:.2g}",
        "0 (clamped)" if estimate.clamped else text(estimate.he),
        "..".join(map(text, estimate.he_interval)),
    ]


@click.command()
@click.argument("file")
@click.option("--column", metavar="C", help="Needed unless only one column is numeric.")
@click.option("--terms", "count", type=int, metavar="K", help="How many.  [default: as many as the data show, up to 5]")
@click.option("--names", metavar="A,B,...", help="The terms' names, from low to high.")
@click.option("--closed", is_flag=True, help="Make the outer terms whole clouds, not half clouds.")
@click.option("--plot", metavar="FILE", help="Draw the terms over the data, as .png, .svg or .pdf.")
@skip_option
@layout_options
@json_option
def transform(
    file: str,
    column: str | None,
    count: int | None,
    names: str | None,
    closed: bool,
    plot: str | None,
    skip_missing: bool,
    layout: dict[str, Any],
    as_json: bool,
) -> None:
    """Turn a column into a few term lines for a .kb file."""
    with working("fitting mixtures"):
        sheet = read_columns(file, **layout)
        column = column or only_numeric_column(sheet)
        values = numbers_in(sheet, column, allow_missing=skip_missing)
        values = values[~np.isnan(values)]
        terms = cloud_transform(values, count, names=comma_separated(names) or None, closed=closed)
        if plot:
            draw_terms(terms, plot, label=column, data=values, inputs=[file])
    _say_notes(sheet)
    if as_json:
        described = [{"name": name, "shape": term.keyword, **asdict(term)} for name, term in terms.items()]
        say_json({"column": column, "terms": described})
        return
    for name, term in terms.items():
        say(f"  term {quote_value(name)} = {term}")
    if len(terms) == 1 and count is None and names is None:
        say(f"{column} has one hump; --terms 3 would part it all the same.", dim=True, err=True)
