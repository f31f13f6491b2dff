"""Aggarwal and Yu's sparsity coefficient."""

import itertools
import math

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.checks import check_integer
from outlierlab.core.errors import InputError
from outlierlab.core.jit import inner, jit
from outlierlab.core.seeds import generator
from outlierlab.core.ties import TIE_TOLERANCE, raise_past_ties
from outlierlab.detectors.base import Detector, top_share
from outlierlab.neighbors import Rows

EMPTY_CUBE_DEVIATIONS = 3  # the paper's advice: an empty cube should be this far below chance
OUTER_BIN_IQRS = 2  # how far the outermost bins reach beyond a column's training range
MOST_BINS = 256  # so that a bin's number takes one byte
MOST_CUBES = 2**20  # in one subspace, since each has a counter


class SparsityCoefficient(Detector):
    """Scores a row by how far the count of its sparsest cube falls short of chance.

    Each column is cut into bins of equal depth. A cube is one bin from each of a few columns,
    its subspace. If the columns were independent, it would hold a share f of the n rows, the
    product of its bins' shares. Its sparsity coefficient is (count - n f) / sqrt(n f (1 - f)).
    A row's score is the negative of the lowest coefficient among its cubes, and at least 0.

    So it finds rare combinations of values. It does not find a training row that is merely
    extreme in one column, and in a table of one column all training rows score 0.

    Parameters
    ----------
    n_bins : int or None, default=None
        The bins of each column, the paper's phi, from 2 to 256. None takes the most for which an
        empty cube has a coefficient of -3 or less: 10 for pairs of columns and 1,000 rows.
    subspace_size : int, default=2
        The columns of a subspace, the paper's k; at most all of them are used.
    max_subspaces : int, default=2000
        The search is exhaustive if there are no more subspaces than this, which holds for pairs
        of up to 63 columns. Otherwise it tries this many, drawn at random without replacement
        and spread evenly over the columns.
    contamination : float, default=0.05
        The share of the training rows to flag, above 0 and at most 0.5. Scores tie in large
        groups, so a group that would exceed this share is left out, unless it is the highest.
    random_state : int or None, default=0
        The seed of the random search.

    Attributes
    ----------
    n_bins_ : int
    subspaces_ : ndarray of shape (n_subspaces, subspace_size)
        The positions of the columns of each subspace that was searched.
    exhaustive_ : bool
        Whether those are all the subspaces.

    Notes
    -----
    The paper lists the sparsest cubes, and finds them in wide tables by an evolutionary search.
    These choices are ours:

    - The random search takes the place of the evolutionary one. It misses an outlier that shows
      only in subspaces that were not drawn.
    - Equal values share the bin of their middle rank, so bins can differ in depth. That is why f
      comes from the bins' real shares. The paper's f, 1 / phi^k, is the case of equal depths.
    - A new row counts itself in its cubes, as a training row does. If one of its cells lies
      outside the column's training range by more than two interquartile ranges, it is in no
      bin. The row then scores sqrt(n), which no cube exceeds.

    ELKI's AggarwalYuNaive gives the negatives of these scores if no values tie and `n_bins`
    divides n. Otherwise it keeps f = 1 / phi^k, and splits equal values between bins, so that its
    scores depend on the order of the rows.

    References
    ----------
    Aggarwal and Yu (2001), Outlier detection for high dimensional data.

    Examples
    --------
    >>> X = np.column_stack([np.arange(100), np.arange(100)])
    >>> X[10, 1] = 90
    >>> int(SparsityCoefficient(n_bins=2).fit(X).outlier_scores_.argmax())
    10
    """

    aliases = ("sparsity", "aggarwalyu")

    def __init__(
        self,
        n_bins: int | None = None,
        subspace_size: int = 2,
        max_subspaces: int = 2000,
        contamination: float = 0.05,
        random_state: int | None = 0,
    ) -> None:
        self.n_bins = n_bins
        self.subspace_size = subspace_size
        self.max_subspaces = max_subspaces
        self.contamination = contamination
        self.random_state = random_state

    def _check_parameters(self, n_rows: int) -> None:
        super()._check_parameters(n_rows)
        size = check_integer("subspace_size", self.subspace_size)
        check_integer("max_subspaces", self.max_subspaces)
        if self.random_state is not None:
            check_integer("random_state", self.random_state, 0)
        bins = 2 if self.n_bins is None else check_integer("n_bins", self.n_bins, 2)
        if bins > MOST_BINS:
            raise InputError(f"n_bins must be at most {MOST_BINS}, not {bins}.")
        if size > math.log2(MOST_CUBES) / math.log2(bins):
            raise InputError(
                f"{bins} bins in each of {size} columns make more than {MOST_CUBES:,} cubes. "
                "Lower n_bins or subspace_size."
            )

    def _fit(self, rows: Rows) -> Floats:
        n, d = len(rows.order), rows.points.shape[1]
        size, budget = min(int(self.subspace_size), d), int(self.max_subspaces)
        self.n_bins_ = int(self.n_bins or _advised_bins(n, size))
        self.exhaustive_ = math.comb(d, size) <= budget
        if self.exhaustive_:
            self.subspaces_ = np.array(list(itertools.combinations(range(d), size)))
        else:
            self.subspaces_ = _random_subspaces(d, size, budget, self.random_state)
        self._searched = np.unique(self.subspaces_)
        self._weights = rows.weights

        columns = self._columns(rows.points)
        ordered = columns.copy() if len(rows.points) == n else columns.repeat(rows.weights, axis=1)
        ordered.sort(axis=1)
        self._edges = np.empty((len(columns), self.n_bins_ - 1))
        below = np.empty(self._edges.shape, np.int64)
        _cut(ordered, self._edges, below)
        self._depths = np.diff(below, prepend=0, append=n).astype(float)
        self._bins = self._binned(columns)
        return self._sparsest(self._bins, itself=0)[0]

    def _score(self, X: Floats) -> Floats:
        scores = self._sparsest(self._binned(self._columns(X)), itself=1)[0]
        return np.where(self._in_no_bin(X).any(axis=1), math.sqrt(self._weights.sum()), scores)

    def _explain(self, X: Floats) -> tuple[Floats, Floats]:
        """The cells in no bin, or else the columns of the sparsest cube; and the medians."""
        bins, known = self._binned(self._columns(X)), self._rows.find(X) >= 0
        parts = np.zeros(X.shape)
        for chosen, itself in [(known, 0), (~known, 1)]:
            scores, subspace = self._sparsest(bins.compress(chosen, axis=1), itself)
            parts[np.flatnonzero(chosen)[:, None], self.subspaces_[subspace]] = scores[:, None]
        stray = self._in_no_bin(X)
        median = np.median(self._rows.points[self._rows.inverse], axis=0)
        parts = np.where(stray.any(axis=1, keepdims=True), stray, parts)
        return parts, np.tile(median, (len(X), 1))

    def _compute_threshold(self, scores: Floats) -> float:
        with_ties = super()._compute_threshold(scores)
        cut, count = top_share(scores, float(self.contamination))
        without_ties = raise_past_ties(cut)
        too_many = np.count_nonzero(scores > with_ties) > count
        return without_ties if too_many and without_ties < scores.max() else with_ties

    def _columns(self, X: Floats) -> Floats:
        """The columns that occur in a subspace, each as a row."""
        return np.ascontiguousarray(X.T[self._searched])

    def _binned(self, columns: Floats) -> Indices:
        bins = np.zeros(columns.shape, np.uint8)
        _count_edges(columns, self._edges, bins)
        return bins

    def _in_no_bin(self, X: Floats) -> Mask:
        lower_limit, upper_limit = _compute_bin_limits(self._rows)
        return (lower_limit > X) | (upper_limit < X)

    def _sparsest(self, bins: Indices, itself: int) -> tuple[Floats, Indices]:
        """Each binned row's score, and the subspace that gives it. `itself` joins each count."""
        scores, where = np.zeros(bins.shape[1]), np.zeros(bins.shape[1], np.int64)
        subspaces = self._searched.searchsorted(self.subspaces_)
        cubes = np.empty(max(len(scores), len(self._weights)), np.uint32)
        tables = np.empty((2, self.n_bins_ ** subspaces.shape[1]))
        training = self._bins, self._weights, self._depths, float(self._weights.sum())
        _search(*training, subspaces, bins, itself, cubes, *tables, scores, where)
        return scores, where


