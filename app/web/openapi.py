"""The OpenAPI description of the JSON API, with the answers that this knowledge base takes."""

import math
from typing import get_args

from ...kb.attributes import Attribute
from ...kb.engine.status import Status
from ...kb.explanation.tree import Kind
from .api import OPERATIONS, Document, Operation
from .bodies import MOST_BYTES
from .watching import Edition

API_VERSION = "1"


def _of(*types: str) -> Document:
    return {"type": list(types) if types[1:] else types[0]}


def _list(items: Document) -> Document:
    return {"type": "array", "items": items}


def _map(values: Document) -> Document:
    return {"type": "object", "additionalProperties": values}


def _record(**fields: Document) -> Document:
    return {"type": "object", "properties": fields, "required": list(fields)}


def _named(schema: str) -> Document:
    return {"$ref": f"#/components/schemas/{schema}"}


def _json(description: str, schema: Document) -> Document:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


_TEXT, _VALUE, _SHARE = _of("string"), _of("string", "number"), _of("number")
_NAMES = _list(_TEXT)
_DEGREE = _list(_SHARE) | {"minItems": 2, "maxItems": 2, "description": "The lower degree and the upper."}
_FIELDS = {"goals": _NAMES | {"description": "Ask only for these goals."}, "name": _TEXT, "value": _VALUE}
_VERSION = {
    "version": _TEXT | {"description": "Changes whenever the knowledge base's files do."},
    "stale": _of("boolean") | {"description": "The saved file has errors, so the last one that loaded is in use."},
}
_DIAGNOSIS = {"goals": _map(_named("Outcome")), "overridden": _NAMES, "conflicts": _NAMES, **_VERSION}
_SCHEMAS = {
    "Error": _record(error=_TEXT),
    "Version": _record(**_VERSION),
    "KnowledgeBase": _record(
        title=_of("string", "null"),
        goals=_NAMES,
        inputs=_NAMES,
        attributes=_list(_named("Question")),
        errors=_list(_TEXT),
        **_VERSION,
    ),
    "Question": _record(
        name=_TEXT,
        text=_TEXT,
        kind={"enum": ["choice", "any_of", "number"]},
        choices=_list(_VALUE),
        allowed=_TEXT,
        unit=_of("string", "null"),
    ),
    "Outcome": _record(
        status={"enum": list(Status)},
        value=_of("string", "number", "array", "null"),
        certainty=_SHARE,
        candidates=_map(_SHARE),
        bounds=_map(_DEGREE),
        needs=_NAMES,
        unknown=_NAMES,
        rules=_NAMES,
    ),
    "Diagnosis": _record(**_DIAGNOSIS),
    "Step": _record(
        question={"anyOf": [_named("Question"), _of("null")], "description": "Null when nothing is left to ask."},
        ranking=_map(
            _list(_record(value=_VALUE, lower=_SHARE, upper=_SHARE, share=_of("number", "null"), cases=_of("integer")))
        ),
        answers=_named("Answers"),
        **_DIAGNOSIS,
    ),
    "Explanation": _record(
        kind={"enum": list(get_args(Kind))},
        text=_TEXT,
        steps=_list(_named("Explanation")),
        degree=_DEGREE,
        because=_TEXT,
    )
    | {"required": ["kind", "text", "steps"]},
}


def description(edition: Edition) -> Document:
    kb = edition.kb
    answers = {
        "type": "object",
        "description": "Null means unknown. An attribute that is left out has not been asked.",
        "properties": {name: _answer(attribute) for name, attribute in kb.attributes.items()},
        "additionalProperties": False,
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": kb.title or "Roughcut", "version": API_VERSION},
        "servers": [{"url": "."}],
        "paths": {
            "/api/knowledge-base": _get("knowledge-base", "List the attributes and the goals.", "KnowledgeBase"),
            "/api/version": _get("version", "Tell whether the knowledge base has changed.", "Version"),
            **{f"/api/{name}": _post(name, operation) for name, operation in OPERATIONS.items()},
        },
        "components": {"schemas": {"Answers": answers, **_SCHEMAS}},
    }


def _get(name: str, summary: str, schema: str) -> Document:
    return {"get": {"operationId": name, "summary": summary, "responses": {"200": _json(summary, _named(schema))}}}


def _post(name: str, operation: Operation) -> Document:
    fields = {field: _FIELDS[field] for field in (*operation.required, *operation.optional)}
    body = _record(answers=_named("Answers"), **fields)
    body |= {"required": list(operation.required), "additionalProperties": False}
    responses = {
        "200": _json("The result.", _named(operation.schema)),
        "400": _json("The request is not JSON, or names another host.", _named("Error")),
        "413": _json(f"The request has more than {MOST_BYTES:,} bytes.", _named("Error")),
        "422": _json("A field, a name or an answer does not fit.", _named("Error")),
    }
    request = _json("The answers so far.", body) | {"required": True}
    return {"post": {"operationId": name, "summary": operation.summary, "requestBody": request, "responses": responses}}


def _answer(attribute: Attribute) -> Document:
    words = {"enum": list(attribute.codes)}
    ends = {"minimum": attribute.low, "maximum": attribute.high}
    number = _of("number") | {side: end for side, end in ends.items() if math.isfinite(end)}
    forms = {"choice": [words], "any_of": [_list(words)], "number": [number, words] if attribute.terms else [number]}
    return {"anyOf": [*forms[attribute.kind], _of("null")], "description": attribute.question or attribute.allowed}
