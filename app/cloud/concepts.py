"""Subcommands that start from a concept's parameters."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import click
import numpy as np

from ...kb.clouds.arguments import as_numbers
from ...kb.clouds.concepts import SHAPES, Cloud, Concept, concept, parameter_names
from ...kb.clouds.joint import JointCloud
from ...kb.clouds.similarity import MEASURES, similarity
from ...solver.errors import RoughcutError
from ...solver.files import replacing
from ...solver.tables.cells import as_number
from ..output import json_option, say, say_grid, say_json
from ..progress import working

NEGATIVE_NUMBERS = {"ignore_unknown_options": True}  # so that -5 is an argument
MOST_DROPS = 10_000_000

shape_option = click.option(
    "--shape", type=click.Choice(list(SHAPES)), default="cloud", show_default=True, help="The kind of concept."
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, metavar="N", help="Another seed gives other drops."
)


def number(word: str) -> float:
    """A number as it was typed. A mistyped option ends up here too, because of `NEGATIVE_NUMBERS`."""
    if word.startswith("--"):
        context = click.get_current_context()
        raise click.NoSuchOption(word, ctx=context)
    return float(as_numbers(as_number(word, "each parameter and value"), "a number"))


def concepts_of(shape: str, words: Sequence[str]) -> list[Concept]:
    """One concept for each set of parameters."""
    numbers, size = [number(word) for word in words], len(parameter_names(shape))
    if len(numbers) % size:
        return [concept(shape, *numbers)]  # which says what is wrong
    return [concept(shape, *numbers[start : start + size]) for start in range(0, len(numbers), size)]


def parameters(function: Callable[..., None]) -> Callable[..., None]:
    return click.argument("words", metavar="EX EN HE ...", nargs=-1, required=True)(function)


@click.command(context_settings=NEGATIVE_NUMBERS)
@parameters
@shape_option
@click.option("--at", multiple=True, required=True, metavar="X", help="A value, or one coordinate. May be repeated.")
@json_option
def certainty(words: Sequence[str], shape: str, at: Sequence[str], as_json: bool) -> None:
    """Give the expected certainty that X belongs to a concept.

    More parameters make more axes: roughcut cloud certainty 25 3 0.1 1 3 0.7 --at 28 --at 4
    """
    cloud = JointCloud(*concepts_of(shape, words))
    if len(at) % len(cloud.axes):
        raise RoughcutError(f"give --at once for each of the {len(cloud.axes)} axes")
    points = np.reshape([number(word) for word in at], (-1, len(cloud.axes)))
    degrees = cloud.certainty(points).tolist()
    if as_json:
        say_json({"certainty": degrees if len(degrees) > 1 else degrees[0]})
    elif len(degrees) == 1:
        say(f"{degrees[0]:.6f}")
    else:
        rows = [(", ".join(f"{x:g}" for x in at), f"{degree:.6f}") for at, degree in zip(points, degrees, strict=True)]
        say_grid(rows, ["at", "certainty"], indent=0)


@click.command(context_settings=NEGATIVE_NUMBERS)
@parameters
@shape_option
@click.option(
    "-n", "--drops", type=click.IntRange(1, MOST_DROPS), default=10, metavar="N", help="How many.  [default: 10]"
)
@seed_option
@click.option("--at", multiple=True, metavar="X", help="Draw certainties for this value; once for each axis.")
@click.option("--certainty", "degree", metavar="MU", help="Draw values that have this certainty.")
@click.option("--side", type=click.Choice(["below", "above"]), help="With --certainty: on this side only.")
@click.option("-o", "--output", metavar="FILE", help="Write the CSV to this file.")
@json_option
def sample(
    words: Sequence[str],
    shape: str,
    drops: int,
    seed: int,
    at: Sequence[str],
    degree: str | None,
    side: Any,
    output: str | None,
    as_json: bool,
) -> None:
    """Draw a concept's drops, as CSV. More parameters make more axes."""
    cloud = JointCloud(*concepts_of(shape, words))
    if at and degree is not None:
        raise click.UsageError("give --at or --certainty, not both")
    if side and (degree is None or len(cloud.axes) > 1):
        raise click.UsageError("--side needs --certainty, and a concept with one axis")
    with working("drawing drops"):
        if at:
            values = np.tile([number(word) for word in at], (drops, 1))
            degrees = cloud.sample_certainty(values, seed)
        elif degree is None:
            values, degrees = cloud.drops(drops, seed)
        else:
            degrees = np.full(drops, number(degree))
            axis = cloud.axes[0]
            values = axis.sample_value(degrees, side, seed)[:, None] if side else cloud.sample_value(degrees, seed)

    names = ["value"] if len(cloud.axes) == 1 else [f"value_{axis + 1}" for axis in range(len(cloud.axes))]
    if output:
        with working(f"writing {output}"), replacing(output) as scratch, scratch.open("w", newline="") as file:
            _write_csv(file.write, names, values, degrees)
        say_json({"drops": drops, "output": output}) if as_json else say(f"Wrote {drops:,} drops to {output}.")
    elif as_json:
        say_json({"values": (values[:, 0] if len(names) == 1 else values).tolist(), "certainties": degrees.tolist()})
    else:
        _write_csv(lambda text: click.echo(text, nl=False), names, values, degrees)


def _write_csv(write: Callable[[str], object], names: list[str], values: Any, degrees: Any) -> None:
    write(",".join([*names, "certainty"]) + "\n")
    line = ",".join(["%r"] * (len(names) + 1)) + "\n"
    for block in np.array_split(np.column_stack([values, degrees]), math.ceil(len(degrees) / 50_000)):
        write(line * len(block) % tuple(block.ravel().tolist()))


@click.command(context_settings=NEGATIVE_NUMBERS)
@click.argument("low")
@click.argument("high")
@click.option("--he", default="0", metavar="HE", help="The hyper-entropy.  [default: 0]")
@click.option("--certainty", "degree", metavar="MU", help="The certainty at the bounds.  [default: 0.011, at 3 En]")
@json_option
def bounds(low: str, high: str, he: str, degree: str | None, as_json: bool) -> None:
    """Make the cloud that lies between two bounds."""
    cloud = Cloud.between(number(low), number(high), number(he), None if degree is None else number(degree))
    say_json({"ex": cloud.ex, "en": cloud.en, "he": cloud.he}) if as_json else say(str(cloud))


@click.command("similarity", context_settings=NEGATIVE_NUMBERS)
@click.argument("words", metavar="EX EN HE EX EN HE", nargs=6)
@json_option
def compare(words: Sequence[str], as_json: bool) -> None:
    """Measure how alike two clouds are, from 0 to 1."""
    first, second = (Cloud(*map(number, half)) for half in (words[:3], words[3:]))
    measures = {measure: similarity(first, second, measure) for measure in MEASURES}
    if as_json:
        say_json(measures)
    else:
        say_grid([(measure, f"{value:.6f}") for measure, value in measures.items()], indent=0)
