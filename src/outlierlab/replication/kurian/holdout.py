"""Holdout evaluation of classifiers and detectors by the same metrics, for rarity and novelty."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.svm import OneClassSVM

from outlierlab.classifiers import CLASSIFIERS
from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.detectors import DETECTORS, fit_together, make_detector
from outlierlab.detectors.base import top_share
from outlierlab.detectors.baselines import FastIsolationForest
from outlierlab.evaluation.folds import classifier
from outlierlab.evaluation.preparation import Preparation
from outlierlab.evaluation.statistics import auc_of, summarise

TEST_FRACTION = 1 / 3
CONTAMINATION = 0.05  # The same for every detector, because it cannot be tuned without labels.


class Prediction(NamedTuple):
    """One method's output for the test rows."""

    method: str
    scores: Floats  # Higher is more anomalous.
    flagged: Mask


def sample_test_mask(classes: Indices | Mask, rng: Generator) -> Mask:
    """Select a random TEST_FRACTION of the rows of each class."""
    is_test = np.zeros(len(classes), bool)
    for label in np.unique(classes):
        indices = np.flatnonzero(classes == label)
        is_test[rng.choice(indices, round(TEST_FRACTION * len(indices)), replace=False)] = True
    return is_test


def predict_with_classifiers(
    X_train: Floats, y_train: Mask, X_test: Floats, weka_version: str
) -> Iterator[Prediction]:
    """Fit the paper's classifiers. The score is the predicted probability of the outlier class."""
    for name in CLASSIFIERS:
        model = classifier(name, weka_version).fit(X_train, y_train)
        yield Prediction(name, model.predict_proba(X_test)[:, 1], model.predict(X_test))


def predict_with_detectors(
    X_train: Floats, X_test: Floats, detector_names: Sequence[str], seed: int
) -> Iterator[Prediction]:
    """Fit detectors without labels. Scaling and imputation are fitted on `X_train` alone."""
    preprocess = Preparation(pd.DataFrame(X_train))
    X = preprocess(pd.DataFrame(np.vstack([X_train, X_test])))
    X_train, X_test = X[: len(X_train)], X[len(X_train) :]
    detectors = {
        name: make_detector(name).set_params(contamination=CONTAMINATION)
        for name in detector_names
        if name in DETECTORS
    }
    if detectors:
        fit_together(list(detectors.values()), X_train)
    for name in detector_names:
        if name == "one_class_svm":
            svm = OneClassSVM(nu=CONTAMINATION).fit(X_train)
            scores = -svm.score_samples(X_test)
            flagged = scores > -svm.offset_
        elif name == "isolation_forest":
            forest = FastIsolationForest(seed).fit(X_train)
            scores = -forest.score_samples(X_test)
            flagged = scores >= top_share(-forest.score_samples(X_train), CONTAMINATION)[0]
        else:
            scores = -detectors[name].score_samples(X_test)
            flagged = scores > detectors[name].threshold_
        yield Prediction(name, scores, flagged)


def evaluate_prediction(
    prediction: Prediction, is_normal: Mask, is_outlier: Mask
) -> dict[str, float]:
    """Return the detection metrics. Rows that are in neither mask are ignored."""
    is_included = is_normal | is_outlier
    recall = prediction.flagged[is_outlier].mean()
    false_alarm_rate = prediction.flagged[is_normal].mean()
    return {
        "auc": auc_of(is_outlier[is_included], prediction.scores[is_included]).estimate,
        "recall": recall,
        "false_alarms": false_alarm_rate,
        "informedness": recall - false_alarm_rate,
    }


def summarize_replicates(replicates: pd.DataFrame, key_columns: Sequence[str]) -> pd.DataFrame:
    """Return the mean and the 95% interval of each metric of `evaluate_prediction`."""
    rates = summarise(replicates, key_columns, ["auc", "recall", "false_alarms"])
    informedness = summarise(replicates, key_columns, ["informedness"], limits=(-1, 1))
    return pd.concat([rates, informedness])
