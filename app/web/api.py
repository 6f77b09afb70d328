"""The JSON API. A request carries all its answers, and nothing of it is kept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...kb.consultation.session import Question, Session
from ...solver.errors import RoughcutError
from .bodies import Body
from .watching import Edition

Document = dict[str, Any]


@dataclass(frozen=True)
class Operation:
    """What `POST /api/NAME` does. Its request has `answers`, may have `optional`, and must have `required`."""

    summary: str
    schema: str
    """The name of its reply's schema in the OpenAPI description."""
    run: Callable[[Session, Body], Document]
    optional: tuple[str, ...] = ()
    required: tuple[str, ...] = ()

    def reply(self, edition: Edition, body: Body) -> Document:
        for name in self.required:
            if getattr(body, name) is None:
                raise RoughcutError(f"the request lacks the field {name!r}")
        return self.run(edition.kb.consult(body.answers, body.goals), body) | version(edition)


def _consult(session: Session, body: Body) -> Document:
    ranked = {goal: [candidate._asdict() for candidate in session.candidates(goal)] for goal in session.goals}
    return session.to_json() | {"ranking": ranked}


OPERATIONS = {
    "diagnose": Operation(
        "Draw every conclusion from the answers.", "Diagnosis", lambda session, body: session.diagnosis.to_json()
    ),
    "consult": Operation("Diagnose, rank the candidates and choose the next question.", "Step", _consult, ("goals",)),
    "why": Operation(
        "Explain why a question is asked; by default, the next one.",
        "Explanation",
        lambda session, body: session.why(body.name).to_json(),
        ("goals", "name"),
    ),
    "how": Operation(
        "Explain how an attribute came by its outcome.",
        "Explanation",
        lambda session, body: session.how(body.name).to_json(),
        required=("name",),
    ),
    "why-not": Operation(
        "Explain why an attribute lacks a value, and which changed answers would give it.",
        "Explanation",
        lambda session, body: session.why_not(body.name or "", body.value).to_json(),
        required=("name", "value"),
    ),
}


def version(edition: Edition) -> Document:
    """What every reply ends with, so that a caller can tell which rules answered it."""
    return {"version": edition.version, "stale": bool(edition.errors)}


def knowledge_base(edition: Edition) -> Document:
    """What there is to ask and to conclude, and the errors that keep the saved file from loading."""
    kb = edition.kb
    return {
        "title": kb.title,
        "goals": [goal.name for goal in kb.goals],
        "inputs": [attribute.name for attribute in kb.inputs],
        "attributes": [Question(attribute).to_json() for attribute in kb.attributes.values()],
        "errors": [str(problem) for problem in edition.errors],
        **version(edition),
    }
