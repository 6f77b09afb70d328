"""`roughcut diagnose`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from ...kb.engine.diagnosis import Diagnosis
from ...kb.knowledge_base import KnowledgeBase
from ...solver.errors import RoughcutError, listing
from ..loading import load_knowledge_base
from ..outcomes import brief, degree_text, say_diagnosis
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
@click.option("--cases", metavar="TABLE", help="Diagnose every row of a data file.")
@click.option("-o", "--output", metavar="FILE", help="With --cases: write the rows and their diagnoses as CSV.")
@click.option("--override", metavar="GOAL", multiple=True, help="With --cases: use this goal's column as a fact.")
@click.option("--samples", type=int, metavar="N", help="Show how the diagnosis varies over N draws from the clouds.")
@click.option("--seed", type=int, default=0, show_default=True, help="The seed for --samples.")
@layout_options
@json_option
def command(
    path: str,
    facts: tuple[str, ...],
    explain: bool,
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
    if cases is not None and (facts or explain or samples is not None):
        raise click.UsageError("--cases takes its facts from the file, and goes with neither --explain nor --samples")
    kb = load_knowledge_base(path)
    if cases is None:
        _one_case(kb, _named(kb, facts), explain, samples, seed, as_json)
    else:
        _many_cases(kb, cases, output, override, layout, as_json)


def _named(kb: KnowledgeBase, words: tuple[str, ...]) -> dict[str, str]:
    """Split each NAME=VALUE. A name may itself hold `=`, and an `any of` attribute may be named again."""
    facts: dict[str, str] = {}
    for word in words:
        if "=" not in word:
            raise RoughcutError(f"a fact is written NAME=VALUE, with no spaces around =, not {word!r}")
        signs = [position for position, letter in enumerate(word) if letter == "="]
        sign = next((position for position in signs if word[:position] in kb.attributes), signs[0])
        attribute, typed = kb.attribute(word[:sign]), word[sign + 1 :]
        if attribute.name in facts and attribute.kind != "any_of":
            raise RoughcutError(f"{attribute.name} is given twice")
        facts[attribute.name] = f"{facts[attribute.name]}, {typed}" if attribute.name in facts else typed
    return facts


def _one_case(
    kb: KnowledgeBase, facts: dict[str, str], explain: bool, samples: int | None, seed: int, as_json: bool
) -> None:
    diagnosis = kb.diagnose(facts)
    with working("sampling"):
        variations = {} if samples is None else kb.sample(facts, samples, seed)
    if as_json:
        document = diagnosis.to_json()
        for name, goal in document["goals"].items():
            if explain:
                goal["explanation"] = _explanation(kb, diagnosis, name)
            if variations:
                goal["samples"] = _variation_fields(variations[name])
        say_json(document)
        return
    say_diagnosis(diagnosis)
    for name in diagnosis if explain else ():
        say(f"\nHow {name} was reached", bold=True)
        for line in _explanation(kb, diagnosis, name):
            say(f"  {line}")
    for name, variation in variations.items():
        say(f"\n{name}, over {samples:,} samples", bold=True)
        rows = [(f"{share:.1%}", f"{status} {listing(values)}") for (status, values), share in variation.shares.items()]
        for label, spread in {"value": variation.number, "certainty": variation.certainty}.items():
            if spread:
                rows.append((label, f"median {spread[1]:.4g}; 90% lie from {spread[0]:.4g} to {spread[2]:.4g}"))
        say_grid(rows)


def _explanation(kb: KnowledgeBase, diagnosis: Diagnosis, name: str) -> list[str]:
    degrees = {rule: diagnosis.degree(rule) for rule in kb.derived.get(kb.attributes[name], ())}
    return [f"{rule.name}: {rule} ({degree_text(degree)})" for rule, degree in degrees.items() if degree.upper]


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
    say(f"Diagnosed {len(batch):,} case{'s' * (len(batch) != 1)}" + (f" into {output}." if output else "."))
    for name, counts in statuses.items():
        say(f"  {name}: " + ", ".join(f"{count:,} {status}" for status, count in counts.most_common()))


def _say_first_cases(batch: Diagnoses) -> None:
    rows = [(case, *map(brief, diagnosis.values())) for case, diagnosis in enumerate(batch[:_CASES_SHOWN], 1)]
    say_grid(rows, header=("case", *batch.goals), indent=0)
    if len(batch) > _CASES_SHOWN:
        say(f"These are the first {_CASES_SHOWN}; -o FILE writes them all.", dim=True)
