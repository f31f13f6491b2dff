"""The k-nearest-neighbour classifier, as Weka's IBk computes it."""

import numpy as np

from outlierlab.classifiers import nearest_neighbor_kernels as kernels
from outlierlab.classifiers.base import Classifier
from outlierlab.core.arrays import Floats, Indices, Labels, TableLike
from outlierlab.core.checks import check_choice, check_integer
from outlierlab.core.errors import InputError
from outlierlab.core.threads import workers
from outlierlab.neighbors import Rows
from outlierlab.neighbors.search import search

# Three routes give the same votes. These limits only choose the fastest.
MIN_FAST_QUERIES, MIN_FAST_PAIRS = 50, 200_000  # with fewer, a plain scan needs no set-up
MAX_SEARCH_COLUMNS, MAX_SEARCH_FRACTION = 8, 0.02  # a tree helps with few columns and a small k
ESTIMATE_CELLS = 2**20  # in one matrix product


class NearestNeighborClassifier(Classifier):
    """k-NN on columns scaled to [0, 1], in which every row tied at the k-th distance votes.

    A query outside the training range widens the range for itself alone, so predictions do not
    depend on the other queries. Missing values are as far away as the range allows.

    Parameters
    ----------
    n_neighbors : int, default=1
        k, at most the number of training rows.
    metric : {"euclidean", "manhattan"}, default="euclidean"
        How the differences in the columns add up.
    weights : {"uniform", "distance"}, default="uniform"
        With "distance", a vote counts Weka's 1 / (mean distance per column + 0.001).

    References
    ----------
    Aha, Kibler and Albert (1991), Instance-based learning algorithms.

    Examples
    --------
    >>> NearestNeighborClassifier().fit([[0], [2], [2]], list("abb")).predict([[1]]).tolist()
    ['b']
    """

    def __init__(
        self, n_neighbors: int = 1, metric: str = "euclidean", weights: str = "uniform"
    ) -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.weights = weights

    def staged_predict(self, X: TableLike) -> Labels:
        """What `predict` would give for each k from 1 to `n_neighbors`, for the cost of one search.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_queries, n_columns)

        Returns
        -------
        ndarray of shape (n_neighbors, n_queries)
        """
        shares = self._shares(self._encode(X), stages=self.n_neighbors)
        return self._classes[shares.argmax(axis=2)]

    def _check_parameters(self) -> None:
        check_choice("metric", self.metric, ("euclidean", "manhattan"))
        check_choice("weights", self.weights, ("uniform", "distance"))
        check_integer("n_neighbors", self.n_neighbors)

    def _fit(self, columns: Floats, y: Indices, weights: Floats) -> None:
        if self.n_neighbors > len(y):
            raise InputError(f"n_neighbors is {self.n_neighbors}, but there are {len(y)} rows.")
        self._columns, self._y, self._row_weights = columns, y, weights
        self._low, self._high = np.fmin.reduce(columns, axis=1), np.fmax.reduce(columns, axis=1)
        self._scaled, self._gaps = kernels.scale_columns(
            columns, self._arity, self._low, self._high
        )

    def _probabilities(self, columns: Floats) -> Floats:
        return self._shares(columns, stages=1)[0]

    def _shares(self, columns: Floats, stages: int) -> Floats:
        """Shares of the vote by stage, query and class. The last stage has all k neighbours."""
        votes = np.full((stages, columns.shape[1], len(self._classes)), 1 / len(self._y))
        squared, by_distance = self.metric == "euclidean", self.weights == "distance"
        voting = self._y, self._row_weights, int(self.n_neighbors), squared, by_distance
        model = self._columns, self._scaled, self._gaps, self._arity, self._low, self._high
        remaining = np.arange(columns.shape[1])
        if self._has_fast_route(len(remaining)):
            is_complete = ~np.isnan(columns).any(axis=0)
            self._vote_euclidean(model, columns, remaining[is_complete], voting, votes)
            remaining = remaining[~is_complete]

        def scan_queries(start: int, stop: int) -> None:
            kernels.vote_by_scan(model, columns, remaining[start:stop], voting, votes)

        with workers(len(remaining) * self._columns.size) as threads:
            threads.over_rows(scan_queries, len(remaining), most=512)
        return votes / votes.sum(axis=2, keepdims=True)

    def _has_fast_route(self, n_queries: int) -> bool:
        """Whether the distances are plain Euclidean ones, and numerous enough to repay a set-up."""
        is_large = n_queries >= MIN_FAST_QUERIES and n_queries * len(self._y) >= MIN_FAST_PAIRS
        return (
            is_large and self.metric == "euclidean" and not (self.categories_ or self._gaps.any())
        )

    def _vote_euclidean(
        self,
        model: kernels.Model,
        columns: Floats,
        indices: Indices,
        voting: kernels.Voting,
        votes: Floats,
    ) -> None:
        """Vote for the complete queries at `indices`, by a neighbour search or by estimates."""
        n_features, n_samples = self._columns.shape
        points = self._scaled.transpose(0, 2, 1).reshape(-1, n_features)[:n_samples]
        points = np.ascontiguousarray(points)
        extents = np.where(self._high > self._low, self._high - self._low, 1)
        queries = columns.T[indices]
        is_inside = ((queries >= self._low) & (queries <= self._high)).all(axis=1)
        queries -= self._low
        queries /= extents
        np.clip(queries, 0, self._high > self._low, out=queries)

        is_small_k = self.n_neighbors <= MAX_SEARCH_FRACTION * n_samples
        if n_features <= MAX_SEARCH_COLUMNS and is_small_k:
            if is_inside.any():
                rows, inside = Rows(points), (queries[is_inside], indices[is_inside])
                training = rows.points, rows.order, rows.starts
                for block in search(rows.points, rows.weights, inside[0], int(self.n_neighbors)):
                    kernels.vote_among_candidates(block, training, *inside, voting, votes)
            queries, indices = queries[~is_inside], indices[~is_inside]

        # The extra column adds each training row's squared norm to the product.
        left = np.ones((len(queries), n_features + 1), np.float32)
        right = np.empty((n_samples, n_features + 1), np.float32)
        left[:, :-1] = 1 - 2 * queries
        np.subtract(points, 0.5, out=right[:, :-1], casting="same_kind")
        right[:, -1] = np.einsum("ij,ij->i", right[:, :-1], right[:, :-1])

        def vote_for_batch(start: int, stop: int) -> None:
            batch, estimates = indices[start:stop], left[start:stop] @ right.T
            kernels.vote_by_estimates(model, points, columns, batch, estimates, voting, votes)

        batch_size = max(kernels.BATCH, ESTIMATE_CELLS // n_samples)
        with workers(len(queries) * points.size) as threads:
            threads.over_rows(vote_for_batch, len(queries), batch_size)
