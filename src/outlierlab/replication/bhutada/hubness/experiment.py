"""Hubness in uniform and real data. N_k counts the rows that have a row among their k nearest."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics.pairwise import euclidean_distances

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.seeds import generator
from outlierlab.evaluation.statistics import summarise
from outlierlab.neighbors import Graph, Rows
from outlierlab.replication.datasets.benchmark import (
    MIN_WIDE_COLUMN_COUNT,
    load_benchmark,
    standardize_columns,
)

UNIFORM_METRICS = ["skewness", "share_never_neighbour", "spearman_with_centre_distance"]
REAL_METRICS = ["skewness", "share_never_neighbour", "nearest_over_farthest"]
REAL_NEIGHBOR_COUNT = 10
SUBSET_DIMENSIONS = (3, 10, 30, MIN_WIDE_COLUMN_COUNT)
SUBSET_REPLICATE_COUNT = 5  # for each of SUBSET_DIMENSIONS


def run_hubness(
    dataset_files: Mapping[str, Path],
    rows: int,
    neighbors: int,
    dimensions: Sequence[int],
    repeats: int,
    seed: int,
) -> pd.DataFrame:
    """Measure hubness in uniform data, and in each wide data set as its columns are added.

    The rows of `kind` "increase" are the mean change in the real data sets, from the fewest columns
    to all of them.
    """
    uniform = pd.DataFrame(
        _measure_uniform_data(rows, dimension, neighbors, replicate, seed)
        for dimension, replicate in itertools.product(dimensions, range(repeats))
    )
    real = pd.DataFrame(
        record
        for name, dataset in load_benchmark(dataset_files).items()
        if dataset.X.shape[1] >= MIN_WIDE_COLUMN_COUNT
        for record in measure_column_subsets(standardize_columns(dataset.X), name, seed)
    )
    by_dataset = real.groupby(["dataset", "d"]).mean().groupby("dataset")
    increases = (by_dataset.last() - by_dataset.first()).assign(dataset="all")
    no_limits = -math.inf, math.inf
    summaries = {
        "synthetic": summarise(uniform, ["dataset", "d"], UNIFORM_METRICS, no_limits),
        "real": summarise(real, ["dataset", "d"], REAL_METRICS, no_limits),
        "increase": summarise(
            increases.reset_index(drop=True), ["dataset"], REAL_METRICS, no_limits
        ),
    }
    return pd.concat(summaries, names=["kind"]).reset_index(level="kind")


def _measure_uniform_data(
    row_count: int, dimension: int, k: int, replicate: int, seed: int
) -> dict[str, Any]:
    X = generator(seed, "hubness", dimension, replicate).random((row_count, dimension))
    graph = Graph(Rows(X), k)
    counts = graph.occurrences(k)[graph.rows.inverse]
    correlation = stats.spearmanr(counts, np.linalg.norm(X - 0.5, axis=1)).statistic
    setting = {"dataset": "uniform", "d": dimension}
    return (
        setting | {"spearman_with_centre_distance": correlation} | _compute_hubness_metrics(counts)
    )


def measure_column_subsets(features: Floats, name: str, seed: int) -> Iterator[dict[str, Any]]:
    """Yield the metrics of random subsets of the columns, and last those of all the columns."""
    full_dimension = features.shape[1]
    subsets = [
        (dimension, replicate)
        for dimension in SUBSET_DIMENSIONS
        for replicate in range(SUBSET_REPLICATE_COUNT)
    ]
    for dimension, replicate in [*subsets, (full_dimension, 0)]:
        rng = generator(seed, "columns", name, dimension, replicate)
        X = features.take(rng.permutation(full_dimension)[:dimension], axis=1)
        graph = Graph(Rows(X), REAL_NEIGHBOR_COUNT)
        max_distances = np.sqrt(euclidean_distances(graph.rows.points, squared=True).max(axis=1))
        ratio = np.average(graph.radius(1) / max_distances, weights=graph.rows.weights)
        counts = graph.occurrences(REAL_NEIGHBOR_COUNT)[graph.rows.inverse]
        setting = {"dataset": name, "d": dimension}
        yield setting | {"nearest_over_farthest": ratio} | _compute_hubness_metrics(counts)


def _compute_hubness_metrics(counts: Indices) -> dict[str, float]:
    return {"skewness": stats.skew(counts), "share_never_neighbour": float(np.mean(counts == 0))}
