"""Written rules that do no work: they never fire, add nothing to other rules, or lead to no goal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest
from itertools import accumulate

from ..clouds.rules import FIRING
from ..conditions import Condition, Or, attributes_in, conjuncts
from ..dependencies import attributes_read, depended_on
from ..model import Rule
from .findings import Findings
from .quantities import NEVER, ONE, Bounds, complement, each_bound, maximum, minimum, reaches
from .search import Search, Undecided

_MOST_COMPARED = 10


def find_idle_rules(search: Search, findings: Findings) -> None:
    """Report the rules that can go. All of them can go together: of two equal rules, one is reported."""
    model = search.translation.engine.model
    useful, fires = depended_on(model, model.goals), dict[object, bool]()
    allies: dict[object, list[Rule]] = {}
    for rule in _authored(model.rules):
        if rule.premise not in fires:
            fires[rule.premise] = False  # if that is left undecided, so is the rest
            with findings.deciding(f"rule {rule.name} can fire", rule.place):
                fires[rule.premise] = _fires(search, findings, rule)
        if not fires[rule.premise]:
            continue
        if rule.attribute not in useful:
            message = f"rule {rule.name} concludes {rule.attribute}, on which no goal depends"
            findings.report("unused-rule", "warning", message, rule.place)
        elif rule.cf == 0:
            findings.report("redundant-rule", "warning", f"rule {rule.name} adds nothing: its cf is 0", rule.place)
        elif not rule.is_cloud:
            allies.setdefault((rule.attribute, rule.value, rule.formula, rule.cf < 0), []).append(rule)
    for rules in allies.values():
        if len(rules) > 1 and any(abs(rule.cf) == 1 for rule in rules):
            _find_redundant(search, findings, rules)


def _authored(rules: Sequence[Rule]) -> list[Rule]:
    """All but those that one statement, such as `decide`, stands for: the author has no way to remove one of them."""
    names = Counter(place for place, _ in {(rule.place, rule.name) for rule in rules})
    return [rule for rule in rules if names[rule.place] == 1]


def _fires(search: Search, findings: Findings, rule: Rule) -> bool:
    def possible(parts: Sequence[Condition]) -> bool:
        return search.possible(reaches(minimum(search.translation.degree(part).lower for part in parts), FIRING))

    if possible([rule.premise]):
        return True
    needed = list(conjuncts(rule.premise))
    for part in needed[::-1]:
        others = [other for other in needed if other is not part]
        with suppress(Undecided):
            needed = needed if possible(others) else others
    reason = (
        f"{needed[0]} never holds"
        if len(needed) == 1
        else f"{' and '.join(map(_bracketed, needed))} never hold together"
    )
    askable = search.translation.askable(attribute for part in needed for attribute in attributes_in(part))
    findings.report_idle("dead-rule", f"rule {rule.name} can never fire: {reason}", rule.place, askable)
    return False


def _bracketed(condition: Condition) -> str:
    return f"({condition})" if isinstance(condition, Or) else str(condition)


def _find_redundant(search: Search, findings: Findings, rules: list[Rule]) -> None:
    """Among rules with one conclusion. The weakest and narrowest are tried first, so the general rule is what stays."""
    rules = sorted(rules, key=lambda rule: (-abs(rule.cf), len(conjuncts(rule.premise))))[::-1]
    redundant = dict.fromkeys(_redundant(search, findings, rules))
    staying = [rule for rule in reversed(rules) if abs(rule.cf) == 1 and rule not in redundant]
    for rule in redundant:
        covering = next(_covering(search, rule, staying), None)
        others = f"rule {covering.name} makes" if covering else "other rules make"
        conclusion = ("not " if rule.cf < 0 else "") + rule.conclusion
        message = f"rule {rule.name} adds nothing: whenever it fires, {others} {conclusion} certain"
        used = (used for each in (rule, *([covering] if covering else staying)) for used in attributes_read(each))
        findings.report_idle("redundant-rule", message, rule.place, search.translation.askable(used))


def _redundant(search: Search, findings: Findings, rules: list[Rule]) -> Iterator[Rule]:
    """Each rule that adds nothing to those kept before it and all after it.

    Redundant rules come in runs, so after each success twice as many are tried in one proof.
    """
    certain = [_certain(search, rule) for rule in rules]
    later = list(accumulate(reversed(certain), _either, initial=NEVER))[::-1]
    kept, start, stride = NEVER, 0, 1
    while run := rules[start : start + stride]:
        adds, first = True, run[0]
        with findings.deciding(f"rule {first.name} adds anything", first.place) if stride == 1 else suppress(Undecided):
            adds = _adds(search, run, _either(kept, later[start + len(run)]))
        if not adds:
            yield from run
            start, stride = start + stride, stride * 2
        elif stride > 1:
            stride = 1
        else:
            kept, start = _either(kept, certain[start]), start + 1


def _covering(search: Search, rule: Rule, others: list[Rule]) -> Iterator[Rule]:
    """Rules that make this one redundant by themselves. Those that share most conditions with it are tried."""
    parts = {search.translation.degree(part) for part in conjuncts(rule.premise)}

    def strangers(other: Rule) -> int:
        return sum(search.translation.degree(part) not in parts for part in conjuncts(other.premise))

    for other in nsmallest(_MOST_COMPARED, others, key=strangers):
        with suppress(Undecided):
            if not _adds(search, [rule], _certain(search, other)):
                yield other


def _adds(search: Search, rules: list[Rule], certain: Bounds) -> bool:
    """Whether any of these rules can give evidence while their conclusion is not certain anyway."""
    premise = each_bound(maximum, [search.translation.degree(rule.premise) for rule in rules])
    pairs = dict.fromkeys(zip(premise, certain, strict=True))
    return search.possible(maximum(minimum([reaches(own, 1 / ONE), complement(sure)]) for own, sure in pairs))


def _certain(search: Search, rule: Rule) -> Bounds:
    premise = search.translation.degree(rule.premise)
    return each_bound(lambda degrees: reaches(degrees[0], 1), [premise]) if abs(rule.cf) == 1 else NEVER


def _either(first: Bounds, second: Bounds) -> Bounds:
    return each_bound(maximum, [first, second])
