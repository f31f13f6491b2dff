"""The detectors that the experiments compare, their scores, and the metrics of a ranking."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from outlierlab.core.arrays import Floats, Mask
from outlierlab.detectors import Detector, fit_together, make_detector
from outlierlab.detectors.baselines import BASELINES, Baseline
from outlierlab.evaluation.statistics import auc_of, average_precision

PAPER_DETECTORS = (
    "iqr",
    "knn_distance",
    "distance_threshold",
    "antihub",
    "antihub2",
    "entropy_antihub",
    "relative_density",
    "cluster_distance",
    "angle_based",
    "sparsity_coefficient",
    "fuzzy_art",
)
"""Keys of `DETECTORS`. The list is fixed, so that registering a detector changes no result."""
COMPARED_DETECTORS = (*PAPER_DETECTORS, *BASELINES)
DISTINCT_DETECTORS = tuple(
    name for name in COMPARED_DETECTORS if name not in ("distance_threshold", "entropy_antihub")
)
"""The two that are left out rank rows as k-NN distance and AntiHub do."""
RANKING_METRICS = ["roc_auc", "average_precision"]
CHANCE_AUC = 0.5
ROUNDING_TOLERANCE = 1e-12  # relative; well above the rounding error of a sum in float64


def fit_detectors(
    names: Sequence[str],
    X: Floats,
    seed: int,
    make: Callable[[str], Detector] = make_detector,
    others: Sequence[Detector] = (),
) -> dict[str, Detector | Baseline]:
    """Fit the detectors and baselines in `names` with default settings, and return them by name.

    `make` builds the detector for a key of `DETECTORS`. The `others` are fitted in place, with the
    same neighbor search.
    """
    detectors = {name: make(name) for name in names if name not in BASELINES}
    if detectors or others:
        fit_together([*detectors.values(), *others], X)
    return {
        name: BASELINES[name](seed).fit(X) if name in BASELINES else detectors[name]
        for name in names
    }


def get_training_scores(model: Detector | Baseline, X: Floats) -> Floats:
    """The scores of the rows X that `model` was fitted on; higher is more outlying.

    Scores that differ only by rounding are made equal. On discrete data, rounding errors would
    otherwise decide the order of tied rows, and the ROC AUC would depend on the processor.
    """
    scores = model.outlier_scores_ if isinstance(model, Detector) else -model.score_samples(X)
    values, inverse = np.unique(scores, return_inverse=True)
    is_distinct = np.append(True, np.diff(values) > ROUNDING_TOLERANCE * np.abs(values[1:]))
    return values[is_distinct][is_distinct.cumsum() - 1][inverse]


def score_with_defaults(name: str, X: Floats, seed: int) -> Floats:
    """The training scores of one detector or baseline with default settings."""
    return get_training_scores(fit_detectors([name], X, seed)[name], X)


def compute_ranking_metrics(is_outlier: Mask, scores: Floats) -> dict[str, Any]:
    """The `RANKING_METRICS` of scores that are higher for outliers."""
    return {
        "roc_auc": auc_of(is_outlier, scores).estimate,
        "average_precision": average_precision(is_outlier, scores),
    }
