import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut import RoughcutError
from roughcut.cloud import Cloud, Falling, JointCloud, Rising, Trapezoid, similarity
from roughcut.kb.clouds.concepts import concept
from scipy.integrate import quad
from scipy.stats import norm

YOUNG = Cloud(25, 3, 0.1)


@pytest.mark.parametrize(
    ("cloud", "expected"),
    [
        (YOUNG, {28: 0.605857, 31: 0.135637, 34: 0.011441}),
        (Cloud(1, 3, 0.7), {2: 0.934708, 4: 0.575471, 7: 0.150674, 10: 0.024745}),
        (Cloud(0, 1, 1), {0.1: 0.940722, 1: 0.524441, 3: 0.123918}),
    ],
)
def test_expected_certainty_has_the_reference_values(cloud, expected):
    assert cloud.certainty(list(expected)) == pytest.approx(list(expected.values()), abs=1e-6)
    assert [cloud.certainty(x) for x in expected] == pytest.approx(list(expected.values()), abs=1e-6)


@pytest.mark.parametrize(
    ("en", "he"), [(1, 0.11), (1, 0.16), (1, 0.161), (1, 0.31), (3, 1), (1, 1), (1, 10), (1, 1000), (0, 1)]
)
def test_expected_certainty_agrees_with_adaptive_integration(en, he):
    def integral(x):
        def integrand(log_width):
            s = math.exp(log_width)
            density = math.exp(-(((s - en) / he) ** 2) / 2) + math.exp(-(((s + en) / he) ** 2) / 2)
            return math.exp(-((x / s) ** 2) / 2) * density * s / (he * math.sqrt(2 * math.pi))

        return quad(integrand, math.log(max(en - 9 * he, 1e-12)), math.log(en + 9 * he), points=[math.log(en + he)])[0]

    x = (en + he) * np.geomspace(1e-7, 20, 80)
    assert Cloud(0, en, he).certainty(x) == pytest.approx([integral(each) for each in x], abs=1e-6)


@given(st.floats(-1e9, 1e9), st.floats(0, 1e9), st.floats(0, 1e9), st.floats(-1e99, 1e99))
def test_certainty_is_exactly_one_at_the_top_and_the_same_for_a_number_and_an_array(ex, en, he, x):
    cloud = Cloud(ex, en, he)
    assert cloud.certainty(ex) == cloud.certainty([ex])[0] == 1
    assert 0 <= cloud.certainty(x) == pytest.approx(cloud.certainty([x])[0], abs=1e-12)


def test_half_clouds_and_trapezoids_are_flat_on_top():
    slope = YOUNG.certainty(28)
    assert Rising(25, 3, 0.1).certainty([22, 25, 1e6]) == pytest.approx([slope, 1, 1])
    assert Falling(25, 3, 0.1).certainty([-1e6, 25, 28]) == pytest.approx([1, 1, slope])
    assert Trapezoid(25, 3, 0.1, 30, 1, 0).certainty([22, 27, 31]) == pytest.approx([slope, 1, math.exp(-0.5)])


def test_a_cloud_without_width_is_a_crisp_number():
    crisp = Cloud(5, 0, 0)
    assert crisp.certainty([5, 5.000001]).tolist() == crisp.sample_certainty([5, 5.000001], 0).tolist() == [1, 0]
    assert set(crisp.drops(9, 0).values) == {5}


def test_drops_have_the_moments_of_the_definition():
    values, certainties = Cloud(1, 3, 0.7).drops(400_000, seed=1)
    assert values.mean() == pytest.approx(1, abs=0.02)
    assert values.var() == pytest.approx(9.49, abs=0.08)  # the slides' generator gives 9
    assert ((values - 1) ** 4).mean() == pytest.approx(3 * (81 + 6 * 9 * 0.49 + 3 * 0.49**2), rel=0.03)
    assert certainties.mean() == pytest.approx(1 / math.sqrt(2), abs=0.002)  # the slides' gives 0.693
    assert (certainties <= 0.5).mean() == pytest.approx(0.2390, abs=0.003)


def test_a_seed_fixes_the_drops():
    assert np.array_equal(YOUNG.drops(5, 3), YOUNG.drops(5, 3))
    assert not np.array_equal(YOUNG.drops(5, 3), YOUNG.drops(5, 4))


@pytest.mark.parametrize("shape", [Cloud(2, 3), Rising(2, 3), Falling(2, 3), Trapezoid(0, 1, 0, 4, 2, 0)])
def test_without_hyper_entropy_every_generator_stays_on_the_curve(shape):
    values, certainties = shape.drops(500, 0)
    assert shape.certainty(values) == pytest.approx(certainties)
    assert shape.sample_certainty(values, 0) == pytest.approx(certainties)
    assert shape.certainty(shape.sample_value(certainties, seed=0)) == pytest.approx(certainties)


