"""The standard layout. It changes only spacing and the spelling of keywords and signs, and keeps every comment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from .parser import parse
from .problems import KnowledgeBaseError, display_width
from .rows import Row, split_rows
from .tokens import KEYWORD_TYPES, OPENERS, SIGNS, Token

INDENT = "  "

_CLAUSES = {"ASK", "UNIT", "COST", "TERM", "COMBINE", "DECREASES", "GIVEN", "EXPECT", "MISSING", "ALWAYS"}
_CLAUSES |= {"ACCEPT", "DEFER", "REJECT", "ROWS"}
_OPERANDS = {"WORD", "NAME", "STRING", "NUMERAL", "RPAR"}
_WIDEST_PADDING = 60


@dataclass
class _Line:
    """`depth` is `None` for a comment that stands alone, which is indented like the line after it."""

    depth: int | None
    text: str = ""
    after_gap: bool = False


def format_text(text: str, file: str = "<text>") -> str:
    """Lay a knowledge base out. Each statement and clause starts a line, and the author's other line breaks stay.

    >>> print(format_text('attribute flu:yes ,no ask "Flu?" # why'), end="")
    attribute flu: yes, no
      ask "Flu?"  # why
    """
    document = parse(text, file)
    if document.problems:
        raise KnowledgeBaseError(document.problems)
    depth, texts = 0, []
    for line in reversed(list(_lines(document.tokens))):
        depth = depth if line.depth is None else line.depth
        texts.append("\n" * line.after_gap + INDENT * depth + line.text + "\n")
    return "".join(reversed(texts)).lstrip("\n")


def padded(cells: Sequence[str]) -> list[str]:
    """The cells of a column, all as wide as the widest. A very long one is left to stick out."""
    widths = {cell: display_width(cell) for cell in set(cells)}
    widest = max((width for width in widths.values() if width <= _WIDEST_PADDING), default=0)
    texts = {cell: cell + " " * (widest - width) for cell, width in widths.items()}
    return [texts[cell] for cell in cells]


def _lines(tokens: Sequence[Token]) -> Iterator[_Line]:
    tables = _tables(tokens)
    statement, last_line, glue = "", 0, False
    line, previous = _Line(0), ""
    for token in tokens:
        kind, after_gap = token.type, token.line > last_line + 1
        statement = kind if kind in OPENERS else statement
        if kind in OPENERS:
            yield (line := _Line(0, "", after_gap))
        elif kind in _CLAUSES or (kind == "IF" and statement == "VOTE"):
            yield (line := _Line(1, "", after_gap))
        elif token.line > last_line:
            yield (line := _Line(None if kind == "COMMENT" else 2 if kind in ("AND", "OR") else 1, "", after_gap))
        last_line = token.line
        if kind == "COMMENT":
            line.text += "  " * bool(line.text) + token.text.rstrip()
        elif kind == "ROWS":
            last_line += token.text.count("\n")
            line.text = f"\n{INDENT}".join(tables[number] for number in range(token.line, last_line + 1))
        else:
            tight = glue or kind in ("COMMA", "COLON", "RPAR", "DOTS") or (kind, previous) == ("LPAR", "WORD")
            spelling = token.sign if kind in SIGNS else token.text.lower() if kind in KEYWORD_TYPES else token.text
            line.text += " " * bool(line.text and not tight) + spelling
            glue, previous = kind in ("LPAR", "DOTS") or (kind == "MINUS" and previous not in _OPERANDS), kind


def _tables(tokens: Sequence[Token]) -> dict[int, str]:
    """The new text of every row, by its line. Rows that only comments and blank lines divide are one table."""
    texts: dict[int, str] = {}
    for are_rows, run in groupby((token for token in tokens if token.type != "COMMENT"), lambda t: t.type == "ROWS"):
        if are_rows:
            rows = list(split_rows(run))
            texts.update(zip((row.line for row in rows), _aligned(rows), strict=True))
    return texts


def _aligned(rows: Sequence[Row]) -> Iterator[str]:
    texts = (["-"] * len(row.cells) if row.is_ruling else [cell.text for cell in row.cells] for row in rows)
    columns = [padded(column) for column in zip_longest(*texts, fillvalue="")]
    for position, row in enumerate(rows):
        cells = [f" {column[position]} " for column in columns[: len(row.cells)]]
        line = "|".join(["", *(["-" * len(cell) for cell in cells] if row.is_ruling else cells), ""])
        yield f"{line}  {row.comment}".rstrip()
