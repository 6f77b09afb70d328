"""Cross-validation. All cutting and reduction happens inside the folds, so no test row shapes its own rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..display import Displayed
from ..errors import RoughcutError, require_extra
from ..tables.table import Table, Value
from .learn import learn

DEFAULT_FOLDS = 10

Folds = NDArray[np.intp]
"""The fold in which each row is tested, from 0."""


@dataclass(frozen=True)
class Evaluation(Displayed):
    """How the rules did on rows that they were not learned from."""

    accuracy: float
    """The share of all rows that were decided rightly. An uncovered row counts as wrong."""
    rules: float
    """The mean number of rules."""
    uncovered: int
    """Rows that matched no rule, or that a missing cell left undecided."""
    ties: int
    """Rows whose leading values tied, and that were given the commoner one."""
    method: str
    values: tuple[Value, ...] = field(repr=False)
    confusion: tuple[tuple[int, ...], ...] = field(repr=False)
    """A row for each true value and a column for each predicted one, in the order of `values`."""
    uncovered_by_value: tuple[int, ...] = field(repr=False)
    fold_accuracies: tuple[float, ...] = field(repr=False)
    baselines: dict[str, float | None] = field(repr=False)
    """Other classifiers' accuracy on the same folds; `None` for one that could not be fitted."""


def assign_folds(table: Table, count: int | None = None, *, interleave: bool = False, seed: int = 0) -> Folds:
    """Deal the rows out in turn: shuffled within each decision, or with `interleave` in the table's own order."""
    if len(table) < 2:
        raise RoughcutError("cross-validation needs at least two rows")
    count = min(DEFAULT_FOLDS, len(table)) if count is None else count
    if not 2 <= count <= len(table):
        raise RoughcutError(f"the number of folds must be from 2 to the number of rows, {len(table):,}, not {count}")
    turns = np.arange(len(table))
    if not interleave:
        turns = np.lexsort((np.random.default_rng(seed).permutation(len(table)), table.decision.codes)).argsort()
    return turns % count


def evaluate(
    table: Table,
    method: str | None = None,
    *,
    folds: int | None = None,
    interleave: bool = False,
    seed: int = 0,
    baselines: bool = False,
    progress: Callable[[str], None] = lambda step: None,
    **options: Any,
) -> Evaluation:
    """Cross-validate `learn` with its `method` and `options`, in ten stratified folds by default.

    `interleave` puts row i in fold i mod `folds`. `baselines` adds scikit-learn's classifiers on the same folds.

    >>> from roughcut import read_table
    >>> evaluate(read_table({"sky": ["sun", "rain"] * 5, "play": ["yes", "no"] * 5}), "lem2", folds=5)
    Evaluation(accuracy=1.0, rules=2.0, uncovered=0, ties=0, method='lem2')
    """
    fold_of = assign_folds(table, folds, interleave=interleave, seed=seed)
    values, truth = tuple(table.decision.values), table.decision.codes
    if baselines:
        require_extra("sklearn", "science")
    predicted, rules, ties = np.empty(len(table), np.intp), [], 0
    count = int(fold_of.max()) + 1
    for fold in range(count):
        progress(f"fold {fold + 1} of {count}")
        tested = fold_of == fold
        model = learn(table.take(~tested), method, **options)
        certainties = model.certainties(table.take(tested))
        highest = certainties.max(axis=1)
        codes = np.array([values.index(value) for value in model.values])
        predicted[tested] = np.where(highest > 0, codes[certainties.argmax(axis=1)], len(values))
        ties += int((((certainties == highest[:, None]).sum(axis=1) > 1) & (highest > 0)).sum())
        rules.append(len(model.rules))

    confusion = np.zeros((len(values), len(values) + 1), int)
    np.add.at(confusion, (truth, predicted), 1)
    others = {}
    if baselines:
        from .baselines import baseline_accuracies

        others = baseline_accuracies(table, fold_of, options.get("categorical", ()), progress)
    right = predicted == truth
    return Evaluation(
        accuracy=float(right.mean()),
        rules=sum(rules) / count,
        uncovered=int(confusion[:, -1].sum()),
        ties=ties,
        method=model.method,
        values=values,
        confusion=tuple(map(tuple, confusion[:, :-1].tolist())),
        uncovered_by_value=tuple(confusion[:, -1].tolist()),
        fold_accuracies=tuple((np.bincount(fold_of, right) / np.bincount(fold_of)).tolist()),
        baselines=others,
    )
