"""A consultation: the answers so far, and all that follows from them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, overload

from ...solver.errors import Place, RoughcutError
from ...solver.files import FileName, read_text, write_text
from ..attributes import Answer, Attribute, Value
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine
from ..engine.status import floor
from ..explanation.how import how
from ..explanation.rules import supports
from ..explanation.tree import Explanation
from ..explanation.why import why
from ..explanation.why_not import why_not
from ..explanation.words import plain
from .choosing import Chooser
from .saved import read_saved, refuse_to_lose, saved_text


@dataclass(frozen=True, repr=False)
class Question:
    """What to ask about an attribute."""

    attribute: Attribute

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def text(self) -> str:
        """The author's question, or else the attribute's name with a question mark."""
        return self.attribute.question or self.name.replace("_", " ").rstrip("?？") + "?"

    @property
    def choices(self) -> tuple[Value, ...]:
        """The values, or for a number its terms."""
        return tuple(self.attribute.codes)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Question {self.name}: {self.text} ({self.attribute.allowed})>"

    def to_json(self) -> dict[str, Any]:
        attribute = self.attribute
        fields = {"name": self.name, "text": self.text, "kind": attribute.kind, "choices": list(self.choices)}
        return fields | {"allowed": attribute.allowed, "unit": attribute.unit}


class Candidate(NamedTuple):
    """A value that a goal has, or could still get. Of a table's `cases` most like this one, `share` have it."""

    value: Value
    lower: float
    upper: float
    share: float | None = None
    cases: int = 0


