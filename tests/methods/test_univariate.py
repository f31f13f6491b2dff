"""Published examples. Their figures are truncated, hence the tolerance."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from outlierlab.core.errors import InputError
from outlierlab.univariate import dixon, grubbs, rosner, rosner_each


def numbers(text):
    return np.array(text.split(), dtype=float)


def test_grubbs_in_the_nist_handbook():
    result = grubbs(numbers("199.31 199.53 200.19 200.82 201.92 201.95 202.18 245.57"))
    assert_allclose([*result.statistics, *result.critical_values], [2.4687, 2.1266], atol=1e-3)
    assert result.outliers.tolist() == [7]


def test_rosner_in_envstats():
    x = numbers(
        "3.34 5.39 5.74 6.88 5.85 5.59 5.96 1.47 2.57 5.39 1.91 1.74 23.23 1.82 2.02 6.12 6.05 "
        "5.18 4.43 1.00 8.64 5.34 5.53 4.42 35.45"
    )
    result = rosner(x, 2)
    assert_allclose(result.statistics, [3.930957, 4.160223], atol=1e-5)
    assert_allclose(result.critical_values, [2.821681, 2.801551], atol=1e-5)
    assert rosner(x, 5).outliers.tolist() == result.outliers.tolist() == [12, 24]


@pytest.mark.parametrize("alpha", [0.01, 0.05])
@pytest.mark.parametrize(("n", "suspects"), [(4, 2), (5, 3), (10, 1), (10, 3), (10, 8), (25, 5)])
def test_rosner_holds_its_level_in_small_samples(n, suspects, alpha):
    samples = np.random.default_rng(1).normal(size=(50_000, n))
    alarms = rosner_each(samples, suspects, alpha)[2].any(axis=1)
    assert alarms.mean() == pytest.approx(alpha, abs=4.5 * np.sqrt(alpha / len(samples)))
    assert [len(rosner(x, suspects, alpha).outliers) > 0 for x in samples[:99]] == [*alarms[:99]]


@pytest.mark.parametrize(("n", "suspects"), [(25, 2), (26, 3), (33, 10)])
def test_rosners_own_critical_values_are_kept_where_they_are_close(n, suspects):
    samples = np.random.default_rng(1).normal(size=(100_000, n))
    assert 0.045 < rosner_each(samples, suspects, 0.05)[2].any(axis=1).mean() < 0.06


@pytest.mark.parametrize(("n", "suspects", "alpha"), [(100, 90, 0.05), (10, 3, 1e-4)])
def test_rosner_refuses_a_level_that_it_cannot_hold(n, suspects, alpha):
    with pytest.raises(InputError, match="cannot hold a level"):
        rosner(np.arange(n), suspects, alpha)


def test_rosner_unmasks_both_ends_and_equal_values():
    x = [50, *np.linspace(-1, 1, 30), -40, 50]
    assert rosner(x).outliers.tolist() == [0, 31, 32]


def test_dixon_example():
    x = numbers(".189 .167 .187 .183 .186 .182 .181 .184 .181 .177")
    assert_allclose(dixon(x).statistics, 0.455, atol=1e-3)
    assert dixon(x, 0.1).outliers.tolist() == [1]
    assert dixon(x, 0.05).outliers.tolist() == []


@pytest.mark.parametrize(
    ("alpha", "printed"),
    [
        (0.1, ".941 .765 .642 .560 .507 .468 .437 .412"),
        (0.05, ".970 .829 .710 .625 .568 .526 .493 .466"),
    ],
)
def test_dixon_critical_values(alpha, printed):
    computed = [dixon(np.arange(n), alpha).critical_values[0] for n in range(3, 11)]
    assert_allclose(computed, numbers(printed), atol=3e-3)
    # The printed tables are off in the third decimal at n = 6, which a simulation settles.
    x = np.sort(np.random.default_rng(0).normal(size=(2_000_000, 6)))
    simulated = np.quantile((x[:, -1] - x[:, -2]) / (x[:, -1] - x[:, 0]), 1 - alpha / 2)
    assert computed[3] == pytest.approx(simulated, abs=1e-3)


@pytest.mark.parametrize("test", [grubbs, rosner, dixon])
def test_degenerate_columns(test):
    assert test([4] * 8).outliers.tolist() == []
    with pytest.raises(ValueError, match="at least"):
        test([1, 2])
    with pytest.raises(ValueError, match="NaN"):
        test([1, 2, 3, 4, 5, np.nan])
