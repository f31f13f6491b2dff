"""Detector accuracy on outlier tasks made from the real data sets."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from outlierlab.evaluation.detector_set import DISTINCT_DETECTORS
from outlierlab.replication.bhutada.k_sweep import list_k_settings, sweep_k
from outlierlab.replication.bhutada.real_detection.properties import measure_properties
from outlierlab.replication.bhutada.real_detection.settings import TaskSettings
from outlierlab.replication.datasets.benchmark import generate_tasks, load_benchmark


def run_real_tasks(
    dataset_files: Mapping[str, Path], tasks: TaskSettings, seed: int
) -> dict[str, pd.DataFrame]:
    """Return the ranking metrics of all `replicates`, and each data set's mean `properties`."""
    records, properties = [], []
    for name, dataset in load_benchmark(dataset_files).items():
        replicates = generate_tasks(name, dataset, tasks.share, tasks.draws, seed)
        for replicate, (X, is_outlier) in enumerate(replicates):
            k_settings = list_k_settings(len(X), tasks.neighbors, tasks.neighbor_fractions)
            for record in sweep_k(X, is_outlier, k_settings, DISTINCT_DETECTORS, seed):
                records.append({"dataset": name, "replicate": replicate} | record)
            size = {"row_count": len(X), "column_count": dataset.X.shape[1]}
            properties.append({"dataset": name} | size | measure_properties(X))
    return {
        "replicates": pd.DataFrame(records),
        "properties": pd.DataFrame(properties).groupby("dataset", as_index=False).mean(),
    }
