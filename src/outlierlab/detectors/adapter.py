"""A plain scikit-learn detector, behind this package's interface."""

import numpy as np
from sklearn.base import BaseEstimator, clone

from outlierlab.core.arrays import Floats
from outlierlab.detectors.base import Detector
from outlierlab.neighbors import Rows


class Adapter(Detector):
    """Gives a scikit-learn detector the cut-off, reasons and repeatability of the others.

    Parameters
    ----------
    estimator : estimator with `fit` and `score_samples`
        A copy is fitted on the sorted rows, with `novelty=True` if it has that parameter, and
        with `random_state=0` if it has no seed.
    contamination : float, default=0.05
        The share of the training rows to flag. It replaces the estimator's own cut-off.

    Attributes
    ----------
    estimator_ : estimator
        The fitted copy.
    """

    quadratic = True  # it may be, as OneClassSVM is

    def __init__(self, estimator: BaseEstimator, contamination: float = 0.05) -> None:
        self.estimator = estimator
        self.contamination = contamination

    def _fit(self, rows: Rows) -> Floats:
        self.estimator_ = model = clone(self.estimator)
        if "random_state" in model.get_params() and model.random_state is None:
            model.set_params(random_state=0)
        if "novelty" in model.get_params():
            model.set_params(novelty=True)
        model.fit(np.repeat(rows.points, rows.weights, axis=0))
        if hasattr(model, "negative_outlier_factor_"):  # so that no row is its own neighbour
            return -model.negative_outlier_factor_[rows.starts[:-1]]
        return self._score(rows.points)

    def _score(self, X: Floats) -> Floats:
        return -self.estimator_.score_samples(X)
