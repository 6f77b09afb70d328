"""scikit-learn estimators. They need the `science` extra."""

from .solver.errors import require_extra

require_extra("sklearn", "science")

from .solver.learning.estimators import ReductSelector, RoughRuleClassifier  # noqa: E402

__all__ = ["ReductSelector", "RoughRuleClassifier"]
