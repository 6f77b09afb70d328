"""`roughcut consult`."""

import io
import sys
from functools import cache

import click

from ...kb.consultation.session import Session
from ...kb.knowledge_base import KnowledgeBase
from ...solver.errors import RoughcutError
from ...solver.files import STANDARD_INPUT
from ..consultation.dialogue import Dialogue, Reader, refuse_to_replace
from ..consultation.screen import Screen
from ..facts import named_facts
from ..loading import load_knowledge_base
from ..output import json_option, say_json

_LONGEST_LINE = 100_000


@click.command("consult")
@click.argument("path", metavar="KB")
@click.argument("facts", metavar="[NAME=VALUE]...", nargs=-1)
@click.option("--goal", "goals", metavar="GOAL", multiple=True, help="Ask only what this goal needs. May be repeated.")
@click.option("--resume", metavar="FILE", help="Go on with a saved consultation.")
@click.option("--save", metavar="FILE", help="Write the answers to this file as they are given.")
@click.option("--explain", is_flag=True, help="At the end, show how each conclusion was reached.")
@json_option
def command(
    path: str,
    facts: tuple[str, ...],
    goals: tuple[str, ...],
    resume: str | None,
    save: str | None,
    explain: bool,
    as_json: bool,
) -> None:
    """Answer questions until the goals are settled. Facts given here are not asked.

    At any question you can also type unknown, why, why not VALUE, how, undo, NAME = VALUE, save FILE, help or quit.
    The answers may come from a pipe, one a line. With --json the conversation goes to standard error.
    """
    if STANDARD_INPUT in (path, resume):
        raise RoughcutError("a consultation reads its answers from standard input, so it cannot read a file from there")
    if save:
        refuse_to_replace(save, resume)
    kb = load_knowledge_base(path)
    saved = kb.resume(resume) if resume else None
    answers = (saved.answers if saved else {}) | named_facts(kb, facts)
    session = kb.consult(answers, goals or (saved.chosen_goals if saved else None))
    screen = Screen(session, err=as_json)
    read = _typed(kb, session) if sys.stdin and sys.stdin.isatty() else _piped(screen)
    Dialogue(kb, session, screen, save or resume, autosave=bool(save)).run(read)
    explanations = {goal: session.how(goal) for goal in session.goals if explain}
    if as_json:
        document = session.to_json()
        for goal, explanation in explanations.items():
            document["goals"][goal]["explanation"] = explanation.to_json()
        say_json(document)
    else:
        for explanation in explanations.values():
            screen.explanation(explanation)


def _typed(kb: KnowledgeBase, session: Session) -> Reader:
    """Reads from a terminal. The line editor is slow to import, so it is loaded once the first question is in view."""

    @cache
    def prompt() -> Reader:
        from ..consultation.prompt import Prompt

        return Prompt(kb, session).read

    return lambda question: prompt()(question)


def _piped(screen: Screen) -> Reader:
    """Reads a line at a time, so that a program can wait for each question. It is echoed, to make a transcript."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace", newline=None)

    def read(_: object) -> str | None:
        while sys.stdin and (text := sys.stdin.readline(_LONGEST_LINE)):
            if line := text.lstrip("\ufeff").strip():
                screen.say(f"> {line}")
                return line
        return None

    return read
