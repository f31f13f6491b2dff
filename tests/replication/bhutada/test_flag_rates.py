"""IQR fences and entropy thresholds, compared with naive implementations."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from outlierlab.replication.bhutada.flag_rates.experiment import evaluate_rules
from outlierlab.replication.bhutada.synthetic_detection.experiment import (
    evaluate_entropy_thresholds,
)
from tests.replication.bhutada.naive_neighbors import compute_k_distances, count_occurrences

Y = np.arange(100) >= 90
X = np.random.default_rng(0).normal(size=(100, 40)) * (1 + 0.3 * Y[:, None])


def compute_rates(y, is_flagged):
    return {"recall": is_flagged[y].mean(), "false_alarms": is_flagged[~y].mean()}


def flag_outside_fences(values):
    """Return the masks of values below the lower fence and above the upper fence."""
    q1, q3 = np.quantile(values, [0.25, 0.75], axis=0)
    return values < q1 - 1.5 * (q3 - q1), values > q3 + 1.5 * (q3 - q1)


def flag_by_entropy(X_train, X_test, k):
    train_counts = test_counts = count_occurrences(X_train, k)
    if X_test is not X_train:
        test_counts = (cdist(X_test, X_train) <= compute_k_distances(X_train, k)).sum(axis=1)
    probabilities = (train_counts + 1) / (train_counts + 1).sum()
    entropy = -np.log2((test_counts + 1) / (train_counts + 1).sum())
    threshold = np.quantile(-np.log2(probabilities), 0.95)
    return {
        "percentile": entropy > threshold,
        "percentile_with_ties": entropy >= threshold,
        "mean_entropy": entropy > stats.entropy(probabilities, base=2),
    }


def test_rules_match_naive_implementation():
    train_indices = np.random.default_rng(4).permutation(90)[:45]
    X_test, y_test = np.delete(X, train_indices, axis=0), np.delete(Y, train_indices)
    semi_supervised = flag_by_entropy(X[train_indices], X_test, 5)["percentile_with_ties"]
    assert evaluate_rules(X, Y, np.random.default_rng(4)) == {
        "any_cell": compute_rates(Y, np.any(flag_outside_fences(X), axis=(0, 2))),
        "knn_fences": compute_rates(Y, flag_outside_fences(compute_k_distances(X, 10))[1]),
        "entropy_unsupervised": compute_rates(Y, flag_by_entropy(X, X, 10)["percentile_with_ties"]),
        "entropy_semi_supervised": compute_rates(y_test, semi_supervised),
    }


@pytest.mark.parametrize(("X_train", "X_test"), [(X, X), (X[:45], X[45:])])
def test_every_entropy_threshold_matches_naive_implementation(X_train, X_test):
    y, flags = Y[-len(X_test) :], flag_by_entropy(X_train, X_test, 3)
    assert (flags["percentile"] != flags["percentile_with_ties"]).any()
    assert list(evaluate_entropy_thresholds(X_train, X_test, y, [3])) == [
        {"k": 3, "threshold": name} | compute_rates(y, flags[name]) for name in flags
    ]
