"""Learned rules as the text of a `.kb` file, which gives the same answers as they do."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby

from ...dsl.formatter import INDENT
from ...dsl.tokens import FORMAT_VERSION, quote_name, quote_text, quote_value
from ...solver.errors import RoughcutError
from ...solver.files import FileName
from ...solver.learning.rules import Condition, Rule, RuleSet
from ...solver.learning.voting import POINTS_TO_DOUBLE
from ...solver.tables.table import Value
from ..clouds.arguments import LARGEST
from .stamp import write_generated

_VALUES_A_LINE = 12
_MOST_VALUES_AT_THRESHOLD = 5  # with more, the leader may fall short of the usual threshold of 0.2

_LEGENDS = {
    "points": f"A rule that matches adds its points. The most points win, and {POINTS_TO_DOUBLE} more double the odds.",
    "counts": "A matching rule votes once for each past case that supports it. Certainty is the share of the votes.",
}
_COUNTS_LEGEND = "(18 of 20) would mean that a rule matched 20 past cases, and was right for 18."


def rules_text(rules: RuleSet, name: str = "cases") -> str:
    """A whole knowledge base: the attributes, the rules as one vote called `name`, and the goal.

    >>> from roughcut import learn, read_table
    >>> print(rules_text(learn(read_table({"volts": [9.5, 12.4], "starts": ["no", "yes"]}), "lem2")))
    version 1
    title "cases: starts"
    <BLANKLINE>
    attribute volts: number
    attribute starts: no, yes
    <BLANKLINE>
    goal starts
    <BLANKLINE>
    # ...
    vote cases -> starts
      if volts <= 11 then no: 1
    <BLANKLINE>
      if volts > 11 then yes: 1
    <BLANKLINE>
    """
    title = quote_text(f"{name}: {rules.decision}")
    unused = rules.attributes.keys() - rules.tested
    sections = [
        [f"version {FORMAT_VERSION}", f"title {title}"],
        [*(_declaration(a, rules.attributes[a]) for a in rules.tested), _declaration(rules.decision, rules.values)],
        [f"goal {quote_name(rules.decision)}"],
        [f"# {_LEGENDS[rules.scale]}", f"# Learned by {rules.method}. {_COUNTS_LEGEND}", *_vote(rules, name)],
    ]
    if len(rules.values) > _MOST_VALUES_AT_THRESHOLD:
        sections[2].append("threshold 0  # with so many values, even the leading one may have a low certainty")
    if unused:
        declarations = (_declaration(a, values) for a, values in rules.attributes.items() if a in unused)
        sections.append(["# No rule needs these. They let a whole row of the table be given as facts.", *declarations])
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


def write_rules(rules: RuleSet, path: FileName, name: str = "cases", inputs: Iterable[FileName] = ()) -> None:
    """Write `rules_text` to a file, unless that is one of the `inputs` or holds edits."""
    write_generated(path, rules_text(rules, name), inputs)


def premise_text(rule: Rule, rules: RuleSet) -> str:
    """A rule's conditions as the language writes them; empty if it has none."""
    tests = []
    for name, group in groupby(rule.conditions, lambda condition: condition.attribute):
        conditions, categories = list(group), rules.attributes[name]
        if categories and len(conditions) > 1 and not rules.nearest:  # nearness counts each condition by itself
            tests.append(_membership(name, categories, {condition.value for condition in conditions}))
        else:
            tests += map(_test, conditions)
    return " and ".join(tests)


def _test(condition: Condition) -> str:
    if condition.value is None:
        return f"{quote_name(condition.attribute)} is {'unknown' if condition.operator == '=' else 'not unknown'}"
    if isinstance(condition.value, float) and abs(condition.value) >= LARGEST:
        raise RoughcutError(f"{condition.attribute} has numbers too large for a knowledge base; change its unit")
    return f"{quote_name(condition.attribute)} {condition.operator} {quote_value(condition.value)}"


def _membership(name: str, categories: Sequence[Value], excluded: Set[Value]) -> str:
    """Several `!=` on one attribute as one test, which lists whichever side is shorter."""
    list_excluded = 2 * len(excluded) < len(categories)
    listed = (quote_value(value) for value in categories if (value in excluded) == list_excluded)
    return f"{quote_name(name)} {'not in' if list_excluded else 'in'} ({', '.join(listed)})"


def _declaration(name: str, categories: Sequence[Value] | None) -> str:
    values = [quote_value(value) for value in categories or ()]
    lines = (", ".join(values[i : i + _VALUES_A_LINE]) for i in range(0, len(values), _VALUES_A_LINE))
    return f"attribute {quote_name(name)}: " + (f",\n{INDENT * 2}".join(lines) or "number")


def _vote(rules: RuleSet, name: str) -> Iterator[str]:
    manner = " by points" * (rules.scale == "points") + " nearest" * rules.nearest
    yield f"vote {quote_name(name)} -> {quote_name(rules.decision)}{manner}"
    if rules.incomplete:
        yield f"{INDENT}missing {', '.join(map(quote_name, rules.incomplete))}"
    for position, (_, group) in enumerate(groupby(rules.rules, lambda rule: rule.value)):
        if position:
            yield ""
        for rule in group:
            premise = premise_text(rule, rules)
            votes = ", ".join(f"{quote_value(value)}: {amount}" for value, amount in rule.votes.items())
            votes_are_the_counts = rules.scale == "counts" and sum(rule.votes.values()) == rule.matched
            counts = "" if votes_are_the_counts else f" ({rule.support} of {rule.matched})"
            yield f"{INDENT}{f'if {premise} then' if premise else 'always'} {votes}{counts}"
