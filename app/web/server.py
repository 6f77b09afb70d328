"""The web application: which address leads to what."""

import json
from collections.abc import Awaitable, Callable, Iterable

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ...kb.knowledge_base import KnowledgeBase
from ...solver.errors import RoughcutError
from . import api, openapi
from .bodies import Body, read_body, read_bytes
from .consultation import saved_answers
from .guards import LOOPBACK, Guard
from .pages import Pages, Query
from .rendering import FOLDER
from .watching import Edition, Watcher

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Endpoint = Callable[[Request], Awaitable[Response]]


def application(kb: KnowledgeBase, hosts: Iterable[str] = (), time_limit: float = 10) -> ASGIApp:
    """An ASGI application for a knowledge base that was loaded from a file. It answers to loopback and to `hosts`."""
    watcher = Watcher(kb)
    answering, explaining = CapacityLimiter(1), CapacityLimiter(2)

    def queue(body: Body) -> CapacityLimiter:
        """Answers take turns, since threads would only contend. A why-not may take seconds, so it waits elsewhere."""
        return explaining if body.open or body.value is not None else answering

    async def current() -> Edition:
        if watcher.outdated:
            await to_thread.run_sync(watcher.reload)
        return watcher.edition

    def page(draw: Callable[[Pages, Query], str]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            pages = Pages(await current(), time_limit)
            return HTMLResponse(await to_thread.run_sync(draw, pages, request.query_params))

        return endpoint

    async def consultation(request: Request) -> Response:
        body = await read_body(request, "changing", "fresh", "open")
        pages = Pages(await current(), time_limit)
        return HTMLResponse(await to_thread.run_sync(pages.consultation, body, limiter=queue(body)))

    async def resume(request: Request) -> Response:
        saved, edition = await read_bytes(request), await current()
        return _json({"answers": await to_thread.run_sync(saved_answers, edition.kb, saved, limiter=answering)})

    def document(describe: Callable[[Edition], api.Document]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            return _json(describe(await current()))

        return endpoint

    def call(operation: api.Operation) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            body = await read_body(request, *operation.optional, *operation.required)
            return _json(await to_thread.run_sync(operation.reply, await current(), body, limiter=queue(body)))

        return endpoint

    routes = [
        Route("/", page(Pages.start)),
        Route("/", consultation, methods=["POST"]),
        Route("/resume", resume, methods=["POST"]),
        *(Route(f"/{draw.__name__}", page(draw)) for draw in (Pages.rules, Pages.checks, Pages.graph, Pages.tables)),
        Route("/openapi.json", document(openapi.description)),
        Route("/api/version", document(api.version)),
        Route("/api/knowledge-base", document(api.knowledge_base)),
        *(Route(f"/api/{name}", call(operation), methods=["POST"]) for name, operation in api.OPERATIONS.items()),
        *_static_routes(),
    ]
    app = Starlette(
        routes=routes, exception_handlers=dict.fromkeys([HTTPException, RoughcutError, Exception], _refusal)
    )
    return Guard(app, [*LOOPBACK, *hosts])


def _static_routes() -> Iterable[Route]:
    """One route for each of our own files, so that no request ever names a path on the disk."""
    for file in (FOLDER / "static").iterdir():
        if file.suffix in _MEDIA_TYPES:
            response = Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])
            yield Route(f"/static/{file.name}", response, methods=["GET"])


def _json(document: api.Document, status: int = 200) -> Response:
    return Response(json.dumps(document, allow_nan=False), status, media_type="application/json")


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = _json({"error": error.detail}, error.status_code)
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, RoughcutError):
        return _json({"error": str(error)}, 422)
    return _json({"error": "the server failed; its terminal says where"}, 500)
