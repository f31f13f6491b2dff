"""The fast baselines give the scores of scikit-learn's defaults."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import rankdata
from sklearn.ensemble import IsolationForest
from sklearn.metrics import average_precision_score
from sklearn.svm import OneClassSVM

from outlierlab.detectors import baselines
from outlierlab.detectors.baselines import FastIsolationForest, FastOneClassSVM
from outlierlab.evaluation.statistics import average_precision

rng = np.random.default_rng(0)
TABLES = {
    "narrow": rng.normal(size=(400, 2)),
    "same shape, far from the origin": rng.normal(size=(400, 2)) + 100,
    "wide": rng.normal(size=(100, 300)),
    "repeated rows": rng.integers(3, size=(300, 4)).astype(float),
    "constant": np.ones((20, 3)),
    "two rows": rng.normal(size=(2, 3)),
}


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("table", TABLES)
def test_the_forest_is_scikit_learns(table, seed):
    X = TABLES[table]
    queries = np.vstack([X, X + 1.5])
    expected = IsolationForest(random_state=seed).fit(X).score_samples(queries)
    assert_array_equal(FastIsolationForest(seed).fit(X).score_samples(queries), expected)


@pytest.mark.parametrize("cells", [baselines.KERNEL_CELLS, 1000])
@pytest.mark.parametrize("table", TABLES)
def test_the_svm_is_scikit_learns(table, cells, monkeypatch):
    monkeypatch.setattr(baselines, "KERNEL_CELLS", cells)
    X = TABLES[table]
    queries = np.vstack([X, X + 1.3, X + 12])
    expected = OneClassSVM().fit(X).score_samples(queries)
    assert_allclose(
        FastOneClassSVM().fit(X).score_samples(queries), expected, rtol=1e-7, atol=1e-12
    )


def test_the_svm_ties_equal_rows_and_far_rows():
    X = TABLES["narrow"]
    queries = np.vstack([X[:37], X[:37], X[:5] + 12])
    expected = OneClassSVM().fit(X).score_samples(queries)
    assert_array_equal(
        rankdata(FastOneClassSVM().fit(X).score_samples(queries)), rankdata(expected)
    )


@pytest.mark.parametrize("levels", [1, 5, 10**9])
def test_average_precision_is_scikit_learns(levels):
    rng = np.random.default_rng(levels)
    y, scores = rng.random(200) < 0.2, rng.integers(levels, size=200).astype(float)
    assert average_precision(y, scores) == pytest.approx(average_precision_score(y, scores), 1e-12)
