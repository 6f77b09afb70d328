"""What commands print. Users' text passes through here, so that no control character reaches the terminal."""

import json
from collections.abc import Iterable, Sequence

import click

_CONTROLS = [*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_VISIBLE = {code: ascii(chr(code))[1:-1] for code in _CONTROLS}

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document, for a script.")


def visible(text: str) -> str:
    r"""Spell out control characters, apart from the line feed.

    >>> print(visible("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return text.translate(_VISIBLE)


def say(text: str = "", *, bold: bool = False, dim: bool = False, colour: str | None = None, err: bool = False) -> None:
    """Print for a person, on standard error if `err`. Styles show only on a terminal."""
    click.secho(visible(text), bold=bold or None, dim=dim or None, fg=colour, err=err)


def say_wrote(*paths: object) -> None:
    """Name the files that a command has written."""
    say(f"Wrote {', '.join(map(str, paths))}.")


def say_json(document: object) -> None:
    """Print the one JSON document of a command."""
    click.echo(json.dumps(document, allow_nan=False))


def say_grid(
    rows: Iterable[Sequence[object]], header: Sequence[object] | None = None, indent: int = 2, err: bool = False
) -> None:
    """Print rows in aligned columns. Chinese characters count as two cells."""
    from rich.cells import cell_len

    lines = [header, *rows] if header else list(rows)
    cells = [[visible(str(cell)).replace("\n", r"\n") for cell in line] for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for number, line in enumerate(cells):
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        say(" " * indent + "  ".join(padded).rstrip(), bold=bool(header) and number == 0, err=err)
