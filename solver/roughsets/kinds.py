"""The kinds of reduct. Each gives every row a label, and a reduct must tell rows with different labels apart."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from math import gcd

import numpy as np

from ..errors import RoughcutError, unknown_name
from ..exact import Number, as_fraction
from .partitions import Coded, Groups, Labels, first_in_block

Counts = dict[int, int]
"""How many rows of a block have each decision."""


def _distribution(counts: Counts, beta: Fraction) -> Hashable:
    common = gcd(*counts.values())
    return tuple((decision, count // common) for decision, count in counts.items())


def _most_frequent(counts: Counts, beta: Fraction) -> Hashable:
    most = max(counts.values())
    return tuple(decision for decision, count in counts.items() if count == most)


def _beta_lower(counts: Counts, beta: Fraction) -> Hashable:
    least = beta * sum(counts.values())
    return tuple(decision for decision, count in counts.items() if count >= least)


def _beta_upper(counts: Counts, beta: Fraction) -> Hashable:
    too_few = (1 - beta) * sum(counts.values())
    return tuple(decision for decision, count in counts.items() if count > too_few)


# A block with the one decision v has the label (v,) under all of these, so only mixed blocks need a look.
_LABEL_OF_MIXED_BLOCK: dict[str, Callable[[Counts, Fraction], Hashable]] = {
    "generalized": lambda counts, beta: tuple(counts),
    "distribution": _distribution,
    "max-distribution": _most_frequent,
    "beta-lower": _beta_lower,
    "beta-upper": _beta_upper,
}
KINDS = ("positive", *_LABEL_OF_MIXED_BLOCK, "beta", "information", "pairwise")
MISSING = ("value", "tolerance")
_TOLERANT_KINDS = ("positive", "generalized", "information", "pairwise")


def precision(beta: Number) -> Fraction:
    """Ziarko's β as an exact fraction."""
    if not Fraction(1, 2) < (exact := as_fraction(beta, "beta")) <= 1:
        raise RoughcutError(f"beta is a precision: it must be above 0.5 and at most 1, not {beta}")
    return exact


@dataclass(frozen=True)
class Kind:
    """What a reduct has to preserve."""

    name: str = "positive"
    missing: str = "value"
    beta: Fraction | None = None
    epsilon: Fraction = Fraction(0)

    @classmethod
    def of(
        cls, kind: str = "positive", missing: str = "value", beta: Number | None = None, epsilon: Number = 0
    ) -> "Kind":
        """Check the user's choice. A combination with no exact meaning is refused."""
        for what, word, known in ("kind", kind, KINDS), ("treatment of missing values", missing, MISSING):
            if word not in known:
                raise RoughcutError(unknown_name(what, str(word), known))
        if missing == "tolerance" and kind not in _TOLERANT_KINDS:
            raise RoughcutError(
                f"the kind {kind!r} is defined on blocks of equal rows, and tolerance gives none, because it is not "
                f"transitive; treat missing values as a value, or choose from {', '.join(_TOLERANT_KINDS)}"
            )
        if kind.startswith("beta") and beta is None:
            raise RoughcutError(f"the kind {kind!r} needs a precision: give beta, such as 0.8")
        if beta is not None and not kind.startswith("beta"):
            raise RoughcutError(f"beta has no meaning for the kind {kind!r}; choose beta, beta-lower or beta-upper")
        if not 0 <= (slack := as_fraction(epsilon, "epsilon")) <= 1:
            raise RoughcutError(f"epsilon is a share of the rows, from 0 to 1, not {epsilon}")
        if slack and kind != "positive":
            raise RoughcutError(f"epsilon is slack in the dependency degree, which the kind {kind!r} is not about")
        return cls(kind, missing, None if beta is None else precision(beta), slack)

    @property
    def has_pairs(self) -> bool:
        """Whether the reducts are just the sets that tell certain pairs of rows apart."""
        return self.name != "beta" and not self.epsilon


def decision_counts(blocks: Groups, decisions: Labels) -> list[Counts]:
    """The counts of each block, with decisions in ascending order."""
    classes = int(decisions.max()) + 1
    cells, sizes = np.unique(blocks.ids * classes + decisions[blocks.rows], return_counts=True)
    counts: list[Counts] = [{} for _ in range(blocks.ids[-1] + 1 if len(blocks) else 0)]
    for block, decision, size in zip(
        (cells // classes).tolist(), (cells % classes).tolist(), sizes.tolist(), strict=True
    ):
        counts[block][decision] = size
    return counts


def row_labels(coded: Coded, decisions: Labels, mixed: Groups, kind: Kind) -> Labels:
    """Each row's label under all the attributes, as a number. `mixed` has the blocks with more than one decision."""
    if kind.name == "information":
        return first_in_block(coded, range(coded.size))
    if not len(mixed):
        return decisions
    unused = int(decisions.max()) + 1
    if kind.name == "positive":
        of_block = np.full(mixed.ids[-1] + 1, unused)
    elif kind.name == "pairwise":  # a mixed block disagrees with some row of any other block
        of_block = np.arange(mixed.ids[-1] + 1) + unused
    else:
        numbers: dict[Hashable, int] = {(decision,): decision for decision in range(unused)}
        label, beta = _LABEL_OF_MIXED_BLOCK[kind.name], kind.beta or Fraction(1)
        labels = (label(counts, beta) for counts in decision_counts(mixed, decisions))
        of_block = np.array([numbers.setdefault(label, len(numbers)) for label in labels])
    numbered = decisions.astype(np.min_scalar_type(max(unused, int(of_block.max()))))
    numbered[mixed.rows] = of_block[mixed.ids]
    return numbered
