"""roughcut evaluate"""

from dataclasses import asdict
from typing import Any

import click

from ...solver.learning.evaluation import Evaluation, evaluate
from ...solver.tables.table import Table
from ..learning_options import learning_options
from ..output import json_option, say, say_grid, say_json
from ..progress import working
from ..table_options import read_fields, say_read

_WIDEST_MATRIX = 30


@click.command()
@click.option("--folds", type=int, metavar="K", help="How many parts to split the rows into.  [default: 10]")
@click.option("--interleave", is_flag=True, help="Put row i, from 0, in fold i mod K, instead of shuffling.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For the shuffle.  [default: 0]")
@click.option("--baselines", is_flag=True, help="Add scikit-learn's classifiers, on the same folds.")
@learning_options
@json_option
def command(table: Table, as_json: bool, **options: Any) -> None:
    """Cross-validate the rules that `roughcut learn` finds in TABLE.

    Each row is decided by rules and cuts that were learned without it. A row that no rule matches counts as wrong.
    """
    with working("learning") as update:
        result = evaluate(table, progress=update, **options)
    folds = result.fold_accuracies
    if as_json:
        say_json({**read_fields(table), **asdict(result), "folds": len(folds)})
        return
    say_read(table)
    kind = "interleaved" if options["interleave"] else "stratified"
    say(f"Accuracy {result.accuracy:.1%}, with {result.rules:,.1f} rules on average ({result.method}).", bold=True)
    say(f"The {len(folds):,} {kind} folds range from {min(folds):.1%} to {max(folds):.1%}.")
    if result.uncovered:
        say(f"Rows with no answer, counted as wrong: {result.uncovered:,}. --nearest decides those that match no rule.")
    if result.ties:
        say(f"Rows whose leading values tied, given the commoner one: {result.ties:,}.")
    say()
    _say_confusion(result)
    if result.baselines:
        others = ([name, "cannot be fitted" if s is None else f"{s:.1%}"] for name, s in result.baselines.items())
        say()
        say_grid([["these rules", f"{result.accuracy:.1%}"], *others], ["on the same folds", "accuracy"])


def _say_confusion(result: Evaluation) -> None:
    """The matrix, or for many values only each one's total."""
    wide = len(result.values) > _WIDEST_MATRIX
    header = (
        ["truth", "rows"] if wide else ["truth \\ predicted", *result.values, *["uncovered"] * (result.uncovered > 0)]
    )
    rows = []
    for position, (counts, uncovered) in enumerate(zip(result.confusion, result.uncovered_by_value, strict=True)):
        total = sum(counts) + uncovered
        cells = [total] if wide else [*counts, *[uncovered] * (result.uncovered > 0)]
        rows.append([result.values[position], *cells, f"{counts[position] / total:.1%}" if total else ""])
    say_grid(rows, [*header, "right"])
