"""`roughcut examples`."""

import click

from ...kb.shipped import copy_example, example_titles
from ..output import json_option, say, say_grid, say_json, say_wrote


@click.command("examples")
@click.argument("name", required=False)
@click.option("-o", "--output", metavar="PATH", default=".", help="The folder to copy it to, or a name ending in .kb.")
@json_option
def command(name: str | None, output: str, as_json: bool) -> None:
    """List the shipped knowledge bases, or copy the one called NAME, with the files that it reads."""
    if name is not None:
        files = [str(path) for path in copy_example(name, output)]
        say_json({"files": files}) if as_json else say_wrote(*files)
    elif as_json:
        say_json({"examples": [{"name": name, "title": title} for name, title in example_titles().items()]})
    else:
        say_grid(example_titles().items(), indent=0)
        say("Copy one here with: roughcut examples NAME", dim=True)
