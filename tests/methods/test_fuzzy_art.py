import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score

from outlierlab.core.errors import InputError
from outlierlab.detectors import FuzzyART
from outlierlab.detectors.fuzzy_art import CHOICE
from outlierlab.replication.datasets import synthetic

CASES = [(40, 0.3), (2, 0.8), (2, None), (9, 0.6), (40, None)]


def coded(X, train):
    scaled = (X - train.min(axis=0)) / np.ptp(train, axis=0)
    return np.hstack([scaled, 1 - scaled])


def learn(inputs, vigilance):
    """(weights, categories), by the paper's search and reset, with fast learning."""
    weights, categories = [], []
    for row in inputs:
        choices = [np.minimum(row, w).sum() / (CHOICE + w.sum()) for w in weights]
        for j in np.argsort(np.negative(choices), kind="stable"):
            if np.minimum(row, weights[j]).sum() / row.sum() >= vigilance - 1e-9:
                weights[j] = np.minimum(row, weights[j])
                break
        else:
            j = len(weights)
            weights.append(row)
        categories.append(j)
    return np.array(weights), np.array(categories)


@pytest.mark.parametrize(("d", "vigilance"), CASES)
def test_artlib_learns_the_same(d, vigilance, artlib):
    X = np.random.default_rng(0).normal(size=(300, d))
    ours = FuzzyART(vigilance).fit(X)
    # The default vigilance is the match of a real box, so rounding must not reject that box.
    peer = artlib.FuzzyART(ours.vigilance_ - 1e-9, CHOICE, 1.0).fit(coded(X[ours.order_], X))
    assert 1 < len(peer.W) < 150
    assert_array_equal(ours.categories_[ours.order_], peer.labels_)
    assert_allclose(ours.weights_, peer.W, atol=1e-9)


@pytest.mark.parametrize(("d", "vigilance"), CASES)
def test_the_definition_with_duplicates_and_new_rows(d, vigilance):
    rng = np.random.default_rng(1)
    X, new = rng.normal(size=(200, d))[rng.integers(0, 200, 300)], 2 * rng.normal(size=(20, d))
    ours = FuzzyART(vigilance).fit(X)
    assert_array_equal(np.sort(X[ours.order_, 0]), np.unique(X[:, 0]))
    weights, categories = learn(coded(X[ours.order_], X), ours.vigilance_)
    assert_array_equal(ours.categories_[ours.order_], categories)
    assert_allclose(ours.weights_, weights, atol=1e-9)

    both = np.vstack([X, new])
    matches = np.minimum(coded(both, X)[:, None], weights).sum(axis=2) / d
    thirty_first = np.sort(matches[:, ours.categories_])[:, -31]
    assert_allclose(-ours.score_samples(both), 1 - thirty_first, atol=1e-8)


@pytest.mark.parametrize("d", [2, 30, 500])
def test_the_default_vigilance_in_any_number_of_columns(d):
    X, y = synthetic.generate_dataset("global", 1000, d, 0.1, np.random.default_rng(0))
    mixed, clean = FuzzyART().fit(X), FuzzyART().fit(X[500:])
    assert 20 < len(mixed.weights_) < 150
    assert roc_auc_score(y, mixed.outlier_scores_) > 0.8
    assert roc_auc_score(y[:500], -clean.score_samples(X[:500])) > 0.8


def test_the_largest_numbers():
    detector = FuzzyART().fit([[-1.7e308, 0], [0, 1e-300], [1, 0], [1.7e308, 0]])
    assert np.isfinite(detector.score_samples([[0, 1e308], [1e308, 0]])).all()
    assert_array_equal(detector.explain([[0, 1e308]]).shares, [[0, 1]])


@pytest.mark.parametrize("vigilance", [0, 1.1, "high"])
def test_a_bad_vigilance(vigilance):
    with pytest.raises(InputError, match="vigilance must be"):
        FuzzyART(vigilance).fit([[0], [1]])


def test_default_vigilance_ranks_binary_rows():
    is_outlier = np.arange(1000) < 30
    probabilities = np.where(is_outlier, 0.5, 0.3)[:, None]
    X = np.random.default_rng(0).random((1000, 100)) < probabilities
    assert roc_auc_score(is_outlier, FuzzyART().fit(X).outlier_scores_) > 0.9
