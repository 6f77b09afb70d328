"""How tables and results look in a notebook. Every `_repr_html_` goes through here, so all text is escaped."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from .errors import listing

MOST_ROWS = 20
MOST_COLUMNS = 30
_MOST_LETTERS = 400


def html_grid(caption: str, header: Sequence[object], rows: Iterable[Iterable[object]], count: int = 0) -> str:
    """A table of the first few of `count` rows. A wide one loses its middle columns. `rows` may be lazy.

    >>> print(html_grid("Rows", [], [["<b>", 0.1 + 0.2]]).replace(' style="text-align:left"', ""))
    <table><caption>Rows</caption><tr><td>&lt;b&gt;</td><td>0.3</td></tr></table>
    """
    shown = list(islice(rows, MOST_ROWS))
    if count > len(shown):
        caption += f" (the first {len(shown)} of {count:,})"
    head = _row("th", header) if header else ""
    return f"<table>{_tag('caption', caption)}{head}{''.join(_row('td', row) for row in shown)}</table>"


class Displayed:
    """A base for a dataclass, which a notebook then shows as a table of the fields that its `repr` has."""

    __slots__ = ()

    def _repr_html_(self: Any) -> str:
        rows = [(field.name, getattr(self, field.name)) for field in dataclasses.fields(self) if field.repr]
        return html_grid(type(self).__name__, [], rows, len(rows))


def _row(tag: str, cells: Iterable[object]) -> str:
    shown, half = list(cells), MOST_COLUMNS // 2
    if len(shown) > MOST_COLUMNS:
        shown[half:-half] = ["…"]
    return f"<tr>{''.join(_tag(tag, cell) for cell in shown)}</tr>"


def _tag(tag: str, content: object) -> str:
    from html import escape

    text = _text(content)
    text = escape(text[:_MOST_LETTERS] + "…" * (len(text) > _MOST_LETTERS))
    # Jupyter reads what lies between two dollar signs as mathematics, unless they are in different elements.
    return f'<{tag} style="text-align:left">{text.replace("$", "<span>$</span>")}</{tag}>'


def _text(content: object) -> str:
    match content:
        case None:
            return ""
        case float():
            return f"{content:.12g}"
        case Mapping():
            return listing(f"{key}: {_text(value)}" for key, value in content.items())
        case list() | tuple():
            return listing(map(_text, content), MOST_COLUMNS)
    return str(content)
