"""`test` statements: facts, and what should follow from them."""

from ...dsl import tree
from ...dsl.tokens import Token
from ...solver.errors import RoughcutError
from ..attributes import Answer, Attribute
from ..engine.status import Status
from ..model import Example, Expectation
from .declarations import span
from .scope import Fault, Scope, literal, means_unknown, number


def resolve_examples(scope: Scope) -> list[Example]:
    """All the tests."""
    examples = []
    for statement in scope.each(tree.Test):
        given: dict[str, Answer] = {}
        expected: list[Expectation] = []
        for name, answer in statement.given:
            with scope:
                _give(given, scope.attribute(name), name, answer)
        for clause in statement.expected:
            with scope:
                expected += _expectations(scope, clause)
        if not statement.expected:
            scope.report("test", "this test expects nothing; add a line such as `expect a = b`", statement.name)
        examples.append(Example(statement.name.value, given, tuple(expected), scope.place(statement.name)))
    return examples


def _give(given: dict[str, Answer], attribute: Attribute, name: Token, tokens: tree.Tokens) -> None:
    earlier, typed = given.get(attribute.name), [literal(token) for token in tokens]
    if isinstance(earlier, tuple):
        typed += earlier
    elif attribute.name in given or (attribute.kind != "any_of" and len(tokens) != 1):
        raise Fault("duplicate", f"{attribute.name} must be given exactly one value", name)
    try:
        given[attribute.name] = attribute.read(typed[0] if len(typed) == 1 else typed)
    except RoughcutError as error:
        raise Fault("unknown-value", error.message, tokens[0]) from None


def _expectations(scope: Scope, clause: tree.Clause) -> list[Expectation]:
    name, operator = tree.first_token(clause), clause.check.operator
    attribute, place = scope.attribute(name), scope.place(name)
    first, *rest = map(tree.first_token, clause.check.operands)
    if first.type == "WORD" and operator in ("is", "=") and attribute.word(first.text) is None:
        if first.text.lower() in tuple(Status):
            return [Expectation(attribute, "status", first.text.lower(), place)]
        if means_unknown(first):
            return [Expectation(attribute, "=", None, place)]
    operator = "=" if operator == "is" else operator
    if attribute.kind != "number":
        if operator not in ("=", "!="):
            raise Fault("type", f"{attribute.name} is not a number, so use = or !=", name)
        return [Expectation(attribute, operator, scope.value(attribute, first), place)]
    if rest:
        low, high = span(first, rest[0])
        return [Expectation(attribute, ">=", low, place), Expectation(attribute, "<=", high, place)]
    return [Expectation(attribute, operator, number(first), place)]
