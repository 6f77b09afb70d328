"""`roughcut test`."""

import sys

import click

from ...kb.checking.testing import run_tests
from ...kb.model import Rule
from ...solver.errors import listing
from ..loading import load_knowledge_base
from ..output import json_option, say, say_json
from ..progress import working

_MOST_NAMED = 50


@click.command("test")
@click.argument("path", metavar="KB")
@json_option
def command(path: str, as_json: bool) -> None:
    """Run the tests in a knowledge base, and name the rules that none of them fired. Exits with 1 if a test fails."""
    kb = load_knowledge_base(path)
    with working("testing"):
        run = run_tests(kb)
    if as_json:
        say_json(run.to_json())
    elif not run.results:
        say(f'{path} has no tests. One reads: test "a name" given FACTS expect CONCLUSIONS')
    else:
        for result in run.failed:
            say(f"{result.test.place}: failed: {result.test.name}", colour="red")
            for failure in result.failures:
                say(f"    {failure}")
        passed = len(run.results) - len(run.failed)
        say(f"{path}: {passed:,} of {len(run.results):,} tests passed", bold=True)
        written = [rule.name for rule in run.unfired if isinstance(rule, Rule)]
        learned = [rule.name for rule in run.unfired if not isinstance(rule, Rule)]
        if written:
            say(f"No test fired these rules: {listing(written, _MOST_NAMED)}")
        if learned:
            say(f"No test fired these learned rules: {listing(learned)}")
        if not run.unfired:
            say("Every rule fired in some test.")
    if not run.passed:
        sys.exit(1)
