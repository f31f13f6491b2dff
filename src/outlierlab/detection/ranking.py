"""Fits a detector to a user's table, and scores the rows."""

import pandas as pd

from outlierlab.core.errors import InputError
from outlierlab.detection.calibration import compute_held_out_scores
from outlierlab.detection.result import Ranking
from outlierlab.detectors import Detector
from outlierlab.evaluation.preparation import Numbers, Preparation
from outlierlab.neighbors import Rows

# Time for a search among all rows grows with their square, so beyond this a sample stands in.
MAX_SEARCHED_ROWS, SAMPLE_SIZE = 100_000, 20_000
MAX_CELLS = 250_000_000  # once categories are encoded: 2 GB


def rank_rows(
    detector: Detector, numbers: Numbers, features: pd.DataFrame, train: pd.DataFrame | None
) -> Ranking:
    """Fit `detector` to `train`, or else to `features`. `numbers` says how to scale them."""
    reference = features if train is None else train
    preparation = Preparation(reference, numbers)
    if preparation.width * max(len(reference), len(features)) > MAX_CELLS:
        raise InputError(
            f"its categories make {preparation.width:,} columns, which is over the limit of "
            f"{MAX_CELLS:,} cells. Set some aside with `ignore`."
        )
    detector, X = preparation.inform(detector), preparation(features)
    training = X if train is None else preparation(train)
    if len(training) > MAX_SEARCHED_ROWS and detector.quadratic:
        detector.fit(Rows(training).sample(SAMPLE_SIZE))
        sample_size, scores = SAMPLE_SIZE, -detector.score_samples(training)
    else:
        scores = detector.fit(training).outlier_scores_
        sample_size = getattr(detector, "n_sampled_", len(training))
    training_scores = scores
    if train is not None:
        scores = -detector.score_samples(X)
        if detector.contamination != "auto":
            training_scores = compute_held_out_scores(
                detector, numbers, train, training, training_scores
            )
            detector.calibrate_threshold(training_scores)
    return Ranking(
        detector, preparation, features, reference, X, scores, training_scores, sample_size
    )
