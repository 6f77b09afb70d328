"""What every stage of the compiler shares: the statements, the names declared so far, and the faults found."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import TypeVar

from ...dsl.parser import MAX_FAULTS
from ...dsl.problems import Problem, Severity
from ...dsl.tokens import Token
from ...dsl.tree import Document, Setting, Statement
from ...solver.errors import Place, RoughcutError, unknown_name
from ...solver.tables.cells import as_number, clean
from ..attributes import Attribute, Value
from ..clouds.arguments import LARGEST
from ..spellings import Spellings

S = TypeVar("S", bound=Statement)


class Fault(Exception):
    """Abandons the part of a statement that is being compiled. `with scope:` reports it and carries on."""

    def __init__(self, kind: str, message: str, at: Token) -> None:
        self.kind, self.message, self.at = kind, message, at


class Reported(Exception):
    """Abandons a part that is broken only because of a fault that has been reported."""


@dataclass
class Scope:
    """`document` is the file of the statement in hand, and so the one that tokens and faults refer to."""

    documents: list[Document]
    document: Document
    problems: list[Problem] = field(default_factory=list)
    attributes: dict[str, Attribute] = field(default_factory=dict)
    unreadable: set[str] = field(default_factory=set)
    """Names that a faulty statement would have declared. Using one is not a further fault."""
    incomplete: bool = False
    """A file could not be read, so any name might have been declared."""

    def __post_init__(self) -> None:
        self._spellings = Spellings(self.attributes)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if isinstance(error, Fault):
            self.report(error.kind, error.message, error.at)
        return isinstance(error, Fault | Reported)

    def each(self, kind: type[S]) -> Iterator[S]:
        """The statements of one kind, from all the files."""
        for self.document in self.documents:  # noqa: B020
            yield from (statement for statement in self.document.statements if isinstance(statement, kind))

    def settings(self, keyword: str) -> Iterator[Token]:
        """The arguments of every statement such as `goal` or `threshold`."""
        return (token for setting in self.each(Setting) if setting.keyword == keyword for token in setting.arguments)

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    def report(self, kind: str, message: str, at: Token, severity: Severity = "error") -> None:
        self.problems.append(self.document.problem(kind, message, at, severity))

    def place(self, token: Token) -> Place:
        return Place(self.document.file, token.line, token.column)

    def path(self, token: Token) -> Path:
        """The file that a string names, relative to the file in hand. A backslash in it parts folders."""
        return Path(self.document.file).parent / token.text[1:-1].replace("\\", "/").replace("\0", "")

    def unknown(self, what: str, token: Token, known: Iterable[str]) -> Exception:
        """What to raise for a name that is not declared."""
        if self.incomplete or token.value in self.unreadable or len(self.problems) > MAX_FAULTS:
            return Reported()
        return Fault("unknown-name", unknown_name(what, token.value, known), token)

    def find(self, name: str) -> Attribute | None:
        """The attribute of this name, in any letter case."""
        spelling = self._spellings.find(name)
        return None if spelling is None else self.attributes[spelling]

    def attribute(self, token: Token) -> Attribute:
        if found := self.find(token.value):
            return found
        if token.type == "WORD" and "-" in token.text and self.find(token.text.partition("-")[0]):
            raise Fault("unknown-name", f"unknown attribute {token.text!r}; to subtract, put spaces around -", token)
        raise self.unknown("attribute", token, self.attributes)

    def value(self, attribute: Attribute, token: Token) -> Value:
        """The value or the term of an attribute that a token names."""
        found = attribute.word(literal(token))
        if found is not None:
            return found
        if attribute.name in self.unreadable or len(self.problems) > MAX_FAULTS:
            raise Reported
        raise Fault("unknown-value", attribute.refusal(token.value), token)


def literal(token: Token) -> Value:
    """The value that a token spells. What is in quotes is text, exactly as written."""
    value = clean(token.text) if token.type in ("NUMERAL", "CELL") else None
    return token.value if value is None else value


def number(token: Token) -> int | float:
    """The number that a token spells."""
    try:
        found = as_number(token.text, "this")
    except RoughcutError as error:
        raise Fault("number", error.message, token) from None
    if abs(found) >= LARGEST:
        raise Fault("number", f"this number is too large; the limit is {LARGEST:g}", token)
    return found


def means_unknown(token: Token) -> bool:
    return token.type == "WORD" and token.text.lower() == "unknown"
