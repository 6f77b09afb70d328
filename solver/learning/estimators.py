"""The learner and the reduct solver as scikit-learn estimators."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..exact import Number
from ..roughsets.reducts import minimum_reduct
from ..tables.cells import clean
from ..tables.coding import number_columns
from ..tables.sheet import Sheet
from ..tables.table import Column, Table, code_type
from .discretize import discretize, rankings
from .learn import learn

_MOST_CODES = 32
_ANY_CELLS = {"dtype": None, "ensure_all_finite": "allow-nan"}


class _OnTables(BaseEstimator):  # type: ignore[misc]
    """Takes words, numbers and missing cells as they are, with no encoder in front."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.target_tags.required = True
        return tags

    def _table(self, X: Any, y: Any) -> tuple[Table, NDArray[Any]]:
        """The training data as a table, and its classes in the order of their codes."""
        declared = {i for i, kind in enumerate(getattr(X, "dtypes", ())) if str(kind) == "category"}
        decision_name = str(getattr(y, "name", None) or "class")
        X, y = validate_data(self, X, y, **_ANY_CELLS)
        check_classification_targets(y)
        classes, codes = np.unique(y, return_inverse=True)
        columns = tuple(replace(column, nominal=i in declared) for i, column in enumerate(self._columns(X)))
        while decision_name in self._names():
            decision_name += "_"
        decision = Column(decision_name, codes.astype(code_type(len(classes))), classes.tolist())
        return Table(columns, (decision,)), classes

    def _names(self) -> list[str]:
        return list(getattr(self, "feature_names_in_", (f"x{i}" for i in range(self.n_features_in_))))

    def _columns(self, X: NDArray[Any]) -> list[Column]:
        if X.dtype.kind in "iuf":
            return number_columns(self._names(), np.array(X.T, np.float64, order="C"))
        return [Column.of(name, map(clean, cells)) for name, cells in zip(self._names(), X.T.tolist(), strict=True)]


class RoughRuleClassifier(ClassifierMixin, _OnTables):  # type: ignore[misc]
    """Learned rules as a classifier. The parameters are those of `roughcut.learn`, and `rules_` is its result.

    A classifier has to answer, so a missing cell fails its tests, and the nearest rules decide if none matches.

    >>> model = RoughRuleClassifier("lem2").fit([["sun"], ["rain"], ["sun"]], ["out", "in", "out"])
    >>> model.predict([["rain"]]).tolist(), model.rules_.rules[0]
    (['in'], <if x0 = sun then out: 2 of 2>)
    """

    def __init__(
        self,
        method: str | None = None,
        *,
        beta: Number | None = None,
        bounds: tuple[Number, Number] | None = None,
        discretize: str | None = None,
        categorical: Collection[str] = (),
        time_limit: float | None = None,
    ) -> None:
        self.method = method
        self.beta = beta
        self.bounds = bounds
        self.discretize = discretize
        self.categorical = categorical
        self.time_limit = time_limit

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the rules."""
        table, self.classes_ = self._table(X, y)
        rules = learn(table, nearest=True, **self.get_params())
        self.rules_ = replace(rules, incomplete=rules.tested)
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Each class's certainty, in the order of `classes_`."""
        check_is_fitted(self)
        cases = Sheet(tuple(self._columns(validate_data(self, X, reset=False, **_ANY_CELLS))))
        order = [self.rules_.values.index(value) for value in self.classes_.tolist()]
        certainties = self.rules_.certainties(cases)[:, order]
        return certainties if self.rules_.rules else np.full_like(certainties, 1 / len(order))

    def predict(self, X: Any) -> NDArray[Any]:
        """The class with the highest certainty; in a tie, the first in `classes_`."""
        leaders = self.predict_proba(X).argmax(axis=1)
        predicted: NDArray[Any] = self.classes_[leaders]
        return predicted


class ReductSelector(SelectorMixin, _OnTables):  # type: ignore[misc]
    """Keeps the columns of a minimum reduct. `reduct_` names them, `status_` says if it is proved, `core_` is the core.

    A measurement alone may tell all rows apart and still say nothing, so `discretize="auto"` cuts each numeric column
    first, unless it holds at most 32 whole numbers. `None` takes all values as they are; or name a method.

    >>> ReductSelector().fit([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]], [0, 1, 1, 0]).reduct_
    ('x2',)
    """

    def __init__(
        self,
        kind: str = "positive",
        *,
        discretize: str | None = "auto",
        missing: str = "value",
        beta: Number | None = None,
        costs: Mapping[str, Number] | None = None,
        require: Sequence[str] = (),
        time_limit: float | None = 60,
    ) -> None:
        self.kind = kind
        self.discretize = discretize
        self.missing = missing
        self.beta = beta
        self.costs = costs
        self.require = require
        self.time_limit = time_limit

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        """Find the reduct."""
        table, _ = self._table(X, y)
        options = self.get_params()
        if (method := options.pop("discretize")) == "auto":
            codes = [name for name, r in rankings(table).items() if r.is_whole and len(r.numbers) <= _MOST_CODES]
            table = discretize(table, categorical=codes)
        elif method is not None:
            table = discretize(table, method)
        result = minimum_reduct(table, **options)
        if result.interrupted:
            raise KeyboardInterrupt
        self.reduct_, self.status_, self.core_ = result.reduct, str(result.status), result.core
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return np.isin(self._names(), self.reduct_)
