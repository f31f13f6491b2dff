"""The neighbor detectors at every k, from one search. Real and synthetic tasks share this."""

from collections.abc import Iterator, Sequence
from typing import Any

from outlierlab.core.arrays import Floats, Mask
from outlierlab.detectors import make_detector
from outlierlab.evaluation.detector_set import (
    compute_ranking_metrics,
    fit_detectors,
    get_training_scores,
)

SWEPT_DETECTORS = ("antihub", "antihub2", "knn_distance", "relative_density")
DEFAULT_K = "default"  # the `k_setting` of a detector that keeps its default parameters
TUNED_K = "tuned"  # the `k_setting` in which each detector's k is chosen on the other data sets


def list_k_settings(
    row_count: int, neighbors: Sequence[int], fractions: Sequence[float]
) -> list[dict[str, Any]]:
    """The fixed k, and then the fractions of the rows, rounded. Each k is from 1 to n - 1."""
    settings: list[tuple[str, float | None, int]] = [(str(k), None, k) for k in sorted(neighbors)]
    settings += [(f"{value:g}n", value, round(value * row_count)) for value in sorted(fractions)]
    return [
        {"k_setting": label, "k_fraction": fraction, "k": min(max(k, 1), row_count - 1)}
        for label, fraction, k in settings
    ]


def sweep_k(
    X: Floats,
    is_outlier: Mask,
    k_settings: Sequence[dict[str, Any]],
    default_detectors: Sequence[str] = (),
    seed: int = 0,
) -> Iterator[dict[str, Any]]:
    """Yield the ranking metrics of each swept detector and k, and of the `default_detectors`."""
    models = {
        (name, setting["k"]): make_detector(name).set_params(n_neighbors=setting["k"])
        for name in SWEPT_DETECTORS
        for setting in k_settings
    }
    default_models = fit_detectors(default_detectors, X, seed, others=list(models.values()))
    for name in SWEPT_DETECTORS:
        for setting in k_settings:
            scores = get_training_scores(models[name, setting["k"]], X)
            yield {"detector": name} | setting | compute_ranking_metrics(is_outlier, scores)
    for name, model in default_models.items():
        metrics = compute_ranking_metrics(is_outlier, get_training_scores(model, X))
        yield {"detector": name, "k_setting": DEFAULT_K} | metrics
