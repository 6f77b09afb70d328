import numpy as np
import pytest
from roughcut import RoughcutError
from roughcut.cloud import Cloud, Falling, Rising, cloud_transform

TWO_HUMPS = np.concatenate([Cloud(0, 1, 0.1).drops(6000, 0).values, Cloud(5, 1.5, 0.15).drops(4000, 1).values])


def test_two_humps_become_the_two_clouds_of_the_worked_example():
    terms = cloud_transform(TWO_HUMPS)
    assert [(name, type(term)) for name, term in terms.items()] == [("low", Falling), ("high", Rising)]
    for term, expected in zip(terms.values(), [(0, 5 / 6, 1 / 18), (5, 5 / 4, 1 / 12)], strict=True):
        assert (term.ex, term.en, term.he) == pytest.approx(expected, abs=0.06)


def test_neither_the_order_nor_the_unit_of_the_values_matters():
    terms = cloud_transform(TWO_HUMPS, 2, closed=True)
    assert cloud_transform(TWO_HUMPS[::-1], 2, closed=True) == terms
    assert cloud_transform(TWO_HUMPS * 1e-9, 2)["high"].en == pytest.approx(terms["high"].en * 1e-9)


def test_one_hump_is_one_term_unless_more_are_asked_for():
    values = Cloud(25, 3, 0.1).drops(300, 0).values
    assert list(cloud_transform(values)) == ["typical"]
    terms = cloud_transform(values, names=["青年", "中年", "老年"])
    assert terms["青年"].ex < terms["中年"].ex < terms["老年"].ex


def test_constant_values_are_one_crisp_term():
    assert cloud_transform([4, 4, 4]) == {"typical": Cloud(4, 0, 0)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "from 1 to 12"),
        ({"count": 3}, "only 2"),
        ({"names": ["a", "a"]}, "must all differ"),
        ({"count": 2, "names": ["a"]}, "need 2 names"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(RoughcutError, match=message):
        cloud_transform([1, 1, 2], **options)