def _advised_bins(n: int, size: int) -> int:
    """The most bins that keep an empty cube's coefficient, -sqrt(n / (cubes - 1)), low enough."""
    cubes = min(n // EMPTY_CUBE_DEVIATIONS**2 + 1, MOST_CUBES)
    return max([2, *(bins for bins in range(2, MOST_BINS + 1) if bins**size <= cubes)])


def _compute_bin_limits(rows: Rows) -> tuple[Floats, Floats]:
    """Where each column's outermost bins end. A column whose IQR is 0 uses its range instead."""
    ordered = np.sort(np.repeat(rows.points, rows.weights, axis=0), axis=0)
    low, high, quarter = ordered[0], ordered[-1], (len(ordered) - 1) // 4
    with np.errstate(over="ignore"):
        iqr = ordered[-1 - quarter] - ordered[quarter]
        margin = np.where(iqr > 0, OUTER_BIN_IQRS * iqr, high - low) * (1 + TIE_TOLERANCE)
        return low - margin, high + margin


def _random_subspaces(d: int, size: int, budget: int, seed: int | None) -> Indices:
    """`budget` distinct subspaces. Each shuffle of the columns is cut into disjoint ones."""
    rng = np.random.default_rng() if seed is None else generator(seed, "subspaces")
    per_shuffle = d // size
    columns = np.tile(np.arange(d), (math.ceil(budget / per_shuffle), 1))
    subspaces: dict[tuple[int, ...], None] = {}  # a set that keeps the order of drawing
    while len(subspaces) < budget:
        drawn = rng.permuted(columns, axis=1)[:, : per_shuffle * size].reshape(-1, size)
        subspaces |= dict.fromkeys(map(tuple, np.sort(drawn, axis=1).tolist()))
    return np.array(list(subspaces)[:budget])


@jit
def _cut(ordered: Floats, edges: Floats, below: Indices) -> None:
    """Fill in the least value of each bin but the first, and the number of values below it."""
    n, n_bins = ordered.shape[1], edges.shape[1] + 1
    for j in range(len(ordered)):
        first = last = -1  # the ranks of a run of equal values
        for edge in range(n_bins - 1):
            rank = n * (edge + 1) // n_bins
            value = ordered[j, rank]
            if rank > last:
                first = last = rank
                while first > 0 and ordered[j, first - 1] == value:
                    first -= 1
                while last < n - 1 and ordered[j, last + 1] == value:
                    last += 1
            if first + last >= 2 * rank:
                edges[j, edge], below[j, edge] = value, first
            else:
                edges[j, edge], below[j, edge] = np.nextafter(value, np.inf), last + 1


@jit
def _count_edges(columns: Floats, edges: Floats, bins: Indices) -> None:
    """Add to `bins` the edges that each cell reaches. Unlike bisection, this is vectorised."""
    for j in range(len(columns)):
        for edge in range(edges.shape[1]):
            least = edges[j, edge]
            for i in range(columns.shape[1]):
                bins[j, i] += columns[j, i] >= least


@jit
def _search(
    bins: Indices,
    weights: Indices,
    depths: Floats,
    n: float,
    subspaces: Indices,
    queries: Indices,
    itself: int,
    cubes: Indices,
    counts: Floats,
    table: Floats,
    scores: Floats,
    where: Indices,
) -> None:
    """Raise `scores` to that of each query's sparsest cube, and note its subspace in `where`.

    `cubes` (one per row), `counts` and `table` (one per cube) are working space.
    """
    n_bins = depths.shape[1]
    for s in range(len(subspaces)):
        _locate(bins, subspaces[s], n_bins, cubes)
        for cube in range(len(counts)):
            counts[cube] = itself
        for i in range(len(weights)):
            counts[cubes[i]] += weights[i]

        table[0], filled = n, 1  # the expected counts, one column at a time
        for j in subspaces[s]:
            for b in range(n_bins - 1, -1, -1):
                for cube in range(filled):
                    table[b * filled + cube] = table[cube] * depths[j, b] / n
            filled *= n_bins
        for cube in range(len(table)):
            expected = table[cube]
            shortfall = expected - counts[cube]
            deviation = math.sqrt(expected * (1 - expected / n))
            table[cube] = shortfall / deviation if shortfall > 0 else 0.0

        _locate(queries, subspaces[s], n_bins, cubes)
        for i in range(len(scores)):
            if table[cubes[i]] > scores[i]:
                scores[i], where[i] = table[cubes[i]], s


@inner
def _locate(bins: Indices, subspace: Indices, n_bins: int, cubes: Indices) -> None:
    """Number each row's cube: its bins are the digits, with the first column's the lowest."""
    for i in range(bins.shape[1]):
        cubes[i] = 0
    place = 1
    for j in subspace:
        for i in range(bins.shape[1]):
            cubes[i] += place * bins[j, i]
        place *= n_bins