class Session:
    """Asks only what can still change a goal. All that it says follows from `answers`, whatever their order.

    >>> from roughcut import loads
    >>> session = loads('''
    ...     attribute cranks: yes, no
    ...     attribute fault: starter, fuel
    ...     rule quiet: if cranks = no then fault = starter
    ... ''').consult()
    >>> session.next_question()
    <Question cranks: cranks? (one of yes, no)>
    >>> session.answer("no")
    <fault = 'starter' (1): concluded>
    >>> session.next_question() is None
    True
    """

    def __init__(
        self, engine: Engine, answers: Mapping[str, object] | None = None, goals: Iterable[str] | None = None
    ) -> None:
        self._engine, self._model = engine, engine.model
        named = [goals] if isinstance(goals, str) else goals or ()
        self.chosen_goals = tuple(dict.fromkeys(engine.goal(name).name for name in named))
        self._answers = self._model.read_facts({} if answers is None else answers)
        self._history: list[tuple[str, dict[str, Answer]]] = []
        self._refresh()

    @classmethod
    def resume(cls, engine: Engine, path: FileName) -> Session:
        """Take up a saved consultation. Its conclusions are drawn afresh, by the rules as they are now."""
        return cls.from_saved(engine, read_text(path), str(path))

    @classmethod
    def from_saved(cls, engine: Engine, text: str, file: str) -> Session:
        """As `resume`, from the text of the file."""
        goals, answers = read_saved(text, file)
        try:
            return cls(engine, answers, goals)
        except RoughcutError as error:
            raise RoughcutError(f"this does not fit {engine.model.file}: {error.message}", Place(file)) from None

    def __repr__(self) -> str:
        return "\n".join(repr(self.diagnosis[goal]) for goal in self.goals)

    @property
    def goals(self) -> tuple[str, ...]:
        """The goals that questions are asked for."""
        return self.chosen_goals or tuple(self.diagnosis)

    @property
    def answers(self) -> dict[str, Answer]:
        """The answers in the order in which they were given. `None` is the answer `unknown`."""
        return dict(self._answers)

    @property
    def done(self) -> bool:
        """Whether nothing is left to ask."""
        return self.next_question() is None

    def next_question(self) -> Question | None:
        """The question that tells most for its cost, or `None` if no answer could change a goal."""
        return Question(self._chooser.choice) if self._chooser.choice else None

    def candidates(self, goal: str) -> list[Candidate]:
        """The values that a goal has or could still get, the likeliest first."""
        outcome = self.diagnosis[self._model.attribute(goal).name]
        bounds, verdict, values = outcome.bounds, outcome.verdict, outcome.attribute.values
        counts = self._chooser.counts(outcome.attribute) if verdict.unsettled else {}
        if verdict.unsettled and values:
            running = {values[position] for position in (*verdict.leaders, *verdict.unsettled)}
            bounds = {value: degree for value, degree in bounds.items() if value in running}
        found = [Candidate(value, *degree) for value, degree in bounds.items()]
        if total := sum(counts.values()):
            found = [each._replace(share=counts.get(each.value, 0) / total, cases=total) for each in found]
        return sorted(found, key=lambda candidate: -(candidate.share or 0))

    @overload
    def answer(self, answer: object, /) -> Diagnosis: ...
    @overload
    def answer(self, name: str | Question, answer: object, /) -> Diagnosis: ...
    def answer(self, *words: Any) -> Diagnosis:
        """Answer the next question; or name any attribute, to answer it early or to change its answer.

        A wrong answer raises `RoughcutError`, which lists the allowed ones, and changes nothing.
        """
        about, typed = (self._pending(), *words) if len(words) == 1 else words
        attribute = about.attribute if isinstance(about, Question) else self._model.attribute(about)
        self._change(attribute.name, self._answers | {attribute.name: attribute.read(typed)})
        return self.diagnosis

    def withdraw(self, name: str) -> Diagnosis:
        """Take back one answer. It is asked again if it is needed."""
        name = self._model.attribute(name).name
        if name not in self._answers:
            raise RoughcutError(f"{name} has not been answered")
        self._change(name, {other: answer for other, answer in self._answers.items() if other != name})
        return self.diagnosis

    def undo(self) -> str | None:
        """Reverse the last answer, change or withdrawal. Returns its attribute's name, or `None` if there was none."""
        if self._history:
            name, self._answers = self._history.pop()
        elif self._answers:
            name, _ = self._answers.popitem()
        else:
            return None
        self._refresh()
        return name

    def why(self, name: str | None = None) -> Explanation:
        """Why the next question is asked, or why some other would be."""
        return why(self._engine, self.diagnosis, name or self._pending().name, self.goals)

    def how(self, name: str | None = None) -> Explanation:
        """How an attribute came by its outcome; by default, the first goal."""
        return how(self._engine, self.diagnosis, name or self.goals[0])

    def why_not(self, name: str, value: object) -> Explanation:
        """Why an attribute does not have a value, and the fewest changed answers that would give it."""
        return why_not(self._engine, self.diagnosis, name, value)

    def reasons(self, goal: str) -> list[str]:
        """The author's `because` texts, of the rules that gave a goal its value."""
        outcome = self.diagnosis[self._model.attribute(goal).name]
        if not outcome.values or outcome.attribute.name in self.diagnosis.overridden:
            return []
        values, rules = [*outcome.values, *outcome.attribute.terms], self._model.derived.get(outcome.attribute, ())
        strong = (
            rule
            for rule in rules
            if supports(rule, values) and self.diagnosis.degree(rule).lower >= floor(self._model.threshold)
        )
        return list(dict.fromkeys(rule.because for rule in strong if rule.because))

    def save(self, path: FileName) -> None:
        """Write the answers to a file, for `KnowledgeBase.resume`. It replaces only another saved consultation."""
        refuse_to_lose(path)
        write_text(path, self.saved(), self._model.files)

    def saved(self) -> str:
        """The text that `save` writes."""
        return saved_text(self._model, self.chosen_goals or None, self._answers)

    def to_json(self) -> dict[str, Any]:
        """The diagnosis as `diagnose --json` has it, with the answers and the next question."""
        document, question = self.diagnosis.to_json(), self.next_question()
        return document | {
            "goals": {goal: document["goals"][goal] for goal in self.goals},
            "answers": {name: plain(answer) for name, answer in self._answers.items()},
            "question": question and question.to_json(),
        }

    def _pending(self) -> Question:
        if (question := self.next_question()) is None:
            raise RoughcutError("no question is open; name the attribute that you mean")
        return question

    def _change(self, name: str, answers: dict[str, Answer]) -> None:
        self._history.append((name, self._answers))
        self._answers = answers
        self._refresh()

    def _refresh(self) -> None:
        self.diagnosis = Diagnosis(self._engine, self.answers)
        """Every goal's outcome, by the answers so far."""
        self._chooser = Chooser(self._engine, self.diagnosis, self.goals)
