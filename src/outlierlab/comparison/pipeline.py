"""`compare_detectors`."""

import logging
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import joblib
import platformdirs

from outlierlab.comparison.datasets import DatasetSource, prepare_tasks
from outlierlab.comparison.jobs import run_jobs
from outlierlab.comparison.result import ComparisonResult
from outlierlab.core.checks import check_integer
from outlierlab.core.errors import InputError
from outlierlab.evaluation.detector_set import DISTINCT_DETECTORS, score_with_defaults

logger = logging.getLogger(__name__)


def compare_detectors(
    detectors: Mapping[str, Any] | None = None,
    datasets: DatasetSource = None,
    *,
    seed: int = 1,
    cores: int | None = None,
    checkpoint_directory: str | os.PathLike[str] | None = None,
) -> ComparisonResult:
    """Rank `detectors` together with the replication's detectors, on many labelled data sets.

    Parameters
    ----------
    detectors : mapping from names to detectors, optional
        Each is a scikit-learn outlier detector, a PyOD detector, or a function from X to scores
        that are higher for outliers. A class is called with no arguments but a seed.
    datasets : directory, or mapping from names to (X, y), optional
        By default, the replication's tasks from the shipped benchmark. A directory holds .npz files
        with the arrays X and y, where y is 1 for outliers and 0 for inliers. Your own data sets are
        standardized, but not subsampled.
    seed : int, default=1
        Seeds the benchmark's replicates, and each detector that takes a seed and has none.
    cores : int, optional
        The number of worker processes. By default, one for each core.
    checkpoint_directory : path, optional
        Where finished results wait until the run is complete, so that the same call resumes an
        interrupted run. By default, a directory in the user's cache.

    Returns
    -------
    ComparisonResult
        With `scores`, `ranks`, `pairwise_tests`, `answer` and `plot_ranks()`.
    """
    user_detectors = _validate_detectors({} if detectors is None else detectors)
    seed = check_integer("seed", seed, 0)
    worker_count = joblib.cpu_count() if cores is None else check_integer("cores", cores)
    references = {
        f"{name} (reference)" if name in user_detectors else name: partial(
            score_with_defaults, name
        )
        for name in DISTINCT_DETECTORS
    }
    directory = Path(checkpoint_directory or platformdirs.user_cache_path("outlierlab"))
    tasks = prepare_tasks(datasets, seed)
    scores = run_jobs(user_detectors | references, tasks, seed, worker_count, directory)
    for row in scores.dropna(subset="error").drop_duplicates(["detector", "error"]).itertuples():
        logger.warning("%r failed on %r: %r", row.detector, row.dataset, row.error)
    return ComparisonResult(scores, list(user_detectors))


def _validate_detectors(detectors: Any) -> dict[str, Any]:
    if not isinstance(detectors, Mapping):
        raise InputError("`detectors` should map names to detectors, as in {'mine': MyDetector()}.")
    for name, detector in detectors.items():
        if not (callable(detector) or hasattr(detector, "fit")):
            raise InputError(f"Detector {name!r} is not a function, and has no `fit` method.")
    return {str(name): detector for name, detector in detectors.items()}
