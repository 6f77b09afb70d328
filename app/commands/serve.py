"""`roughcut serve`."""

import ipaddress
import os
import socket
import sys
import webbrowser

import click

from ...solver.errors import RoughcutError, require_extra
from ...solver.files import STANDARD_INPUT
from ..loading import load_knowledge_base
from ..output import json_option, say, say_json

USUAL_PORT = 8000


@click.command("serve")
@click.argument("path", metavar="KB")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="P",
    help=f"The port to listen on.  [default: {USUAL_PORT}, or any free one if that is taken]",
)
@click.option("--open", "opens", is_flag=True, help="Open the page in a browser.")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="The address to listen on.")
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="Another name that browsers reach it by. May be repeated.",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="For the checks, and for each table's minimum reduct.",
)
@json_option
def command(
    path: str, port: int | None, opens: bool, host: str, names: tuple[str, ...], time_limit: float, as_json: bool
) -> None:
    """Hold consultations in the browser, and show the rules, checks, graph and tables. Saving the file reloads it."""
    for module in "jinja2", "starlette", "uvicorn":
        require_extra(module, "web")
    import uvicorn

    from ..web.server import application

    if path == STANDARD_INPUT:
        raise RoughcutError("the server follows a file as it is saved, so it cannot read standard input")
    app = application(load_knowledge_base(path), [host, *names], time_limit)
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        if not ipaddress.ip_address(address).is_loopback:
            say("There is no password and no encryption: anyone who can reach this address can use it.", err=True)
        if as_json:
            say_json({"url": url, "port": port})
        else:
            say(f"Serving {path} at {url} (Ctrl-C stops it)")
        if opens:
            webbrowser.open(url)
        config = uvicorn.Config(
            app, ws="none", lifespan="off", log_level="error", access_log=False, timeout_graceful_shutdown=2
        )
        sys.setswitchinterval(2e-4)  # or, while a table is analysed, each NumPy call of an answer would wait 5 ms
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise RoughcutError(f"cannot listen on {host}, port {port}: {reason}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply would wait 40 ms for an ACK
    return listener
