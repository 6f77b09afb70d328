"""Conditions and arithmetic, with every name resolved. `str` of any of them is the text that a file would hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from ..dsl.tokens import quote_value
from ..solver.errors import Place
from .attributes import Attribute, Value
from .clouds.arguments import LARGEST

COMPARISONS = {
    "=": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
"""What a comparison becomes when its sides change places."""

OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "-": np.negative,
    "abs": np.abs,
    "sqrt": np.sqrt,
    "ln": np.log,
    "log10": np.log10,
    "exp": np.exp,
    "floor": np.floor,
    "round": lambda number: np.copysign(np.floor(np.abs(number) + 0.5), number),
    "min": lambda *numbers: reduce(np.minimum, numbers),
    "max": lambda *numbers: reduce(np.maximum, numbers),
}


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """Operands joined from left to right by operators of one rank."""

    operands: tuple["Expression", ...]
    operators: tuple[str, ...]

    def __str__(self) -> str:
        first, *rest = (_operand(operand, self.operators[0]) for operand in self.operands)
        return first + "".join(f" {sign} {text}" for sign, text in zip(self.operators, rest, strict=True))


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple["Expression", ...]

    def __str__(self) -> str:
        if self.function == "-":
            return "-" + _operand(self.arguments[0], "^")
        return f"{self.function}({', '.join(map(str, self.arguments))})"


Expression = int | float | Attribute | Arithmetic | Call


@dataclass(eq=False, slots=True)
class Among:
    """The attribute has one of these values; or, for `any of`, at least one of them holds."""

    attribute: Attribute
    values: tuple[Value, ...]
    place: Place

    def __str__(self) -> str:
        return self.text("=", "in")

    def text(self, one: str, several: str) -> str:
        values = ", ".join(map(quote_value, self.values))
        return f"{self.attribute} {one} {values}" if len(self.values) == 1 else f"{self.attribute} {several} ({values})"


@dataclass(eq=False, slots=True)
class IsTerm:
    attribute: Attribute
    term: str
    place: Place

    def __str__(self) -> str:
        return f"{self.attribute} is {quote_value(self.term)}"


@dataclass(eq=False, slots=True)
class IsUnknown:
    """An input was answered `unknown`; or a derived attribute gets no value."""

    attribute: Attribute
    place: Place

    def __str__(self) -> str:
        return f"{self.attribute} is unknown"


@dataclass(eq=False, slots=True)
class Comparison:
    """Of numbers. When one side is a plain number, it is `right`."""

    left: Expression
    operator: str
    right: Expression
    place: Place

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


@dataclass(eq=False, slots=True)
class Not:
    part: "Condition"
    place: Place

    def __str__(self) -> str:
        if isinstance(self.part, Among):
            return self.part.text("!=", "not in")
        return f"not ({self.part})" if isinstance(self.part, And | Or | IfKnown) else f"not {self.part}"


@dataclass(eq=False, slots=True)
class And:
    """With no parts it is always true."""

    parts: tuple["Condition", ...]
    place: Place

    def __str__(self) -> str:
        texts = (f"({part})" if _is_or(part) else str(part) for part in self.parts)
        return " and ".join(texts) or "always"


@dataclass(eq=False, slots=True)
class Or:
    parts: tuple["Condition", ...]
    place: Place

    def __str__(self) -> str:
        return " or ".join(map(str, self.parts))


@dataclass(eq=False, slots=True)
class IfKnown:
    """`part`, but false when the attribute is unknown: a test in a rule learned from a column with missing cells."""

    part: "Condition"
    attribute: Attribute
    place: Place

    def __str__(self) -> str:
        return str(self.part)


Condition = Among | IsTerm | IsUnknown | Comparison | Not | And | Or | IfKnown


def conjuncts(condition: Condition) -> tuple[Condition, ...]:
    """The parts that must all hold."""
    return condition.parts if isinstance(condition, And) else (condition,)


def tests_in(condition: Condition) -> Iterator[Among | IsTerm | IsUnknown | Comparison]:
    """The conditions that have no parts, from left to right."""
    if isinstance(condition, And | Or):
        for part in condition.parts:
            yield from tests_in(part)
    elif isinstance(condition, Not | IfKnown):
        yield from tests_in(condition.part)
    else:
        yield condition


def attributes_in(node: Condition | Expression) -> Iterator[Attribute]:
    """Each mention of an attribute, from left to right."""
    match node:
        case Attribute():
            yield node
        case Among() | IsTerm() | IsUnknown():
            yield node.attribute
        case Not() | IfKnown():
            yield from attributes_in(node.part)
        case Comparison():
            yield from attributes_in(node.left)
            yield from attributes_in(node.right)
        case And(parts) | Or(parts) | Arithmetic(parts) | Call(_, parts):
            for part in parts:
                yield from attributes_in(part)


def calculate(expression: Expression, number_of: Callable[[Attribute], Any]) -> Any:
    """The value of an expression, for one case or an array of them. It is NaN where it has none, as for 1 / 0."""
    if isinstance(expression, Attribute):
        return number_of(expression)
    if not isinstance(expression, Arithmetic | Call):
        return np.float64(expression)
    with np.errstate(all="ignore"):
        if isinstance(expression, Call):
            result = FUNCTIONS[expression.function](*[calculate(part, number_of) for part in expression.arguments])
        else:
            result, *rest = [calculate(part, number_of) for part in expression.operands]
            for sign, operand in zip(expression.operators, rest, strict=True):
                result = OPERATORS[sign](result, operand) + 0 * (result + operand)  # or NaN ^ 0 would be 1
        return np.where(np.abs(result) < LARGEST, rounded(result), np.nan)


def rounded(numbers: Any) -> Any:
    """Numbers to 14 digits, so that 0.1 + 0.2 equals 0.3."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(13 - np.floor(np.log10(np.abs(numbers))), 0, 22)
        return np.round(numbers * scale) / scale


def _is_or(condition: Condition) -> bool:
    return isinstance(condition.part if isinstance(condition, IfKnown) else condition, Or)


def _operand(expression: Expression, outer: str) -> str:
    """An operand's text, in brackets unless it binds more tightly than the operator beside it."""
    ranks = {"+": 0, "-": 0, "*": 1, "/": 1, "^": 2}
    text = str(expression)
    loose = isinstance(expression, Arithmetic) and ranks[expression.operators[0]] <= ranks[outer]
    return f"({text})" if loose or (outer == "^" and text.startswith("-")) else text
