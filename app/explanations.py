"""An explanation's tree, printed."""

import shutil
import sys
from collections.abc import Iterator

import click

from ..kb.explanation.tree import Explanation
from .output import visible

_COLOURS = {"answer": "cyan", "override": "magenta", "because": "yellow", "changes": "green", "change": "green"}
_NARROWEST = 30


def say_explanation(explanation: Explanation, err: bool = False) -> None:
    """Print the tree. On a terminal, a long line is wrapped under its own branch."""
    for branch, kind, text in explanation.lines():
        is_root = not branch and kind != "because"
        for line in wrapped(text, len(branch), err):
            words = click.style(line, _COLOURS.get(kind), bold=is_root or None, dim=kind == "note" or None)
            click.echo(click.style(branch, dim=True) + words, err=err)
            branch = branch.replace("├─", "│ ").replace("└─", "  ")


def wrapped(text: str, margin: int, err: bool) -> Iterator[str]:
    """The lines that show a text beside a margin: on a terminal, broken between words to fit its width."""
    text, width = visible(text), max(shutil.get_terminal_size().columns - margin - 1, _NARROWEST)
    if len(text.encode(errors="replace")) <= width or not (sys.stderr if err else sys.stdout).isatty():
        yield from text.split("\n")
        return
    from rich.console import Console
    from rich.text import Text

    first, *rest = (line.plain.rstrip() for line in Text(text).wrap(Console(), width - 2))
    yield from (first, *(f"  {line}" for line in rest))
