"""Adding generated statements to a knowledge base that is being compiled."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace

from ...dsl.parser import parse
from ...dsl.tokens import Token
from ...dsl.tree import Statement
from ..compiler.scope import Fault, Scope


def parsed_at(origin: Token, lines: Iterable[str]) -> list[Statement]:
    """The statements of generated text, with every token placed at the one that they were made from."""
    document = parse("\n".join(lines))
    if document.problems:
        raise Fault("limit", f"this cannot be written as rules: {document.problems[0].message}", origin)
    nodes: list[object] = list(document.statements)
    while nodes:
        node = nodes.pop()
        if isinstance(node, Token):
            node.line, node.column = origin.line, origin.column
        elif isinstance(node, tuple):
            nodes += node
        elif is_dataclass(node):
            nodes += (getattr(node, field.name) for field in fields(node))
    return document.statements


def ask_after(scope: Scope, later: str, earlier: str) -> None:
    """Hold back the question about one attribute while another is needed."""
    attribute = scope.attributes[later]
    scope.attributes[later] = replace(attribute, after=tuple(dict.fromkeys([*attribute.after, earlier])))
