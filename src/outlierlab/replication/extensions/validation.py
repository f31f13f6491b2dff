"""Tries each of the user's methods on a small input, before any job starts."""

import io
import warnings
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from outlierlab.classifiers import CLASSIFIERS
from outlierlab.core.errors import InputError
from outlierlab.core.importing import import_object
from outlierlab.evaluation.adapters import predict_outliers, score_features, score_outliers
from outlierlab.replication.datasets.synthetic import DESIGNS
from outlierlab.replication.extensions.detection import REFERENCE_DETECTORS, generate_user_replicate
from outlierlab.selection import ALL_SELECTORS

TRIAL_ROWS = 300
RESERVED_NAMES = {
    "classifiers": list(CLASSIFIERS),
    "selectors": ["none", *ALL_SELECTORS],
    "detectors": list(REFERENCE_DETECTORS),
    "designs": list(DESIGNS),
}
ROLES = {
    "classifiers": "a classifier, with `fit(X, y)` and `predict(X)`",
    "selectors": "a selector, which is a function from (X, y) to the columns' scores",
    "detectors": "a detector",
    "designs": "a design, which is a function of (n_samples, n_features, n_outliers, rng)",
}


def check_extensions(config: Mapping[str, Any]) -> None:
    """Raises InputError for the first method that cannot be imported or used."""
    for kind, methods in config["extensions"].items():
        for name, reference in methods.items():
            setting = f"extensions.{kind}.{name}"
            if name in RESERVED_NAMES[kind]:
                raise InputError(f"{setting} has the name of one of ours. Choose another name.")
            problem = "cannot be imported"
            try:
                # Standard output may be a graph or a summary that Snakemake is printing.
                with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
                    import_object(reference)
                    problem = f"cannot serve as {ROLES[kind]}"
                    _try_method(kind, reference, config)
            except (Exception, SystemExit) as error:  # the user's code can raise anything
                message = f"{setting}: {reference} {problem}: {_describe_error(error)}."
                raise InputError(message) from error


def _try_method(kind: str, reference: str, config: Mapping[str, Any]) -> None:
    """The input resembles the real one: nine grades from 1 to 10, or Gaussian columns."""
    seed, synthetic = config["seed"], config["synthetic"]
    rng = np.random.default_rng(seed)
    grades = rng.integers(1, 11, (TRIAL_ROWS, 9)).astype(float)
    labels = grades[:, :3].mean(axis=1) > 6
    if kind == "classifiers":
        for X in (grades, grades[:, : config["protocol"]["n_features"]]):
            predict_outliers(reference, X, labels, X[::2], seed)
    elif kind == "selectors":
        score_features(reference, grades, labels, seed)
    elif kind == "detectors":
        for dimension in (min(synthetic["dimensions"]), max(synthetic["dimensions"])):
            X = rng.standard_normal((TRIAL_ROWS, dimension))
            score_outliers(import_object(reference), X, seed)
    else:
        for dimension in synthetic["dimensions"]:
            rows, share = synthetic["rows"], synthetic["share"]
            generate_user_replicate(reference, rows, dimension, share, 0, seed)


def _describe_error(error: BaseException) -> str:
    text = " ".join(str(error).split()).rstrip(".")
    return text if isinstance(error, InputError) else f"{type(error).__name__}: {text}"
