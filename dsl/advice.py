"""What to tell an author when the grammar cannot take a token: what was expected, and what they probably meant."""

from collections.abc import Sequence

from ..solver.errors import likely_word
from .tokens import COMPARISONS, KEYWORDS, OPENERS, SIGNS, Token

_QUOTING = 'Anything but a plain word needs quotes: `such a name`, "such a value"'
_HABITS = {
    "' ‘ ’ ” „ « 「": 'Text goes in double quotes: "such a text"',
    ". ; 。 ；": "Nothing marks the end of a statement; leave it out",
    "&": "Write 'and'",
    "!": "Write 'not'",
    "%": "Leave out the %; a cf of 80% is written cf 0.8",
    "°": "Write the number without its unit, and a unit in double quotes",
    "between": "A range is tested as in `x in 5..12`",
    "else otherwise": "There is no 'else'; write a second rule, with the opposite condition",
    "has contains includes equals": "Write '='",
}
_FOR_TEXT = {text: advice for texts, advice in _HABITS.items() for text in texts.split()}


def explained(tokens: Sequence[Token], index: int, expected: set[str]) -> tuple[str, Token]:
    """Say what is wrong at `tokens[index]`, or at their end, in the author's terms; and the token to point at."""
    if index == len(tokens):
        last = tokens[-1]
        end = Token("$END", " ", last.line, last.column + len(last.text.partition("\n")[0]))
        return f"this is unfinished; expected {_described(expected)}", end
    before, token = tokens[max(index - 1, 0)], tokens[index]
    if before.type == "WORD" and before.text in ("if", "then", "and", "or"):  # it was taken for a name
        return f"something is missing before {before.text!r}", before
    if token.type == "UNCLOSED":
        return "this quotation is not closed on its line", token
    if token.type == "ROWS":
        if "THEN" in expected:
            return "unexpected '|'. Write 'or'", token
        return "rows belong under a line such as `table NAME -> DECISION`", token
    unexpected = f"unexpected {token.text[:40]!r}"
    rest = [later for later in tokens[index + 1 :] if later.line == token.line]
    if advice := _FOR_TEXT.get(token.text.lower()) or _for_habit(before, token, rest, expected):
        return f"{unexpected}. {advice}", token
    keywords = [keyword for keyword in KEYWORDS if keyword.upper() in expected]
    if token.type == "WORD" and (likely := likely_word(token.text, keywords)):
        return f"{unexpected}; did you mean {likely!r}?", token
    runs_on = "COMMA" in expected and token.line == before.line and token.text.lower() not in KEYWORDS
    quoting = f". {_QUOTING}" if token.type == "STRAY" or runs_on else ""
    return f"{unexpected}; expected {_described(expected)}{quoting}", token


def _for_habit(before: Token, token: Token, rest: Sequence[Token], expected: set[str]) -> str | None:
    """Advice on a form that is right in prose, or in another language. `rest` is the rest of the token's line."""
    word, after = token.text.lower(), rest[0].type if rest else ""
    in_premise, could_end = "THEN" in expected, expected >= OPENERS
    habits = {
        "A comment starts with #": token.type == "SLASH" and after in ("SLASH", "STAR"),
        "A number has a decimal point and no commas, as in 1250.5": (
            (before.type, token.type, after) == ("NUMERAL", "COMMA", "NUMERAL") and rest[0].column == token.column + 1
        ),
        "A range is written with two dots, as in 5..12": expected == {"DOTS"},
        "Values are parted by commas": token.type == "SLASH" and "COMMA" in expected,
        "Conditions are joined by 'and' or 'or'": token.type == "COMMA" and in_premise,
        f"Write '{token.text}='": before.type == "EQUAL" and token.type in ("BELOW", "ABOVE"),
        "Compare one pair at a time, as in `x > 5 and x < 12`": token.type in COMPARISONS and in_premise,
        "Every condition is a comparison, as in `a = yes` or `a in (u, v)`": (
            word in ("then", "and", "or") and {"EQUAL", "BELOW"} <= expected
        ),
        "A list goes in brackets, as in `a in (u, v)`": before.type == "IN" and token.type in ("WORD", "STRING"),
        "A rule rules a value out as in `then a = v cf -1`": token.type == "UNEQUAL" and expected == {"EQUAL", "IS"},
        "The conditions need an 'if' before them": word == "then" and could_end and "CF" in expected,
        "Each rule starts with `rule NAME:`": word == "if" and could_end and before.line < token.line,
        "A name has no spaces, unless it is in backticks: such_a_name, `such a name`": (
            expected == {"COLON"} and token.type == "WORD" and any(later.type == "COLON" for later in rest)
        ),
    }
    return next((advice for advice, applies in habits.items() if applies), None)


def _described(expected: set[str]) -> str:
    if {"WORD", "NUMERAL"} <= expected:
        return "a name or a value"
    if {"EQUAL", "BELOW"} <= expected:
        return "a comparison such as '=', '<', 'in' or 'is'"
    nouns = {"WORD": "a name", "NUMERAL": "a number", "STRING": "text in double quotes", "ROWS": "a row"}
    expected = expected - {"PLUS", "MINUS", "STAR", "SLASH", "POWER", "LPAR"} or expected
    words = [noun for kind, noun in nouns.items() if kind in expected]
    words += [repr(spellings[0]) for kind, spellings in SIGNS.items() if kind in expected]
    words += [repr(keyword) for keyword in KEYWORDS if keyword.upper() in expected - OPENERS]
    if expected >= OPENERS:
        words.append("a statement such as 'attribute', 'rule' or 'goal'")
    return ", ".join(words[:-1]) + " or " * (len(words) > 1) + (words[-1] if words else "nothing more")
