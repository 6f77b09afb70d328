"""What stands at the cursor. It reads only the lines nearby, since the statement in hand is often half typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...dsl.rows import split_row
from ...dsl.tokens import KEYWORD_TYPES, Token, tokenize

_WORDS = {"WORD", "NAME", "STRING", "NUMERAL", "UNCLOSED", "CELL", *KEYWORD_TYPES}
_BEFORE_A_VALUE = {"EQUAL", "UNEQUAL", "IS", "IN"}
_LINES_BACK = 10


@dataclass(frozen=True)
class Cursor:
    word: Token | None
    """The word or the cell that it touches."""
    after: Token | None = None
    """The token before that."""
    subject: str | None = None
    """The attribute whose value belongs here, if one does."""
    in_table: bool = False


def cursor_at(lines: Sequence[str], line: int, column: int) -> Cursor | None:
    """The cursor before a column of a line, both counted from 1. In a comment there is none.

    >>> cursor = cursor_at(["rule a: if colour in (red, gr"], 1, 30)
    >>> cursor.word.text, cursor.subject
    ('gr', 'colour')
    """
    if _is_row(lines[line - 1]):
        return _in_table(lines, line, column)
    first = max(line - _LINES_BACK, 1)
    nearby = tokenize("\n".join(lines[first - 1 : line]), first)
    tokens = [token for token in nearby if (token.line, token.column) <= (line, column)]
    touched = [token for token in tokens[-2:] if token.line == line and _touches(token, column)]
    if touched and touched[-1].type == "COMMENT":
        return None
    word = next((token for token in reversed(touched) if token.type in _WORDS), None)
    start = line, word.column if word else column
    before = [token for token in tokens if token.type != "COMMENT" and (token.line, token.column) < start]
    return Cursor(word, before[-1] if before else None, _subject(before))


def _touches(token: Token, column: int) -> bool:
    return token.column <= column <= token.column + len(token.text)


def _is_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def _in_table(lines: Sequence[str], line: int, column: int) -> Cursor:
    top = line
    while top > 1 and _is_row(lines[top - 2]):
        top -= 1
    header, cells = (split_row(lines[number - 1].rstrip(), number).cells for number in (top, line))
    typed = lines[line - 1][: column - 1]
    position = len(split_row(typed + "x", line).cells) - 1 if _is_row(typed) else -1  # x fills a cell not yet begun
    word = next((cell for cell in cells if cell.text and _touches(cell, column)), None)
    subject = header[position].value if top < line and 0 <= position < len(header) else None
    return Cursor(word, None, subject, in_table=True)


def _subject(before: list[Token]) -> str | None:
    """The name in `name =`, `name is not`, `name not in (a, b,` and the like, if the tokens end in that way."""
    tokens = list(before)
    while len(tokens) > 1 and tokens[-1].type == "COMMA":
        del tokens[-2:]
    if tokens and tokens[-1].type == "LPAR":
        tokens.pop()
    elif len(tokens) < len(before):
        return None
    if [token.type for token in tokens[-2:]] == ["IS", "NOT"]:
        tokens.pop()
    elif [token.type for token in tokens[-2:]] == ["NOT", "IN"]:
        del tokens[-2]
    return tokens[-2].value if len(tokens) > 1 and tokens[-1].type in _BEFORE_A_VALUE else None
