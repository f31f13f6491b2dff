"""Detector accuracy on the synthetic designs, as the dimension, k and the contamination vary."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from outlierlab.core.arrays import Floats, Mask
from outlierlab.detectors import EntropyAntiHub, fit_together
from outlierlab.detectors.antihub import ENTROPY_THRESHOLDS
from outlierlab.evaluation.detector_set import (
    DISTINCT_DETECTORS,
    PAPER_DETECTORS,
    RANKING_METRICS,
    compute_ranking_metrics,
    fit_detectors,
    get_training_scores,
)
from outlierlab.evaluation.statistics import compute_flag_rates, summarise
from outlierlab.replication.bhutada.k_sweep import list_k_settings, sweep_k
from outlierlab.replication.datasets.synthetic import DESIGNS, generate_replicate


def run_detection_by_dimension(
    rows: int, dimensions: Sequence[int], share: float, repeats: int, seed: int
) -> pd.DataFrame:
    """Return the mean ranking metrics of every detector, with default parameters."""
    records = []
    for design, dimension, replicate in itertools.product(DESIGNS, dimensions, range(repeats)):
        X, is_outlier = generate_replicate(design, rows, dimension, share, replicate, seed)
        for record in _evaluate_detectors(DISTINCT_DETECTORS, X, is_outlier, seed):
            records.append({"design": design, "d": dimension} | record)
    return summarise(pd.DataFrame(records), ["design", "detector", "d"], RANKING_METRICS)


def run_effect_of_k(
    rows: int,
    dimension: int,
    share: float,
    neighbors: Sequence[int],
    neighbor_fractions: Sequence[float],
    repeats: int,
    seed: int,
) -> pd.DataFrame:
    """Return the mean ranking metrics of the neighbor detectors at each k."""
    k_settings = list_k_settings(rows, neighbors, neighbor_fractions)
    records = []
    for design, replicate in itertools.product(DESIGNS, range(repeats)):
        X, is_outlier = generate_replicate(design, rows, dimension, share, replicate, seed)
        records += [{"design": design} | record for record in sweep_k(X, is_outlier, k_settings)]
    key_columns = ["design", "detector", "k_setting", "k"]
    return summarise(pd.DataFrame(records), key_columns, RANKING_METRICS)


def run_effect_of_share(
    rows: int, dimension: int, shares: Sequence[float], repeats: int, seed: int
) -> pd.DataFrame:
    """Return the mean ROC AUC of the papers' detectors at each outlier fraction in `shares`."""
    names = [name for name in DISTINCT_DETECTORS if name in PAPER_DETECTORS]
    records = []
    for design, share, replicate in itertools.product(DESIGNS, shares, range(repeats)):
        X, is_outlier = generate_replicate(design, rows, dimension, share, replicate, seed)
        for record in _evaluate_detectors(names, X, is_outlier, seed):
            records.append({"design": design, "share": share} | record)
    return summarise(pd.DataFrame(records), ["design", "detector", "share"], ["roc_auc"])


def run_entropy_threshold(
    rows: int, dimension: int, share: float, neighbors: Sequence[int], repeats: int, seed: int
) -> pd.DataFrame:
    """Return the recall and false positive rate of each entropy threshold.

    The detector is fitted on the test rows (unsupervised) or on as many normal rows
    (semi-supervised).
    """
    records = []
    for design, replicate in itertools.product(DESIGNS, range(repeats)):
        X, is_outlier = generate_replicate(design, 2 * rows, dimension, share / 2, replicate, seed)
        X_test, y_test = X[:rows], is_outlier[:rows]  # all outliers are in the first half
        training_sets = {"unsupervised": X_test, "semi_supervised": X[rows:]}
        for mode, X_train in training_sets.items():
            for record in evaluate_entropy_thresholds(X_train, X_test, y_test, neighbors):
                records.append({"design": design, "mode": mode} | record)
    key_columns = ["design", "k", "mode", "threshold"]
    return summarise(pd.DataFrame(records), key_columns, ["recall", "false_alarms"])


def evaluate_entropy_thresholds(
    X_train: Floats, X_test: Floats, is_outlier: Mask, k_values: Sequence[int]
) -> Iterator[dict[str, Any]]:
    """Yield the flag rates of `EntropyAntiHub` for each k and each of its thresholds."""
    models = [
        EntropyAntiHub(k, threshold=threshold) for k in k_values for threshold in ENTROPY_THRESHOLDS
    ]
    fit_together(models, X_train)
    scores_by_k = {}  # the threshold does not affect the scores
    for model in models:
        k = model.n_neighbors_
        if k not in scores_by_k:
            scores_by_k[k] = -model.score_samples(X_test)
        rates = compute_flag_rates(is_outlier, scores_by_k[k] > model.threshold_)
        yield {"k": k, "threshold": model.threshold} | rates


def _evaluate_detectors(
    names: Sequence[str], X: Floats, is_outlier: Mask, seed: int
) -> Iterator[dict[str, Any]]:
    for name, model in fit_detectors(names, X, seed).items():
        scores = get_training_scores(model, X)
        yield {"detector": name} | compute_ranking_metrics(is_outlier, scores)
