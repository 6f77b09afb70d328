"""Cloud rules: from numbers, through words, to a number.

A rule's antecedents lie z_k widths from their concepts. It is active to the degree μ = exp(−Σ z_k² / 2), and proposes
the value that lies √(Σ z_k²) widths from its consequent, on the side of Σ direction_k · z_k.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...solver.errors import RoughcutError, unknown_name
from .concepts import Concept
from .widths import FAR, Floats

FIRING = math.exp(-4.5 - 1e-9)
"""A rule fires when it is at least this active: within 3 widths, give or take rounding."""


@dataclass(frozen=True)
class Antecedent:
    """Input number `input` is `concept`. With direction −1 the conclusion falls as that input rises."""

    input: int
    concept: Concept
    direction: int = 1
    term: int = 0
    """The concept's number among its input's terms, for cases that name a term in place of a number."""


@dataclass(frozen=True)
class CloudRule:
    """If all the antecedents hold, the output is `consequent`."""

    antecedents: tuple[Antecedent, ...]
    consequent: Concept


@dataclass(frozen=True)
class Inference:
    """What a set of rules concluded. Each array has one entry a case; those by rule have the rules as first axis."""

    value: Floats
    """NaN unless `concluded`."""
    concluded: NDArray[np.bool_]
    """Some rule fires, and none is waiting."""
    activations: Floats
    """By rule. For a rule that lacks an input, the most that it could be."""
    proposals: Floats
    """By rule: the value that it alone would give."""
    waiting: NDArray[np.bool_]
    """By rule: it lacks an input that could change the outcome."""


def weighted_average(activations: Floats, proposals: Floats) -> Floats:
    """The mean of all rules' proposals, weighted by activation."""
    mean: Floats = (activations * proposals).sum(axis=0) / np.maximum(activations.sum(axis=0), FIRING)
    return mean


def maximum_activation(activations: Floats, proposals: Floats) -> Floats:
    """The proposal of the most active rule. Rules that tie share the result, so their order does not matter."""
    return _strongest(activations, proposals)[1]


def virtual_cloud(activations: Floats, proposals: Floats) -> Floats:
    """The peak of the Gaussian curve through the two strongest proposals, one on each side of it."""
    first, first_value = _strongest(activations, proposals)
    leading = activations == first
    second, second_value = _strongest(np.where(leading, 0.0, activations), proposals)
    near, far = np.sqrt(-2 * np.log(np.maximum([first, second], FIRING)))
    has_second = (second >= FIRING) & (leading.sum(axis=0) == 1)
    share = np.divide(near, near + far, out=np.zeros(np.shape(near)), where=has_second)
    peak: Floats = first_value + share * (second_value - first_value)
    return peak


def _strongest(activations: Floats, proposals: Floats) -> tuple[Floats, Floats]:
    highest = activations.max(axis=0)
    return highest, proposals.mean(axis=0, where=activations == highest)


COMBINATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    combine.__name__: combine for combine in (weighted_average, maximum_activation, virtual_cloud)
}


class CloudRules:
    """All the rules that conclude one number.

    >>> from roughcut.cloud import Cloud
    >>> steps = [(10, Cloud(0, 5)), (20, Cloud(40, 10)), (30, Cloud(100, 10))]
    >>> rules = [CloudRule((Antecedent(0, Cloud(ex, 4)),), then) for ex, then in steps]
    >>> print(CloudRules(rules, "virtual_cloud").infer([23]).value.round(6))
    58.0
    """

    def __init__(
        self,
        rules: Sequence[CloudRule],
        combine: str = "weighted_average",
        bounds: tuple[float, float] = (-math.inf, math.inf),
    ) -> None:
        if combine not in COMBINATIONS:
            raise RoughcutError(unknown_name("way to combine rules", combine, COMBINATIONS))
        if not rules:
            raise RoughcutError("there must be at least one rule")
        self.rules, self.combine, self.bounds = tuple(rules), combine, bounds
        terms = {(part.input, part.term, part.concept): 0 for rule in rules for part in rule.antecedents}
        self._terms = {term: position for position, term in enumerate(terms)}
        self._uses, self._directions = np.zeros((2, len(rules), len(terms)))  # rule by term
        concluding: dict[Concept, list[int]] = {}
        for row, rule in enumerate(rules):
            concluding.setdefault(rule.consequent, []).append(row)
            for part in rule.antecedents:
                position = self._terms[part.input, part.term, part.concept]
                self._uses[row, position], self._directions[row, position] = 1, part.direction
        self._concluding = [(consequent, np.array(rows)) for consequent, rows in concluding.items()]

    def infer(
        self,
        numbers: ArrayLike,
        terms: ArrayLike | None = None,
        gates: ArrayLike | None = None,
        rng: np.random.Generator | None = None,
    ) -> Inference:
        """Conclude a number for one case, or for each of many.

        `numbers` has a number for each input, or a row of them with one for each case; NaN is an input not given.
        `terms`, of the same shape, has the number of the term that a case names instead, or −1.
        `gates` has for each rule, and each case, a factor from 0 to 1 on its activation.
        With `rng` every width is drawn at random; without, certainties are the expected ones.
        """
        deviations = self._deviations(np.asarray(numbers, np.float64), terms, rng)
        absent = np.isnan(deviations)
        deviations[absent] = 0
        squares = self._uses @ deviations**2
        activations = np.exp(-0.5 * squares)
        if gates is not None:
            activations *= np.asarray(gates)
        offsets = np.copysign(np.sqrt(squares), self._directions @ deviations + 1e-12)  # a tie goes to the upper side
        proposals = np.empty_like(offsets)
        for consequent, rows in self._concluding:
            proposals[rows] = consequent.values_at(offsets[rows], rng)

        firing = activations >= FIRING
        concluded = np.asarray(firing.any(axis=0))
        waiting = np.zeros(firing.shape, np.bool_)
        if absent.any():
            heard = (activations > 0) & concluded if self.combine == weighted_average.__name__ else firing
            waiting = heard & (self._uses @ absent > 0)
            concluded &= ~waiting.any(axis=0)
        value = COMBINATIONS[self.combine](activations, proposals)
        value = np.minimum(np.maximum(value, self.bounds[0]), self.bounds[1])
        return Inference(np.where(concluded, value, np.nan), concluded, activations, proposals, waiting)

    def _deviations(self, numbers: Floats, terms: ArrayLike | None, rng: np.random.Generator | None) -> Floats:
        """By distinct antecedent: how many widths each case lies from it."""
        if numbers.ndim == 1 and rng is None:
            case = numbers.tolist()
            deviations = np.array([concept.deviation(case[input]) for input, _, concept in self._terms])
        else:
            rows = [concept.deviations(numbers[input], rng) for input, _, concept in self._terms]
            deviations = np.array(rows).reshape(len(rows), *numbers.shape[1:])
        if terms is not None and (named := np.asarray(terms)).max(initial=-1) >= 0:
            for row, (input, term, _) in enumerate(self._terms):
                deviations[row] = np.where(named[input] < 0, deviations[row], FAR * (named[input] != term))
        return deviations
