"""scikit-learn's standard classifiers, to set the rules' accuracy beside."""

import warnings
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import AdaBoostClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from ..tables.table import Table
from .discretize import rankings

MAX_KERNEL_ROWS = 10_000
"""Above this the SVM is linear, since the time for a kernel grows with the square of the rows."""

_MOST_CATEGORIES = 100


def baseline_accuracies(
    table: Table, folds: NDArray[np.intp], categorical: Collection[str], progress: Callable[[str], None]
) -> dict[str, float | None]:
    """Each classifier's accuracy on these folds, at its default settings; `None` if it cannot be fitted to them."""
    svm = {"SVM": SVC()} if len(table) <= MAX_KERNEL_ROWS else {"linear SVM": LinearSVC(random_state=0)}
    classifiers = {
        "commonest value": DummyClassifier(),
        "entropy tree": DecisionTreeClassifier(criterion="entropy", random_state=0),
        "Gini tree": DecisionTreeClassifier(random_state=0),
        "k-nearest neighbours": KNeighborsClassifier(min(5, len(table) - np.bincount(folds).max())),
        "naive Bayes": MultinomialNB(),
        **svm,
        "AdaBoost": AdaBoostClassifier(random_state=0),
    }
    accuracies = {}
    for name, classifier in classifiers.items():
        progress(name)
        accuracies[name] = accuracy_of(classifier, table, folds, categorical)
    return accuracies


def accuracy_of(
    classifier: Any, table: Table, folds: NDArray[np.intp], categorical: Collection[str] = ()
) -> float | None:
    """Cross-validate one classifier. Categories are one-hot, with "missing" as one; a missing number is the median.

    Numbers are standardised, but for naive Bayes, which takes them in five bins.
    """
    numeric = rankings(table, categorical)
    cells = np.empty((len(table), len(table.attributes)))
    for position, column in enumerate(table.attributes):
        is_number = column.numbers is not None and column.name in numeric
        cells[:, position] = np.asarray(column.numbers)[column.codes] if is_number else column.codes
    is_numeric = np.array([name in numeric for name in table.names], bool)
    binned = KBinsDiscretizer(encode="onehot-dense", random_state=0)
    scaler = binned if isinstance(classifier, MultinomialNB) else StandardScaler()
    one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=_MOST_CATEGORIES, sparse_output=False)
    encoder = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), scaler), is_numeric),
        (one_hot, ~is_numeric),
    )
    truth = table.decision.codes
    with warnings.catch_warnings(action="ignore"):  # about constant columns and narrow bins, which do no harm here
        try:
            predicted = cross_val_predict(make_pipeline(encoder, classifier), cells, truth, cv=PredefinedSplit(folds))
        except ValueError:  # as from an SVM given one class, or from AdaBoost when no stump beats chance
            return None
    return float((predicted == truth).mean())
