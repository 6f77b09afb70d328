"""The prompt on a terminal, with completion and history."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from ...kb.attributes import Attribute
from ...kb.consultation.session import Question, Session
from ...kb.model import Model
from ...solver.tables.cells import fold, match, narrow
from ..output import visible
from .commands import COMMANDS, read_command

Offer = tuple[str, str]
"""A word, and the hint that is shown beside it."""


class Prompt(Completer):
    """Reads a line. Tab completes the question's values, the commands, and the names and values that these take."""

    def __init__(self, model: Model, session: Session) -> None:
        self._model, self._session = model, session
        self._question: Question | None = None
        output = create_output(always_prefer_tty=True)
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # a terminal that does not report its cursor would be scolded for it
        self._lines: PromptSession[str] = PromptSession(
            [("bold", "> ")], completer=self, complete_while_typing=False, output=output, reserve_space_for_menu=6
        )

    def read(self, question: Question | None) -> str | None:
        """The line, or `None` for Ctrl-D. After the last question, Enter alone ends the consultation too."""
        self._question = question
        try:
            line = self._lines.prompt()
        except EOFError:
            return None
        return line if question or line.strip() else None

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed, offers = self._offers(document.text_before_cursor.lstrip())
        for word, hint in offers:
            if fold(word).startswith(fold(typed)) and word != typed:
                yield Completion(word, -len(typed), visible(word), visible(hint))

    def _offers(self, line: str) -> tuple[str, Iterable[Offer]]:
        """The end of the line that is being completed, and all that could stand there."""
        found = read_command(line)
        if found and found[0].argument and (found[1] or line.endswith(" ")):
            command, rest = found[0].name, line[line.rfind(found[1]) :] if found[1] else ""
        else:
            command, rest = "", line
        name, sign, answer = narrow(rest).partition("=")
        if sign and (known := match(name, self._model.attributes)) is not None:
            return _values(self._model.attributes[known], answer.lstrip())
        if command:
            return rest, self._arguments(command)
        typed, values = _values(self._question.attribute, line) if self._question else (line, [])
        if typed != line:
            return typed, values
        commands = [(each.name, each.help) for each in COMMANDS if self._question or each.name != "unknown"]
        aliases = [(each.aliases[0], each.name) for each in COMMANDS if line]
        names = [(f"{name} = ", "") for name in self._model.attributes if line]
        return line, [*values, *commands, *aliases, *names]

    def _arguments(self, command: str) -> list[Offer]:
        model = self._model
        match command:
            case "why not":
                owners = Counter(value for goal in model.goals for value in goal.codes)
                claims = ((goal.name, value) for goal in model.goals for value in goal.codes)
                return [(str(value) if owners[value] == 1 else f"{name} = {value}", name) for name, value in claims]
            case "why":
                return [("not ", "why not VALUE"), *((name, "") for name in self._session.diagnosis.needs())]
            case "how":
                return [(each.name, "") for each in dict.fromkeys((*model.goals, *model.derived))]
            case "change" | "forget":
                return [(name, "") for name in self._session.answers]
        return []


def _values(attribute: Attribute, typed: str) -> tuple[str, list[Offer]]:
    """For `any of`, only what follows the last comma is completed."""
    last = re.split(r"[,;，；、]\s*", typed)[-1] if attribute.kind == "any_of" else typed
    return last, [(str(value), "") for value in attribute.codes]
