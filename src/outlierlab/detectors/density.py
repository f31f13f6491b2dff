"""Relative density: the local outlier factor."""

import numpy as np

from outlierlab.core.arrays import Floats
from outlierlab.detectors.neighbor import NeighborDetector
from outlierlab.neighbors import Graph


class RelativeDensity(NeighborDetector):
    """The local outlier factor: the neighbours' mean density over the row's own.

    A row with more than k copies has a k-th distance of 0, and so an infinite density. Here its
    m copies count as spread evenly over the gap to the nearest other row, which makes the k-th
    distance gap * k / m. Where no row has that many copies, the score is the usual one.

    Parameters
    ----------
    n_neighbors : int, optional
        k, not counting the row itself. By default a tenth of the rows, from 5 to 200.
    contamination : float, default=0.05
        The share of the training rows to flag, above 0 and at most 0.5.

    References
    ----------
    Breunig, Kriegel, Ng and Sander (2000), LOF: identifying density-based local outliers.

    Examples
    --------
    >>> X = [[0], [0], [0], [0.1], [5], [6], [7], [20]]
    >>> int(RelativeDensity(n_neighbors=2).fit(X).outlier_scores_.argmax())
    7
    """

    display_name = "Relative density (LOF)"
    aliases = ("lof",)

    def _score_graph(self, graph: Graph, k: int) -> Floats:
        self._radii = graph.radius(k)
        if not self._radii.all():
            spread = graph.gap() * k / graph.rows.weights
            self._radii = np.where(self._radii > 0, self._radii, np.where(spread > 0, spread, 1))
        self._reaches = self._reach(graph)
        return self._factor(graph, self._reaches)

    def _score(self, X: Floats) -> Floats:
        graph = self._around(X)
        return self._factor(graph, self._reach(graph))

    def _reach(self, graph: Graph) -> Floats:
        """The mean reachability distance, whose inverse is the density."""
        return graph.average_over_neighbors(self.n_neighbors_, self._radii, at_least_distance=True)

    def _factor(self, graph: Graph, reach: Floats) -> Floats:
        unit = self._reaches.max()  # so that the inverse of a tiny distance does not overflow
        return reach / unit * graph.average_over_neighbors(self.n_neighbors_, unit / self._reaches)
