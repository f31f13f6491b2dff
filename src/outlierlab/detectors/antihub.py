"""Detectors that count N_k: how many rows have a row among their k nearest neighbours."""

import math

import numpy as np
from sklearn.utils.validation import check_is_fitted

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.checks import check_between, check_choice, check_integer
from outlierlab.core.ties import lower_past_ties, raise_past_ties
from outlierlab.detectors.base import top_share
from outlierlab.detectors.neighbor import NeighborDetector
from outlierlab.neighbors import Graph
from outlierlab.neighbors.graph import count_balls

ENTROPY_THRESHOLDS = ("percentile", "percentile_with_ties", "mean_entropy")


class AntiHub(NeighborDetector):
    """Scores a row by 1 / (N_k + 1). A new row's N_k counts the k-NN balls that hold it.

    Parameters
    ----------
    n_neighbors : int, optional
        k, not counting the row itself. By default a tenth of the rows, from 5 to 200.
    contamination : float, default=0.05
        The share of the training rows to flag, above 0 and at most 0.5.

    Attributes
    ----------
    k_occurrence_ : ndarray of shape (n_rows,)
        N_k of each training row.

    References
    ----------
    Radovanovic, Nanopoulos and Ivanovic (2015), Reverse nearest neighbors in unsupervised
    distance-based outlier detection.

    Examples
    --------
    >>> AntiHub(n_neighbors=2).fit([[0]] * 6 + [[9]]).k_occurrence_
    array([6, 6, 6, 6, 6, 6, 0])
    """

    display_name = "AntiHub"

    def hubs(self, q: float = 0.05) -> Indices:
        """The paper's Definition 1: the n q rows of highest N_k, and their ties.

        Parameters
        ----------
        q : float, default=0.05
            The share of the training rows, above 0 and at most 1.

        Returns
        -------
        ndarray of shape (n_found,)
            Their positions in the training table.
        """
        check_is_fitted(self, "threshold_")
        cut, _ = top_share(self.k_occurrence_, check_between("q", q, 0, 1))
        return np.flatnonzero(self.k_occurrence_ >= cut)

    def antihubs(self, p: float = 0.05) -> Indices:
        """The paper's Definition 2: the n p rows of lowest N_k, and their ties.

        Parameters
        ----------
        p : float, default=0.05
            The share of the training rows, above 0 and at most 1.

        Returns
        -------
        ndarray of shape (n_found,)
            Their positions in the training table.
        """
        check_is_fitted(self, "threshold_")
        cut, _ = top_share(-self.k_occurrence_, check_between("p", p, 0, 1))
        return np.flatnonzero(-self.k_occurrence_ >= cut)

    def _score_graph(self, graph: Graph, k: int) -> Floats:
        self._radii, self._counts = graph.radius(k), graph.occurrences(k)
        self.k_occurrence_ = self._counts[graph.rows.inverse]
        return self._from_counts(self._counts)

    def _score(self, X: Floats) -> Floats:
        return self._from_counts(self._count(X))

    def _count(self, X: Floats) -> Indices:
        return count_balls(self._rows, self._radii, self.n_neighbors_, X)

    def _from_counts(self, counts: Floats | Indices) -> Floats:
        return 1 / (counts + 1)


