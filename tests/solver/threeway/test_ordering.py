from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from roughcut import RoughcutError
from roughcut.solver.threeway.multiscale import MultiScaleTable
from roughcut.solver.threeway.ordering import (
    attribute_distance,
    by_significance,
    cluster_attributes,
    plan_stages,
    stages_using,
)
from threeway_tables import TABLE_7, TABLE_12, from_digits, multi_scale_tables

SCALED = MultiScaleTable.of(from_digits(TABLE_12))
INSIDE = np.array(list(TABLE_12["d"])) == "1"


def distances(table, times):
    return [times * attribute_distance(table, *pair) for pair in combinations(table.names, 2)]


def test_table_8():
    assert distances(from_digits(TABLE_7), 64) == [30, 32, 30, 24, 30, 30, 32, 30, 32, 30, 24, 30, 14, 24, 30]


def test_table_9():
    assert cluster_attributes(from_digits(TABLE_7)) == [("a1", "a2"), ("a3",), ("a4", "a5"), ("a6",)]


def test_clustering_keeps_the_attributes_of_tables_15_and_18():
    assert distances(SCALED.table.select(SCALED.columns_at(2)), 100) == [14, 50, 46, 44, 52, 56]
    assert distances(SCALED.table.select(SCALED.columns_at(1)), 100) == [16, 12, 20, 20, 20, 28]
    plan = plan_stages(SCALED, INSIDE, "clustering")
    assert (plan[2], plan[5]) == (("a1^2", "a3^2", "a4^2"), ("a1^1", "a2^1", "a4^1"))


def test_significance_chains():
    assert plan_stages(SCALED, INSIDE) == [("a3^2",), ("a3^2", "a2^2"), ("a2^1",), ("a2^1", "a1^1")]


def test_significance_goes_on_where_no_block_is_pure():
    table = from_digits({"noise": "01010101", "hint": "00001111", "copy": "00001111", "d": "00011110"})
    assert by_significance(table, table.decision.codes == 1)[0] == "hint"
    assert "copy" not in by_significance(table, table.decision.codes == 1)


@given(multi_scale_tables())
def test_distance_is_the_mean_symmetric_difference_of_blocks(table):
    first, second = table.attributes[0], table.attributes[-1]
    rows = range(len(table))
    differing = sum((first[x] == first[y]) != (second[x] == second[y]) for x in rows for y in rows)
    assert attribute_distance(table, first.name, second.name) == Fraction(differing, len(table) ** 2)


def test_scales_are_found_by_name_or_as_given():
    table = from_digits({"b@2": "0011", "x^2": "0101", "b@1": "0123", "fine": "0120", "coarse": "0110", "d": "0110"})
    expected = {"b": ("b@1", "b@2"), "x^2": ("x^2",), "size": ("fine", "coarse")}
    assert MultiScaleTable.of(table, {"size": ["fine", "coarse"]}).scales == expected


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: MultiScaleTable.of(SCALED.table, {"a": ["a1^2", "a1^1"]}), r"rows 1 and 2 both have a1\^2 = 5"),
        (lambda: MultiScaleTable.of(SCALED.table, {"a": ["a1^1"], "b": ["a1^1"]}), "twice"),
        (lambda: MultiScaleTable.of(SCALED.table, {"a2": ["a1^1", "a1^2"]}), "two attributes are named"),
        (lambda: stages_using(SCALED, ["a1^1", "a1^2"]), "go from coarse to fine"),
        (lambda: plan_stages(SCALED, INSIDE, "clustered"), "did you mean 'clustering'"),
        (lambda: plan_stages(SCALED, INSIDE, groups=2), "only when the order is clustering"),
        (lambda: cluster_attributes(SCALED.table, 0), "at least 1"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(RoughcutError, match=message):
        mistake()
