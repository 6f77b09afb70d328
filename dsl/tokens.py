"""The words and signs of the language, and how any name or value is quoted to become one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

FORMAT_VERSION = 1
"""The newest `version` of the language that this release reads. It reads every earlier one."""

STATEMENT_KEYWORDS = (
    *("version", "title", "include", "threshold", "attribute", "table", "learn", "rule", "rules", "vote", "goal"),
    *("test", "scale", "decide"),
)
OPENERS = frozenset(keyword.upper() for keyword in STATEMENT_KEYWORDS)
"""The types of the tokens that open a statement."""

RESERVED = (
    *STATEMENT_KEYWORDS,
    *("any", "of", "number", "ask", "unit", "cost", "term", "from", "using", "always", "given", "expect"),
    *("if", "then", "cf", "because", "and", "or", "not", "in", "is", "unknown"),
)
"""The keywords that are quoted when they are written as names or values."""

KEYWORDS = (
    *RESERVED,
    *("combine", "after", "decreases", "with", "label", "ignore", "beta", "bounds", "cut", "nearest", "by", "missing"),
    *("whether", "accept", "defer", "reject", "costs", "so"),
)

KEYWORD_TYPES = frozenset(keyword.upper() for keyword in KEYWORDS)

# Each sign's type, and its spellings. The first is the standard one; the rest are what other keyboards give.
SIGNS = {
    "COLON": (":", "："),
    "COMMA": (",", "，", "、"),
    "LPAR": ("(", "（"),
    "RPAR": (")", "）"),
    "ARROW": ("->", "→", "－＞"),
    "DOTS": ("..", "…", "．．"),
    "EQUAL": ("=", "==", "＝"),
    "UNEQUAL": ("!=", "<>", "≠", "！＝"),
    "BELOW": ("<", "＜"),
    "AT_MOST": ("<=", "≤", "＜＝"),
    "ABOVE": (">", "＞"),
    "AT_LEAST": (">=", "≥", "＞＝"),
    "PLUS": ("+", "＋"),
    "MINUS": ("-", "−", "–", "－"),
    "STAR": ("*", "×", "＊"),
    "SLASH": ("/", "÷", "／"),
    "POWER": ("^", "**", "＾"),
}
COMPARISONS = ("EQUAL", "UNEQUAL", "BELOW", "AT_MOST", "ABOVE", "AT_LEAST")

# `\w` leaves out the accents and vowel signs that many scripts write as separate marks.
_LETTER = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0eff\u102b-\u103e\u17b4-\u17d3\u200c\u200d\u3099\u309a]"
WORD = rf"\d*+[^\W\d]{_LETTER}*+(?:-{_LETTER}++)*+"
NUMERAL = r"(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][+-]?\d++)?+(?!\w)"
STRING = r'"(?:[^"\\\n]|\\.)*+"|“(?:[^”\\\n]|\\.)*+”'
NAME = r"`(?:[^`\\\n]|\\.)*+`"

_SPELLINGS = {spelling: (kind, spellings[0]) for kind, spellings in SIGNS.items() for spelling in spellings}
_TYPES_OF_KEYWORDS = {keyword: keyword.upper() for keyword in KEYWORDS}
_PATTERNS = {
    "NUMERAL": NUMERAL,
    "WORD": WORD,
    "SIGN": "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True))),
    "NEWLINE": r"\n",
    "STRING": STRING,
    "NAME": NAME,
    "COMMENT": r"[#＃].*",
    "ROWS": r"\|.*+(?:\n[ \t]*+\|.*+)*+",
    "UNCLOSED": r'["“`].*',
    "STRAY": r"\S",
    "END": r"\Z",
}
_TOKEN = re.compile(r"(?:[^\S\n]|[\ufeff\u200b])*+(?:" + "|".join(f"(?P<{k}>{p})" for k, p in _PATTERNS.items()) + ")")
_PLAIN = re.compile(rf"(?!\d){WORD}")
_ESCAPE = re.compile(r'\\(?:u\{([0-9a-fA-F]{1,5}|10[0-9a-fA-F]{4})\}|([nt\\"`”]))')


@dataclass(slots=True)
class Token:
    """A piece of the text and where it starts. `type` is WORD, NAME, STRING, NUMERAL, ROWS, a keyword or a sign."""

    type: str
    text: str
    line: int
    column: int

    @property
    def value(self) -> str:
        """The text without its quotes."""
        return unquote(self.text) if self.type in ("STRING", "NAME") else self.text

    @property
    def sign(self) -> str:
        """A sign in its standard spelling."""
        return _SPELLINGS[self.text][1]


def tokenize(text: str, line: int = 1, column: int = 1) -> Iterator[Token]:
    """Split text, whose lines end in line feeds, into tokens. What belongs to no token is STRAY or UNCLOSED.

    >>> [token.type for token in tokenize("if 体温 >= 38.5  # fever")]
    ['IF', 'WORD', 'AT_LEAST', 'NUMERAL', 'COMMENT']
    """
    origin = -column
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "NEWLINE":
            line, origin = line + 1, found.end() - 1
        elif kind != "END":
            word, start = found[kind], found.start(kind)
            if kind == "WORD":
                kind = _TYPES_OF_KEYWORDS.get(word.lower(), kind)
            elif kind == "SIGN":
                kind = _SPELLINGS[word][0]
            yield Token(kind, word, line, start - origin)
            if kind == "ROWS":
                line += word.count("\n")


def with_line_feeds(text: str) -> str:
    """Text whose lines end as `tokenize` expects, whichever system saved it."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def quote_name(name: str) -> str:
    """A name as a file must spell it.

    >>> print(quote_name("头痛"), quote_name("bruises?"), quote_name("cost"))
    头痛 `bruises?` `cost`
    """
    return name if _is_plain(name) else _quoted(name, "`")


def quote_value(value: str | int | float | None) -> str:
    """A value as a file must spell it.

    >>> print(*map(quote_value, ["very_high", "very high", 2.0, "2", "unknown", None]))
    very_high "very high" 2 "2" "unknown" unknown
    """
    if isinstance(value, str):
        return value if _is_plain(value) else quote_text(value)
    return "unknown" if value is None else str(value).removesuffix(".0")


def quote_text(text: str) -> str:
    """Any text, in double quotes and on one line."""
    return _quoted(text, '"')


def unquote(quoted: str) -> str:
    r"""The text between the quotes. A backslash that starts no escape stands for itself.

    >>> print(unquote(r'"a \"b\" \u{e9} c\d"'))
    a "b" é c\d
    """
    return _ESCAPE.sub(_unescaped, quoted[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "t": "\t"}.get(escape[2], escape[2])


def _is_plain(text: str) -> bool:
    return _PLAIN.fullmatch(text) is not None and text.lower() not in RESERVED and text.isprintable()


def _quoted(text: str, mark: str) -> str:
    escapes = {"\\": "\\\\", mark: "\\" + mark, "\n": "\\n", "\t": "\\t"}
    spelled = (escapes.get(letter, letter if letter.isprintable() else f"\\u{{{ord(letter):x}}}") for letter in text)
    return mark + "".join(spelled) + mark
