from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError
from roughcut.solver.threeway.optimal import ScaleProblem
from threeway_tables import TABLE_12, from_digits, multi_scale_tables


def written(problem):
    return sorted("".join(str(scale or "-") for scale in each.values()) for each in problem.combinations())


def test_table_12():
    problem = ScaleProblem(from_digits(TABLE_12))
    assert (problem.optimal_scale(), written(problem)) == (2, ["2222"])


def test_table_12_without_a2():
    problem = ScaleProblem(from_digits({name: digits for name, digits in TABLE_12.items() if name[:2] != "a2"}))
    assert (problem.optimal_scale(), written(problem)) == (1, ["122", "212"])


def test_table_12_with_dropping():
    problem = ScaleProblem(from_digits(TABLE_12), drop=True)
    assert written(problem) == sorted(["11--", "1-22", "-1-1", "-22-", "--12"])
    vectors = [dict(zip(problem.scaled.scales, each, strict=True)) for each in product([1, 2, None], repeat=4)]
    assert sum(problem.is_sufficient(problem.columns(vector)) for vector in vectors) == 49
    assert problem.cheapest().columns == ("a2^2", "a3^2")
    assert problem.cheapest({"a3^2": 9}).cost == 4


def test_table_12_with_the_suspected_misprint_mended():
    assert "-1-2" in written(ScaleProblem(from_digits(TABLE_12 | {"a4^2": "5855582555"}), drop=True))


@given(multi_scale_tables(), st.booleans(), st.randoms())
def test_it_agrees_with_trying_every_combination(table, drop, random):
    problem = ScaleProblem(table, drop=drop)
    scales = list(problem.scaled.scales.values())

    def chosen(vector):
        return [columns[scale] for columns, scale in zip(scales, vector, strict=True) if scale < len(columns)]

    def possible_decisions(vector):
        keys = [tuple(column[row] for column in table.select(chosen(vector)).attributes) for row in range(len(table))]
        return [{table.decision[row] for row, other in enumerate(keys) if other == key} for key in keys]

    vectors, finest = (
        product(*(range(len(columns) + drop) for columns in scales)),
        possible_decisions([0] * len(scales)),
    )
    sufficient = {vector for vector in vectors if possible_decisions(vector) == finest}
    optimal = [v for v in sufficient if not any((*v[:j], v[j] + 1, *v[j + 1 :]) in sufficient for j in range(len(v)))]
    assert sorted(list(problem.columns(each)) for each in problem.combinations()) == sorted(map(chosen, optimal))

    costs = {}
    for columns in scales:  # equal costs and free columns are common
        costs |= dict(zip(columns, sorted((random.randrange(3) for _ in columns), reverse=True), strict=True))
    cheapest = problem.cheapest(costs)
    assert list(cheapest.columns) in map(chosen, optimal)
    assert cheapest.cost == cheapest.lower_bound == min(sum(map(costs.get, chosen(vector))) for vector in sufficient)
    assert cheapest.status == "optimal"


@pytest.mark.parametrize(
    ("costs", "message"),
    [({"a1^1": 1, "a1^2": 2}, "cannot cost less"), ({"a9": 1}, "unknown attribute"), ({"a1^2": -1}, "negative")],
)
def test_mistakes_are_named(costs, message):
    with pytest.raises(RoughcutError, match=message):
        ScaleProblem(from_digits(TABLE_12)).cheapest(costs)
