import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from outlierlab.core.errors import InputError
from outlierlab.detectors import AngleBased, KNNDistance, fit_together
from tests.reference_code import AWKWARD


def score(row, others, k):
    """The paper's weighted variance over every pair of neighbours, to the power -1/4."""
    lengths = np.sqrt(((others - row) ** 2).sum(axis=1))
    near = lengths <= (np.inf if k == "all" else np.sort(lengths)[k - 1])
    apart = near & (lengths > 0)
    arms, r = others[apart] - row, lengths[apart]
    if len(r) < 3 or len(np.unique(arms, axis=0)) == 1:
        return lengths[near].mean()
    b, c = np.triu_indices(len(r), 1)
    weights = 1 / (r[b] * r[c])
    values = (arms[b] * arms[c]).sum(axis=1) * weights**2
    mean = np.average(values, weights=weights)
    variance = np.average((values - mean) ** 2, weights=weights)
    return variance**-0.25 if variance > 1e-18 * weights.max() ** 2 else lengths[near].mean()


@pytest.mark.parametrize("d", [2, 30])
@pytest.mark.parametrize(("method", "k"), [("abod", "all"), ("fast_abod", 5), ("fast_abod", 30)])
def test_elki(d, method, k, elki):
    X = np.random.default_rng(0).normal(size=(200, d))
    assert_allclose(AngleBased(k).fit(X).outlier_scores_ ** -4, elki(X, method, k), rtol=1e-7)


@pytest.mark.parametrize("k", [2, 4, 20, "all"])  # the first two measure distances without a table
@pytest.mark.parametrize(
    "kind", ["gaussian", "duplicates", "grid", "sparse", "offset", "blurred clusters"]
)
def test_the_definition(kind, k):
    X, new = np.split(AWKWARD[kind](np.random.default_rng(0), 100, 5), [90])
    new = new + 0.25
    detector = AngleBased(k).fit(X)
    expected = [score(row, np.delete(X, i, axis=0), k) for i, row in enumerate(X)]
    assert_allclose(detector.outlier_scores_, expected, rtol=1e-7)
    assert_allclose(-detector.score_samples(new), [score(row, X, k) for row in new], rtol=1e-7)


@pytest.mark.parametrize("kind", ["far clusters", "nested clusters", "heavy tails"])
def test_distances_that_products_cannot_resolve(kind):
    X = AWKWARD[kind](np.random.default_rng(0), 150, 5)
    expected = [score(row, np.delete(X, i, axis=0), 10) for i, row in enumerate(X)]
    assert_allclose(AngleBased(10).fit(X).outlier_scores_, expected, rtol=1e-5)


def test_one_search_and_threads_change_no_bit():
    X = np.random.default_rng(0).normal(size=(300, 8))
    sweep = [AngleBased(5), AngleBased(), AngleBased("all")]
    with threadpool_limits(2):
        fit_together([*sweep, KNNDistance(50)], X)
    with threadpool_limits(1):
        for detector in sweep:
            assert_array_equal(detector.outlier_scores_, clone(detector).fit(X).outlier_scores_)


@pytest.mark.parametrize("k", [None, "all"])
def test_many_copies_are_not_outliers(k):
    assert_array_equal(AngleBased(k).fit_predict([[0]] * 19 + [[10]]), [1] * 19 + [-1])


@pytest.mark.parametrize("k", [0, 3, "exact"])
def test_a_bad_number_of_neighbours(k):
    with pytest.raises(InputError, match="n_neighbors"):
        AngleBased(k).fit([[0], [1], [2]])
