"""A rule as a step of an explanation."""

from collections.abc import Iterable, Sequence

from ...solver.errors import listing
from ...solver.words import counted
from ..attributes import Value
from ..conditions import conjuncts
from ..engine.diagnosis import Diagnosis
from ..engine.outcome import Degree
from ..model import LearnedRule, Rule
from .tree import FEW, Explanation

AnyRule = Rule | LearnedRule

FAINT = 0.0005
"""A degree below this prints as 0, so its rule is shown as not having fired."""


def has_fired(diagnosis: Diagnosis, rule: AnyRule) -> bool:
    return diagnosis.degree(rule).lower >= FAINT


def supports(rule: AnyRule, values: Sequence[Value]) -> bool:
    """Whether a rule speaks for one of these values. A learned rule speaks for those that it gives most votes."""
    if isinstance(rule, LearnedRule):
        return max((rule.votes.get(value, 0) for value in values), default=0) >= max(rule.votes.values(), default=1)
    return rule.cf > 0 and (rule.formula is not None or rule.value in values)


def rule_step(rule: AnyRule, degree: Degree, steps: Iterable[Explanation] = (), remark: str = "") -> Explanation:
    """A written rule as its author wrote it, or a learned one with its votes in words."""
    if isinstance(rule, Rule):
        text = str(rule)
    else:
        votes = sorted(rule.votes.items(), key=lambda vote: -vote[1])
        premise = f"if {rule.premise} then" if conjuncts(rule.premise) else "always"
        text = f"{premise} {rule.attribute} = " + listing((f"{v} ({counted(n, 'vote')})" for v, n in votes), FEW)
    text = f"rule {rule.name}{f' ({remark})' if remark else ''}: {text}"
    return Explanation("rule", text, tuple(steps), degree, rule.because, rule.place, {"rule": rule.name})
