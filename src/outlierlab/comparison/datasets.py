"""The tasks of a comparison: replicates of the shipped benchmark, or a user's own data sets."""

import os
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from outlierlab.core.checks import finite_matrix
from outlierlab.core.errors import InputError
from outlierlab.replication.datasets.benchmark import (
    Dataset,
    generate_tasks,
    load_benchmark,
    standardize_columns,
)
from outlierlab.workflow import DEFAULT_CONFIG, PROJECT_DIRECTORY

DatasetSource = str | os.PathLike[str] | Mapping[str, tuple[Any, Any]] | None
TaskFactory = Callable[[], Iterable[Dataset]]
"""Yields the replicates of one data set. A worker calls it, so that they need not be stored."""


def prepare_tasks(datasets: DatasetSource, seed: int) -> dict[str, TaskFactory]:
    """Check every data set, so that bad input is refused before any detector runs."""
    if datasets is None:
        settings = yaml.safe_load(DEFAULT_CONFIG.read_bytes())["tasks"]
        paths = sorted((PROJECT_DIRECTORY / "data/benchmark").glob("*.npz"))
        return {
            name: partial(generate_tasks, name, dataset, settings["share"], settings["draws"], seed)
            for name, dataset in load_benchmark({path.stem: path for path in paths}).items()
        }
    if isinstance(datasets, str | os.PathLike):
        datasets = _read_directory(Path(datasets))
    if not isinstance(datasets, Mapping) or not datasets:
        raise InputError("`datasets` should be a directory, or a mapping from names to (X, y).")
    tasks: dict[str, TaskFactory] = {}
    for name, pair in datasets.items():
        try:
            tasks[str(name)] = partial(list, [_validate_dataset(pair)])
        except InputError as error:
            raise InputError(f"Data set {name!r}: {error}") from None
    return tasks


def _read_directory(directory: Path) -> dict[str, tuple[Any, Any]]:
    if not directory.is_dir():
        raise InputError(f"{directory}: there is no such directory of data sets.")
    datasets = {}
    for path in sorted(directory.glob("[!.]*.[nN][pP][zZ]")):
        try:
            with np.load(path) as arrays:
                datasets[path.stem] = arrays["X"], arrays["y"]
        except (EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile):
            raise InputError(
                f"{path}: it should hold the numeric arrays X and y, as written by "
                "numpy.savez(path, X=X, y=y)."
            ) from None
    if not datasets:
        raise InputError(f"{directory}: it holds no .npz file.")
    return datasets


def _validate_dataset(pair: Any) -> Dataset:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError("it should be a pair (X, y).")
    X, y = finite_matrix(pair[0]), np.squeeze(pair[1])
    if y.shape != (len(X),):
        raise InputError(f"y should have one label for each of {len(X)} rows, not shape {y.shape}.")
    if set(y.tolist()) != {0, 1}:
        raise InputError("y should be 1 for outliers and 0 for inliers, and should contain both.")
    X = standardize_columns(X)
    if not X.size:
        raise InputError("every column of X is constant.")
    return Dataset(X, y == 1)
