"""The user's detectors and synthetic designs, beside the second paper's main detectors."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.errors import InputError
from outlierlab.core.importing import import_object
from outlierlab.core.seeds import generator
from outlierlab.evaluation.adapters import score_outliers
from outlierlab.evaluation.detector_set import (
    RANKING_METRICS,
    compute_ranking_metrics,
    fit_detectors,
    get_training_scores,
)
from outlierlab.evaluation.statistics import summarise
from outlierlab.replication.datasets.benchmark import generate_tasks, load_benchmark
from outlierlab.replication.datasets.synthetic import DESIGNS, generate_replicate

REFERENCE_DETECTORS = ("iqr", "knn_distance", "antihub", "relative_density")


def run_synthetic_detection(
    detectors: Mapping[str, str],
    rows: int,
    share: float,
    dimensions: Sequence[int],
    repeats: int,
    seed: int,
    designs: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Ranking metrics by dimension, on the user's `designs` or else on the replication's."""
    generators: dict[str, Callable[..., tuple[Floats, Mask]]]
    if designs:
        generators = {name: partial(generate_user_replicate, designs[name]) for name in designs}
    else:
        generators = {name: partial(generate_replicate, name) for name in DESIGNS}
    records = []
    for design, dimension, replicate in itertools.product(generators, dimensions, range(repeats)):
        X, is_outlier = generators[design](rows, dimension, share, replicate, seed)
        for record in _evaluate_detectors(detectors, X, is_outlier, seed):
            records.append({"design": design, "d": dimension} | record)
    return summarise(pd.DataFrame(records), ["design", "detector", "d"], RANKING_METRICS)


def run_real_detection(
    dataset_files: Mapping[str, Path],
    detectors: Mapping[str, str],
    share: float,
    draws: int,
    seed: int,
) -> pd.DataFrame:
    """Ranking metrics on the replication's tasks from the real data sets."""
    records = []
    for name, dataset in load_benchmark(dataset_files).items():
        for X, is_outlier in generate_tasks(name, dataset, share, draws, seed):
            for record in _evaluate_detectors(detectors, X, is_outlier, seed):
                records.append({"data": name} | record)
    return summarise(pd.DataFrame(records), ["data", "detector"], RANKING_METRICS)


def generate_user_replicate(
    reference: str, n_samples: int, n_features: int, share: float, replicate: int, seed: int
) -> tuple[Floats, Mask]:
    """Call a user's design, and check that it returns (X, is_outlier) of the requested shape."""
    rng = generator(seed, reference, n_features, replicate)
    result = import_object(reference)(n_samples, n_features, round(share * n_samples), rng)
    if not isinstance(result, tuple) or len(result) != 2:
        raise InputError("it should return the pair (X, is_outlier)")
    X, is_outlier = np.asarray(result[0], dtype=float), np.asarray(result[1])
    if X.shape != (n_samples, n_features) or not np.isfinite(X).all():
        raise InputError(f"X should hold finite numbers in the shape {(n_samples, n_features)}")
    if is_outlier.shape != (n_samples,) or set(is_outlier.tolist()) != {False, True}:
        raise InputError("is_outlier should be True or False for each row, and contain both")
    return X, is_outlier.astype(bool)


def _evaluate_detectors(
    detectors: Mapping[str, str], X: Floats, is_outlier: Mask, seed: int
) -> Iterator[dict[str, Any]]:
    models = fit_detectors(REFERENCE_DETECTORS, X, seed)
    scores = {name: get_training_scores(model, X) for name, model in models.items()}
    for name, reference in detectors.items():
        scores[name] = score_outliers(import_object(reference), X, seed)
    for name in scores:
        yield {"detector": name} | compute_ranking_metrics(is_outlier, scores[name])
