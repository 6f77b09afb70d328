"""A diagnosis in words, for the commands that print one."""

from collections.abc import Iterable

from ..kb.engine.diagnosis import Diagnosis
from ..kb.engine.outcome import Outcome
from ..kb.engine.status import Status
from ..kb.explanation.words import OVERRIDES, degree_text, values_text
from ..solver.errors import listing
from .output import say

COLOURS = {Status.CONCLUDED: "green", Status.CONFLICT: "red"}

_MOST_CANDIDATES = 5
_FAINTEST_CANDIDATE = 0.005


def say_diagnosis(diagnosis: Diagnosis) -> None:
    """Print each goal's outcome, with the reason for its status."""
    for name, outcome in diagnosis.items():
        say(headline(outcome), bold=True, colour=COLOURS.get(outcome.status, "yellow"))
        for line in reasons(diagnosis, name):
            say(f"  {line}")
    for name in diagnosis.conflicts():
        if name not in diagnosis:
            say(f"On the way, certain rules disagree about {name}:", colour="red")
            for rule in diagnosis.conflicting(name):
                say(f"  {rule.name}: {rule}")


def headline(outcome: Outcome) -> str:
    """The goal, its value if it has one, and its status."""
    name = outcome.attribute.name
    if not outcome.values:
        return f"{name}: {outcome.status}"
    status = "concluded" if outcome.status == Status.CONCLUDED else "other values undecided"
    return f"{name} = {values_text(outcome.attribute, outcome.values)} ({status}, certainty {outcome.certainty:.3g})"


def brief(outcome: Outcome) -> str:
    """An outcome in a few words, for a cell of a grid."""
    values = values_text(outcome.attribute, outcome.leaders)
    if outcome.status == Status.CONCLUDED:
        return values + (f" ({outcome.certainty:.3g})" if outcome.certainty < 1 else "")
    return (
        outcome.status
        + (f": {values}" if values else "")
        + (f"; needs {listing(outcome.needs, 3)}" if outcome.needs else "")
    )


def reasons(diagnosis: Diagnosis, name: str) -> Iterable[str]:
    """The lines that go under a goal's headline."""
    outcome = diagnosis[name]
    if name in diagnosis.overridden:
        yield "as answered" if outcome.attribute.question else OVERRIDES
    if outcome.status == Status.AMBIGUOUS:
        yield f"nothing can tell apart {values_text(outcome.attribute, outcome.leaders)}"
    bounds = {value: degree for value, degree in outcome.bounds.items() if degree.upper >= _FAINTEST_CANDIDATE}
    if any(degree != (outcome.certainty,) * 2 or value not in outcome.values for value, degree in bounds.items()):
        texts = (f"{values_text(outcome.attribute, [value])} {degree_text(degree)}" for value, degree in bounds.items())
        yield f"candidates: {listing(texts, _MOST_CANDIDATES)}"
    if outcome.needs:
        yield f"needs: {listing(outcome.needs)}"
    if unknown := [input for input in diagnosis.open_inputs(name) if input in diagnosis.facts]:
        yield f"not known well enough: {listing(unknown)}"
    if outcome.status == Status.UNCOVERED:
        yield "no rule gives it a value" + ("; the closest:" if diagnosis.closest(name) else "")
    elif outcome.status == Status.CONFLICT:
        yield "these certain rules disagree:"
    for rule in diagnosis.conflicting(name) or diagnosis.closest(name):
        yield f"  {rule.name}: {rule}"
