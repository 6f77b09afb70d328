"""Evidence after Dempster and Shafer, and the evidence that a table's approximations give about its decision."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from ...solver.errors import RoughcutError, unknown_name
from ...solver.exact import Number, as_fraction, plain
from ...solver.roughsets.approximations import block_numbers
from ...solver.tables.table import Table, Value

Hypothesis = Value | Iterable[Value]
"""One value, or several of which one is meant."""

MOST_PAIRS = 1_000_000
"""Of sets, in one use of Dempster's rule."""


@dataclass(frozen=True)
class Evidence:
    """Masses that sum to 1, each on a set of the values in `frame` that the evidence cannot choose between.

    >>> fever, test = Evidence.of({"flu": 0.6}, ["flu", "cold"]), Evidence.of({"cold": 0.5}, ["flu", "cold"])
    >>> both = fever.combine(test)
    >>> print(both.belief("flu"), both.plausibility("flu"), both.conflict)
    3/7 5/7 3/10
    """

    frame: tuple[Value, ...]
    masses: Mapping[frozenset[Value], Fraction]
    conflict: Fraction = field(default=Fraction(0), compare=False)
    """The mass that fell on no value at all when this was combined from its sources, and that was scaled away."""

    @classmethod
    def of(cls, masses: Mapping[Hypothesis, Number], frame: Iterable[Value]) -> "Evidence":
        """Evidence from some masses. What they leave of 1 goes to the whole frame, as ignorance."""
        values = tuple(dict.fromkeys(frame))
        found: dict[frozenset[Value], Fraction] = {}
        for hypothesis, mass in masses.items():
            if (exact := as_fraction(mass, "a mass")) < 0:
                raise RoughcutError(f"a mass cannot be negative, and {mass} is")
            members = _members(hypothesis, values)
            found[members] = found.get(members, 0) + exact
        if (total := sum(found.values(), Fraction(0))) > 1:
            raise RoughcutError(
                f"the masses of one source must not sum to more than 1, but these sum to {plain(total)}"
            )
        found[frozenset(values)] = found.get(frozenset(values), 0) + 1 - total
        if found.get(frozenset()):
            raise RoughcutError("a mass must lie on at least one value")
        return cls(values, {members: mass for members, mass in found.items() if mass})

    @classmethod
    def from_table(cls, table: Table, attributes: Iterable[str] | None = None) -> "Evidence":
        """Each block's share of the rows, on the decisions that occur in it (Skowron and Grzymala-Busse 1994).

        A decision's belief is then the share of its lower approximation, and its plausibility that of its upper one.
        """
        numbers, decision = block_numbers(table, attributes), table.decision
        seen: dict[int, set[Value]] = {}
        for block, code in dict.fromkeys(zip(numbers.tolist(), decision.codes.tolist(), strict=True)):
            seen.setdefault(block, set()).add(decision.values[code])
        rows: Counter[frozenset[Value]] = Counter()
        for block, size in Counter(numbers.tolist()).items():
            rows[frozenset(seen[block])] += size
        return cls(tuple(decision.values), {members: Fraction(size, len(table)) for members, size in rows.items()})

    def belief(self, hypothesis: Hypothesis) -> Fraction:
        """The mass that must support the hypothesis."""
        values = _members(hypothesis, self.frame)
        return sum((mass for members, mass in self.masses.items() if members <= values), Fraction(0))

    def plausibility(self, hypothesis: Hypothesis) -> Fraction:
        """The mass that may support the hypothesis."""
        values = _members(hypothesis, self.frame)
        return sum((mass for members, mass in self.masses.items() if members & values), Fraction(0))

    def combine(self, other: "Evidence") -> "Evidence":
        """Dempster's rule. It assumes independent sources, which two views of one table are not."""
        if set(self.frame) != set(other.frame):
            raise RoughcutError("only evidence about the same values can be combined")
        if len(self.masses) * len(other.masses) > MOST_PAIRS:
            raise RoughcutError(f"combining these sources takes more than {MOST_PAIRS:,} pairs of sets")
        joint: dict[frozenset[Value], Fraction] = {}
        for first, mass in self.masses.items():
            for second, weight in other.masses.items():
                joint[first & second] = joint.get(first & second, 0) + mass * weight
        if (kept := 1 - joint.pop(frozenset(), Fraction(0))) == 0:
            raise RoughcutError("the sources contradict each other completely, so Dempster's rule gives nothing")
        conflict = 1 - kept * (1 - self.conflict) * (1 - other.conflict)
        return Evidence(self.frame, {members: mass / kept for members, mass in joint.items()}, conflict)


def certainty_factor(prior: Number, posterior: Number) -> Fraction:
    """MYCIN's measure of how far evidence moves a probability: 1 if it makes it certain, and −1 if impossible.

    >>> print(certainty_factor("1/2", "2/3"), certainty_factor("1/2", "2/5"))
    1/3 -1/5
    """
    before, after = as_fraction(prior, "the prior"), as_fraction(posterior, "the posterior")
    if not (0 < before < 1 and 0 <= after <= 1):
        raise RoughcutError("the prior must lie strictly between 0 and 1, and the posterior from 0 to 1")
    return (after - before) / (1 - before if after >= before else before)


def _members(hypothesis: Hypothesis, frame: tuple[Value, ...]) -> frozenset[Value]:
    values = list(hypothesis) if isinstance(hypothesis, Iterable) and not isinstance(hypothesis, str) else [hypothesis]
    for value in values:
        if value not in frame:
            raise RoughcutError(unknown_name("value", str(value), map(str, frame)))
    return frozenset(values)
