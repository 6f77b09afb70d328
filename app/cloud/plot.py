"""The subcommand that draws."""

from collections.abc import Sequence

import click
import numpy as np

from ...kb.clouds.columns import numbers_in, read_columns
from ...kb.clouds.joint import JointCloud
from ...kb.clouds.pictures import MOST_DROPS, draw_cloud, draw_response, draw_terms
from ...kb.clouds.response import label, response
from ...solver.errors import RoughcutError
from ...solver.tables.sheet import Sheet
from ..output import json_option, say_json, say_wrote
from ..progress import working
from .concepts import NEGATIVE_NUMBERS, concepts_of, seed_option, shape_option


@click.command(context_settings=NEGATIVE_NUMBERS)
@click.argument("words", metavar="EX EN HE ... | KB [NAME=VALUE]...", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="FILE", help="A name that ends in .png, .svg or .pdf.")
@shape_option
@click.option(
    "-n", "--drops", type=click.IntRange(1, MOST_DROPS), default=3000, metavar="N", help="How many.  [default: 3000]"
)
@seed_option
@click.option("--title", help="The heading over a concept's drops.")
@click.option("--terms", metavar="NAME", help="Draw the terms of this attribute of KB.")
@click.option("--data", metavar="FILE", help="With --terms: a file with that column.  [default: the tables of KB]")
@click.option("--response", "goal", metavar="NAME", help="Draw what the rules of KB conclude for this number.")
@click.option("--over", multiple=True, metavar="NAME", help="With --response: an axis.  [default: the inputs it needs]")
@json_option
def plot(
    words: Sequence[str],
    output: str,
    shape: str,
    drops: int,
    seed: int,
    title: str | None,
    terms: str | None,
    data: str | None,
    goal: str | None,
    over: Sequence[str],
    as_json: bool,
) -> None:
    """Draw drops, an attribute's terms, or the response of rules.

    \b
    roughcut cloud plot 25 3 0.1 -o young.png
    roughcut cloud plot 0.8 2.5 0.5 1 3 0.7 -o shots.png
    roughcut cloud plot fan.kb --terms room -o room.png
    roughcut cloud plot fan.kb --response fan humidity=60 -o fan.png
    """
    if (data and not terms) or (over and not goal) or (terms and (goal or words[1:])):
        raise click.UsageError("--data goes with --terms; --over and facts go with --response; draw one at a time")
    with working("drawing"):
        if terms:
            _terms(words[0], terms, data, output, seed)
        elif goal:
            _response(words[0], goal, over, words[1:], output)
        elif words[0].lower().endswith(".kb"):
            raise click.UsageError("say what to draw of the knowledge base, with --terms or --response")
        else:
            draw_cloud(JointCloud(*concepts_of(shape, words)), output, drops=drops, seed=seed, title=title)
    say_json({"output": output}) if as_json else say_wrote(output)


def _terms(path: str, name: str, data: str | None, output: str, seed: int) -> None:
    from ...kb.knowledge_base import load

    kb = load(path)
    attribute = kb.attribute(name)
    if not attribute.terms:
        raise RoughcutError(f"{attribute.name} has no terms")
    own = (column for table in kb.tables.values() for column in table.attributes if column.name == attribute.name)
    sheets = [read_columns(data)] if data else [Sheet((column,)) for column in own if column.numbers is not None]
    values = np.concatenate([[], *(numbers_in(sheet, attribute.name, allow_missing=True) for sheet in sheets)])
    inputs = [*kb.files, *filter(None, [data])]
    draw_terms(
        attribute.terms, output, label=label(attribute), data=values[~np.isnan(values)], seed=seed, inputs=inputs
    )


def _response(path: str, goal: str, over: Sequence[str], facts: Sequence[str], output: str) -> None:
    from ...kb.knowledge_base import load
    from ..facts import named_facts

    kb = load(path)
    draw_response(response(kb, goal, over, named_facts(kb, facts)), output, inputs=kb.files)
