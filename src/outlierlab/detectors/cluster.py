"""Distance to the nearest large cluster."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from outlierlab.core.arrays import Floats
from outlierlab.core.checks import check_integer
from outlierlab.core.threads import single_thread
from outlierlab.detectors.base import Detector, squared_parts
from outlierlab.neighbors import Graph, Rows

LARGE_SHARE = 0.9  # of the rows lie in large clusters, so up to a tenth may be outliers
ROWS_PER_CLUSTER = 3  # at least, on average; with fewer, most rows would be centres
NUDGE = 1e-9  # settles ties between centres, which each processor would round its own way


class ClusterDistance(Detector):
    """Scores a row by its distance to the nearest centre of a large k-means cluster.

    The large clusters are the largest that together hold 90% of the rows. Without that rule, a far
    outlier would get a centre of its own and the lowest score.

    Parameters
    ----------
    n_clusters : int, default=8
        The number of clusters; at most a third of the distinct rows is used.
    contamination : float, default=0.05
        The share of the training rows to flag, above 0 and at most 0.5.
    random_state : int or None, default=0
        The seed of k-means.

    Attributes
    ----------
    cluster_centers_ : ndarray of shape (n_large_clusters, n_columns)
        The centres of the large clusters.
    """

    compared_with = "cluster"

    def __init__(
        self, n_clusters: int = 8, contamination: float = 0.05, random_state: int | None = 0
    ) -> None:
        self.n_clusters = n_clusters
        self.contamination = contamination
        self.random_state = random_state

    def _check_parameters(self, n_rows: int) -> None:
        super()._check_parameters(n_rows)
        check_integer("n_clusters", self.n_clusters)

    def _fit(self, rows: Rows) -> Floats:
        from sklearn.cluster import KMeans  # slow to import, and no other detector needs it

        points, weights = rows.points, rows.weights
        count = min(self.n_clusters, max(1, len(points) // ROWS_PER_CLUSTER))
        shifted = points - points[0]
        unit = np.abs(shifted).max() or 1
        nudge = np.random.default_rng(0).uniform(-NUDGE, NUDGE, points.shape)
        with single_thread(), warnings.catch_warnings():  # threads would change the rounding
            warnings.simplefilter("ignore", ConvergenceWarning)  # fewer clusters will do
            model = KMeans(count, n_init=1, random_state=self.random_state)
            labels = model.fit_predict(shifted / unit + nudge, sample_weight=weights)
        sizes = np.bincount(labels, weights)
        descending = np.sort(sizes)[::-1]
        smallest = descending[descending.cumsum().searchsorted(LARGE_SHARE * sizes.sum())]
        self.cluster_centers_ = np.array(
            [
                points[0] + np.average(shifted[labels == c], axis=0, weights=weights[labels == c])
                for c in np.flatnonzero(sizes >= smallest)
            ]
        )
        return self._score(points)

    def _nearest(self, X: Floats) -> tuple[Floats, Floats]:
        centres = Rows(self.cluster_centers_)
        distances, nearest = np.empty(len(X)), np.empty(len(X), np.int64)
        for edges in Graph(centres, 1, X).edges(1):
            owners, first = np.unique(edges.source, return_index=True)
            distances[owners], nearest[owners] = edges.distance[first], edges.target[first]
        return distances, centres.points[nearest]

    def _score(self, X: Floats) -> Floats:
        return self._nearest(X)[0]

    def _explain(self, X: Floats) -> tuple[Floats, Floats]:
        distances, centres = self._nearest(X)
        return squared_parts(X - centres, distances), centres
