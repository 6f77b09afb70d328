"""The conversation: ask, read a line, and do what it says."""

import re
from collections.abc import Callable
from pathlib import Path

from ...kb.attributes import Attribute
from ...kb.consultation.session import Question, Session
from ...kb.explanation.words import answer_text
from ...kb.knowledge_base import KnowledgeBase
from ...solver.errors import RoughcutError
from ...solver.tables.cells import fold, match, narrow
from ...solver.words import counted
from ..facts import split_claim, split_fact
from ..progress import working
from .commands import COMMANDS, read_command
from .screen import YES_NO, Screen, menu, yes_and_no

Reader = Callable[[Question | None], str | None]
"""Gets a line in reply to a question, or after the last one. `None` is the end of the input."""

MOST_REFUSALS = 100
"""After this many lines in a row that mean nothing, the input is taken not to be answers at all."""

_MOST_EXPLAINED = 10
_SIDES = {"y": 0, "n": 1} | {word: side for pair in YES_NO for side, word in enumerate(pair)}


class Dialogue:
    """One consultation. `file` is where `save` writes by default; with `autosave`, every answer is written there."""

    def __init__(
        self, kb: KnowledgeBase, session: Session, screen: Screen, file: str | None = None, autosave: bool = False
    ) -> None:
        self._kb, self._session, self._screen = kb, session, screen
        self._file, self._autosave = file, autosave
        self._changing: Question | None = None
        self._shown: object = None
        self._over = False

    @property
    def question(self) -> Question | None:
        return self._changing or self._session.next_question()

    def run(self, read: Reader) -> None:
        """Converse until the user quits or the input ends. The result is always the last outcome shown."""
        self._greet()
        refusals = 0
        while not self._over and refusals < MOST_REFUSALS:
            self._show()
            line = read(self.question)
            try:
                self._obey("/quit" if line is None else line.strip())
                refusals = 0
            except RoughcutError as error:
                self._screen.say(f"   {error}", colour="red")
                self._ask_again()
                refusals += 1
        if self.question:
            self._screen.result()
            if not self._over:
                raise RoughcutError(f"{MOST_REFUSALS} lines in a row were not answers")

    def _greet(self) -> None:
        say, answers = self._screen.say, self._session.answers
        say(self._kb.title or Path(self._kb.file).stem, bold=True)
        say("At any question you can also type unknown, why, undo, help or quit.", dim=True)
        if answers:
            say(f"Starting with {counted(len(answers), 'answer')}:")
            self._list_answers()
        self._screen.standings()
        self._keep()

    def _show(self) -> None:
        """The question, or else the result, unless it is still in view."""
        if self.question and self._shown != self.question:
            self._screen.question(self.question, None if self._changing else len(self._session.answers) + 1)
        elif not self.question and self._shown != self._session.answers:
            self._screen.result()
            self._screen.say("\nYou can ask how, or why not VALUE; undo or change an answer; save; or quit.", dim=True)
        self._shown = self.question or self._session.answers

    def _obey(self, line: str) -> None:
        """What the question takes is always an answer, even if it is spelled like a command."""
        question = self.question
        if not line:
            return
        if question and _takes(question.attribute, line):
            self._answer(question.attribute, line)
        elif "=" in narrow(line) and match(narrow(line).partition("=")[0], self._kb.attributes) is not None:
            self._state(line)
        elif found := read_command(line):
            command, argument = found
            if not argument and command.argument.isupper() and "[" not in command.argument:
                raise RoughcutError(f"type {command.name} {command.argument}")
            getattr(self, f"_do_{command.name.replace(' ', '_')}")(argument)
        elif "=" in narrow(line):
            self._state(line)
        else:
            self._answer(self._asked(), line)

    def _asked(self) -> Attribute:
        if self.question is None:
            raise RoughcutError("there are no more questions; type how, why not VALUE, undo, help or quit")
        return self.question.attribute

    def _state(self, line: str) -> None:
        name, typed = split_fact(self._kb, line)
        if not typed:
            raise RoughcutError(f"type the answer after the sign; {name} takes {self._kb.attributes[name].allowed}")
        self._answer(self._kb.attributes[name], typed, confirm=True)

    def _answer(self, attribute: Attribute, typed: str, confirm: bool = False) -> None:
        before, meant = self._session.answers, _meant(attribute, typed)
        self._session.answer(attribute.name, meant)
        if confirm or meant != typed or attribute.name in before:
            was = f" (it was {answer_text(attribute, before[attribute.name])})" if attribute.name in before else ""
            self._screen.say(f"   {self._answered(attribute.name)}{was}", colour="cyan")
        self._moved()

    def _answered(self, name: str) -> str:
        return f"{name} = {answer_text(self._kb.attributes[name], self._session.answers[name])}"

    def _moved(self) -> None:
        self._changing = self._shown = None
        if not self._session.done:
            self._screen.standings()
        self._keep()

    def _keep(self) -> None:
        if self._autosave and self._file:
            self._session.save(self._file)

    def _ask_again(self) -> None:
        self._shown = None if self.question else self._shown

    def _list_answers(self) -> None:
        for name in self._session.answers:
            self._screen.say(f"   {self._answered(name)}", colour="cyan")

    # The commands

    def _do_unknown(self, _: str) -> None:
        self._session.answer(self._asked().name, None)
        self._moved()

    def _do_why(self, name: str) -> None:
        attribute = self._kb.attribute(name) if name else self.question and self.question.attribute
        if attribute is None or (name and attribute in self._kb.derived):
            self._do_how(name)
        else:
            self._screen.explanation(self._session.why(attribute.name))
            self._ask_again()

    def _do_how(self, name: str) -> None:
        names = [name] if name else self._session.goals
        for each in names[:_MOST_EXPLAINED]:
            self._screen.explanation(self._session.how(each))
        if len(names) > _MOST_EXPLAINED:
            self._screen.say("\nFor any other goal, type how NAME.", dim=True)
        self._ask_again()

    def _do_why_not(self, claim: str) -> None:
        with working("looking for the fewest changes"):
            explanation = self._session.why_not(*split_claim(self._kb, claim))
        self._screen.explanation(explanation)
        self._ask_again()

    def _do_undo(self, _: str) -> None:
        if not self._changing:
            if (name := self._session.undo()) is None:
                raise RoughcutError("there is nothing to undo")
            undone = f"Back to {self._answered(name)}." if name in self._session.answers else f"Took back {name}."
            self._screen.say(f"   {undone}", colour="cyan")
        self._moved()

    def _do_change(self, name: str) -> None:
        if "=" in narrow(name) and name not in self._kb.attributes:
            self._state(name)
        else:
            self._changing = Question(self._kb.attribute(name))

    def _do_forget(self, name: str) -> None:
        self._session.withdraw(name)
        self._screen.say(f"   Took back {self._kb.attribute(name).name}.", colour="cyan")
        self._moved()

    def _do_status(self, _: str) -> None:
        self._list_answers()
        self._screen.standings(everything=True)
        self._ask_again()

    def _do_save(self, file: str) -> None:
        path = str(Path(file.strip("\"'")).expanduser()) if file else self._file
        if path is None:
            raise RoughcutError("name the file, as in: save visit.json")
        refuse_to_replace(path, self._file)
        self._session.save(path)
        self._file = path
        self._screen.say(
            f"   Saved. To go on later: roughcut consult {_quoted(self._kb.file)} --resume {_quoted(path)}"
        )

    def _do_help(self, _: str) -> None:
        self._screen.grid([(f"{each.name} {each.argument}", each.help, *(each.aliases[:1])) for each in COMMANDS])
        self._screen.say("   Tab completes. /quit, /why and so on are commands, never answers.", dim=True)
        self._ask_again()

    def _do_quit(self, _: str) -> None:
        self._over, self._changing = True, None


