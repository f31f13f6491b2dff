"""Evaluate methods on an outlier class that training excludes (the paper's Section 1.4)."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from outlierlab.core.arrays import Indices, Mask
from outlierlab.core.seeds import generator
from outlierlab.evaluation.protocol import Protocol
from outlierlab.replication.datasets.benchmark import Dataset, load_benchmark, verify_benchmark_file
from outlierlab.replication.kurian.holdout import (
    evaluate_prediction,
    predict_with_classifiers,
    predict_with_detectors,
    sample_test_mask,
    summarize_replicates,
)

DETECTOR_NAMES = ["one_class_svm", "fuzzy_art", "knn_distance"]
MIN_UNSEEN_ROWS = 10  # With fewer rows in the excluded class, its recall is too coarse.


class NoveltySplit(NamedTuple):
    """The row masks of one replicate."""

    is_normal: Mask
    is_unseen: Mask  # One outlier class, all of whose rows are test rows.
    is_test: Mask


def run_novelty(
    dataset_files: Mapping[str, Path], class_file: Path, protocol: Protocol, seed: int, draws: int
) -> dict[str, pd.DataFrame]:
    """Evaluate each method on held-out outliers of the seen classes, and on the unseen class.

    Classifiers are fitted on normal rows and the seen classes, and one-class models on normal rows
    alone. `class_file` names the data sets, and has the original class of each of their rows.
    Returns `draws` `replicates` for each data set, and their `summary`.
    """
    verify_benchmark_file(class_file)
    datasets = load_benchmark(dataset_files)
    replicates = pd.DataFrame(
        row
        for name, classes in pd.read_csv(class_file).groupby("dataset")["class"]
        for row in evaluate_dataset(
            name, datasets[name], classes.to_numpy(), protocol.decision_table, seed, draws
        )
    )
    summary = summarize_replicates(replicates, ["data", "mode", "method", "kind"])
    return {"replicates": replicates, "summary": summary}


def sample_split(is_normal: Mask, classes: Indices, rng: Generator) -> NoveltySplit:
    """Sample the unseen outlier class and the test rows."""
    labels, class_sizes = np.unique(classes[~is_normal], return_counts=True)
    is_unseen = classes == rng.choice(labels[class_sizes >= MIN_UNSEEN_ROWS])
    return NoveltySplit(is_normal, is_unseen, sample_test_mask(classes, rng) | is_unseen)


def evaluate_dataset(
    name: str,
    dataset: Dataset,
    classes: Indices,
    weka_version: str,
    seed: int,
    replicate_count: int,
) -> Iterator[dict[str, Any]]:
    X = dataset.X
    for replicate in range(replicate_count):
        rng = generator(seed, "novelty", name, replicate)
        is_normal, is_unseen, is_test = sample_split(~dataset.is_outlier, classes, rng)
        predictions_by_mode = {
            "supervised": predict_with_classifiers(
                X[~is_test], ~is_normal[~is_test], X[is_test], weka_version
            ),
            "semi_supervised": predict_with_detectors(
                X[~is_test & is_normal], X[is_test], DETECTOR_NAMES, seed
            ),
        }
        outlier_masks = {"seen": ~is_normal & ~is_unseen, "unseen": is_unseen}
        for mode, predictions in predictions_by_mode.items():
            for prediction in predictions:
                for kind, is_outlier in outlier_masks.items():
                    yield {
                        "data": name,
                        "draw": replicate,
                        "mode": mode,
                        "method": prediction.method,
                        "kind": kind,
                        **evaluate_prediction(prediction, is_normal[is_test], is_outlier[is_test]),
                    }
