"""The sweep over k from one search, against PyOD's KNN and LOF refitted at each k."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import yaml
from pyod.models.knn import KNN
from pyod.models.lof import LOF

from benchmarks.harness import Row, agree, in_turns, peak_megabytes
from outlierlab.detectors import fit_together, make_detector
from outlierlab.replication.bhutada.k_sweep import SWEPT_DETECTORS, list_k_settings
from outlierlab.replication.datasets.benchmark import generate_tasks, load_benchmark

ROOT = Path(__file__).parents[1]
DATASET_NAMES = ["yeast", "cells", "digit_pixels", "musk", "hiva", "nci60"]  # of every shape


def _sweep_with_one_search(X: np.ndarray, k_values: list[int]) -> list[np.ndarray]:
    """Fit all four swept detectors, and return the scores of k-NN distance."""
    models = {
        (name, k): make_detector(name).set_params(n_neighbors=k)
        for name in SWEPT_DETECTORS
        for k in k_values
    }
    fit_together(list(models.values()), X)
    return [models["knn_distance", k].outlier_scores_ for k in k_values]


def _sweep_with_pyod(X: np.ndarray, k_values: list[int], threads: int) -> list[np.ndarray]:
    for k in k_values:
        LOF(n_neighbors=k, n_jobs=threads).fit(X)
    return [KNN(n_neighbors=k, n_jobs=threads).fit(X).decision_scores_ for k in k_values]


def time_k_sweep(threads: int) -> Iterator[Row]:
    settings = yaml.safe_load((ROOT / "config.yaml").read_bytes())["tasks"]
    paths = {name: ROOT / f"data/benchmark/{name}.npz" for name in DATASET_NAMES}
    for name, dataset in load_benchmark(paths).items():
        X, _ = next(generate_tasks(name, dataset, settings["share"], 1, seed=1))
        k_settings = list_k_settings(len(X), settings["neighbors"], settings["neighbor_fractions"])
        k_values = sorted({setting["k"] for setting in k_settings})
        runs = {
            "ours": partial(_sweep_with_one_search, X, k_values),
            "PyOD": partial(_sweep_with_pyod, X, k_values, threads),
        }
        seconds, answers = in_turns(runs)
        agree(np.allclose(answers["ours"], answers["PyOD"]), f"k-NN distance on {name}")
        work = f"{name} {len(X):,} x {X.shape[1]:,}"
        yield Row(
            "k_sweep", work, threads, seconds.pop("ours"), seconds, peak_megabytes(runs["ours"])
        )
