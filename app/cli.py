"""The `roughcut` command: finds the subcommand, and turns errors into messages and exit codes."""

import atexit
import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from ..solver.compiled import compiling
from ..solver.errors import RoughcutError, unknown_name
from .output import say

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141

# Command `a-b` is the function `command` of `commands/a_b.py`, imported only when it is run.
SECTIONS = {
    "Tables": {
        "reduct": "Find a proved minimum reduct.",
        "reducts": "List or count the reducts.",
        "verify": "Check a certificate against its table.",
        "analyze": "Show approximations, dependency, significance and the core.",
        "clauses": "Export a table's clauses for other solvers.",
        "convert": "Write a table in another format.",
        "report": "Write a table's analysis as one HTML page.",
    },
    "Learning": {
        "learn": "Turn a table into a knowledge base.",
        "evaluate": "Cross-validate the learned rules.",
        "associations": "Find association rules.",
        "threeway": "Accept, defer or reject, from coarse to fine.",
        "scales": "Find the optimal scales of a multi-scale table.",
    },
    "Knowledge bases": {
        "diagnose": "Draw conclusions from facts.",
        "consult": "Answer questions until the goals are settled.",
        "check": "Find mistakes, conflicts and gaps.",
        "test": "Run the tests in a knowledge base.",
        "fmt": "Lay a knowledge base out in the standard way.",
        "serve": "Hold consultations in the browser.",
        "lsp": "Run the language server, for an editor.",
        "cloud": "Turn words into numbers and back.",
        "examples": "List the shipped knowledge bases, or copy one out.",
    },
    "Sets and graphs": {
        "hitting-set": "Find a proved minimum hitting set.",
        "graph": "Solve a graph problem exactly.",
        "demo": "Walk through a reduction or an approximation.",
    },
}


class LazyCommands(click.Group):
    """The commands of `SECTIONS`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in SECTIONS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            ctx.fail(unknown_name("command", cmd_name, self.list_commands(ctx)))
        module = importlib.import_module(f".commands.{cmd_name.replace('-', '_')}", __package__)
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(list(section.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RoughcutError as error:
            say(f"error: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except MemoryError:
            say("error: this job needs more memory than there is", err=True)
            ctx.exit(BAD_INPUT)
        except BrokenPipeError:  # the reader has seen enough, as `head` has; click's own code, 1, would mean a fault
            ctx.exit(CLOSED_PIPE)
        except OSError as error:
            say(f"error: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except (KeyboardInterrupt, click.Abort):
            say("interrupted", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="roughcut")
def commands() -> None:
    """Roughcut: an expert system on an exact rough-set solver."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console that lacks a letter must not end the run


def main() -> None:
    """Run the command line."""
    atexit.register(gc.freeze)  # the last collection would take a tenth of a short command's time
    try:
        commands(prog_name="roughcut")
    except SystemExit as end:
        code = end.code if isinstance(end.code, int) else 1
        try:
            print(end="", flush=True)
        except OSError:  # Python would try again as it ends, and complain
            os._exit(code or CLOSED_PIPE)
        if code == INTERRUPTED or compiling():  # a job that stopped early does not wait for other threads
            os._exit(code)
        raise
