"""What is known about one attribute in one case."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..attributes import Attribute, Value
from .status import Status, Verdict

_WITH_VALUES = (Status.CONCLUDED, Status.UNDECIDED)


class Degree(NamedTuple):
    """True is (1, 1), false is (0, 0), and unanswered or unknown is (0, 1)."""

    lower: float
    upper: float


@dataclass(frozen=True, repr=False, eq=False)
class Outcome:
    """An attribute's status, its value if it has one, and how all its values stand."""

    attribute: Attribute
    verdict: Verdict
    _values: Sequence[Value]
    _lower: Sequence[float]
    _upper: Sequence[float]
    _needs: Callable[[str], list[str]] | None = None

    @property
    def status(self) -> Status:
        return self.verdict.status

    @property
    def leaders(self) -> tuple[Value, ...]:
        """The values that are concluded, or that tie, or that certain rules disagree between."""
        return tuple([self._values[position] for position in self.verdict.leaders])

    @property
    def values(self) -> tuple[Value, ...]:
        """The values that hold: at most one, unless the attribute is `any of`."""
        return self.leaders if self.status in _WITH_VALUES else ()

    @property
    def value(self) -> Value | list[Value] | None:
        """The value that is concluded, or `None`. For `any of`, a list of those that hold so far."""
        status, leaders, _ = self.verdict
        if not leaders or status not in _WITH_VALUES:
            return None
        return list(self.leaders) if self.attribute.kind == "any_of" else self._values[leaders[0]]

    @property
    def certainty(self) -> float:
        """The lower degree of the leading value; for `any of`, of the weakest value that holds."""
        return float(min([self._lower[position] for position in self.verdict.leaders], default=0))

    @property
    def bounds(self) -> dict[Value, Degree]:
        """The degree of each value that is still possible, the strongest first."""
        rows = zip(self._values, self._lower, self._upper, strict=True)  # a formula that lacks an input is NaN
        degrees = {value: Degree(float(low), float(high)) for value, low, high in rows if high and value == value}
        return dict(sorted(degrees.items(), key=lambda item: (-item[1].lower, -item[1].upper)))

    @property
    def candidates(self) -> dict[Value, float]:
        """The certainty of each value that is still possible, the strongest first."""
        return {value: degree.lower for value, degree in self.bounds.items()}

    @property
    def needs(self) -> list[str]:
        """The inputs that have not been asked and could decide it."""
        return self._needs(self.attribute.name) if self._needs else []

    def with_needs(self, needs: Callable[[str], list[str]]) -> "Outcome":
        """The same outcome, tied to the case that can say what it needs."""
        return Outcome(self.attribute, self.verdict, self._values, self._lower, self._upper, needs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and (repr(self), self.bounds) == (repr(other), other.bounds)

    def __repr__(self) -> str:
        value = f" = {self.value!r} ({self.certainty:.4g})" if self.values else ""
        between = f" between {list(self.leaders)}" if self.leaders and not self.values else ""
        needs = f", needs {self.needs}" if self.needs else ""
        return f"<{self.attribute.name}{value}: {self.status}{between}{needs}>"
