"""Attributes: what can be asked or concluded, and which answers each one takes."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ..dsl.tokens import quote_name, quote_value
from ..solver.errors import Place, RoughcutError, likely_word, listing
from ..solver.tables.cells import as_number, clean, match
from .clouds.arguments import LARGEST
from .clouds.concepts import Concept

Value = str | int | float

Answer = Value | tuple[Value, ...] | None
"""A value, a number, a term's name, the values of an `any of` attribute that hold, or `None` for unknown."""

_SYNONYMS = {"true": "yes", "false": "no"}


@dataclass(frozen=True, eq=False, repr=False)
class Attribute:
    """A `choice` has one of `values`; an `any_of` has any number of them; a `number` lies from `low` to `high`."""

    name: str
    kind: Literal["choice", "any_of", "number"]
    place: Place
    values: tuple[Value, ...] = ()
    low: float = -math.inf
    high: float = math.inf
    terms: Mapping[str, Concept] = field(default_factory=dict)
    question: str | None = None
    unit: str | None = None
    cost: float = 1
    after: tuple[str, ...] = ()
    """It is not asked while any of these attributes is still needed."""
    combine: str = "weighted_average"
    """How its cloud rules are combined."""
    decreases_with: tuple[str, ...] = ()
    """In its cloud rules, it falls as these attributes rise."""

    def __str__(self) -> str:
        return quote_name(self.name)

    def __repr__(self) -> str:
        return f"<Attribute {self}: {self.allowed}>"

    @cached_property
    def codes(self) -> dict[Value, int]:
        """The position of each value, or of each term's name."""
        return {word: code for code, word in enumerate(self.values or self.terms)}

    @property
    def allowed(self) -> str:
        """The answers that it takes, in words."""
        if self.kind != "number":
            return ("any of " if self.kind == "any_of" else "one of ") + listing(self.values)
        span = f" from {quote_value(self.low)} to {quote_value(self.high)}" if math.isfinite(self.low) else ""
        return f"a number{span}" + (f", or one of {listing(self.terms)}" if self.terms else "")

    def word(self, typed: object) -> Value | None:
        """The value or the term that this stands for, if any.

        Letter case does not matter unless it has to, and a space may stand for an underscore.
        """
        if type(typed) in (str, int, float) and typed in self.codes:
            return self.values[self.codes[typed]] if self.values else str(typed)
        if (found := match(typed, self.codes)) is not None:
            return found
        text = "_".join(str(typed).split())
        return (
            match(_SYNONYMS.get(text.lower(), text), self.codes) if "_" in text or text.lower() in _SYNONYMS else None
        )

    def read(self, typed: object) -> Answer:
        """The answer that a person or a program means. `unknown`, `?` and `None` are all unknown.

        >>> age = Attribute("age", "number", Place("a.kb"), low=0, high=120)
        >>> age.read("36,5"), age.read("Unknown")
        (36.5, None)
        """
        if typed is None:
            return None
        if type(typed) in (int, float) and self.kind == "number" and self.holds(typed):
            return typed  # type: ignore[return-value]
        if self.kind == "any_of" and isinstance(typed, Iterable) and not isinstance(typed, str):
            return self._several(typed)
        if (word := self.word(typed)) is not None:
            return (word,) if self.kind == "any_of" else word
        text = str(typed).strip()
        if clean(typed) is None or text.lower() == "unknown":
            return None
        if self.kind == "any_of":
            return self._several(() if text.lower() == "none" else re.findall(r"[^\s,;，；、][^,;，；、]*", text))
        if self.kind == "number" and any(map(str.isdigit, text)):
            number = as_number(text.removesuffix(self.unit or ""), self.name)
            if self.holds(number):
                return number
        raise RoughcutError(self.refusal(typed))

    def holds(self, number: Any) -> Any:
        """Whether a number lies in the range; or, for an array, whether each does."""
        return (self.low <= number) & (number <= self.high) & (abs(number) < LARGEST)

    def fittest_term(self, number: float) -> str:
        """The term to which a number belongs with the most certainty."""
        return min(self.terms, key=lambda term: abs(self.terms[term].deviation(number)))

    def refusal(self, typed: object) -> str:
        """The message for something that is not an answer."""
        text = str(typed).strip()
        likely = likely_word(text, (word for word in self.codes if isinstance(word, str)))
        hint = f"did you mean {likely!r}? It" if likely else "it"
        return f"{self.name} cannot be {text[:80]!r}; {hint} takes {self.allowed}"

    def _several(self, parts: Iterable[object]) -> tuple[Value, ...]:
        words = []
        for part in parts:
            if (word := self.word(part)) is None:
                raise RoughcutError(self.refusal(part))
            words.append(word)
        return tuple(sorted(set(words), key=self.codes.__getitem__))
