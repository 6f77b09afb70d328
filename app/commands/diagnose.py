"""`roughcut diagnose`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from ...kb.knowledge_base import KnowledgeBase
from ...solver.errors import listing
from ...solver.words import counted, figure, percent
from ..explanations import say_explanation
from ..facts import named_facts, split_claim
from ..loading import load_knowledge_base
from ..outcomes import brief, say_diagnosis
from ..output import json_option, say, say_grid, say_json
from ..progress import working
from ..table_options import layout_options

if TYPE_CHECKING:
    from ...kb.engine.batch import Diagnoses
    from ...kb.engine.sampling import Variation

_CASES_SHOWN = 20


@click.command("diagnose")
@click.argument("path", metavar="KB")
@click.argument("facts", metavar="[NAME=VALUE]...", nargs=-1)
@click.option("--explain", is_flag=True, help="Show how each conclusion was reached.")
@click.option(
    "--why-not",
    metavar="[NAME=]VALUE",
    multiple=True,
    help="Show why not this, and what would give it. May be repeated.",
)
@click.option("--cases", metavar="TABLE", help="Diagnose every row of a data file.")
@click.option("-o", "--output", metavar="FILE", help="With --cases: write the rows and their diagnoses as CSV.")
@click.option(
    "--override", metavar="GOAL", multiple=True, help="With --cases: use this goal's column as a fact. May be repeated."
)
@click.option("--samples", type=int, metavar="N", help="Show how the diagnosis varies over N draws from the clouds.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="The seed for --samples.")
@layout_options
@json_option
def command(
    path: str,
    facts: tuple[str, ...],
    explain: bool,
    why_not: tuple[str, ...],
    cases: str | None,
    output: str | None,
    override: tuple[str, ...],
    samples: int | None,
    seed: int,
    layout: dict[str, Any],
    as_json: bool,
) -> None:
    """Draw conclusions from facts, such as headache=yes temperature=38.2.

    An input that is left out has not been asked; NAME=unknown says that nobody knows. An `any of` attribute takes its
    values with commas between them, or none.
    """
    if cases is None and (output or override or layout):
        raise click.UsageError("--output, --override and the options for reading a table go with --cases")
    if cases is not None and (facts or explain or why_not or samples is not None):
        raise click.UsageError("NAME=VALUE, --explain, --why-not and --samples are for one case, not for --cases")
    kb = load_knowledge_base(path)
    if cases is None:
        _one_case(kb, named_facts(kb, facts), explain, why_not, samples, seed, as_json)
    else:
        _many_cases(kb, cases, output, override, layout, as_json)


def _one_case(
    kb: KnowledgeBase,
    facts: dict[str, str],
    explain: bool,
    why_not: tuple[str, ...],
    samples: int | None,
    seed: int,
    as_json: bool,
) -> None:
    session = kb.consult(facts)
    diagnosis = session.diagnosis
    with working("explaining"):
        hows = {name: session.how(name) for name in diagnosis if explain}
        why_nots = [session.why_not(*split_claim(kb, claim)) for claim in why_not]
    with working("sampling"):
        variations = {} if samples is None else kb.sample(facts, samples, seed)
    if as_json:
        document = diagnosis.to_json()
        for name, goal in document["goals"].items():
            if explain:
                goal["explanation"] = hows[name].to_json()
            if variations:
                goal["samples"] = _variation_fields(variations[name])
        say_json(document | ({"why_not": [each.to_json() for each in why_nots]} if why_nots else {}))
        return
    say_diagnosis(diagnosis)
    for explanation in (*hows.values(), *why_nots):
        say()
        say_explanation(explanation)
    for name, variation in variations.items():
        say(f"\n{name}, over {samples:,} samples", bold=True)
        rows = [(percent(share), f"{status} {listing(values)}") for (status, values), share in variation.shares.items()]
        for label, spread in {"value": variation.number, "certainty": variation.certainty}.items():
            if spread:
                low, median, high = map(figure, spread)
                rows.append((label, f"median {median}; 90% lie from {low} to {high}"))
        say_grid(rows)


def _variation_fields(variation: Variation) -> dict[str, Any]:
    shares = variation.shares.items()
    outcomes = [{"status": status, "values": values, "share": share} for (status, values), share in shares]
    return {"outcomes": outcomes, "certainty": variation.certainty, "number": variation.number}


def _many_cases(
    kb: KnowledgeBase, cases: str, output: str | None, override: tuple[str, ...], layout: dict[str, Any], as_json: bool
) -> None:
    from ...solver.tables.write import write_csv

    with working("diagnosing the cases"):
        batch = kb.diagnose_many(cases, override=override, **layout)
        statuses = {goal.name: Counter(batch.column(goal.name, "status")) for goal in kb.goals}
        if output:
            write_csv(output, [*batch.sheet.columns, *batch.columns()], inputs=[cases, *kb.files])
    if as_json:
        results = {"output": output} if output else {"results": [diagnosis.to_json() for diagnosis in batch]}
        say_json({"cases": len(batch), "statuses": statuses, "notes": batch.notes, **results})
        return
    if not output:
        _say_first_cases(batch)
    for note in batch.notes:
        say(note, dim=True)
    say(f"Diagnosed {counted(len(batch), 'case')}" + (f" into {output}." if output else "."))
    for name, counts in statuses.items():
        say(f"  {name}: " + ", ".join(f"{count:,} {status}" for status, count in counts.most_common()))


def _say_first_cases(batch: Diagnoses) -> None:
    rows = [(case, *map(brief, diagnosis.values())) for case, diagnosis in enumerate(batch[:_CASES_SHOWN], 1)]
    say_grid(rows, header=("case", *batch.goals), indent=0)
    if len(batch) > _CASES_SHOWN:
        say(f"These are the first {_CASES_SHOWN}; -o FILE writes them all.", dim=True)
