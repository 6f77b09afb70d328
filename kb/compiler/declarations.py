"""Attributes, as `attribute` statements declare them."""

from typing import Any

from ...dsl import tree
from ...dsl.tokens import Token
from ...solver.errors import RoughcutError, unknown_name
from ..attributes import Attribute, Value
from ..clouds.concepts import Concept, concept
from .scope import Fault, Scope, literal, number

_FIELDS = {"ask": "question", "decreases": "decreases_with"}


def declare_attributes(scope: Scope) -> None:
    """Add the attributes of all `attribute` statements to the scope."""
    for statement in scope.each(tree.Attribute):
        name = statement.name
        if earlier := scope.attributes.get(name.value):
            scope.report("duplicate", f"attribute {name.value!r} is already declared at {earlier.place}", name)
            continue
        fields: dict[str, Any] = {"kind": statement.kind, "terms": _terms(scope, statement)}
        if statement.kind != "number":
            fields["values"] = _values(scope, statement.values)
        elif statement.values:
            with scope:
                fields["low"], fields["high"] = span(*statement.values)
        for detail in statement.details:
            with scope:
                field = _FIELDS.get(detail.keyword, detail.keyword)
                if field in fields:
                    raise Fault("duplicate", f"{name.value} has a second {detail.keyword!r}", detail.arguments[0])
                fields[field] = _detail(detail)
        scope.attributes[name.value] = Attribute(name.value, place=scope.place(name), **fields)


def check_mentions(scope: Scope) -> None:
    """Look up the names after `ask after` and `decreases with`, once all attributes are known."""
    for statement in scope.each(tree.Attribute):
        for detail in statement.details:
            for token in detail.arguments if detail.keyword in ("after", "decreases") else ():
                with scope:
                    scope.attribute(token)


def span(first: Token, last: Token) -> tuple[float, float]:
    """The two ends of a range."""
    low, high = number(first), number(last)
    if low > high:
        raise Fault("range", f"a range runs from low to high; write {last.text}..{first.text}", first)
    return low, high


def _values(scope: Scope, tokens: tree.Tokens) -> tuple[Value, ...]:
    values: dict[Value, None] = {}
    for token in tokens:
        if (value := literal(token)) in values:
            scope.report("duplicate", f"the value {token.value!r} is listed twice", token)
        values[value] = None
    return tuple(values)


def _terms(scope: Scope, statement: tree.Attribute) -> dict[str, Concept]:
    terms: dict[str, Concept] = {}
    for term in statement.terms:
        name = term.name.value
        if statement.kind != "number":
            scope.report("type", f"only a number has terms; declare {statement.name.value} as a number", term.name)
        elif name in terms:
            scope.report("duplicate", f"the term {name!r} is defined twice", term.name)
        else:
            with scope:
                try:
                    terms[name] = concept(term.shape.text.lower(), *(float(number(each)) for each in term.parameters))
                except RoughcutError as error:
                    scope.unreadable.add(statement.name.value)
                    raise Fault("term", error.message, term.shape) from None
    return terms


def _detail(detail: tree.Setting) -> object:
    first = detail.arguments[0]
    match detail.keyword:
        case "cost":
            if number(first) < 0:
                raise Fault("range", "a cost cannot be negative", first)
            return number(first)
        case "combine":
            from ..clouds.rules import COMBINATIONS

            if first.text.lower() not in COMBINATIONS:
                raise Fault("unknown-name", unknown_name("way to combine rules", first.text, COMBINATIONS), first)
            return first.text.lower()
        case "after" | "decreases":
            return tuple(token.value for token in detail.arguments)
    return first.value
