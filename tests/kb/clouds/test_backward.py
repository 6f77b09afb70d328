import math

import numpy as np
import pytest
from roughcut import RoughcutError
from roughcut.cloud import Cloud, fit_cloud


@pytest.mark.parametrize(
    ("values", "first_moment", "fourth_moment_he_squared"),
    [
        ((1, 4, 5, 5, 5, 6, 9), (5, 1.790449, 1.568745), -0.154750),
        ((1, 2, 3, 4, 5), (3, 1.503977, 0.487907), -0.321052),
    ],
)
def test_worked_examples(values, first_moment, fourth_moment_he_squared):
    estimate = fit_cloud(values)
    assert (estimate.ex, estimate.en, estimate.he) == pytest.approx(first_moment, abs=1e-6)
    assert not estimate.clamped
    failed = fit_cloud(values, method="fourth-moment")
    assert failed.he_squared == pytest.approx(fourth_moment_he_squared, abs=1e-6)
    assert (failed.clamped, failed.he) == (True, 0)  # the slides take the absolute value
    assert "clamped" in repr(failed)


@pytest.mark.parametrize("method", ["first-moment", "fourth-moment"])
def test_known_parameters_are_recovered_from_values(method):
    estimate = fit_cloud(Cloud(1, 3, 0.7).drops(200_000, 0).values, method=method)
    assert (estimate.ex, estimate.en, estimate.he) == pytest.approx((1, 3, 0.7), abs=0.035)


def test_certainties_reveal_a_small_he_that_values_cannot():
    values, certainties = Cloud(25, 3, 0.1).drops(1000, 0)
    estimate = fit_cloud(values, certainties)
    assert (estimate.ex, estimate.en, estimate.he) == pytest.approx((25, 3, 0.1), abs=0.01)
    assert estimate.he_interval[0] > 0.09
    assert fit_cloud(values).he_interval[0] == 0


@pytest.mark.parametrize("way", ["first-moment", "fourth-moment", "certainties"])
@pytest.mark.parametrize("cloud", [Cloud(25, 3, 0.1), Cloud(1, 3, 0.7)])
def test_the_stated_uncertainty_is_the_real_one(cloud, way):
    samples = [cloud.drops(2000, seed) for seed in range(200)]
    fits = [fit_cloud(*drops) if way == "certainties" else fit_cloud(drops.values, method=way) for drops in samples]
    assert np.mean([fit.he_interval[0] <= cloud.he <= fit.he_interval[1] for fit in fits]) > 0.88
    assert np.mean([abs(fit.ex - cloud.ex) < 2 * fit.ex_error for fit in fits]) > 0.88
    for field in ("en", "he_squared"):
        stated = np.mean([getattr(fit, f"{field}_error") for fit in fits])
        assert stated == pytest.approx(np.std([getattr(fit, field) for fit in fits]), rel=0.25)


def test_constant_values_are_a_crisp_number():
    assert fit_cloud([0.1] * 7).cloud == fit_cloud([0.1] * 7, [1] * 7).cloud == Cloud(0.1, 0, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1],), "at least 2 values"),
        (([],), "at least 2 values"),
        (([1, math.nan],), "not nan"),
        (([[1, 2], [3, 4]],), "one column"),
        (([1, 2], [0.5]), "2 values but 1 certainties"),
        (([1, 2], [0.5, 0]), "above 0 and at most 1"),
        (([1, 2, 3], [1, 1, 0.5]), "0.999 or less"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(RoughcutError, match=message):
        fit_cloud(*arguments)


def test_tails_too_heavy_for_the_fourth_moment_are_refused():
    with pytest.raises(RoughcutError, match="heavier tails"):
        fit_cloud([0] * 50 + [1], method="fourth-moment")
