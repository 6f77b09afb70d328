"""`roughcut fmt`."""

import sys

import click

from ...dsl.formatter import format_text
from ...solver.files import STANDARD_INPUT, read_text, write_text
from ..output import json_option, say, say_json
from ..progress import working


@click.command("fmt")
@click.argument("paths", metavar="KB...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Change nothing; exit with 1 if a file is not in the standard layout.")
@json_option
def command(paths: tuple[str, ...], check: bool, as_json: bool) -> None:
    """Lay knowledge bases out in the standard way, in place. Comments stay, and the meaning does not change.

    If any file has a syntax fault, none is touched.
    """
    if STANDARD_INPUT in paths:
        raise click.UsageError("fmt rewrites files, and cannot read standard input")
    with working("formatting"):
        originals = {path: read_text(path) for path in paths}
        formatted = {path: format_text(text, path) for path, text in originals.items()}
    changed = [path for path, text in originals.items() if text != formatted[path]]
    for path in () if check else changed:
        write_text(path, formatted[path])
    if as_json:
        say_json({"changed": changed})
    else:
        for path in originals:
            say(f"{path}: " + ("unchanged" if path not in changed else "needs formatting" if check else "formatted"))
    if check and changed:
        sys.exit(1)
