"""Values, answers and degrees as a person reads them."""

from collections.abc import Iterable

from ..attributes import Answer, Attribute, Value
from ..engine.outcome import Degree

OVERRIDES = "given as a fact, which overrides its rules"


def values_text(attribute: Attribute, values: Iterable[Value]) -> str:
    """Values with commas between them; a number has six digits and its unit."""
    if attribute.kind == "number":
        return ", ".join(f"{value:.6g} {attribute.unit or ''}".rstrip() for value in values)
    return ", ".join(map(str, values))


def answer_text(attribute: Attribute, answer: Answer) -> str:
    """An answer in full, with its unit if it is a number."""
    if answer is None:
        return "unknown"
    if isinstance(answer, tuple):
        return values_text(attribute, answer) or "none"
    return f"{answer} {attribute.unit}" if attribute.unit and not isinstance(answer, str) else str(answer)


def degree_text(degree: Degree) -> str:
    """
    >>> degree_text(Degree(0.5, 0.5)), degree_text(Degree(0, 2 / 3))
    ('0.5', '0 to 0.667')
    """
    lower, upper = (f"{round(bound, 3):g}" for bound in degree)
    return lower if lower == upper else f"{lower} to {upper}"


def truth_text(degree: Degree) -> str:
    """How far a condition holds.

    >>> [truth_text(Degree(*bounds)) for bounds in [(1, 1), (0, 0), (0, 1), (0.25, 0.25)]]
    ['holds', 'fails', 'is open', 'holds to degree 0.25']
    """
    text = degree_text(degree)
    return {"1": "holds", "0": "fails", "0 to 1": "is open"}.get(text, f"holds to degree {text}")


def plain(answer: Answer) -> Value | list[Value] | None:
    """An answer as JSON holds it."""
    return list(answer) if isinstance(answer, tuple) else answer
