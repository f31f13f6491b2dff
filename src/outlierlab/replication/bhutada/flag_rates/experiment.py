"""The recall and false positive rate of the paper's two rules for flagging rows."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import Generator

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.seeds import generator
from outlierlab.detectors import IQR, EntropyAntiHub, KNNDistance, fit_together
from outlierlab.evaluation.statistics import compute_flag_rates, mean_of
from outlierlab.replication.datasets.benchmark import (
    MIN_WIDE_COLUMN_COUNT,
    generate_tasks,
    load_benchmark,
)
from outlierlab.replication.datasets.synthetic import DESIGNS, generate_replicate


def run_flag_rates(
    dataset_files: Mapping[str, Path],
    real_share: float,
    real_draws: int,
    rows: int,
    dimension: int,
    share: float,
    repeats: int,
    seed: int,
) -> pd.DataFrame:
    """Return each rule's mean rates, on the synthetic designs and on the wide real data sets.

    `estimate` is the recall minus the false alarms. The rows of `kind` "real_mean" average the real
    data sets, and their interval is over data sets instead of replicates.
    """

    def generate_all_tasks() -> Iterator[tuple[str, str, int, tuple[Floats, Mask]]]:
        for design in DESIGNS:
            for replicate in range(repeats):
                task = generate_replicate(design, rows, dimension, share, replicate, seed)
                yield "synthetic", design, replicate, task
        for name, dataset in load_benchmark(dataset_files).items():
            if dataset.X.shape[1] >= MIN_WIDE_COLUMN_COUNT:
                tasks = generate_tasks(name, dataset, real_share, real_draws, seed)
                for replicate, task in enumerate(tasks):
                    yield "real", name, replicate, task

    replicates = pd.DataFrame(
        {"kind": kind, "dataset": name, "rule": rule} | rates
        for kind, name, replicate, task in generate_all_tasks()
        for rule, rates in evaluate_rules(*task, generator(seed, "half", name, replicate)).items()
    )
    by_dataset = _summarize_rates(replicates)
    real_means = by_dataset[by_dataset.kind == "real"].assign(kind="real_mean", dataset="all")
    return pd.concat([_summarize_rates(real_means), by_dataset])


def _summarize_rates(rates: pd.DataFrame) -> pd.DataFrame:
    key_columns = ["kind", "dataset", "rule"]
    return pd.DataFrame(
        dict(zip(key_columns, key, strict=True))
        | rows[["recall", "false_alarms"]].mean().to_dict()
        | mean_of(rows.recall - rows.false_alarms).interval(-1, 1)
        for key, rows in rates.groupby(key_columns, sort=False)
    )


def evaluate_rules(X: Floats, is_outlier: Mask, rng: Generator) -> dict[str, dict[str, float]]:
    """Apply both readings of the IQR rule, and the entropy threshold in both modes.

    The semi-supervised detector is fitted on a random half of the inliers, and tested on the rest
    of the rows. Every detector has its default k.
    """
    cell_fences, knn, entropy = IQR(), KNNDistance(), EntropyAntiHub()
    fit_together([cell_fences, knn, entropy], X)
    distance_fences = IQR().fit(knn.outlier_scores_[:, None])
    flags = {
        "any_cell": cell_fences.outside_fences(X).any(axis=1),
        "knn_fences": knn.outlier_scores_ > distance_fences.upper_fence_,
        "entropy_unsupervised": entropy.outlier_scores_ > entropy.threshold_,
    }
    rates = {rule: compute_flag_rates(is_outlier, flags[rule]) for rule in flags}
    inlier_indices = rng.permutation(np.flatnonzero(~is_outlier))
    is_train = np.isin(np.arange(len(X)), inlier_indices[: len(inlier_indices) // 2])
    is_flagged = EntropyAntiHub().fit(X[is_train]).predict(X[~is_train]) == -1
    rates["entropy_semi_supervised"] = compute_flag_rates(is_outlier[~is_train], is_flagged)
    return rates
