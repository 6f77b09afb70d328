"""Why an attribute did not get some value, and what would give it."""

from ...solver.errors import RoughcutError
from ...solver.words import counted
from ..attributes import Answer, Attribute, Value
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine
from ..engine.outcome import Degree, Outcome
from ..engine.status import Status, floor
from .changes import Changes, fewest_changes
from .how import Tracer, outcome_text
from .tree import FEW, Explanation
from .words import answer_text, degree_text, plain, values_text


def why_not(engine: Engine, diagnosis: Diagnosis, name: str, typed: object) -> Explanation:
    """What stands in a value's way, then the changes that would give it. For a value that holds, how it was reached."""
    attribute = engine.model.attribute(name)
    if attribute not in engine.model.derived:
        raise RoughcutError(f"{attribute.name} is an input: no rule concludes it, so it is whatever is answered")
    value = attribute.read(typed)
    if isinstance(value, tuple) and len(value) == 1:
        (value,) = value
    if value is None or isinstance(value, tuple):
        raise RoughcutError(f"name one value of {attribute.name}; it takes {attribute.allowed}")
    outcome, tracer = diagnosis[attribute.name], Tracer(engine, diagnosis, levels=FEW)
    details = {"attribute": attribute.name, "value": value}
    claim = f"{attribute.name} = {answer_text(attribute, value)}"
    if value in outcome.values:
        return Explanation("conclusion", f"{claim} does hold", (tracer.attribute(attribute),), details=details)
    if attribute.kind == "number":
        steps = (tracer.attribute(attribute), *tracer.unfired(attribute, [value]))
        text = f"{claim} is not what its rules give"
        if isinstance(value, str) and isinstance(outcome.value, int | float):
            text = f"{attribute.name} is {value} to degree {attribute.terms[value].certainty(outcome.value):.3f}"
        return Explanation("conclusion", text, steps, details=details)
    degree = outcome.bounds.get(value, Degree(0, 0))
    if attribute.name in diagnosis.overridden:
        reason, reasons = "another value was given", [tracer.attribute(attribute)]
    else:
        reasons = tracer.fired(attribute, [value]) + tracer.unfired(attribute, [value])
        reason = _obstacle(outcome, value, degree, engine.model.threshold)
        if not reasons and not degree.upper:
            reason = "no rule concludes it"
        outdone = degree.upper and attribute.kind == "choice" and outcome.status in (Status.CONCLUDED, Status.CONFLICT)
        if outdone and not any(step.kind == "vote" for step in reasons):
            reasons.append(Tracer(engine, diagnosis, levels=1).attribute(attribute))
    changes = _changes(engine, diagnosis, fewest_changes(engine, diagnosis.facts, attribute, value))
    return Explanation(
        "conclusion", f"{claim} is not concluded: {reason}", (*reasons, changes), degree, details=details
    )


def _obstacle(outcome: Outcome, value: Value, degree: Degree, threshold: float) -> str:
    attribute = outcome.attribute
    if attribute.codes[value] in outcome.verdict.unsettled:
        return "it is still open"
    if outcome.status == Status.CONFLICT:
        return "certain rules disagree"
    if value in outcome.leaders:
        return f"it ties with {values_text(attribute, (other for other in outcome.leaders if other != value))}"
    if degree_text(degree) == "0":
        return "the answers rule it out"
    if degree.upper < floor(threshold):
        return f"its certainty is {degree_text(degree)}, and a conclusion needs {threshold:g}"
    return f"its certainty is {degree_text(degree)}, but {outcome_text(outcome)}"


def _changes(engine: Engine, diagnosis: Diagnosis, changes: Changes) -> Explanation:
    changed, added = changes.changed or {}, changes.added
    steps = (_change(engine.model.attributes[name], answer, diagnosis) for name, answer in {**changed, **added}.items())
    details = {
        "found": changes.changed is not None,
        "changed": {name: plain(answer) for name, answer in changed.items()},
        "added": {name: plain(answer) for name, answer in added.items()},
        "fewest": changes.fewest,
        "lower_bound": changes.lower_bound,
    }
    return Explanation("changes", _changes_text(changes), tuple(steps), details=details)


def _changes_text(changes: Changes) -> str:
    if changes.lower_bound is None:
        return "no answers could give it"
    if changes.changed is None:
        return "no way to give it was found, though there may be one"
    more = counted(len(changes.added), "more answer")
    if not changes.changed:
        return f"no answer needs to change; it would follow from {more}"
    proof = "the fewest possible" if changes.fewest else "fewer might do"
    text = f"it would follow from {counted(len(changes.changed), 'changed answer')} ({proof})"
    return f"{text}, and {more}" if changes.added else text


def _change(attribute: Attribute, answer: Answer, diagnosis: Diagnosis) -> Explanation:
    name, facts = attribute.name, diagnosis.facts
    instead = f"instead of {answer_text(attribute, facts[name])}" if name in facts else "(not asked yet)"
    text = f"{name} = {answer_text(attribute, answer)} {instead}"
    return Explanation("change", text, details={"attribute": name, "answer": plain(answer)})
