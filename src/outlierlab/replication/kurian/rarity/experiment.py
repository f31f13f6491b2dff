"""Compare classifiers with detectors on imbalanced training data (the paper's Section 1.4)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Indices
from outlierlab.core.seeds import generator
from outlierlab.evaluation.folds import features_and_labels
from outlierlab.evaluation.protocol import Protocol
from outlierlab.replication.kurian.holdout import (
    evaluate_prediction,
    predict_with_classifiers,
    predict_with_detectors,
    sample_test_mask,
    summarize_replicates,
)

DETECTOR_NAMES = [
    "knn_distance",
    "antihub",
    "relative_density",
    "iqr",
    "fuzzy_art",
    "one_class_svm",
    "isolation_forest",
]


def run_rarity(
    data: pd.DataFrame, protocol: Protocol, seed: int, shares: Sequence[float], draws: int
) -> dict[str, pd.DataFrame]:
    """Evaluate every method at each fraction of malignant training rows in `shares`.

    Each of the `draws` replicates has fixed test rows, and its training sets are nested.
    Semi-supervised detectors are fitted on the benign rows alone, whatever the fraction.
    Returns the `replicates` and their `summary`.
    """
    features, y = features_and_labels(data, protocol.missing)
    X = features.to_numpy(float)
    rows = []
    for replicate in range(draws):
        rng = generator(seed, "rarity", replicate)
        is_test = sample_test_mask(y, rng)
        X_test, y_test = X[is_test], y[is_test]
        benign_indices = np.flatnonzero(~is_test & ~y)
        malignant_indices = rng.permutation(np.flatnonzero(~is_test & y))
        semi_supervised = list(
            predict_with_detectors(X[benign_indices], X_test, DETECTOR_NAMES, seed)
        )
        for fraction in shares:
            train_indices = subsample_outliers(benign_indices, malignant_indices, fraction)
            X_train, y_train = X[train_indices], y[train_indices]
            predictions_by_mode = {
                "supervised": predict_with_classifiers(
                    X_train, y_train, X_test, protocol.decision_table
                ),
                "unsupervised": predict_with_detectors(X_train, X_test, DETECTOR_NAMES, seed),
                "semi_supervised": iter(semi_supervised),
            }
            rows += [
                {"share": fraction, "draw": replicate, "mode": mode, "method": prediction.method}
                | evaluate_prediction(prediction, ~y_test, y_test)
                for mode, predictions in predictions_by_mode.items()
                for prediction in predictions
            ]
    replicates = pd.DataFrame(rows)
    summary = summarize_replicates(replicates, ["share", "mode", "method"])
    return {"replicates": replicates, "summary": summary}


def subsample_outliers(
    normal_indices: Indices, outlier_indices: Indices, outlier_fraction: float
) -> Indices:
    """Return `normal_indices` and the prefix of `outlier_indices` that gives `outlier_fraction`.

    The result is sorted. It has at least one outlier, and at most all of them.
    """
    outlier_count = max(1, round(len(normal_indices) * outlier_fraction / (1 - outlier_fraction)))
    return np.sort(np.concatenate([normal_indices, outlier_indices[:outlier_count]]))
