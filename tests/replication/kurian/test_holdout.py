"""The holdout evaluation that the rarity and novelty experiments share."""

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import OneClassSVM

from outlierlab.replication.kurian.holdout import (
    Prediction,
    evaluate_prediction,
    predict_with_detectors,
    sample_test_mask,
)
from outlierlab.replication.kurian.rarity.experiment import DETECTOR_NAMES


def test_sample_test_mask_selects_one_third_of_each_class():
    classes = np.repeat([3, 5, 9], [30, 9, 2])
    is_test = sample_test_mask(classes, np.random.default_rng(0))
    assert classes[is_test].tolist() == [3] * 10 + [5] * 3 + [9]


def test_evaluate_prediction_matches_scikit_learn_and_ignores_unmasked_rows():
    rng = np.random.default_rng(0)
    classes, scores = rng.integers(3, size=90), rng.integers(6, size=90).astype(float)
    metrics = evaluate_prediction(Prediction("", scores, scores > 3), classes == 0, classes == 1)
    y, scores = classes[classes < 2], scores[classes < 2]
    assert metrics["auc"] == pytest.approx(roc_auc_score(y, scores))
    assert metrics["informedness"] == pytest.approx(
        balanced_accuracy_score(y, scores > 3, adjusted=True)
    )


def test_one_class_svm_is_scaled_on_training_rows_only():
    rng = np.random.default_rng(0)
    X_train = rng.normal(size=(100, 3)) * [1, 10, 100]
    X_test = rng.normal(size=(50, 3)) * [2, 9, 50]
    (prediction,) = predict_with_detectors(X_train, X_test, ["one_class_svm"], seed=0)
    reference = make_pipeline(StandardScaler(), OneClassSVM(nu=0.05)).fit(X_train)
    assert prediction.scores == pytest.approx(-reference.score_samples(X_test), abs=1e-3)
    assert prediction.flagged.tolist() == (reference.predict(X_test) == -1).tolist()


def test_detectors_flag_about_five_percent_of_training_rows():
    X = np.random.default_rng(0).normal(size=(400, 3))
    for prediction in predict_with_detectors(X, X, DETECTOR_NAMES, seed=0):
        assert prediction.flagged.mean() == pytest.approx(0.05, abs=0.025), prediction.method
