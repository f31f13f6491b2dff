"""The real data sets in data/benchmark/, and the outlier detection tasks made from them."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.seeds import generator
from outlierlab.replication.datasets.integrity import verify_checksum

CHECKSUM_FILE = "SHA256SUMS"
MIN_WIDE_COLUMN_COUNT = 100
MIN_OUTLIER_COUNT = 5  # with fewer, a task's ROC AUC is too coarse


class Dataset(NamedTuple):
    X: Floats
    is_outlier: Mask


def verify_benchmark_file(path: Path) -> None:
    """Check a file against the list of checksums in its directory."""
    lines = path.with_name(CHECKSUM_FILE).read_text("utf-8").splitlines()
    checksums = {name: checksum for checksum, name in map(str.split, lines)}
    verify_checksum(path, checksums.get(path.name, ""))


def load_benchmark(dataset_files: Mapping[str, Path]) -> dict[str, Dataset]:
    """Each data set by name, as stored: its outliers are not rare, and its columns not scaled."""
    datasets = {}
    for name, path in dataset_files.items():
        verify_benchmark_file(path)
        with np.load(path) as arrays:
            datasets[name] = Dataset(arrays["X"].astype(float), arrays["y"] == 1)
    return datasets


def generate_tasks(
    name: str, dataset: Dataset, contamination: float, replicate_count: int, seed: int
) -> Iterator[Dataset]:
    """Yield standardized replicates with every inlier, and outliers sampled to `contamination`."""
    outlier_indices = np.flatnonzero(dataset.is_outlier)
    exact_count = np.count_nonzero(~dataset.is_outlier) * contamination / (1 - contamination)
    outlier_count = max(MIN_OUTLIER_COUNT, math.floor(round(exact_count, 9)))
    for replicate in range(replicate_count):
        rng = generator(seed, "task", name, replicate)
        is_kept = ~dataset.is_outlier
        is_kept[rng.permutation(outlier_indices)[:outlier_count]] = True
        yield Dataset(standardize_columns(dataset.X[is_kept]), dataset.is_outlier[is_kept])


def standardize_columns(X: Floats) -> Floats:
    """Drop the constant columns, and give the others a mean of 0 and a variance of 1."""
    X = np.ascontiguousarray(X[:, np.ptp(X, axis=0) > 0])
    return (X - X.mean(axis=0)) / X.std(axis=0)
