"""Users' methods, called through the adapters and compared with direct calls."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_selection import f_classif
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from outlierlab.core.importing import import_object
from outlierlab.evaluation.adapters import predict_outliers, score_features, score_outliers

RNG = np.random.default_rng(0)
X = RNG.normal(size=(120, 4))
Y = X[:, 0] + RNG.normal(size=120) > 0
UNSEEDED_PIPELINE = make_pipeline(ExtraTreesClassifier(1))


class PyODStyleDetector:
    def fit(self, X):
        self.decision_scores_ = compute_norms(X)

    def decision_function(self, X):
        return compute_norms(X)


def compute_norms(X):
    return np.linalg.norm(X, axis=1)


def make_unseeded_forest():
    return ExtraTreesClassifier(1)


@pytest.mark.parametrize(
    "reference",
    [
        "sklearn.ensemble:IsolationForest",
        "sklearn.neighbors:LocalOutlierFactor",
        "sklearn.covariance:EllipticEnvelope",
        "outlierlab.detectors:KNNDistance",
        f"{__name__}:PyODStyleDetector",
        f"{__name__}:compute_norms",
    ],
)
def test_every_kind_of_detector_scores_an_outlier_highest(reference):
    data = np.vstack([X, np.full((1, 4), 9.0)])
    assert score_outliers(import_object(reference), data, seed=1).argmax() == len(X)


@pytest.mark.parametrize("name", ["UNSEEDED_PIPELINE", "make_unseeded_forest"])
def test_classifier_is_seeded(name):
    expected = ExtraTreesClassifier(1, random_state=3).fit(X[:60], Y[:60]).predict(X[60:])
    assert_array_equal(predict_outliers(f"{__name__}:{name}", X[:60], Y[:60], X[60:], 3), expected)
    assert UNSEEDED_PIPELINE[0].random_state is None


def test_missing_values_get_the_training_medians():
    incomplete = np.where(np.random.default_rng(1).random(X.shape) < 0.2, np.nan, X)
    incomplete[60:] += 1  # so that the test rows would shift the medians
    train, test = incomplete[:60], incomplete[60:]
    imputed = np.where(np.isnan(incomplete), np.nanmedian(train, axis=0), incomplete)
    expected = SVC().fit(imputed[:60], Y[:60]).predict(imputed[60:])
    assert_array_equal(predict_outliers("sklearn.svm:SVC", train, Y[:60], test, 0), expected)
    scores = score_features("sklearn.feature_selection:f_classif", train, Y[:60], 0)
    assert_allclose(scores, f_classif(imputed[:60], Y[:60])[0])


@pytest.mark.filterwarnings("ignore")
def test_undefined_feature_score_ranks_last():
    data = np.column_stack([np.ones(len(X)), X])
    assert score_features("sklearn.feature_selection:f_classif", data, Y, 0).argmin() == 0
