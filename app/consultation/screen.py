"""What a consultation shows: questions, candidates as they narrow, and the result."""

from collections.abc import Iterable, Sequence

from ...kb.attributes import Attribute, Value
from ...kb.consultation.session import Candidate, Question, Session
from ...kb.engine.outcome import Degree
from ...kb.engine.status import Status
from ...kb.explanation.tree import Explanation
from ...kb.explanation.words import degree_text, values_text
from ...solver.errors import listing
from ...solver.tables.cells import clean
from ...solver.words import counted
from ..explanations import say_explanation, wrapped
from ..outcomes import COLOURS, headline, reasons
from ..output import say, say_grid

YES_NO = (("yes", "no"), ("true", "false"), ("是", "否"), ("有", "无"))

Standing = tuple[str, list[tuple[str, str, str]], str]
"""A heading, a row for each leading candidate, and the names of the other candidates."""

_MOST_GOALS = 5
_MOST_CANDIDATES = 5
_MOST_CHOICES = 30
_BAR = 12


def yes_and_no(attribute: Attribute) -> tuple[Value, Value] | None:
    """The attribute's words for yes and no, if those are its only values."""
    spellings = {str(value).casefold(): value for value in attribute.values if attribute.kind == "choice"}
    return next(((spellings[yes], spellings[no]) for yes, no in YES_NO if spellings.keys() == {yes, no}), None)


def menu(attribute: Attribute) -> dict[str, Value]:
    """The values by number, with yes before no; unless a number could be mistaken for a value."""
    numeric = any(isinstance(clean(value), int | float) or str(value)[:1].isdigit() for value in attribute.values)
    if numeric or len(attribute.values) > _MOST_CHOICES:
        return {}
    return {str(number): value for number, value in enumerate(yes_and_no(attribute) or attribute.values, 1)}


class Screen:
    """Prints on standard output, or with `err` on standard error, which leaves the output to a JSON document."""

    def __init__(self, session: Session, err: bool) -> None:
        self._session, self._err = session, err
        self._shown: dict[str, Standing] = {}

    def say(self, text: str = "", *, bold: bool = False, dim: bool = False, colour: str | None = None) -> None:
        words = text.lstrip("\n ")
        margin = text.removesuffix(words)
        for line in wrapped(words, len(margin), self._err):
            say(margin + line, bold=bold, dim=dim, colour=colour, err=self._err)
            margin = margin.lstrip("\n")

    def question(self, question: Question, number: int | None) -> None:
        """The question, and under it what may be answered."""
        attribute = question.attribute
        self.say(f"\n{f'{number}. ' if number else ''}{question.text}", bold=True)
        if numbered := menu(attribute):
            choices = [f"{key}) {value}" for key, value in numbered.items()]
            for line in ["   ".join(choices)] if sum(map(len, choices)) + 3 * len(choices) < 70 else choices:
                self.say(f"   {line}")
            if attribute.kind == "any_of":
                self.say("   all that apply, with commas between them; or none", dim=True)
        else:
            number_part, _, terms = attribute.allowed.partition(", or one of ")
            self.say(
                f"   {number_part}" + f" ({attribute.unit})" * bool(attribute.unit) + f", or {terms}" * bool(terms)
            )

    def standings(self, everything: bool = False) -> None:
        """Where the goals stand: all of them, or the first few that have moved since they were last shown."""
        now = {goal: self._standing(goal) for goal in self._session.goals}
        moved = [goal for goal in now if everything or now[goal] != self._shown.get(goal, now[goal])]
        self._shown = now
        for goal in moved if everything else moved[:_MOST_GOALS]:
            heading, rows, rest = now[goal]
            colour = COLOURS.get(self._session.diagnosis[goal].status)
            self.say(f"   {heading}", colour=colour, dim=not colour)
            if rows:
                self.grid(rows, indent=5)
            if rest:
                self.say(f"     or {rest}", dim=True)
        if len(moved) > _MOST_GOALS and not everything:
            self.say(f"   and {counted(len(moved) - _MOST_GOALS, 'more goal')}; status shows them all", dim=True)

    def _standing(self, goal: str) -> Standing:
        """A goal's outcome if it is settled; otherwise its candidates, with bars once something speaks for one."""
        outcome, candidates = self._session.diagnosis[goal], self._session.candidates(goal)
        if outcome.status != Status.UNDECIDED or not candidates:
            return headline(outcome), [], ""
        names = [values_text(outcome.attribute, [each.value]) for each in candidates]
        if not any(each.lower or each.share for each in candidates):
            return f"{goal} could be {listing(names, _MOST_CANDIDATES)}", [], ""
        leading = zip(names, candidates[:_MOST_CANDIDATES], strict=False)
        rows = [(name, *_support(each, each.value in outcome.values)) for name, each in leading if each.share != 0]
        return f"{goal} could be", rows, listing(names[len(rows) :], 3)

    def result(self) -> None:
        """Every goal's outcome, with the reason for its status and the author's reasons for its value."""
        session = self._session
        self.say("\nResult" if session.done else "\nResult so far", bold=True)
        for goal in session.goals:
            outcome = session.diagnosis[goal]
            self.say(f"   {headline(outcome)}", bold=True, colour=COLOURS.get(outcome.status, "yellow"))
            for line in reasons(session.diagnosis, goal):
                self.say(f"     {line}")
            for because in session.reasons(goal):
                self.say(f"     “{because}”")
        for name in session.diagnosis.conflicts():
            if name not in session.goals:
                self.say(f"   On the way, certain rules disagree about {name}.", colour="red")

    def explanation(self, explanation: Explanation) -> None:
        self.say()
        say_explanation(explanation, self._err)

    def grid(self, rows: Iterable[Sequence[str]], indent: int = 3) -> None:
        say_grid(rows, indent=indent, err=self._err)


def _support(candidate: Candidate, holds: bool) -> tuple[str, str]:
    """A bar that is solid as far as the value is supported, and the same in words."""
    if candidate.share is not None:
        count = round(candidate.share * candidate.cases)
        return _bar(candidate.share, 0), f"{count:,} of {counted(candidate.cases, 'similar case')}"
    degree = Degree(candidate.lower, candidate.upper)
    return _bar(*degree), "holds, " * holds + f"certainty {degree_text(degree)}" if candidate.lower else "possible"


def _bar(solid: float, shaded: float) -> str:
    return ("█" * round(solid * _BAR)).ljust(round(shaded * _BAR), "░").ljust(_BAR, "·")
