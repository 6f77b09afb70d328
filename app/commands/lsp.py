"""`roughcut lsp`."""

import click

from ...solver.errors import require_extra


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # editors' clients add it
def command() -> None:
    """Run the language server on standard input and output. An editor starts it."""
    require_extra("pygls", "editor")
    from ..lsp.server import server

    server.start_io()
