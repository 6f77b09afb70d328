"""The body of a request: read only as far as the limits, and checked before anything else sees it."""

import json
from dataclasses import dataclass, field
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from ...solver.errors import RoughcutError, unknown_name

MOST_BYTES = 1_000_000
MOST_LETTERS = 10_000
"""The longest name or answer."""


@dataclass(frozen=True)
class Body:
    """Every field that a request can have."""

    answers: dict[str, Any] = field(default_factory=dict)
    goals: list[str] | None = None
    name: str | None = None
    value: str | float | None = None
    changing: str | None = None
    """From the page: the earlier question that it wants to ask again."""
    fresh: str | None = None
    """From the page: the answer that was just given."""
    open: list[str] = field(default_factory=list)
    """From the page: the explanations that it wants filled in."""


async def read_body(request: Request, *allowed: str) -> Body:
    """The body of a request that takes `answers` and these other fields. A field that is null is left out."""
    document = _parse(await read_bytes(request))
    if not isinstance(document, dict):
        raise RoughcutError('the request must be a JSON object, such as {"answers": {}}')
    given = {name: content for name, content in document.items() if content is not None}
    for name, content in given.items():
        if name not in ("answers", *allowed):
            raise RoughcutError(unknown_name("field", name[:80], ["answers", *allowed]))
        fits, shape = _SHAPES.get(name, (_is_text, "a name"))
        if not fits(content):
            raise RoughcutError(f"{name} must be {shape}; a text may have up to {MOST_LETTERS:,} characters")
    return Body(**given)


async def read_bytes(request: Request) -> bytes:
    """The body as it came."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                raise HTTPException(413, f"a request may have at most {MOST_BYTES:,} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    return bytes(body)


def _parse(body: bytes) -> object:
    try:
        return json.loads(body, object_pairs_hook=_distinct, parse_constant=_refuse)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"cannot read the request as JSON: {error}") from None


def _distinct(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"{name[:80]!r} is given twice")
        found[name] = value
    return found


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a number")


def _is_text(content: object) -> bool:
    return isinstance(content, str) and len(content) <= MOST_LETTERS


def _is_texts(content: object) -> bool:
    return isinstance(content, list) and all(map(_is_text, content))


def _is_value(content: object) -> bool:
    return _is_text(content) or (isinstance(content, int | float) and abs(content) < 1e300)


def _is_answer(content: object) -> bool:
    return content is None or all(map(_is_value, content if isinstance(content, list) else [content]))


def _is_answers(content: object) -> bool:
    return isinstance(content, dict) and all(map(_is_text, content)) and all(map(_is_answer, content.values()))


_SHAPES = {
    "answers": (_is_answers, "an object that gives each attribute a text, a number, a list of them, or null"),
    "goals": (_is_texts, "a list of names"),
    "open": (_is_texts, "a list of names"),
    "value": (_is_value, "a text or a number"),
}
