"""Templates and the words in them. Everything that a template prints is escaped; nothing is marked as safe."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...dsl.tokens import RESERVED, tokenize
from ...kb.explanation.words import answer_text, values_text
from ...solver.errors import listing
from .term_plot import TermPlot

FOLDER = Path(__file__).parent

_HAN = re.compile("[\u4e00-\u9fff]")
_KANA_OR_HANGUL = re.compile("[\u3040-\u30ff\uac00-\ud7af]")
_JOINING_UNDERSCORE = re.compile(r"(?<=[^\W\d_])_(?=[^\W_])")


def render(template: str, language: str, /, **context: object) -> str:
    """A page. Half a surrogate pair, which JSON can carry and UTF-8 cannot, becomes a question mark."""
    return _environment(language).get_template(template).render(context).encode(errors="replace").decode()


def language_of(texts: Iterable[str]) -> str:
    """The language for a page's own words: Chinese if most of the user's texts are, else English.

    >>> language_of(["头痛吗？", "BMI", "体温"]), language_of(["頭が痛いですか"])
    ('zh-Hans', 'en')
    """
    texts = list(texts)
    chinese = sum(bool(_HAN.search(text)) for text in texts)
    return "zh-Hans" if 2 * chinese > len(texts) and not any(map(_KANA_OR_HANGUL.search, texts)) else "en"


def spoken(name: object) -> str:
    """A name or a value, for someone who does not read the file.

    >>> spoken("see_doctor"), spoken("1_2")
    ('see doctor', '1_2')
    """
    return _JOINING_UNDERSCORE.sub(" ", str(name))


def share(number: float) -> str:
    """A degree or a share, to three places. What is nearly 0 or 1 is not shown as if it were.

    >>> [share(number) for number in (0, 0.0001, 2 / 3, 0.9999, 1)]
    ['0', '<0.001', '0.667', '>0.999', '1']
    """
    rounded = round(float(number), 3)
    return f"{rounded:g}" if rounded == number else {0.0: "<0.001", 1.0: ">0.999"}.get(rounded, f"{rounded:g}")


def pieces(code: object) -> Iterator[tuple[str, bool]]:
    """One line of the language in pieces, each with whether it is a keyword.

    >>> list(pieces("if `if` = a"))
    [('', False), ('if', True), (' `if` = a', False)]
    """
    text, done = str(code), 0
    for token in tokenize(text) if "\n" not in text else ():
        if token.text in RESERVED:
            yield text[done : token.column - 1], False
            yield token.text, True
            done = token.column - 1 + len(token.text)
    yield text[done:], False


@cache
def _environment(language: str) -> Environment:
    phrases = {} if language == "en" else json.loads((FOLDER / f"{language}.json").read_text("utf-8"))

    def translated(phrase: str, *blanks: object) -> str:
        filled = (f"{blank:,}" if isinstance(blank, int) else blank for blank in blanks)
        return str(phrases.get(phrase, phrase)).format(*filled)

    environment = Environment(
        loader=FileSystemLoader([FOLDER / "templates", FOLDER / "static"]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        lstrip_blocks=True,
    )
    environment.globals.update(
        _=translated, language=language, answer_text=answer_text, values_text=values_text, term_plot=TermPlot.of
    )
    environment.filters.update(spoken=spoken, share=share, pieces=pieces, listing=listing, count="{:,}".format)
    return environment