class AntiHub2(AntiHub):
    """AntiHub on (1 - a) N_k + a (the sum of the neighbours' N_k), which has fewer ties.

    Parameters
    ----------
    n_neighbors, contamination
        As for `AntiHub`.
    alpha : float, optional
        The weight a, from 0 to 1. By default, the first of `n_steps` + 1 evenly spaced values that
        gives the most distinct scores among the lowest tenth of the rows.
    n_steps : int, default=10
        The default tries a = 0, 0.1, ..., 1. The neighbours' sum is about k times N_k, so at a
        large k even a = 0.1 gives it most of the weight, and more steps can rank rows better.

    Attributes
    ----------
    alpha_ : float
        The a in use.
    """

    display_name = "AntiHub2"

    def __init__(
        self,
        n_neighbors: int | None = None,
        contamination: float = 0.05,
        alpha: float | None = None,
        n_steps: int = 10,
    ) -> None:
        super().__init__(n_neighbors, contamination)
        self.alpha = alpha
        self.n_steps = n_steps

    def _check_parameters(self, n_rows: int) -> None:
        super()._check_parameters(n_rows)
        check_integer("n_steps", self.n_steps)
        if self.alpha not in (None, 0):
            check_between("alpha", self.alpha, 0, 1)

    def _score_graph(self, graph: Graph, k: int) -> Floats:
        super()._score_graph(graph, k)
        around, weights = self._around_sum(graph), graph.rows.weights
        if self.alpha is None:
            steps = np.arange(self.n_steps + 1)[:, None]  # integers, so that ties are exact
            mixed = (self.n_steps - steps) * self._counts + steps * around
            mixed = np.repeat(mixed, weights, axis=1)
            lowest = np.sort(mixed)[:, : math.ceil(mixed.shape[1] / 10)]
            self._step: float = int(np.count_nonzero(np.diff(lowest), axis=1).argmax())
        else:
            self._step = self.n_steps * self.alpha
        self.alpha_ = self._step / self.n_steps
        return self._mix(self._counts, around)

    def _score(self, X: Floats) -> Floats:
        return self._mix(self._count(X), self._around_sum(self._around(X)))

    def _around_sum(self, graph: Graph) -> Floats:
        return graph.sum_over_neighbors(self.n_neighbors_, self._counts)

    def _mix(self, own: Indices, around: Floats) -> Floats:
        mixed = (self.n_steps - self._step) * own + self._step * around
        return self._from_counts(mixed / self.n_steps)


class EntropyAntiHub(AntiHub):
    """Algorithm 2.1.1 of Bhutada and Velicheti, with our definitions where the paper gives none.

    ================================  ==========================================================
    The paper's step                  Ours
    ================================  ==========================================================
    Initialize the objects            Count N_k for each training row.
    Obtain the entropy (undefined)    A row has p = (N_k + 1) / (the sum of N_k + 1 over the
                                      training rows), and its entropy is -log2 p.
    Calculate the threshold E         One of the three readings under `threshold`.
    (undefined)
    Detect the outlier set            Flag the rows whose entropy passes the threshold. A test
    (comparison undefined)            row's N_k counts the training rows' k-NN balls that hold it.
    Output H(X) (undefined)           The mean entropy under p.
    ================================  ==========================================================

    The entropy falls as N_k rises, so this ranks rows as `AntiHub` does.

    Parameters
    ----------
    n_neighbors : int, optional
        k, not counting the row itself. By default a tenth of the rows, from 5 to 200.
    contamination : float, default=0.05
        The percentile is the 1 - contamination quantile of the training rows' entropies.
    threshold : {"percentile_with_ties", "percentile", "mean_entropy"}, default the first
        The first flags rows at or above the percentile, unless that is every row. The second flags
        rows strictly above it, and so flags nothing if enough rows have N_k = 0. The third flags
        rows above H(X), which is usually most of them.

    Attributes
    ----------
    entropy_ : float
        H(X), the mean entropy under p.
    """

    display_name = "Entropy AntiHub"
    aliases = ("entropy",)

    def __init__(
        self,
        n_neighbors: int | None = None,
        contamination: float = 0.05,
        threshold: str = "percentile_with_ties",
    ) -> None:
        super().__init__(n_neighbors, contamination)
        self.threshold = threshold

    def _check_parameters(self, n_rows: int) -> None:
        super()._check_parameters(n_rows)
        check_choice("threshold", self.threshold, ENTROPY_THRESHOLDS)

    def _score_graph(self, graph: Graph, k: int) -> Floats:
        scores = super()._score_graph(graph, k)
        self.entropy_ = math.fsum(graph.rows.weights * scores * 2.0**-scores)
        return scores

    def _from_counts(self, counts: Floats | Indices) -> Floats:
        return -np.log2((counts + 1) / (self.k_occurrence_ + 1).sum())

    def _compute_threshold(self, scores: Floats) -> float:
        if self.threshold == "mean_entropy":
            return raise_past_ties(self.entropy_)
        percentile = float(np.quantile(scores, 1 - float(self.contamination)))
        if self.threshold == "percentile" or percentile == scores.min():
            return raise_past_ties(percentile)
        return lower_past_ties(percentile)
