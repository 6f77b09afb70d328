"""Follows `include` statements, to find all the files of a knowledge base."""

import os
from collections.abc import Mapping

from ...dsl.parser import parse
from ...dsl.tree import Document, Setting
from ...solver.errors import RoughcutError
from ...solver.files import read_text
from .scope import Scope

MAX_INCLUDE_DEPTH = 50


def gather(text: str, file: str, unsaved: Mapping[str, str] | None = None) -> Scope:
    """Parse a text and all that it includes. A file that is included twice is read once."""
    root = parse(text, file)
    scope = Scope([root], root)
    _follow(scope, {os.path.realpath(file): root}, {os.path.realpath(file)}, unsaved or {})
    for document in scope.documents:
        scope.problems += document.problems
        scope.unreadable |= document.unreadable
        scope.incomplete |= document.incomplete
    return scope


def _follow(scope: Scope, chain: dict[str, Document], seen: set[str], unsaved: Mapping[str, str]) -> None:
    """Add what the last file of `chain` includes. Both `chain` and `seen` know files by their real paths."""
    *_, document = chain.values()
    for statement in document.statements:
        if not (isinstance(statement, Setting) and statement.keyword == "include"):
            continue
        scope.document, token = document, statement.arguments[0]
        path = scope.path(token)
        real = os.path.realpath(path)
        if real in chain:
            circle = [*chain.values()][[*chain].index(real) :]
            files = " -> ".join(member.file for member in [*circle, circle[0]])
            scope.report("circle", f"the includes go round in a circle: {files}", token)
        elif real not in seen:
            try:
                if len(chain) > MAX_INCLUDE_DEPTH:
                    raise RoughcutError(f"includes are nested more than {MAX_INCLUDE_DEPTH} deep")
                included = parse(unsaved[real] if real in unsaved else read_text(path), str(path))
            except RoughcutError as error:
                scope.report("file", f"{path}: {error.message}", token)
                scope.incomplete = True
                continue
            seen.add(real)
            scope.documents.append(included)
            _follow(scope, chain | {real: included}, seen, unsaved)
