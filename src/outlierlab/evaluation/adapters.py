"""Runs a user's own classifier, selector or detector, which is named as "module:Name"."""

import copy
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.errors import InputError
from outlierlab.core.importing import import_object
from outlierlab.selection import ALL_SELECTORS

SEED_PARAMETERS = ("random_state", "seed")


def predict_outliers(
    reference: str, X_train: Floats, y_train: Mask, X_test: Floats, seed: int
) -> Mask:
    """Fit a new classifier on the labels 0 and 1, and return the test rows that it assigns to 1."""
    classifier = _make_estimator(import_object(reference), seed)
    _require_methods(classifier, "fit", "predict")
    if not (isinstance(classifier, BaseEstimator) and get_tags(classifier).input_tags.allow_nan):
        X_train, X_test = _impute_medians(X_train, X_test)
    classifier.fit(X_train.copy(), y_train.astype(int))
    predictions = _check_length(classifier.predict(X_test.copy()), len(X_test), "row")
    if not np.isin(predictions, (0, 1)).all():
        raise InputError("`predict` should return the labels 0 and 1")
    return predictions == 1


def score_features(reference: str, X: Floats, y: Mask, seed: int) -> Floats:
    """One score for each column, from a scikit-learn score function. Higher is better."""
    function = import_object(reference)
    if inspect.isclass(function):
        raise InputError("a selector should be a function of (X, y), such as f_classif")
    if function not in ALL_SELECTORS.values():  # ours accept missing values
        (X,) = _impute_medians(X)
    result = _call_with_seed(function, seed, X.copy(), y.astype(int))
    scores = result[0] if isinstance(result, tuple) else result  # (scores, p_values)
    scores = _check_length(scores, X.shape[1], "column")
    return np.where(np.isnan(scores), -np.inf, scores)  # f_classif gives NaN for a constant column


def score_outliers(method: Any, X: Floats, seed: int) -> Floats:
    """One score for each row, higher for outliers, from a detector fitted on X or a function."""
    if inspect.isclass(method) or hasattr(method, "fit"):
        scores = _fit_and_score(_make_estimator(method, seed), X.copy())
    else:
        scores = _call_with_seed(method, seed, X.copy())
    scores = _check_length(scores, len(X), "row")
    if np.isnan(scores).any():
        raise InputError("its scores include NaN")
    return scores


def _fit_and_score(detector: Any, X: Floats) -> Any:
    _require_methods(detector, "fit")
    detector.fit(X)
    last_step = detector
    while isinstance(last_step, Pipeline):
        last_step = last_step[-1]
    if hasattr(last_step, "decision_scores_"):  # PyOD, where higher is more outlying
        return last_step.decision_scores_
    if hasattr(last_step, "negative_outlier_factor_"):  # LOF, where no row is its own neighbor
        return -last_step.negative_outlier_factor_
    if hasattr(last_step, "outlier_scores_"):  # this package's detectors
        return last_step.outlier_scores_
    for name in ("score_samples", "decision_function"):  # scikit-learn: lower is more outlying
        if hasattr(detector, name):
            return np.negative(getattr(detector, name)(X))
    raise InputError("it has no `score_samples`, `decision_function` or `decision_scores_`")


def _make_estimator(method: Any, seed: int) -> Any:
    """A new, seeded estimator from a class, a function that returns one, or an instance."""
    if hasattr(method, "fit") and not inspect.isclass(method):
        estimator = copy.deepcopy(method)
    else:
        estimator = _call_with_seed(method, seed)
    if hasattr(estimator, "get_params"):  # the steps of a pipeline take seeds too
        for name, value in estimator.get_params().items():
            if name.rpartition("__")[2] in SEED_PARAMETERS and value is None:
                estimator.set_params(**{name: seed})
    return estimator


def _call_with_seed(function: Callable[..., Any], seed: int, *arguments: Any) -> Any:
    parameters = inspect.signature(function).parameters
    return function(*arguments, **{name: seed for name in SEED_PARAMETERS if name in parameters})


def _impute_medians(X_train: Floats, *others: Floats) -> list[Floats]:
    """Replace missing values by the training medians, so that no test row informs the model."""
    matrices = [X_train, *others]
    if not any(np.isnan(X).any() for X in matrices):
        return matrices
    imputer = SimpleImputer(strategy="median", keep_empty_features=True).fit(X_train)
    return [imputer.transform(X) for X in matrices]


def _require_methods(estimator: Any, *names: str) -> None:
    for name in names:
        if not hasattr(estimator, name):
            raise InputError(f"it has no `{name}` method")


def _check_length(values: Any, expected_length: int, unit: str) -> Floats:
    array = np.asarray(values, dtype=float)
    array = array[:, 0] if array.shape == (expected_length, 1) else array
    if array.shape != (expected_length,):
        raise InputError(
            f"it should return one value for each {unit}, {expected_length} in all, but returned "
            f"the shape {array.shape}"
        )
    return array
