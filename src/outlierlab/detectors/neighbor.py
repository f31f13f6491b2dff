"""The base of the detectors that look at neighbours, and fitting several with one search."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse

from outlierlab.core.arrays import Floats, TableLike
from outlierlab.core.checks import check_neighbors
from outlierlab.core.errors import InputError
from outlierlab.detectors.base import Detector, squared_parts
from outlierlab.neighbors import Graph, Rows

FEWEST_NEIGHBORS = 5  # fewer make the k-th distance noisy
MOST_NEIGHBORS = 200  # bounds the time and memory of a search
BATCH_CELLS = 2**20  # bounds the memory of an explanation


def default_neighbors(n_rows: int, most: int = MOST_NEIGHBORS) -> int:
    """A tenth of the rows: at least 5 (or half the rows), and at most `most` to bound the cost.

    A k this large sees past small groups of outliers, and leaves few rows with N_k = 0.
    """
    return min(max(n_rows // 10, min(FEWEST_NEIGHBORS, n_rows // 2)), most)


class NeighborDetector(Detector):
    """A detector whose scores come from the k nearest other rows, ties included.

    Attributes
    ----------
    n_neighbors_ : int
        The k in use.
    """

    compared_with = "neighbours"
    quadratic = True

    def __init__(self, n_neighbors: int | None = None, contamination: float = 0.05) -> None:
        self.n_neighbors = n_neighbors
        self.contamination = contamination

    def neighbors_for(self, n_rows: int) -> int:
        """The k that it uses on a training table of `n_rows` rows."""
        return default_neighbors(n_rows) if self.n_neighbors is None else int(self.n_neighbors)

    def fit_graph(self, graph: Graph) -> Self:
        """`fit_rows` on `graph.rows`, reusing a search for at least `neighbors_for` neighbours."""
        return self._keep(graph.rows, self._fit(graph.rows, graph))

    def _check_parameters(self, n_rows: int) -> None:
        super()._check_parameters(n_rows)
        if self.n_neighbors is not None:
            check_neighbors("n_neighbors", self.n_neighbors, n_rows)

    @abstractmethod
    def _score_graph(self, graph: Graph, k: int) -> Floats:
        """The scores of the distinct training rows."""

    def _fit(self, rows: Rows, graph: Graph | None = None) -> Floats:
        k = self.n_neighbors_ = self.neighbors_for(len(rows.order))
        return self._score_graph(graph or Graph(rows, k), k)

    def _around(self, X: Floats) -> Graph:
        return Graph(self._rows, self.n_neighbors_, X)

    def _explain(self, X: Floats) -> tuple[Floats, Floats]:
        """The mean squared difference from the neighbours, and their mean."""
        graph, k, points = self._around(X), self.n_neighbors_, self._rows.points
        radius, sizes = graph.radius(k), graph.sum_over_neighbors(k, np.ones(len(points), int))
        parts, typical = np.zeros(X.shape), X.copy()
        step = max(1, BATCH_CELLS // X.shape[1])
        for edges in graph.edges(k):
            for start in range(0, len(edges.source), step):
                part = slice(start, start + step)
                source, target, copies = edges.source[part], edges.target[part], edges.copies[part]
                owners, local = np.unique(source, return_inverse=True)
                average = sparse.csr_array((copies / sizes[source], (local, np.arange(len(local)))))
                differences = points[target] - X[source]
                parts[owners] += average @ squared_parts(differences, radius[source])
                typical[owners] += average @ differences
        return parts, typical


def fit_together(detectors: Sequence[Detector], X: TableLike) -> None:
    """Fit several detectors, or one at many k, with one neighbour search.

    The results equal those of separate fits.

    Parameters
    ----------
    detectors : sequence of Detector
        They are fitted in place.
    X : array-like of shape (n_rows, n_columns)
        Finite numbers.

    Examples
    --------
    >>> from outlierlab.detectors import KNNDistance
    >>> sweep = [KNNDistance(k) for k in (1, 2)]
    >>> fit_together(sweep, [[0], [1], [10]])
    >>> [detector.outlier_scores_.tolist() for detector in sweep]
    [[1.0, 1.0, 9.0], [10.0, 9.0, 10.0]]
    """
    if not len(detectors):
        raise InputError("`detectors` is empty. Give at least one detector to fit.")
    for detector in detectors:
        matrix = detector.validate(X)
    rows = Rows(matrix)
    searching = [each for each in detectors if isinstance(each, NeighborDetector)]
    if searching:
        graph = Graph(rows, max(each.neighbors_for(len(matrix)) for each in searching))
    for detector in detectors:
        if isinstance(detector, NeighborDetector):
            detector.fit_graph(graph)
        else:
            detector.fit_rows(rows)
