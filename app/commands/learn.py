"""roughcut learn"""

from pathlib import Path
from typing import Any

import click

from ...kb.authoring.learned import premise_text, write_rules
from ...kb.authoring.stamp import check_replaceable
from ...solver.learning.learn import learn
from ...solver.learning.rules import Rule, RuleSet
from ...solver.tables.table import Table
from ...solver.words import counted
from ..learning_options import learning_options
from ..output import json_option, say, say_grid, say_json, say_wrote
from ..progress import working
from ..table_options import read_fields, say_read

_SHOWN = 15


@click.command()
@click.option("-o", "--output", metavar="FILE.kb", help="Write the knowledge base here.")
@learning_options
@json_option
def command(table: Table, output: str | None, as_json: bool, **options: Any) -> None:
    """Learn rules from TABLE, and write them as a knowledge base that you can edit.

    With no --output, every rule is printed. `roughcut evaluate` measures how well such rules do on new cases.
    """
    if output and Path(output).suffix == ".kb":
        check_replaceable(output)  # before the work, not after it
    with working("learning"):
        rules = learn(table, **options)
        if output:
            name = Path(table.source).stem if table.source and Path(table.source).is_file() else "cases"
            write_rules(rules, output, name, table.files)
    if as_json:
        say_json({**read_fields(table), **_fields(rules), "notes": [*table.notes, *rules.notes], "output": output})
        return
    say_read(table)
    for note in rules.notes:
        say(note)
    say(_summary(rules), bold=True)
    shown = set(map(id, sorted(rules.rules, key=lambda rule: -rule.support)[: _SHOWN if output else None]))
    _say_rules(rules, [rule for rule in rules.rules if id(rule) in shown])
    if len(shown) < len(rules.rules):
        say(f"  ... and {len(rules.rules) - len(shown):,} more, with less support")
    say_wrote(output) if output else say("To keep these rules as a knowledge base, add: -o FILE.kb")


def _summary(rules: RuleSet) -> str:
    count, certain = len(rules.rules), sum(rule.certain for rule in rules.rules)
    summary = (
        f"{counted(count, 'rule')} by {rules.method} ({certain:,} certain, {count - certain:,} boundary), "
        f"on {len(rules.tested):,} of the {len(rules.attributes):,} attributes"
    )
    if rules.lower_bound is None:
        return f"{summary}."
    proof = "proved fewest" if rules.proved_fewest else f"not proved fewest; at least {rules.lower_bound:,} are needed"
    return f"{summary}: {proof}."


def _say_rules(rules: RuleSet, shown: list[Rule]) -> None:
    weighted = rules.scale == "points"
    rows = []
    for rule in shown:
        points = [rule.votes[rule.value]] * weighted
        measures = f"{rule.support:,}", f"{rule.confidence:.0%}", f"{rule.coverage:.0%}"
        rows.append([rule.value, *points, *measures, premise_text(rule, rules) or "(always)"])
    say_grid(rows, [rules.decision, *["points"] * weighted, "support", "confidence", "coverage", "if"])


def _fields(rules: RuleSet) -> dict[str, Any]:
    fields = {"rules": len(rules.rules), "method": rules.method, "tested": rules.tested}
    if rules.lower_bound is not None:
        fields["status"] = "optimal" if rules.proved_fewest else "feasible"
        fields["lower_bound"] = rules.lower_bound
    return fields | {"rule_list": [_rule_fields(rule) for rule in rules.rules]}


def _rule_fields(rule: Rule) -> dict[str, Any]:
    measures = ("value", "support", "matched", "confidence", "coverage", "certain")
    return {
        "conditions": [{"attribute": c.attribute, "operator": c.operator, "value": c.value} for c in rule.conditions],
        **{measure: getattr(rule, measure) for measure in measures},
        "votes": [{"value": value, "votes": votes} for value, votes in rule.votes.items()],
    }
