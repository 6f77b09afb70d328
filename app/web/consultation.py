"""What the consultation page shows for one request's answers."""

from contextlib import suppress
from typing import Any

from ...kb.attributes import Answer
from ...kb.consultation.session import Question, Session
from ...kb.knowledge_base import KnowledgeBase
from ...solver.errors import RoughcutError
from .bodies import Body

_MOST_GOALS_EXPLAINED = 3
"""With no more goals than this, the last answer opens how each was reached."""


def consultation_view(kb: KnowledgeBase, body: Body) -> dict[str, Any]:
    """The fresh answer must fit. An earlier one that the file no longer allows is set aside, in case that is undone."""
    fitting: dict[str, Answer] = {}
    for name, typed in body.answers.items():
        if name == body.fresh:
            fitting |= kb.read_facts({name: typed})
        elif name in kb.attributes:
            with suppress(RoughcutError):
                fitting[name] = kb.attributes[name].read(typed)
    session = kb.consult(fitting)
    changing = body.changing in fitting
    question = Question(kb.attribute(body.changing or "")) if changing else session.next_question()
    opened = set(body.open)
    if question is None and body.fresh is not None and len(session.goals) <= _MOST_GOALS_EXPLAINED:
        opened |= {f"how-{number}" for number in range(1, len(session.goals) + 1)}
    return {
        "session": session,
        "question": question,
        "changing": changing,
        "answers": [(Question(kb.attributes[name]), answer) for name, answer in fitting.items()],
        "set_aside": {name: typed for name, typed in body.answers.items() if name not in fitting},
        "opened": opened,
    }


def saved_answers(kb: KnowledgeBase, saved: bytes) -> list[tuple[str, Answer]]:
    """The answers in a saved consultation, in order. All of them must fit."""
    session = Session.from_saved(kb.engine, saved.decode("utf-8-sig", "replace"), "the chosen file")
    return list(session.answers.items())
