import numpy as np
import pandas as pd
import pytest
from roughcut.sklearn import ReductSelector, RoughRuleClassifier
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

FRAME = pd.DataFrame(
    {
        "sky": ["sun", "rain", None, "sun"] * 5,
        "ward": pd.Categorical([1, 2, 3, 2] * 5),
        "wind": [3.5, np.nan, 20, 3.5] * 5,
    }
)
WALK = pd.Series([True, False, True, False] * 5, name="walk")


@parametrize_with_checks([RoughRuleClassifier(), ReductSelector()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [RoughRuleClassifier(), ReductSelector()])
def test_column_names_are_checked(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


def test_a_pipeline_keeps_names_words_and_gaps():
    pipeline = make_pipeline(ReductSelector(), RoughRuleClassifier("lem2")).set_output(transform="pandas")
    assert pipeline.fit(FRAME, WALK).predict(FRAME).tolist() == WALK.tolist()
    assert (pipeline[0].reduct_, pipeline[0].status_) == (("ward",), "optimal")
    assert repr(pipeline[1].rules_.rules[0]) == "<if ward = 2 then False: 10 of 10>"
    assert pipeline[1].rules_.decision == "walk"


def test_costs_change_the_columns_kept():
    assert ReductSelector(costs={"ward": 9}, require=["sky"]).fit(FRAME, WALK).reduct_ == ("sky", "ward")
    assert ReductSelector(costs={"x0": 3}).fit([[0, 0], [1, 1]], [0, 1]).reduct_ == ("x1",)


def test_a_measurement_that_only_tells_rows_apart_is_not_kept():
    signal = np.arange(100) % 2
    cells = np.column_stack([np.random.default_rng(0).random(100), signal])
    assert ReductSelector(costs={"x1": 2}).fit(cells, signal).reduct_ == ("x1",)
    assert ReductSelector(costs={"x1": 2}, discretize=None).fit(cells, signal).reduct_ == ("x0",)


def test_an_unseen_category_gets_an_answer():
    model = RoughRuleClassifier("lem2").fit([["a"], ["b"], ["b"]], ["p", "q", "q"])
    assert model.predict_proba([["c"]]).tolist() == [[1 / 3, 2 / 3]]


def test_a_grid_search():
    search = GridSearchCV(RoughRuleClassifier(), {"method": ["boosted", "lem2"]}, cv=3).fit(*load_iris(return_X_y=True))
    assert min(search.cv_results_["mean_test_score"]) > 0.9
