"""Conditions and arithmetic: looks up each name and value, and checks that they fit together."""

from collections.abc import Container

from ...dsl import tree
from ...dsl.tokens import Token
from ...solver.errors import Place, unknown_name
from ..attributes import Attribute
from ..conditions import (
    COMPARISONS,
    FUNCTIONS,
    MIRRORED,
    Among,
    And,
    Arithmetic,
    Call,
    Comparison,
    Condition,
    Expression,
    IfKnown,
    IsTerm,
    IsUnknown,
    Not,
    Or,
    attributes_in,
    tests_in,
)
from .declarations import span
from .scope import Fault, Scope, means_unknown, number


def resolve_condition(scope: Scope, node: tree.Condition, missing: Container[Attribute] = ()) -> Condition:
    """Resolve a condition, reporting each faulty test in it. Tests of `missing` attributes fail on `unknown`."""
    if isinstance(node, tree.Clause):
        place = scope.place(tree.first_token(node.subject))
        with scope:
            test = _clause(scope, node.subject, node.check, place)
            return guarded(test, missing) if missing else test
        return And((), place)
    parts = tuple([resolve_condition(scope, part, missing) for part in node.parts])
    place = parts[0].place
    if node.operator == "not":
        return Not(parts[0], place)
    return all_of(parts, place) if node.operator == "and" else Or(parts, place)


def all_of(parts: tuple[Condition, ...], place: Place) -> Condition:
    """The conjunction of the parts, with none nested in another."""
    if And in map(type, parts):
        parts = tuple(inner for part in parts for inner in (part.parts if isinstance(part, And) else (part,)))
    return parts[0] if len(parts) == 1 else And(parts, place)


def guarded(test: Condition, missing: Container[Attribute]) -> Condition:
    """A test that fails when one of its `missing` attributes is unknown, unless that is what it asks."""
    if not any(isinstance(part, IsUnknown) for part in tests_in(test)):
        for attribute in dict.fromkeys(attributes_in(test)):
            if attribute in missing:
                test = IfKnown(test, attribute, test.place)
    return test


def resolve_expression(scope: Scope, node: tree.Expression) -> Expression:
    """Resolve what must be a number."""
    if isinstance(node, tree.Arithmetic):
        operands = [resolve_expression(scope, operand) for operand in node.operands]
        return Arithmetic(tuple(operands), tuple(operator.sign for operator in node.operators))
    if isinstance(node, tree.Call):
        name = node.function.text.lower()
        if name not in FUNCTIONS:
            raise Fault("unknown-name", unknown_name("function", name, list(FUNCTIONS)[1:]), node.function)
        if len(node.arguments) > 1 and name not in ("min", "max"):
            raise Fault("type", f"{name} takes one number, not {len(node.arguments)}", node.function)
        return Call(name, tuple([resolve_expression(scope, argument) for argument in node.arguments]))
    if node.type in ("NUMERAL", "STRING"):
        return number(Token("NUMERAL", node.value, node.line, node.column))
    attribute = scope.attribute(node)
    if attribute.kind != "number":
        raise Fault("type", f"{attribute.name} is not a number; it takes {attribute.allowed}", node)
    return attribute


def one_word(attribute: Attribute, node: tree.Expression) -> Token:
    """What must be a single value, since the attribute is not a number."""
    if isinstance(node, Token):
        return node
    message = f"{attribute.name} takes {attribute.allowed}; a value that is not a plain word goes in double quotes"
    raise Fault("type", message, tree.first_token(node))


def names_term(scope: Scope, attribute: Attribute, node: tree.Expression) -> bool:
    """Whether what stands beside a number is meant as one of its terms, rather than as another number."""
    if not isinstance(node, Token) or node.type == "NUMERAL" or not attribute.terms:
        return False
    return attribute.word(node.value) is not None or scope.find(node.value) is None


def _clause(scope: Scope, subject: tree.Expression, check: tree.Check, place: Place) -> Condition:
    operator, operands = check.operator, check.operands
    if isinstance(subject, Token) and subject.type == "NUMERAL" and operator in MIRRORED:
        subject, operator, operands = operands[0], MIRRORED[operator], (subject,)
    negated = check.negated or operator == "!="
    operator = "=" if operator in ("!=", "is") else operator
    if not isinstance(subject, Token) or subject.type == "NUMERAL":
        test = _numeric(scope, resolve_expression(scope, subject), operator, operands, place)
    else:
        attribute = scope.attribute(subject)
        if operator in ("=", "in"):
            test = _one_of(scope, attribute, operands, place, is_word=check.operator == "is")
        elif attribute.kind == "number":
            test = _numeric(scope, attribute, operator, operands, place)
        else:
            test = _ordered(attribute, subject, operator, operands, place)
    return Not(test, place) if negated else test


def _one_of(
    scope: Scope, attribute: Attribute, operands: tuple[tree.Expression, ...], place: Place, is_word: bool
) -> Condition:
    values, tests = [], list[Condition]()
    for operand in operands:
        if isinstance(operand, Token) and means_unknown(operand) and (is_word or "unknown" not in attribute.codes):
            tests.append(IsUnknown(attribute, place))
        elif attribute.kind != "number":
            values.append(scope.value(attribute, one_word(attribute, operand)))
        elif names_term(scope, attribute, operand):
            tests.append(IsTerm(attribute, str(scope.value(attribute, one_word(attribute, operand))), place))
        else:
            tests.append(Comparison(attribute, "=", resolve_expression(scope, operand), place))
    if values:
        tests.insert(0, Among(attribute, tuple(values), place))
    return tests[0] if len(tests) == 1 else Or(tuple(tests), place)


def _numeric(
    scope: Scope, subject: Expression, operator: str, operands: tuple[tree.Expression, ...], place: Place
) -> Condition:
    if operator == "..":
        low, high = span(*map(tree.first_token, operands))
        return And((Comparison(subject, ">=", low, place), Comparison(subject, "<=", high, place)), place)
    sign = "=" if operator == "in" else operator
    tests = tuple(Comparison(subject, sign, resolve_expression(scope, operand), place) for operand in operands)
    return tests[0] if len(tests) == 1 else Or(tests, place)


def _ordered(
    attribute: Attribute, subject: Token, operator: str, operands: tuple[tree.Expression, ...], place: Place
) -> Condition:
    """A comparison or a range, on an attribute whose values are all numbers: it lists the values that pass."""
    numbers = [value for value in attribute.values if not isinstance(value, str)]
    if len(numbers) < len(attribute.values):
        raise Fault("type", f"{attribute.name} is not a number, so use = or in; it takes {attribute.allowed}", subject)
    ends = [one_word(attribute, operand) for operand in operands]
    limits = zip((">=", "<="), span(*ends), strict=True) if operator == ".." else [(operator, number(ends[0]))]
    for sign, limit in limits:
        numbers = [value for value in numbers if COMPARISONS[sign](float(value), float(limit))]
    if not numbers:
        raise Fault("range", f"no value of {attribute.name} passes this test; it takes {attribute.allowed}", subject)
    return Among(attribute, tuple(numbers), place)
