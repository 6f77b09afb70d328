"""What each action costs, and so which one to take at a given probability (Yao 2010; Jia and Liu 2019)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from ..errors import RoughcutError, listing
from ..exact import Number, as_fraction, plain
from ..tables.table import Table, Value


class Action(StrEnum):
    """What is done with an object: its region is positive, boundary or negative."""

    ACCEPT = "accept"
    DEFER = "defer"
    REJECT = "reject"


@dataclass(frozen=True)
class Losses:
    """The loss of each action when the object is in the target set, and when it is outside.

    >>> losses = Losses.of(0, 2, 6, 8, 1, 0)
    >>> print(losses.alpha, losses.beta, losses.decide(Fraction(1, 2)))
    7/9 1/5 defer
    """

    accept_in: Fraction
    defer_in: Fraction
    reject_in: Fraction
    accept_out: Fraction
    defer_out: Fraction
    reject_out: Fraction

    @classmethod
    def of(cls, *losses: Number) -> "Losses":
        """Check six losses, in the order of the fields; or four relative ones, which leave out the two right calls."""
        if len(losses) not in (4, 6):
            raise RoughcutError(f"give 6 losses, or 4 relative ones, not {len(losses)}")
        matrix = cls(*(as_fraction(loss, "a loss") for loss in (losses if len(losses) == 6 else (0, *losses, 0))))
        for case, right, wrong, (least, middle, most) in (
            ("in", "accepting", "rejecting", (matrix.accept_in, matrix.defer_in, matrix.reject_in)),
            ("not in", "rejecting", "accepting", (matrix.reject_out, matrix.defer_out, matrix.accept_out)),
        ):
            if not least <= middle < most:
                raise RoughcutError(
                    f"when a case is {case} the target, deferring ({plain(middle)}) must cost at least as much as "
                    f"{right} ({plain(least)}) and less than {wrong} ({plain(most)})"
                )
        return matrix

    @property
    def alpha(self) -> Fraction | None:
        """From this probability up, accepting is no worse than deferring. `None` if the two never differ."""
        return _threshold(self.accept_out - self.defer_out, self.defer_in - self.accept_in)

    @property
    def beta(self) -> Fraction | None:
        """From this probability down, rejecting is no worse than deferring."""
        return _threshold(self.defer_out - self.reject_out, self.reject_in - self.defer_in)

    @property
    def gamma(self) -> Fraction | None:
        """From this probability up, accepting is no worse than rejecting."""
        return _threshold(self.accept_out - self.reject_out, self.reject_in - self.accept_in)

    def decide(self, probability: Fraction, *, force: bool = False) -> Action:
        """The action of least risk. Ties go to accept, and then to reject. `force` rules out deferring."""
        risks = {
            Action.ACCEPT: self.accept_in * probability + self.accept_out * (1 - probability),
            Action.REJECT: self.reject_in * probability + self.reject_out * (1 - probability),
        }
        if not force:
            risks[Action.DEFER] = self.defer_in * probability + self.defer_out * (1 - probability)
        return min(risks, key=risks.__getitem__)


DEFAULT_LOSSES = Losses.of(0, 1, 10, 10, 1, 0)
"""A mistake costs as much as ten deferrals: accept from 9/10 up, and reject from 1/10 down."""

_FIRST_SIGMA, _LAST_SIGMA = Fraction(1, 5), Fraction(7, 20)


@dataclass(frozen=True)
class ValueLosses:
    """Losses that follow from where each value lies in its column's range. Larger values must favour the target.

    An object at the top of every range is accepted whatever the evidence, so these are never the default.
    """

    sigma: Sequence[Number] = ()
    """What deferring costs, as a share of a mistake: one for all columns, or one for each in the order of their use.
    By default it rises evenly from 0.2 to 0.35."""
    decreasing: Collection[str] = ()
    """The columns, or multi-scale attributes, in which smaller values favour the target."""
    normalize: bool = False
    """Weigh each column by 1 / its range, as is right when the units differ."""

    def rulers(self, table: Table, columns: Sequence[str], decreasing: Collection[str]) -> dict[str, "Ruler"]:
        """A ruler for each of the columns, which are given in the order of their use."""
        rulers = {}
        for name, sigma in zip(columns, self._sigmas(columns), strict=True):
            column = table.attributes[table.position(name)]
            values = [column.values[code] for code in set(column.codes.tolist())]
            numbers = [value for value in values if isinstance(value, int | float)]
            if len(numbers) < len(values):
                raise RoughcutError(f"losses from values need a number in every row of {name!r}; use a loss matrix")
            if len(numbers) < 2:
                raise RoughcutError(f"{name} has one value, which says nothing; leave it out")
            low, high = as_fraction(min(numbers), name), as_fraction(max(numbers), name)
            worst, best = (high, low) if name in decreasing else (low, high)
            rulers[name] = Ruler(worst, best, sigma, 1 / abs(best - worst) if self.normalize else Fraction(1))
        return rulers

    def _sigmas(self, columns: Sequence[str]) -> list[Fraction]:
        sigmas = [as_fraction(sigma, "sigma") for sigma in self.sigma]
        if not all(0 <= sigma < Fraction(1, 2) for sigma in sigmas):
            raise RoughcutError("sigma must be at least 0 and less than 1/2")
        if not sigmas:
            step = (_LAST_SIGMA - _FIRST_SIGMA) / max(len(columns) - 1, 1)
            return [_FIRST_SIGMA + step * number for number in range(len(columns))]
        if len(sigmas) not in (1, len(columns)):
            raise RoughcutError(f"give one sigma, or {len(columns)}: one each for {listing(columns)}")
        return sigmas * len(columns) if len(sigmas) == 1 else sigmas


@dataclass(frozen=True)
class Ruler:
    """A column's range, from the value that least favours the target to the one that favours it most."""

    worst: Fraction
    best: Fraction
    sigma: Fraction
    weight: Fraction = Fraction(1)


def losses_from_values(values: Mapping[str, Value], rulers: Mapping[str, Ruler]) -> Losses:
    """The weighted sum of each column's losses.

    Rejecting wrongly costs a value's distance from the worst, accepting wrongly its distance from the best, and
    deferring σ times as much.
    """
    defer_in = reject_in = accept_out = defer_out = Fraction(0)
    for name, value in values.items():
        ruler, number = rulers[name], as_fraction(str(value), name)
        merit, shortfall = ruler.weight * abs(number - ruler.worst), ruler.weight * abs(ruler.best - number)
        reject_in, defer_in = reject_in + merit, defer_in + ruler.sigma * merit
        accept_out, defer_out = accept_out + shortfall, defer_out + ruler.sigma * shortfall
    return Losses(Fraction(0), defer_in, reject_in, accept_out, defer_out, Fraction(0))


def _threshold(outside: Fraction, inside: Fraction) -> Fraction | None:
    """The probability at which one action's extra loss outside the target equals the other's extra loss inside."""
    return outside / (outside + inside) if outside + inside else None
