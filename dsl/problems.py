"""What is wrong with a knowledge base, and where."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..solver.errors import Place, RoughcutError

Severity = Literal["error", "warning", "note"]

_MOST_SHOWN = 50
_CONTEXT = 70


@dataclass(frozen=True)
class Problem:
    """One fault. An error stops the knowledge base from loading; a warning or a note does not.

    >>> print(Problem("unknown-name", "error", "unknown attribute 'flue'", "a.kb", 3, 6, 4, "goal flue"))
    a.kb:3:6: error: unknown attribute 'flue'
        goal flue
             ^^^^
    """

    kind: str
    severity: Severity
    message: str
    file: str
    line: int = 1
    column: int = 1
    width: int = 1
    """How many characters the fault covers."""
    excerpt: str = field(default="", repr=False)
    """The text of the line."""
    example: Mapping[str, object] | None = None
    """Facts that show the fault."""

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column)

    def __str__(self) -> str:
        heading = f"{self.place}: {self.severity}: {self.message}"
        if not self.excerpt.strip():
            return heading
        line, start = self.excerpt.replace("\t", " "), self.column - 1
        before, rest = line[max(start - _CONTEXT, 0) : start].lstrip(), line[start : start + _CONTEXT]
        carets = " " * display_width(before) + "^" * max(display_width(rest[: self.width]), 1)
        return f"{heading}\n    {before}{rest}".rstrip() + f"\n    {carets}"


class KnowledgeBaseError(RoughcutError):
    """A knowledge base cannot be used. `problems` has every error in it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems[0].message, self.problems[0].place)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.problems,)

    def __str__(self) -> str:
        count = len(self.problems)
        heading = f"the knowledge base has {count:,} fault{'s' * (count > 1)}"
        if count > _MOST_SHOWN:
            heading += f"; these are the first {_MOST_SHOWN}"
        return "\n".join([heading, *map(str, self.problems[:_MOST_SHOWN])])


def display_width(text: str) -> int:
    """How many cells of a terminal the text fills.

    >>> display_width("flu"), display_width("头痛")
    (3, 4)
    """
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