def test_a_trapezoid_shares_its_drops_by_area():
    values = Trapezoid(0, 1, 0, 4, 2, 0).drops(100_000, 0).values
    areas = np.array([math.sqrt(math.pi / 2), 4, 2 * math.sqrt(math.pi / 2)])
    assert np.histogram(values, [-99, 0, 4, 99])[0] / len(values) == pytest.approx(areas / areas.sum(), abs=0.005)


def test_the_x_condition_averages_to_the_expected_certainty():
    assert Cloud(0, 1, 1).sample_certainty(np.ones(200_000), 0).mean() == pytest.approx(0.524441, abs=0.003)


def test_the_y_condition_takes_a_side():
    degrees = np.full(20_000, math.exp(-2))
    above = YOUNG.sample_value(degrees, "above", 0)
    assert (above.mean(), above.std()) == pytest.approx((31, 0.2), abs=0.01)
    assert (YOUNG.sample_value(degrees, "below", 0) < 25).all()
    assert (YOUNG.sample_value(degrees, seed=0) < 25).mean() == pytest.approx(0.5, abs=0.02)
    assert YOUNG.sample_value(1, seed=0) == 25


def test_axes_multiply():
    shots = JointCloud(Cloud(0.8, 2.5), Cloud(1, 3))
    assert shots.certainty([3.3, 4]) == pytest.approx(math.exp(-1))
    values, certainties = shots.drops(200, 0)
    assert shots.certainty(values) == pytest.approx(certainties)
    assert shots.sample_certainty(values, 0) == pytest.approx(certainties)
    assert shots.certainty(shots.sample_value(certainties, 0)) == pytest.approx(certainties)


def test_a_cloud_from_bounds():
    assert Cloud.between(10, 40, 0.1) == Cloud(25, 5, 0.1)
    assert Cloud.between(10, 40, certainty=0.5).en == pytest.approx(30 / 2.3548, rel=1e-4)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((25, 3, 0.1), (20, 3.5, 0.1), (0.441756, 0.481292, 0.491085)),
        ((1, 3, 0.7), (0.8, 2.5, 0.5), (0.908342, 0.879026, 0.902644)),
        ((0, 1, 0), (2, 1, 0), (2 * norm.sf(1), 0.317311, 0.372729)),
        ((1, 1, 0.1), (10, 10, 1), (0.153636, 0.167669, 0.203052)),
        ((1, 2, 3), (1, 2, 3), (1, 1, 1)),
        ((1, 0, 0), (1, 0, 0), (1, 1, 1)),
        ((1, 0, 0), (2, 1, 0), (0, 0, 0)),
    ],
)
def test_similarity(first, second, expected):
    found = [similarity(Cloud(*first), Cloud(*second), measure) for measure in ("expectation", "envelope", "hellinger")]
    assert found == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Cloud(0, -1, 0), "En must not be negative"),
        (lambda: Rising(0, 1, -0.1), "He must not be negative"),
        (lambda: Cloud(math.nan, 1), "Ex must be a number"),
        (lambda: Cloud("1", 1), "Ex must be a number"),
        (lambda: Trapezoid(5, 1, 0, 4, 1, 0), "Ex1 must not be above"),
        (lambda: YOUNG.certainty(math.nan), "not nan"),
        (lambda: YOUNG.certainty(["old"]), "must be numeric"),
        (lambda: YOUNG.sample_value(0), "above 0 and at most 1"),
        (lambda: YOUNG.sample_value([0.5, 1.5]), "not 1.5"),
        (lambda: YOUNG.sample_value(0.5, "left"), "unknown side"),
        (lambda: YOUNG.drops(-1), "whole number"),
        (lambda: YOUNG.drops(5, seed=-1), "the seed"),
        (lambda: Cloud.between(4, 4), "lower bound"),
        (lambda: Cloud.between(1, 4, certainty=1), "below 1"),
        (lambda: concept("clod", 1, 2, 3), "did you mean 'cloud'"),
        (lambda: concept("trapezoid", 1, 2, 3), "takes 6 numbers"),
        (lambda: JointCloud(YOUNG, YOUNG).certainty([1, 2, 3]), "needs 2 coordinates"),
        (lambda: similarity(YOUNG, Rising(1, 1)), "normal clouds"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(RoughcutError, match=message):
        mistake()
