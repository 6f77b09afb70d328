from fractions import Fraction as F

import naive_roughsets as naive
import numpy as np
import pytest
import roughcut
from hypothesis import given
from hypothesis import strategies as st
from naive_roughsets import table_of, tables
from roughcut import analyze

COLUMNS = {"a": "11100000", "b": "11110101", "c": "12312323", "d": "01100110"}
FLU = roughcut.read_table({name: list(map(int, cells)) for name, cells in COLUMNS.items()})


def digits(rows):
    return "".join(str(row + 1) for row in rows)


@pytest.mark.parametrize(
    ("attributes", "blocks", "positive", "degrees"),
    [
        ("", "12345678", "", (0, 0, 0)),
        ("a", "123 45678", "", (0, F(3, 8), 0)),
        ("b", "123468 57", "", (0, 0, 0)),
        ("c", "14 257 368", "14", (F(1, 4), 1, F(1, 4))),
        ("ab", "123 468 57", "", (0, F(3, 4), 0)),
        ("bc", "14 2 368 57", "124", (F(3, 8), F(3, 4), F(3, 8))),
        ("abc", "1 2 3 4 57 68", "1234", (F(1, 2),) * 3),
    ],
)
def test_flu_dependencies(attributes, blocks, positive, degrees):
    assert " ".join(map(digits, roughcut.blocks(FLU, list(attributes)))) == blocks
    assert digits(np.flatnonzero(roughcut.positive_region(FLU, list(attributes)))) == positive
    assert tuple(roughcut.dependency(FLU, list(attributes), beta=beta) for beta in (1, "2/3", 0.8)) == degrees


def test_flu_analysis():
    analysis = analyze(FLU)
    assert [(digits(c.lower), digits(c.upper), digits(c.boundary), c.accuracy) for c in analysis.classes.values()] == [
        ("14", "145678", "5678", F(1, 3)),
        ("23", "235678", "5678", F(1, 3)),
    ]
    assert analysis.significance == {"a": F(1, 8), "b": 0, "c": F(1, 2)}
    assert (analysis.core, digits(analysis.consistent), digits(analysis.inconsistent)) == (("a", "c"), "1234", "5678")


def test_flu_matrix():
    matrix = [" ".join("".join(cell) or "-" for cell in row) for row in roughcut.discernibility_matrix(FLU)]
    assert matrix[1:6] == ["c", "c c", "a ac ac", "abc ab abc bc", "ac ac a c bc"]
    assert matrix[6:] == ["abc ab abc bc - bc", "ac ac a c bc - bc"]
    assert sum(map(bool, sum(roughcut.discernibility_matrix(FLU, "positive"), []))) == 20  # noqa: RUF017


@pytest.mark.parametrize(
    ("attribute", "bounds", "expected"),
    [
        ("c", (0.2, 0.8), ["", "235678", "14", "12345678"]),
        ("c", ("1/3", "2/3"), ["235678", "235678", "14", "14"]),
        ("a", ("2/5", "2/3"), ["123", "123", "", "45678"]),
        ("a", ("1/3", "3/4"), ["", "12345678", "", "45678"]),
    ],
)
def test_flu_with_variable_precision(attribute, bounds, expected):
    classes = analyze(FLU, [attribute], bounds=bounds).classes
    assert [
        digits(rows) for decision in (1, 0) for rows in (classes[decision].lower, classes[decision].upper)
    ] == expected


def test_a_share_equal_to_one_minus_beta_is_outside_the_upper_approximation():
    table = table_of([((0,), decision) for decision in (0, 0, 0, 0, 1)])
    classes = analyze(table, beta=0.8).classes
    assert (len(classes[0].lower), len(classes[1].upper)) == (5, 0)


def test_ziarkos_reduct_is_not_monotone():
    table = table_of([((0, 0), 0), ((0, 1), 0), ((1, 0), 1)])
    assert [roughcut.is_sufficient(table, b, "beta", beta="2/3") for b in ([], ["a1"], ["a0", "a1"])] == [
        True,
        False,
        True,
    ]
    assert list(roughcut.reducts(table, "beta", beta="2/3")) == [()]
    assert list(roughcut.reducts(table, "beta-lower", beta="2/3")) == [("a0",)]


@given(rows=tables(values=(0, 1, None)), how=st.sampled_from([{}, {"missing": "tolerance"}, {"beta": F(3, 5)}]))
def test_analysis_agrees_with_the_definitions(rows, how):
    everything, analysis = set(range(len(rows[0][0]))), analyze(table_of(rows), **how)
    whole = naive.dependency(rows, everything, **how)
    assert analysis.dependency == whole
    drops = {f"a{a}": whole - naive.dependency(rows, everything - {a}, **how) for a in everything}
    assert analysis.significance == drops == roughcut.significance(table_of(rows), **how)
    for decision, approximation in analysis.classes.items():
        for part in "lower", "upper":
            inside = [
                x for x in range(len(rows)) if decision in naive.label(rows, x, everything, f"beta-{part}", **how)
            ]
            assert getattr(approximation, part).tolist() == inside


def test_approximations_of_any_set():
    members = roughcut.decision_class(FLU, "1")
    assert digits(np.flatnonzero(roughcut.lower_approximation(FLU, members))) == "23"
    assert digits(np.flatnonzero(roughcut.upper_approximation(FLU, members, ["c"], above="1/3"))) == "235678"


def test_wide_keys_are_packed_exactly():
    """Forty columns of 256 values need five keys, and the last column alone tells the last two rows apart."""
    rows = [((value,) * 40, 0) for value in range(256)] + [((255,) * 39 + (0,), 1)]
    assert roughcut.dependency(table_of(rows)) == 1
    assert roughcut.dependency(table_of(rows), naive.names(range(39))) == F(255, 257)
