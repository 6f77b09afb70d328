"""The root exception, and the pieces that its messages are made of."""

import importlib.util
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """Where in a file something stands. Lines and columns count from 1.

    >>> print(Place("flu.kb", 3, 14))
    flu.kb:3:14
    """

    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)


class RoughcutError(ValueError):
    """A fault in what the user gave us. The message names the cause, and `place` says where it is."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(f"{place}: {message}" if place else message)
        self.message = message
        self.place = place


def likely_word(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a misspelling of.

    >>> likely_word("Batery", ["battery", "starter"])
    'battery'
    """
    import difflib

    spellings = {candidate.casefold(): candidate for candidate in known}
    matches = difflib.get_close_matches(word.casefold(), spellings, n=1)
    return spellings[matches[0]] if matches else None


def unknown_name(what: str, word: str, known: Iterable[str]) -> str:
    """The message for a name that is not among those known.

    >>> unknown_name("column", "oder", ["odor", "habitat"])
    "unknown column 'oder'; did you mean 'odor'?"
    """
    names = list(known)
    if likely := likely_word(word, names):
        return f"unknown {what} {word!r}; did you mean {likely!r}?"
    return f"unknown {what} {word!r}" + (f"; choose from {listing(names)}" if names else "")


def listing(items: Iterable[object], most: int = 12) -> str:
    """Items with commas between them, cut short when there are many.

    >>> listing("abcd", most=2)
    'a, b and 2 more'
    """
    words = [str(item) for item in items]
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" if len(words) > most else "")


def require_extra(module: str, extra: str) -> None:
    """Say how to install an optional dependency, if it is absent."""
    if importlib.util.find_spec(module) is None:
        raise RoughcutError(f'this needs {module}; in the Roughcut checkout, run: pip install ".[{extra}]"')
