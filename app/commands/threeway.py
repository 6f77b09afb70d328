"""`roughcut threeway`."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

import click

from ...kb.authoring.stamp import write_generated
from ...solver.exact import plain
from ...solver.tables.table import Table
from ...solver.threeway.losses import DEFAULT_LOSSES, Action, Losses, ValueLosses
from ...solver.threeway.multiscale import shown
from ...solver.threeway.ordering import ORDERS
from ...solver.threeway.sequential import Block, Stage, ThreeWay, three_way
from ...solver.words import figure
from ..options import comma_separated
from ..output import json_option, say, say_grid, say_json, say_wrote
from ..progress import working
from ..scale_options import scaled_table_options
from ..table_options import read_fields, say_read

_BLOCKS_SHOWN = 12


@click.command("threeway")
@scaled_table_options
@click.option("--target", metavar="VALUE", help="The decision to accept or reject.  [default: yes, true or 1]")
@click.option(
    "--losses",
    "matrix",
    metavar="A,D,R,A,D,R",
    help="Of accepting, deferring and rejecting a case in the target, then one outside it; or the four in the middle, "
    "as relative losses.  [default: 0,1,10,10,1,0]",
)
@click.option("--from-values", is_flag=True, help="Derive the losses from the attributes' values instead.")
@click.option("--sigma", metavar="S,...", help="With --from-values: deferring's share of a mistake's loss, below 0.5.")
@click.option("--decreasing", metavar="A,...", help="With --from-values: where small values favour the target.")
@click.option("--normalize", is_flag=True, help="With --from-values: weigh each attribute by 1 / its range.")
@click.option("--order", type=click.Choice(ORDERS), help="How to order the attributes.  [default: significance]")
@click.option("--groups", type=int, metavar="K", help="How many clusters.  [default: two thirds of the attributes]")
@click.option("--using", metavar="COL,...", help="Your own order: each stage adds one of these columns.")
@click.option("--discretize", metavar="METHOD", help="How to cut numeric columns, such as width:5.  [default: entropy]")
@click.option("--force", is_flag=True, help="Let the last stage defer nothing.")
@click.option("--all-blocks", is_flag=True, help=f"List every block, not the largest {_BLOCKS_SHOWN} of each stage.")
@click.option("-o", "--output", metavar="FILE.kb", help="Write the decision as a knowledge base.")
@click.option("--plot", metavar="FILE", help="Draw the stages, as .png, .svg or .pdf.")
@json_option
def command(
    table: Table,
    declared: Any,
    order: str | None,
    using: str | None,
    all_blocks: bool,
    output: str | None,
    plot: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Accept, defer or reject each row, looking more closely only at those that are deferred."""
    if using and (order or options["groups"]):
        raise click.UsageError("--using gives the order itself, so it goes with neither --order nor --groups")
    losses = _losses(*map(options.pop, ["matrix", "from_values", "sigma", "decreasing", "normalize"]))
    with working("deciding"):
        result = three_way(table, losses=losses, order=order or ORDERS[0], using=comma_separated(using), **options)
        if plot:
            from ...solver.threeway.pictures import draw_stages

            draw_stages(result, plot)
        if output:
            from ...kb.threeway.writing import three_way_file

            write_generated(output, three_way_file(result, declared), table.files)
    if as_json:
        stages = [_stage_fields(table, stage) for stage in result.stages]
        say_json({**read_fields(table), "target": result.target, "regions": result.regions, "stages": stages})
        return
    say_read(table)
    _report(result, None if all_blocks else _BLOCKS_SHOWN)
    for path in filter(None, [output, plot]):
        say_wrote(path)


def _losses(
    matrix: str | None, from_values: bool, sigma: str | None, decreasing: str | None, normalize: bool
) -> Losses | ValueLosses:
    if from_values and matrix:
        raise click.UsageError("give --losses or --from-values, not both")
    if from_values:
        return ValueLosses(comma_separated(sigma), comma_separated(decreasing), normalize)
    if sigma or decreasing or normalize:
        raise click.UsageError("--sigma, --decreasing and --normalize go with --from-values")
    return DEFAULT_LOSSES if matrix is None else Losses.of(*comma_separated(matrix.replace(";", ",")))


def _report(result: ThreeWay, most: int | None) -> None:
    table, losses = result.scaled.table, result.losses
    say(f"Is {table.decision.name} = {result.target}? {_policy(losses)}")
    by_block = ["α", "β", "γ"] if isinstance(losses, ValueLosses) else []
    for number, stage in enumerate(result.stages, 1):
        say(
            f"\nStage {number}: " + ", ".join(f"{action} {count:,}" for action, count in stage.counts.items()),
            bold=True,
        )
        blocks = sorted(stage.blocks, key=lambda block: -len(block.rows))[:most]
        rows = [
            [*map(shown, block.cells.values()), f"{block.hits:,} of {len(block.rows):,}"]
            + [_text(threshold) for threshold in _thresholds(block.losses).values() if by_block]
            + [block.action]
            for block in blocks
        ]
        say_grid(rows, [*stage.columns, "in target", *by_block, "action"])
        if len(blocks) < len(stage.blocks):
            say(f"  and {len(stage.blocks) - len(blocks):,} smaller blocks", dim=True)
    accepted, deferred, rejected = (len(result.regions[action]) for action in Action)
    wrong = sum(stage.wrong for stage in result.stages)
    say(f"\nAccepted {accepted:,}, rejected {rejected:,}, still deferred {deferred:,}.", bold=True)
    say(f"Wrongly decided: {wrong:,} of these same rows; new cases will fare worse.")


def _policy(losses: Losses | ValueLosses) -> str:
    if isinstance(losses, ValueLosses):
        return "Each block's thresholds follow from its values; at the top of their range, any share is accepted."
    if losses.alpha is not None and losses.beta is not None and losses.alpha <= losses.beta:
        return f"With these losses deferring never pays: accept from a share of {_text(losses.gamma)} up."
    return f"Accept from a share of {_text(losses.alpha)} up, and reject from {_text(losses.beta)} down."


def _thresholds(losses: Losses) -> dict[str, Fraction | None]:
    return {"alpha": losses.alpha, "beta": losses.beta, "gamma": losses.gamma}


def _text(threshold: Fraction | None) -> str:
    return "-" if threshold is None else figure(threshold)


def _stage_fields(table: Table, stage: Stage) -> dict[str, object]:
    described: dict[int, dict[str, object]] = {}  # under a loss matrix, all the blocks share their losses

    def fields(block: Block) -> dict[str, object]:
        if id(block.losses) not in described:
            described[id(block.losses)] = {
                "losses": {name: plain(loss) for name, loss in asdict(block.losses).items()},
                **{name: None if at is None else plain(at) for name, at in _thresholds(block.losses).items()},
            }
        rows = [table.row_name(row) for row in block.rows.tolist()]
        outcome = {"probability": block.hits / len(rows), "action": block.action}
        return {"values": block.cells, "rows": rows, **outcome, **described[id(block.losses)]}

    counts = {str(action): count for action, count in stage.counts.items()}
    return {"columns": stage.columns, **counts, "wrong": stage.wrong, "blocks": list(map(fields, stage.blocks))}
