"""Seeded properties that every estimator must have, with the exceptions that definitions force."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import outlierlab
from outlierlab.classifiers import CLASSIFIERS
from outlierlab.detectors import DETECTORS, IQR, make_detector
from outlierlab.selection import SELECTORS, ranking

UNIT_CHANGES = [(2.54, 0), (0.1, 0), (1e-7, 0), (1e6, 0), (1.8, 32), (0.1, -273.15)]
"""(factor, offset) pairs."""
DATA_GENERATORS = {
    "gaussian": lambda rng, shape: rng.normal(size=shape),
    "grades": lambda rng, shape: rng.integers(1, 11, shape).astype(float),
}
TRAINING_EXCEPTIONS = {
    "sparsity_coefficient": "bins of equal depth see only ranks, not how far out a value lies",
}
HIGH_DIMENSION_PAIR_EXCEPTIONS = dict.fromkeys(
    ["antihub", "entropy_antihub"],
    "each row of the pair has N_k = 1, and over 5% of the normal rows can have N_k = 0",
)


@pytest.mark.parametrize("kind", DATA_GENERATORS)
@pytest.mark.parametrize("name", [*DETECTORS, "fences"])
def test_change_of_unit_changes_no_flag(name, kind):
    def predict_flags(X):
        detector = IQR(contamination="fences") if name == "fences" else make_detector(name)
        return detector.fit(X[:600]).predict(X)

    for seed, n_features in enumerate([2, 6]):
        rng = np.random.default_rng(seed)
        X = DATA_GENERATORS[kind](rng, (700, n_features))
        X[::50] += np.round(rng.normal(0, 8, X[::50].shape))
        expected = predict_flags(X)
        for factor, offset in UNIT_CHANGES:
            if offset and name == "consensus":
                continue  # it may take a root or a logarithm, which depends on where zero lies
            assert_array_equal(predict_flags(X * factor + offset), expected, f"{factor}, {offset}")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_change_of_unit_changes_no_prediction(name, seed):
    """The data are continuous, because Weka lets rounding break ties in distance or at a cut."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(600, 4))
    y = X[:, 0] + X[:, 1] + rng.normal(size=len(X)) > 0
    X[rng.random(X.shape) < 0.05] = np.nan
    expected = CLASSIFIERS[name]().fit(X[:400], y[:400]).predict(X[400:])
    for factor, offset in UNIT_CHANGES:
        Z = X * factor + offset
        assert_array_equal(CLASSIFIERS[name]().fit(Z[:400], y[:400]).predict(Z[400:]), expected)


@pytest.mark.parametrize("kind", DATA_GENERATORS)
@pytest.mark.parametrize("name", SELECTORS)
def test_change_of_unit_changes_no_feature_score(name, kind):
    rng = np.random.default_rng(0)
    X = DATA_GENERATORS[kind](rng, (300, 5))
    y = X @ np.arange(5) + rng.normal(size=len(X)) > np.median(X @ np.arange(5))
    expected = SELECTORS[name](X, y)
    for factor, offset in UNIT_CHANGES:
        scores = SELECTORS[name](X * factor + offset, y)
        assert_allclose(scores, expected)
        assert_array_equal(ranking(scores), ranking(expected))


@pytest.mark.parametrize("shape", [(100, 2), (300, 5), (100, 100), (1000, 30)])
@pytest.mark.parametrize("has_near_duplicate", [False, True])
@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("name", DETECTORS)
def test_far_row_is_flagged(name, is_new, has_near_duplicate, shape):
    exceptions = {} if is_new else dict(TRAINING_EXCEPTIONS)
    if shape == (100, 100) and has_near_duplicate and not is_new:
        exceptions |= HIGH_DIMENSION_PAIR_EXCEPTIONS
    if name in exceptions:
        pytest.skip(exceptions[name])
    for seed, distance in enumerate([20, 50, 1000]):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=shape)
        far = distance * rng.choice([-1, 1], (1, shape[1]))
        if has_near_duplicate:
            far = np.vstack([far, far + 1e-6 * rng.normal(size=far.shape)])
        detector = make_detector(name).fit(X if is_new else np.vstack([X, far]))
        assert (detector.predict(far) == -1).all(), distance


@pytest.mark.parametrize("name", DETECTORS)
def test_float32_copy_gets_the_flags_of_the_training_rows(name):
    X = np.random.default_rng(0).normal(size=(1000, 5))
    detector = make_detector(name).set_params(contamination=0.05).fit(X)
    assert_array_equal(detector.predict(X.astype(np.float32)), detector.predict(X))


@pytest.mark.parametrize("n_features", [2, 1000])
@pytest.mark.parametrize("name", [*DETECTORS, "isolation_forest", "one_class_svm"])
@pytest.mark.slow
def test_stated_false_alarm_rate_holds(name, n_features):
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(600, n_features)))
    result = outlierlab.detect(rows[100:], train=rows[:100], method=name)
    stated = (
        float(re.search(r"at most about ([\d.e+]+)%", " ".join(result.attrs["notes"]))[1]) / 100
    )
    # The stated rate is estimated from 100 rows, and the observed one from 500.
    standard_error = np.sqrt(stated * (1 - stated) * (1 / 100 + 1 / 500))
    assert result.is_outlier.mean() <= stated + 3 * standard_error


@pytest.mark.parametrize("scale", [1, 1e-3])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_ten_times_the_rows_do_not_make_a_classifier_worse(name, scale):
    rng = np.random.default_rng(0)
    X = rng.uniform(0, scale, (25_000, 2))
    y = (X[:, 0] + X[:, 1] > scale) ^ (rng.random(len(X)) < 0.02)
    accuracies = [
        CLASSIFIERS[name]().fit(X[:n], y[:n]).score(X[20_000:], y[20_000:])
        for n in (200, 2000, 20_000)
    ]
    assert np.diff(accuracies).min() > -0.01  # three standard errors on 5,000 test rows


@pytest.mark.parametrize("name", [*DETECTORS, *CLASSIFIERS])
def test_pickle_is_of_the_order_of_the_training_data(name):
    X = np.random.default_rng(0).normal(size=(3600, 5))
    estimator = make_detector(name) if name in DETECTORS else CLASSIFIERS[name]()
    content = pickle.dumps(estimator.fit(X, X[:, 0] > X[:, 1]))
    assert len(content) < 10 * X.nbytes
    assert_array_equal(pickle.loads(content).predict(X[:50] + 1), estimator.predict(X[:50] + 1))
