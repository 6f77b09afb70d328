"""A Pygments lexer. It colours the parser's own tokens, so a keyword that serves as a name is coloured as a name."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from pygments import token as style
from pygments.lexer import Lexer

from ...dsl.parser import parse
from ...dsl.tokens import KEYWORD_TYPES, OPENERS, SIGNS, Token

_STYLES = {
    **dict.fromkeys(KEYWORD_TYPES, style.Keyword),
    **dict.fromkeys(OPENERS, style.Keyword.Declaration),
    **dict.fromkeys(SIGNS, style.Operator),
    **dict.fromkeys(("COLON", "COMMA", "LPAR", "RPAR"), style.Punctuation),
    **dict.fromkeys(("STRAY", "UNCLOSED"), style.Error),
    "COMMENT": style.Comment.Single,
    "NUMERAL": style.Number,
    "STRING": style.String,
    "ROWS": style.Text,
}
_DECLARING = ("ATTRIBUTE", "RULE", "RULES", "TABLE", "TERM", "VOTE", "DECIDE")


class RoughcutLexer(Lexer):
    """For `.kb` files."""

    name = "Roughcut"
    aliases = ["roughcut", "kb"]  # noqa: RUF012 - as Pygments declares them
    filenames = ["*.kb"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, Any, str]]:
        document = parse(text)
        starts, end = [0, *accumulate(len(line) + 1 for line in document.lines)], 0
        for before, token in pairwise([Token("", "", 1, 1), *document.tokens]):
            start = starts[token.line - 1] + token.column - 1
            if end < start:
                yield end, style.Whitespace, document.text[end:start]
            name = style.Name.Function if before.type in _DECLARING else style.Name
            yield start, _STYLES.get(token.type, name), token.text
            end = start + len(token.text)
        if end < len(document.text):
            yield end, style.Whitespace, document.text[end:]
