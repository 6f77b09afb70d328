"""What keeps other sites' pages out, and answers out of the log."""

import logging
import traceback
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "::1")

_HEADERS = [
    (b"cache-control", b"no-store"),
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        b"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    """Refuses a request that names another host or comes from another site's page, and marks every response private.

    A site can point a name of its own at this machine, but its requests then carry that name as their host.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self.app, self.hosts = app, {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        try:
            await (refusal or self.app)(scope, receive, send_marked)
        except Exception as error:  # already answered with a 500; its message may quote an answer, so is not logged
            stack = "".join(traceback.format_tb(error.__traceback__, limit=-12))
            logging.getLogger("roughcut").error("a request failed with %s:\n%s", type(error).__name__, stack)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        if host_name(f"//{headers.get('host', '')}") not in self.hosts:
            return JSONResponse({"error": "this server does not answer to that name; see --allow-host"}, 400)
        if "origin" in headers and host_name(headers["origin"]) not in self.hosts:
            return JSONResponse({"error": "pages of other sites may not use this server"}, 403)
        return None


def host_name(url: str) -> str | None:
    """
    >>> host_name("//LocalHost:8000"), host_name("http://[::1]"), host_name("//[")
    ('localhost', '::1', None)
    """
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None
