"""Text to syntax tree. Each statement is parsed by itself, so that one fault does not hide the next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedToken

from .advice import explained
from .builder import Builder
from .tokens import COMPARISONS, FORMAT_VERSION, KEYWORD_TYPES, OPENERS, Token, tokenize, with_line_feeds
from .tree import Check, Document, Setting

MAX_NESTING = 100
"""How many brackets, `not`s, minus signs and powers may be open at once."""

MAX_FAULTS = 200
"""Reading stops after this many syntax faults."""

_NESTING = frozenset(("LPAR", "NOT", "MINUS", "POWER"))
_AFTER_A_NAME = frozenset((*COMPARISONS, "COMMA", "IS", "IN", "AND", "OR", "THEN", "RPAR"))
_CONTINUING = frozenset(("IF", "THEN", "AND", "OR", "COMMA", "ALWAYS", "RPAR"))


class Misread(Exception):
    """Tokens do not follow the grammar. `index` counts those that came before the fault."""

    def __init__(self, message: str, token: Token, index: int) -> None:
        super().__init__(message)
        self.message, self.token, self.index = message, token, index


def parse(text: str, file: str = "<text>") -> Document:
    """Read every statement that can be read. Faults are not raised, but kept in the document's `problems`.

    >>> print(*parse("attribute flu: yes, no\\nrule a: if flu = yes thn rest = yes").problems)
    <text>:2:22: error: unexpected 'thn'; did you mean 'then'?
        rule a: if flu = yes thn rest = yes
                             ^^^
    """
    document = Document(file, with_line_feeds(text))
    document.tokens += tokenize(document.text)
    for tokens in _statements([token for token in document.tokens if token.type != "COMMENT"]):
        if len(document.problems) == MAX_FAULTS:
            document.problems.append(document.problem("limit", "too many faults; the rest was not read", tokens[0]))
            break
        try:
            document.statements += _read(tokens, "start")
        except Misread as fault:
            document.problems.append(document.problem("syntax", fault.message, fault.token))
            _salvage(document, tokens, fault.index)
    _check_version(document)
    return document


def parse_cell(cell: Token) -> Check:
    """Read a cell of a `rules` table, such as `>= 65` or `red, green`. Raises `Misread`."""
    check: Check = _read(list(tokenize(cell.text, cell.line, cell.column)) or [cell], "cell")
    return check


@cache
def _grammar() -> Lark:
    """The parser's tables are kept beside the bytecode. Lark builds them again if they are stale or cannot be kept."""
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    tables = str(Path(cache_from_source(__file__)).with_suffix(".tables"))
    return Lark(text, parser="lalr", lexer="basic", start=["start", "cell"], transformer=Builder(), cache=tables)


def _statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut before each line that opens a statement, even with a misspelt keyword."""
    start = 0
    for index in range(1, len(tokens)):
        if tokens[index].line != tokens[index - 1].line and _opens_statement(tokens[index : index + 3]):
            yield tokens[start:index]
            start = index
    if tokens:
        yield tokens[start:]


def _opens_statement(tokens: Sequence[Token]) -> bool:
    first, second, third = [token.type for token in tokens] + [""] * (3 - len(tokens))
    if first in OPENERS:
        return second not in _AFTER_A_NAME
    return first == "WORD" and third == "COLON" and second not in _CONTINUING and tokens[0].line == tokens[2].line


def _read(tokens: Sequence[Token], start: str) -> Any:
    parser: Any = _grammar().parse_interactive(start=start)
    feed, stack = parser.parser_state.feed_token, parser.parser_state.value_stack
    index = 0
    try:
        for index, token in enumerate(tokens):
            if token.type in KEYWORD_TYPES and token.type not in parser.choices():
                token.type = "WORD"
            feed(token)
            if len(stack) > MAX_NESTING and sum(getattr(held, "type", "") in _NESTING for held in stack) > MAX_NESTING:
                raise Misread(f"this is nested more than {MAX_NESTING} deep; split it into rules", token, index)
        index = len(tokens)
        return feed(Token("$END", "", 0, 0), True)
    except UnexpectedToken:
        raise Misread(*explained(tokens, index, parser.accepts()), index) from None


def _salvage(document: Document, tokens: Sequence[Token], index: int) -> None:
    """Note what a broken statement would have declared, so that using it is no further fault."""
    if tokens[0].type == "INCLUDE" or any(token.type == "ROWS" for token in tokens):
        document.incomplete = True
    elif tokens[0].type != "TEST":
        line = tokens[min(index, len(tokens) - 1)].line
        with suppress(Misread):  # the fault may lie in a misspelt statement after a sound one
            document.statements += _read([token for token in tokens if token.line < line], "start")
        document.incomplete |= tokens[0].type == "TABLE"
        if tokens[0].type not in ("RULE", "GOAL"):
            document.unreadable.update(token.value for token in (*tokens[1:2], *tokens[index:]))


def _check_version(document: Document) -> None:
    """A file from a later release gets that one message, not one for each form that is new."""
    for statement in document.statements:
        if isinstance(statement, Setting) and statement.keyword == "version":
            number = statement.arguments[0]
            if number.text not in map(str, range(1, FORMAT_VERSION + 1)):
                message = f"this Roughcut reads the language up to version {FORMAT_VERSION}, not version {number.text}"
                document.statements, document.problems = [], [document.problem("version", message, number)]
