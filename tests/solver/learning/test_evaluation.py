import numpy as np
import pytest
from learning_tables import FLU, table_of
from roughcut import RoughcutError, read_table
from roughcut.solver.learning.evaluation import assign_folds, evaluate


def test_folds_are_interleaved_or_stratified():
    table = table_of(a="x" * 15, d="p" * 9 + "q" * 6)
    assert assign_folds(table, 3, interleave=True).tolist() == [0, 1, 2] * 5
    folds = assign_folds(table, 3)
    assert (np.bincount(folds[:9]).tolist(), np.bincount(folds[9:]).tolist()) == ([3, 3, 3], [2, 2, 2])
    assert folds.tolist() == assign_folds(table, 3).tolist() != assign_folds(table, 3, seed=1).tolist()


@pytest.mark.parametrize("folds", [1, 9])
def test_bad_numbers_of_folds(folds):
    with pytest.raises(RoughcutError, match="from 2 to the number of rows, 8"):
        evaluate(FLU, folds=folds)


def test_one_label_inside_another_is_not_taken_for_it():
    result = evaluate(table_of(a="x" * 40, d=(["unsafe"] * 10 + ["safe"] * 10) * 2), interleave=True)
    assert (result.accuracy, result.ties, result.confusion) == (0.5, 40, ((0, 20), (0, 20)))


def test_uncovered_rows_count_as_wrong():
    table = table_of(a="xxyyz", d="ppqqp")
    result = evaluate(table, "lem2")
    assert (result.accuracy, result.confusion, result.uncovered_by_value) == (0.8, ((2, 0), (0, 2)), (1, 0))
    assert evaluate(table, "lem2", nearest=True).uncovered == 0


def test_no_test_row_shapes_the_cuts():
    """Among so many columns of noise, cuts chosen on all the rows would seem to predict them."""
    noise = np.random.default_rng(0).random((200, 60)).tolist()
    table = table_of(**{f"x{i}": column for i, column in enumerate(noise)}, d="pq" * 30)
    assert evaluate(table, folds=3, discretize="entropy", nearest=True).accuracy < 0.62


def test_baselines_take_numbers_words_and_gaps():
    table = table_of(x=[1.5, 9, 2, 8.5, None, 7] * 6, word=["u", "v", None, "v", "u", "w"] * 6, d="pq" * 18)
    baselines = evaluate(table, folds=3, baselines=True).baselines
    assert baselines.pop("commonest value") == 0.5
    assert len(baselines) == 6 and min(baselines.values()) > 0.9


def test_a_baseline_that_cannot_be_fitted_has_no_figure():
    assert evaluate(table_of(a="xyxy", d="pppp"), folds=2, baselines=True).baselines["SVM"] is None


def test_the_default_on_public_tables(shared):
    for name, least in ("tictactoe", 0.97), ("vote", 0.94), ("zoo", 0.92):
        result = evaluate(read_table(shared / f"tables/{name}.csv"), interleave=True)
        assert result.accuracy > least and result.rules < 40
