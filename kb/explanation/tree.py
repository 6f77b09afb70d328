"""The one shape that every explanation has: a tree of statements, each resting on those under it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ...solver.errors import Place
from ...solver.words import counted
from ..engine.outcome import Degree

MOST_LEVELS = 50
"""A longer chain of conclusions is cut, with a note that says where to go on."""

FEW = 3
"""This many are shown of the rules that did not fire, and of other things that could run to a long list."""

T = TypeVar("T")

Kind = Literal["question", "conclusion", "rule", "vote", "rows", "answer", "override", "changes", "change", "note"]


@dataclass(frozen=True, repr=False)
class Explanation:
    """A statement in words, and the steps that it rests on. `details` has the same facts for a program.

    >>> fever = Explanation("answer", "fever = yes")
    >>> Explanation("conclusion", "flu = yes", (Explanation("rule", "rule hot", (fever,), because="It is winter."),))
    flu = yes
    └─ rule hot
       “It is winter.”
       └─ fever = yes
    """

    kind: Kind
    text: str
    steps: tuple[Explanation, ...] = ()
    degree: Degree | None = None
    because: str | None = None
    """The author's own words."""
    place: Place | None = None
    details: Mapping[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return "\n".join(branch + text for branch, _, text in self.lines())

    def walk(self) -> Iterator[Explanation]:
        """This step and all under it, in the order in which they are printed."""
        yield self
        for step in self.steps:
            yield from step.walk()

    def lines(self, branch: str = "", trunk: str = "") -> Iterator[tuple[str, str, str]]:
        """Each line of the text: the branches that lead to it, its kind (or `because`), and its words."""
        yield branch, self.kind, self.text
        if self.because:
            yield trunk, "because", f"“{self.because}”"
        for count, step in enumerate(self.steps, 1):
            fork, stem = ("└─ ", "   ") if count == len(self.steps) else ("├─ ", "│  ")
            yield from step.lines(trunk + fork, trunk + stem)

    def to_json(self) -> dict[str, Any]:
        """The tree in plain lists and dictionaries."""
        fields: dict[str, Any] = {"kind": self.kind, "text": self.text, **self.details}
        if self.degree:
            fields["degree"] = list(self.degree)
        if self.because:
            fields["because"] = self.because
        if self.place:
            fields |= {"file": self.place.file, "line": self.place.line}
        return fields | {"steps": [step.to_json() for step in self.steps]}


def some(items: Sequence[T], most: int, explain: Callable[[T], Explanation], noun: str) -> list[Explanation]:
    """The first items explained, and a note that counts the rest."""
    rest = [Explanation("note", f"and {counted(len(items) - most, f'more {noun}')}")] if len(items) > most else []
    return [*map(explain, items[:most]), *rest]
