"""Detectors that measure the distance to the k-th neighbour."""

import math

from outlierlab.core.arrays import Floats
from outlierlab.core.checks import check_between
from outlierlab.core.ties import raise_past_ties
from outlierlab.detectors.base import MOST_FLAGGED
from outlierlab.detectors.neighbor import MOST_NEIGHBORS, NeighborDetector
from outlierlab.neighbors import Graph

DEFAULT_P = 0.95  # a group of under 5% of the rows cannot vouch for its own members


class KNNDistance(NeighborDetector):
    """Scores a row by the distance to its k-th nearest neighbour.

    Parameters
    ----------
    n_neighbors : int, optional
        k, not counting the row itself. By default a tenth of the rows, from 5 to 200.
    contamination : float, default=0.05
        The share of the training rows to flag, above 0 and at most 0.5.

    Examples
    --------
    >>> KNNDistance(n_neighbors=1).fit([[0], [1], [10]]).outlier_scores_
    array([1., 1., 9.])
    """

    display_name = "k-NN distance"
    aliases = ("knn",)

    def _score_graph(self, graph: Graph, k: int) -> Floats:
        return graph.radius(k)

    def _score(self, X: Floats) -> Floats:
        return self._around(X).radius(self.n_neighbors_)


class DistanceThreshold(KNNDistance):
    """Flags a row if a share p or more of the other rows lie farther from it than Dmin.

    That holds exactly when the k-th neighbour is farther than Dmin, for k = floor((1 - p)(n - 1))
    + 1. So the score is that distance: the Dmin below which the row is an outlier.

    Parameters
    ----------
    p : float, optional
        The share. By default 0.95, raised on large tables so that k is at most 200.
    d_min : float, optional
        The distance. By default it is set by `contamination`.
    contamination : float, default=0.05
        The share of the training rows to flag, if `d_min` is not given.

    Examples
    --------
    >>> DistanceThreshold(p=1, d_min=3).fit_predict([[0], [1], [10]])
    array([ 1,  1, -1])
    """

    display_name = "(p, Dmin) rule"

    def __init__(
        self, p: float | None = None, d_min: float | None = None, contamination: float = 0.05
    ) -> None:
        self.p = p
        self.d_min = d_min
        self.contamination = contamination

    def neighbors_for(self, n_rows: int) -> int:
        p = DEFAULT_P if self.p is None else float(self.p)
        k = min(math.floor(round((1 - p) * (n_rows - 1), 9)) + 1, n_rows - 1)
        return min(k, MOST_NEIGHBORS) if self.p is None else k

    def _check_parameters(self, n_rows: int) -> None:
        check_between("contamination", self.contamination, 0, MOST_FLAGGED)
        if self.p is not None:
            check_between("p", self.p, 0, 1)
        if self.d_min is not None:
            check_between("d_min", self.d_min, 0, math.inf)

    def _compute_threshold(self, scores: Floats) -> float:
        return (
            super()._compute_threshold(scores)
            if self.d_min is None
            else raise_past_ties(self.d_min)
        )