def refuse_to_replace(path: str, own: str | None) -> None:
    """A consultation may write over its own file, and over no other."""
    if Path(path).exists() and not (own and Path(own).exists() and Path(own).samefile(path)):
        raise RoughcutError(f"{path} already exists; choose another name, so that nothing is lost")


def _quoted(path: str) -> str:
    """A path as a word of a command. Double quotes serve in every shell."""
    return f'"{path}"' if " " in path else path


def _takes(attribute: Attribute, typed: str) -> bool:
    try:
        attribute.read(typed)
    except RoughcutError:
        return False
    return True


def _meant(attribute: Attribute, typed: str) -> object:
    """What a short cut stands for: `y` or `n`, numbers from the menu, or another word for unknown or none."""
    word = fold(typed)
    if _takes(attribute, typed):
        return typed
    if (found := read_command(typed)) and found[0].name == "unknown":
        return None
    if (pair := yes_and_no(attribute)) and word in _SIDES:
        return pair[_SIDES[word]]
    if attribute.kind == "any_of" and word in ("无", "没有"):
        return ()
    numbered, keys = menu(attribute), re.split(r"[\s,;、]+", word)
    if all(key in numbered for key in keys) and (attribute.kind == "any_of" or len(keys) == 1):
        return [numbered[key] for key in keys] if attribute.kind == "any_of" else numbered[word]
    return typed
