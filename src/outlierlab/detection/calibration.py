"""The scores that training rows would get as new rows."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from outlierlab.core.arrays import Floats
from outlierlab.detectors import Detector, SparsityCoefficient
from outlierlab.evaluation.preparation import Numbers, Preparation
from outlierlab.neighbors import Rows

FOLDS = 10
MIN_DISTINCT_ROWS = 20  # with fewer, the loss of a fold changes the detector too much
MAX_ROWS = 20_000  # with more, a row has little influence on its own score


def compute_held_out_scores(
    detector: Detector, numbers: Numbers, features: pd.DataFrame, X: Floats, scores: Floats
) -> Floats:
    """Each row's score from a copy of `detector`, and an encoding, that have not seen the row.

    A model fits its own rows better than new ones, so a threshold from its training `scores` is too
    low. `X` is the encoding of `features`. Equal rows share a fold, and the folds do not depend on
    the row order.
    """
    if len(X) > MAX_ROWS or len((rows := Rows(X)).points) < MIN_DISTINCT_ROWS:
        return scores
    folds = np.random.default_rng(0).permutation(len(rows.points))[rows.inverse] % FOLDS
    held_out_scores = np.empty(len(X))
    for fold in range(FOLDS):
        is_held_out = folds == fold
        model, encoded = _clone_with_fitted_parameters(detector, int((~is_held_out).sum())), X
        if numbers is not Numbers.RAW:
            encode = Preparation(features[~is_held_out], numbers)
            model, encoded = encode.inform(model), encode(features)
        model.fit(encoded[~is_held_out])
        held_out_scores[is_held_out] = -model.score_samples(encoded[is_held_out])
    if isinstance(detector, SparsityCoefficient):
        # Its scores grow with the row count, so the smaller fits alone give too low a threshold.
        held_out_scores = np.maximum(held_out_scores, scores)
    # A row with a duplicate would, as a new row, get the duplicate's score.
    return np.where(rows.weights[rows.inverse] > 1, scores, held_out_scores)


def _clone_with_fitted_parameters(detector: Detector, row_count: int) -> Detector:
    """Fix each parameter that the fit chose, such as k, since it sets the scale of the scores."""
    parameters: dict[str, Any] = {
        name: getattr(detector, f"{name}_")
        for name in detector.get_params(deep=False)
        if isinstance(getattr(detector, f"{name}_", None), int | float)
    }
    parameters.pop("threshold", None)  # the parameter names a rule, and `threshold_` is its result
    if "n_neighbors" in parameters:
        parameters["n_neighbors"] = min(parameters["n_neighbors"], row_count - 1)
    return clone(detector).set_params(**parameters)
