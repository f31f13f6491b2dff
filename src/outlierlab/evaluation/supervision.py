"""What labels are worth: detectors without them, detectors trained on normal rows, classifiers."""

from collections import defaultdict

import numpy as np
import pandas as pd

from outlierlab.classifiers import CLASSIFIERS
from outlierlab.core.arrays import Floats
from outlierlab.core.seeds import generator
from outlierlab.evaluation.detector_set import COMPARED_DETECTORS, fit_detectors
from outlierlab.evaluation.folds import assign_folds, classifier, features_and_labels, split
from outlierlab.evaluation.preparation import Numbers, Preparation
from outlierlab.evaluation.protocol import Comparison, Protocol
from outlierlab.evaluation.statistics import Mean, auc_of, average_precision


def compare_supervision(
    data: pd.DataFrame, protocol: Protocol, seed: int, comparison: Comparison, with_consensus: bool
) -> pd.DataFrame:
    """Out-of-fold ROC AUC and average precision, on the first `repeats` of Table 1's folds.

    Detectors are fitted on at most `max_rows` of each training fold, and tested on all of its rows.
    The interval is DeLong's, averaged over the repeats, since they all use the same rows.
    """
    X, y = features_and_labels(data, protocol.missing)
    assignment = assign_folds(y, protocol, seed)[: comparison.repeats]
    scores: dict[tuple[str, str], Floats] = defaultdict(lambda: np.empty(assignment.shape))
    for fold in split(X, y, assignment):
        place = fold.repeat, fold.is_test
        training = generator(seed, fold.repeat, fold.number).permutation(
            np.flatnonzero(~fold.is_test)
        )
        for mode, rows in [("unsupervised", training), ("semi_supervised", training[~y[training]])]:
            sample = X.iloc[np.sort(rows[: comparison.max_rows])]
            for name, found in _score_test_rows(
                sample, X[fold.is_test], seed, with_consensus
            ).items():
                scores[mode, name][place] = found
        for name in CLASSIFIERS:
            model = classifier(name, protocol.decision_table).fit(fold.X_train, fold.y_train)
            scores["supervised", name][place] = model.predict_proba(fold.X_test)[:, 1]
    rows = []
    for (mode, name), repeated in scores.items():
        estimate, error = np.mean([auc_of(y, each)[:2] for each in repeated], axis=0)
        precision = np.mean([average_precision(y, each) for each in repeated])
        interval = Mean(estimate, error, np.inf).interval(0, 1)
        rows.append(
            {
                "mode": mode,
                "method": name,
                "metric": "auc",
                **interval,
                "average_precision": precision,
            }
        )
    return pd.DataFrame(rows)


def _score_test_rows(
    train: pd.DataFrame, test: pd.DataFrame, seed: int, with_consensus: bool
) -> dict[str, Floats]:
    """Each detector's scores of the test rows. Consensus gets raw numbers, as in `detect`."""
    prepare, both, n = Preparation(train), pd.concat([train, test]), len(train)
    X = prepare(both)  # in one pass, since on a wide table each pass is slow
    models = fit_detectors(COMPARED_DETECTORS, X[:n], seed, prepare.detector)
    scores = {name: -model.score_samples(X[n:]) for name, model in models.items()}
    if with_consensus:
        raw = Preparation(train, Numbers.RAW)(both)
        scores["consensus"] = -prepare.detector("consensus").fit(raw[:n]).score_samples(raw[n:])
    return scores
