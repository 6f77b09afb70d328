"""The syntax tree: what a file says, before any name is looked up. Its leaves are tokens, which know their place."""

from dataclasses import dataclass, field
from functools import cached_property

from .problems import Problem, Severity
from .tokens import Token

Tokens = tuple[Token, ...]


@dataclass(slots=True)
class Arithmetic:
    """Operands joined from left to right by operators of one rank; there is one operator fewer than operands."""

    operands: tuple["Expression", ...]
    operators: Tokens


@dataclass(slots=True)
class Call:
    """A function and its arguments. A minus sign before an operand is the function `-`."""

    function: Token
    arguments: tuple["Expression", ...]


Expression = Token | Arithmetic | Call


@dataclass(slots=True)
class Check:
    """What is asked of a subject. `operator` is a comparison sign, `is`, `in` (a list) or `..` (a range)."""

    operator: str
    operands: tuple[Expression, ...]
    negated: bool = False


@dataclass(slots=True)
class Clause:
    subject: Expression
    check: Check


@dataclass(slots=True)
class Logic:
    """`and` or `or` of several conditions, or `not` of one."""

    operator: str
    parts: tuple["Condition", ...]


Condition = Clause | Logic


@dataclass(slots=True)
class Setting:
    """A keyword and what follows it: the statements `version`, `title`, `include`, `threshold` and `goal`, an
    attribute's `ask`, `unit`, `cost`, `combine`, `after` and `decreases`, and the options of `learn`."""

    keyword: str
    arguments: Tokens


@dataclass(slots=True)
class Term:
    name: Token
    shape: Token
    parameters: Tokens


@dataclass(slots=True)
class Attribute:
    """`kind` is `choice`, `any_of` or `number`. A number's `values` are the two ends of its range, if it has one."""

    name: Token
    kind: str
    values: Tokens
    details: tuple[Setting, ...]
    terms: tuple[Term, ...]


@dataclass(slots=True)
class Table:
    """Each of `rows` is a run of lines that start with `|`; `rows.py` splits them into cells."""

    name: Token
    path: Token | None
    label: Token | None
    decisions: Tokens
    ignored: Tokens
    layout: tuple[tuple[Token, Token], ...]
    rows: Tokens


@dataclass(slots=True)
class RuleTable:
    name: Token
    decisions: Tokens
    rows: Tokens


@dataclass(slots=True)
class Learn:
    table: Token
    options: tuple[Setting, ...]


@dataclass(slots=True)
class Rule:
    name: Token
    premise: Condition | None
    conclusions: tuple[tuple[Token, Expression], ...]
    cf: Token | None
    because: Token | None


@dataclass(slots=True)
class Ballot:
    """One line of a `vote`: a premise, the votes for each value, and how many rows support it of how many matched."""

    start: Token
    premise: Condition | None
    votes: tuple[tuple[Token, Token], ...]
    support: tuple[Token, Token] | None
    because: Token | None


@dataclass(slots=True)
class Vote:
    name: Token
    decision: Token
    scale: Token | None
    nearest: bool
    missing: Tokens
    ballots: tuple[Ballot, ...]


@dataclass(slots=True)
class Scale:
    fine: Token
    coarse: Token
    rows: Tokens


@dataclass(slots=True)
class Action:
    """One of a three-way decision's `accept`, `defer` and `reject`, with its value and its two losses."""

    verb: Token
    value: Token
    if_so: Token
    if_not: Token


@dataclass(slots=True)
class Decide:
    name: Token
    table: Token
    column: Token
    value: Token
    using: Tokens
    actions: tuple[Action, ...]


@dataclass(slots=True)
class Test:
    name: Token
    given: tuple[tuple[Token, Tokens], ...]
    expected: tuple[Clause, ...]


Statement = Setting | Attribute | Table | RuleTable | Learn | Rule | Vote | Scale | Decide | Test


@dataclass(eq=False, repr=False)
class Document:
    """One file: the statements that could be read, and a problem for each that could not."""

    file: str
    text: str
    tokens: list[Token] = field(default_factory=list)
    """All of them, with the comments. A keyword that serves as a name or a value has become a WORD."""
    statements: list[Statement] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unreadable: set[str] = field(default_factory=set)
    """The names that broken statements would have declared."""
    incomplete: bool = False
    """A table or an include is broken, so any name might have been declared."""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def problem(self, kind: str, message: str, at: Token, severity: Severity = "error") -> Problem:
        """A problem that points at a token of this file."""
        width = len(at.text.partition("\n")[0])
        return Problem(kind, severity, message, self.file, at.line, at.column, width, self.lines[at.line - 1])


def first_token(node: Expression | Condition) -> Token:
    """Where an expression or a condition starts, brackets and `not` apart."""
    match node:
        case Token():
            return node
        case Clause():
            return first_token(node.subject)
        case Logic():
            return first_token(node.parts[0])
        case Arithmetic():
            return first_token(node.operands[0])
    return node.function
