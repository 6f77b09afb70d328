"""Cloud rules: from numbers, through words, to a number.

A rule's antecedents lie z_k widths from their concepts. It is active to the degree μ = exp(−Σ z_k² / 2), and proposes
the value that lies √(Σ z_k²) widths from its consequent, on the side of Σ direction_k · z_k.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...solver.errors import RoughcutError, unknown_name
from .arguments import Seed, generator
from .concepts import Cloud, Concept
from .widths import Floats

Flags = NDArray[np.bool_]

FIRING = math.exp(-4.5 - 1e-9)
"""A rule fires when it is at least this active: within 3 widths, give or take rounding."""
_NEGLIGIBLE = 1e-12  # a rule this faint moves no average, so its missing inputs are not waited for


@dataclass(frozen=True)
class Antecedent:
    """Input number `input` is `concept`. With direction −1 the conclusion falls as that input rises."""

    input: int
    concept: Concept
    direction: int = 1


@dataclass(frozen=True)
class CloudRule:
    """If all the antecedents hold, the output is `consequent`."""

    antecedents: tuple[Antecedent, ...]
    consequent: Concept


class Inference(NamedTuple):
    """What a set of rules concluded, with an entry for each case. What goes by rule has the rules as first axis."""

    value: Floats
    """NaN where no rule fires, or where it is `undecided`."""
    certainty: Floats
    """The activation of the strongest rule, or 0 where there is no value."""
    undecided: Flags
    """Some rule lacks an input that could change the outcome."""
    activations: Floats
    """By rule. For a rule that lacks an input, the most that it could be."""
    proposals: Floats
    """By rule: the value that it alone would give."""


def weighted_average(activations: Floats, proposals: Floats) -> Floats:
    """The mean of all rules' proposals, weighted by activation."""
    mean: Floats = np.einsum("r...,r...", activations, proposals) / (np.add.reduce(activations) + 1e-300)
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

    >>> steps = [(10, Cloud(0, 5)), (20, Cloud(40, 10)), (30, Cloud(100, 10))]
    >>> rules = [CloudRule((Antecedent(0, Cloud(ex, 4)),), then) for ex, then in steps]
    >>> print(CloudRules(rules, "virtual_cloud").infer([23]).value)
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
        # Once glibc has freed a block this large, it keeps a batch's scratch memory, and does not hand it back to the
        # system after every step. That halves the time. The block is never touched, so it costs nothing.
        np.empty(16 << 20, np.uint8)
        self.rules, self.combine, self.bounds = tuple(rules), combine, bounds
        self.antecedents = list(dict.fromkeys(part for rule in rules for part in rule.antecedents))
        positions = {part: position for position, part in enumerate(self.antecedents)}
        self._directions = np.array([part.direction for part in self.antecedents], np.float64)
        # Row k has each rule's kth antecedent. Where it has no more, −1 picks a deviation that is always 0.
        self._positions = np.full((max(1, *(len(rule.antecedents) for rule in rules)), len(rules)), -1)
        concluding: dict[Concept, list[int]] = {}
        for row, rule in enumerate(rules):
            concluding.setdefault(rule.consequent, []).append(row)
            for k, part in enumerate(dict.fromkeys(rule.antecedents)):
                self._positions[k, row] = positions[part]
        self._concluding = [(consequent, np.array(rows)) for consequent, rows in concluding.items()]
        self._bent = [pair for pair in self._concluding if not isinstance(pair[0], Cloud)]
        self._lines = np.array([(rule.consequent.centre, rule.consequent.outline.left.en) for rule in rules]).T.copy()
        # Values are rounded to about 12 digits, so that the order of the rules does not show in them.
        self._scale = 10.0 ** min(max(12 - math.ceil(math.log10(np.abs(self._lines).max() or 1)), 0), 200)

    def infer(self, numbers: ArrayLike, seed: Seed = None) -> Inference:
        """Conclude from a number for each input, or from a row of them with one for each case. NaN is not given.

        With a seed every width is drawn at random. Without one, certainties are the expected ones.
        """
        inputs, rng = np.asarray(numbers, np.float64), None if seed is None else generator(seed)
        needed = max((part.input + 1 for part in self.antecedents), default=0)
        if inputs.ndim not in (1, 2) or len(inputs) < needed:
            raise RoughcutError(f"these rules need a number, or a row of numbers, for each of {needed} inputs")
        rows = [part.concept.deviations(inputs[part.input], rng) for part in self.antecedents]
        return self.conclude(np.array(rows).reshape(len(rows), *inputs.shape[1:]), rng=rng)

    def conclude(
        self,
        deviations: Floats,
        gates: Floats | None = None,
        unsure: Flags | None = None,
        rng: np.random.Generator | None = None,
    ) -> Inference:
        """Conclude from the deviation from each of `antecedents`, in one case or in a row of them.

        By rule, `gates` are factors on the activation; where they are `unsure`, they are the most that they could be.
        """
        signed = np.zeros((len(deviations) + 1, *deviations.shape[1:]))
        np.multiply(deviations.T, self._directions, out=signed[:-1].T)
        if np.count_nonzero(absent := np.isnan(signed)):
            signed[absent] = 0
            lacking = absent[self._positions].any(axis=0)
            unsure = lacking if unsure is None else lacking | unsure
        activations, offsets = self._activate(signed)
        if gates is not None:
            activations *= gates
        proposals = self._proposals(offsets, rng)

        strongest = np.maximum.reduce(activations)
        concluded = strongest >= FIRING
        undecided = concluded & False
        if unsure is not None:
            heard = activations > _NEGLIGIBLE if self.combine == weighted_average.__name__ else activations >= FIRING
            undecided = concluded & (heard & unsure).any(axis=0)
            concluded = concluded & ~undecided
        value = np.rint(COMBINATIONS[self.combine](activations, proposals) * self._scale) / self._scale
        value = np.where(concluded, np.minimum(np.maximum(value, self.bounds[0]), self.bounds[1]), np.nan)
        return Inference(value, strongest * concluded, undecided, activations, proposals)

    def _activate(self, deviations: Floats) -> tuple[Floats, Floats]:
        """Each rule's activation, and its offset in widths. Arrays are reused: fresh memory costs more than sums."""
        sides = deviations.take(self._positions[0], 0)
        squares, scratch = sides * sides, np.empty_like(sides)
        for positions in self._positions[1:]:
            sides += deviations.take(positions, 0, scratch, "wrap")
            squares += np.square(scratch, out=scratch)
        sides += 1e-12  # a tie goes to the upper side
        activations = np.exp(np.multiply(squares, -0.5, out=scratch), out=scratch)
        return activations, np.copysign(np.sqrt(squares, out=squares), sides, out=squares)

    def _proposals(self, offsets: Floats, rng: np.random.Generator | None) -> Floats:
        """Turn offsets into values, in place. For normal clouds that is a straight line, so they go all at once."""
        others = self._bent if rng is None else self._concluding
        values = [(rows, consequent.values_at(offsets[rows], rng)) for consequent, rows in others]
        centres, widths = self._lines if offsets.ndim == 1 else self._lines[..., None]
        offsets *= widths
        offsets += centres
        for rows, proposals in values:
            offsets[rows] = proposals
        return offsets
