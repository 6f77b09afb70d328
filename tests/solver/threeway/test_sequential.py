from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError, read_table
from roughcut.solver.threeway.losses import Losses, ValueLosses
from roughcut.solver.threeway.sequential import three_way
from threeway_tables import SIGMAS, TABLE_12, from_digits, multi_scale_tables

# Stage, rows, λ_BP, λ_NP, λ_PN, λ_BN, α, β, γ, p and the action. The first stage is the paper's tables 16 and 17.
WORKED = """
1 1,2,4,5,6,9 0.6 3 3 0.6 4/5 1/5 1/2 2/3 defer
1 3,8 1.2 6 0 0 0 0 0 1/2 accept
1 7,10 0 0 6 1.2 1 1 1 0 reject
2 1 0.6 3 9 1.95 47/51 13/29 3/4 0 reject
2 2,5 1.95 9 3 0.6 16/29 4/51 1/4 1 accept
2 4,6,9 1.275 6 6 1.275 63/80 17/80 1/2 2/3 defer
3 4,9 2.025 9 9 2.025 31/40 9/40 1/2 1/2 defer
3 6 2.775 12 6 1.275 63/100 17/140 1/3 1 accept
4 4 0.6 2 3 0.9 7/9 9/23 3/5 1 accept
4 9 1.2 4 1 0.3 7/19 3/31 1/5 0 reject
"""


def test_the_worked_example_stage_by_stage():
    result = three_way(from_digits(TABLE_12), 1, ValueLosses(SIGMAS), order="clustering")
    blocks = [(number, block) for number, stage in enumerate(result.stages, 1) for block in stage.blocks]
    for (number, block), line in zip(blocks, WORKED.strip().splitlines(), strict=True):
        stage, rows, *numbers, action = line.split()
        losses = block.losses
        assert (str(number), ",".join(map(str, block.rows + 1)), block.action) == (stage, rows, action)
        found = [losses.defer_in, losses.reject_in, losses.accept_out, losses.defer_out]
        assert [*found, losses.alpha, losses.beta, losses.gamma, block.probability] == list(map(Fraction, numbers))
    assert result.regions == {"accept": [2, 3, 4, 5, 6, 8], "defer": [], "reject": [1, 7, 9, 10]}
    assert [stage.wrong for stage in result.stages] == [1, 0, 0, 0]  # x8, at the top of a1's range


def test_the_default_losses_decide_table_12_without_a_mistake():
    assert three_way(from_digits(TABLE_12)).regions["accept"] == [2, 3, 4, 5, 6]


@given(multi_scale_tables(), st.sampled_from(["significance", "clustering"]), st.booleans())
def test_it_agrees_with_the_procedure_written_out(table, order, force):
    losses = Losses.of(1, 3, 4, 1)
    result = three_way(table, 1, losses, order=order, force=force)
    actions = ["defer"] * len(table)
    for stage in result.stages:
        columns = table.select(stage.columns).attributes
        waiting = [row for row, action in enumerate(actions) if action == "defer"]
        for row in waiting:
            block = [other for other in waiting if all(column[other] == column[row] for column in columns)]
            p = Fraction(sum(table.decision[other] == 1 for other in block), len(block))
            actions[row] = losses.decide(p, force=force and stage is result.stages[-1])
    assert result.actions == actions
    assert not (force and "defer" in actions)


def test_value_losses_can_run_the_other_way_and_be_weighed():
    table = from_digits(TABLE_12)
    first = three_way(table, 1, ValueLosses(decreasing=["a1"], normalize=True), using=["a1^2"]).stages[0]
    assert [(block.cells["a1^2"], block.losses.reject_in) for block in first.blocks] == [(5, 0.5), (8, 0), (2, 1)]


def test_an_attribute_counts_once_in_value_losses():
    last = three_way(from_digits(TABLE_12), 1, ValueLosses([0.3]), using=["a1^2", "a1^1"]).stages[-1]
    assert last.blocks[0].losses.reject_in == 4 - 2


def test_a_fine_number_is_cut_where_the_deferred_rows_need_it():
    size = np.arange(200)
    table = read_table(
        {"size": size, "big": size >= 100, "d": np.where((size >= 100) & (size < 190), "yes", "no")}, keep="size"
    )
    result = three_way(table, losses=Losses.of(1, 99, 99, 1), scales={"size": ["size", "big"]})
    assert result.thresholds == {"size": [189]}
    assert result.regions["accept"] == list(range(101, 191))


def test_a_finer_value_may_be_missing_where_it_was_not_measured():
    table = read_table({"a^1": [None, None, 5, 6], "a^2": [0, 1, 2, 2], "d": ["no", "yes", "no", "yes"]})
    assert three_way(table).actions == ["reject", "accept", "reject", "accept"]


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"a": "0101", "d": "1111"}, {}, "the same in every row"),
        ({"a": "0101", "d": "1212"}, {}, "choose the target"),
        ({"a": "0101", "d": "0101"}, {"target": 7}, "unknown value of d"),
        ({"a": "0000", "d": "0101"}, {}, "no attribute tells"),
        ({"a": "0101", "d": "0101"}, {"losses": ValueLosses([0.5])}, "less than 1/2"),
        ({"a": "0101", "d": "0101"}, {"losses": ValueLosses([0.1, 0.2])}, "give one sigma"),
        ({"a": "0101", "d": "0101"}, {"losses": ValueLosses(), "discretize": "width"}, "cannot be discretized"),
        ({"a": "0101", "d": "0101"}, {"losses": ValueLosses(decreasing=["b"])}, "unknown attribute 'b'"),
    ],
)
def test_mistakes_are_named(columns, options, message):
    with pytest.raises(RoughcutError, match=message):
        three_way(from_digits(columns), **options)


def test_value_losses_need_numbers():
    with pytest.raises(RoughcutError, match="a number in every row of 'colour'"):
        three_way(read_table({"colour": ["red", "red", "blue"], "d": [0, 1, 1]}), losses=ValueLosses())
