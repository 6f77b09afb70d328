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
    width = shutil.get_terminal_size().columns if (sys.stderr if err else sys.stdout).isatty() else None
    for branch, kind, text in explanation.lines():
        is_root = not branch and kind != "because"
        for line in _wrapped(visible(text), width and max(width - len(branch) - 1, _NARROWEST)):
            words = click.style(line, _COLOURS.get(kind), bold=is_root or None, dim=kind == "note" or None)
            click.echo(click.style(branch, dim=True) + words, err=err)
            branch = branch.replace("├─", "│ ").replace("└─", "  ")


def _wrapped(text: str, width: int | None) -> Iterator[str]:
    if width is None or (text.isascii() and len(text) <= width):
        yield from text.split("\n")
        return
    from rich.console import Console
    from rich.text import Text

    first, *rest = (line.plain.rstrip() for line in Text(text).wrap(Console(), width - 2))
    yield from (first, *(f"  {line}" for line in rest))
