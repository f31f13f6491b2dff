"""The angle-based outlier factor, over all rows or over the nearest."""

import math
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.checks import check_choice
from outlierlab.core.jit import inner, jit, reordered
from outlierlab.core.threads import workers
from outlierlab.detectors.base import HIGHEST_SCORE, Detector
from outlierlab.detectors.neighbor import NeighborDetector, default_neighbors
from outlierlab.neighbors import Graph, Rows
from outlierlab.neighbors.graph import Edges

MOST_NEIGHBORS = 30  # by default, since a row costs k squared
NEAR_DUPLICATE_RATIO = 1 / 300  # to the next distance; rare by chance, even in 2 columns
MOST_TABULATED = 4096  # rows, whose table of products takes 134 MB
PRODUCT_GAIN = 8  # about how many products BLAS tabulates while one distance is measured
CANCELLED = 1e-4  # a squared distance below this part of the rows' squares has lost 4 digits
UNDERFLOW = 1e-280  # a smaller square in the table may have lost digits too
NO_VARIANCE = 1e-18  # relative to the nearest pair; a variance below it may be rounding alone


class Products(NamedTuple):
    """The rows' scalar products, from which distances come quickly. It may have no rows."""

    table: Floats
    squares: Floats  # its diagonal
    unit: float  # of length


class AngleBased(NeighborDetector):
    """Scores a row by how little the angles vary between the other rows, as seen from it.

    The angle-based outlier factor of a row A is the variance, over pairs of neighbours B and C, of
    <AB, AC> / (|AB|^2 |AC|^2), with the weights 1 / (|AB| |AC|). The score is that factor to the
    power -1/4, which is a length, and high for outliers.

    Copies of A span no angle, and are left out of its pairs. So are its near-duplicates, whose huge
    weights would make any row look normal. They are the nearest few neighbours, up to half the
    default k, if the next neighbour is over 300 times as far. Where nothing varies, as when all the
    neighbours are equal or k is below 3, the score is the mean distance to the neighbours.

    Parameters
    ----------
    n_neighbors : int or "all", optional
        k, not counting the row itself. By default a tenth of the rows, from 5 to 30. "all" gives
        the exact factor, in a time that grows with the cube of the rows.
    contamination : float, default=0.05
        The share of the training rows to flag, above 0 and at most 0.5.

    References
    ----------
    Kriegel, Schubert and Zimek (2008), Angle-based outlier detection in high-dimensional data.

    Examples
    --------
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1], [5, 5]]
    >>> int(AngleBased(n_neighbors="all").fit(X).outlier_scores_.argmax())
    4
    """

    display_name = "Angle-based (ABOD)"
    aliases = ("abod",)

    def __init__(
        self, n_neighbors: int | Literal["all"] | None = None, contamination: float = 0.05
    ) -> None:
        self.n_neighbors = n_neighbors  # type: ignore[assignment]
        self.contamination = contamination

    def neighbors_for(self, n_rows: int) -> int:
        if self.n_neighbors is None:
            return default_neighbors(n_rows, MOST_NEIGHBORS)
        return n_rows if self.n_neighbors == "all" else int(self.n_neighbors)  # a new row has n

    def _check_parameters(self, n_rows: int) -> None:
        if isinstance(self.n_neighbors, str):
            Detector._check_parameters(self, n_rows)
            check_choice("n_neighbors", self.n_neighbors, ["all"])
        else:
            super()._check_parameters(n_rows)

    def _score(self, X: Floats) -> Floats:
        return self._score_graph(self._around(X), self.n_neighbors_)

    def _score_graph(self, graph: Graph, k: int) -> Floats:
        points, scores = graph.rows.points, np.empty(graph.size)
        products = _tabulate(graph.rows, k)
        max_duplicates = default_neighbors(len(graph.rows.order), MOST_NEIGHBORS) // 2

        def score(edges: Edges, starts: Indices) -> None:
            spare = np.empty((2, np.diff(starts).max()))
            _fill_scores(points, products, max_duplicates, edges, starts, spare, scores)

        with workers(graph.size * k * k * 10) as team:  # some ten operations for each pair
            for edges in graph.edges(k):
                starts = np.flatnonzero(np.diff(edges.source, prepend=-1, append=-1))
                shares = [starts[part[0] : part[-1] + 2] for part in _split(starts, team.count)]
                team.each(score, [(edges, share) for share in shares])
        return np.fmin(scores, HIGHEST_SCORE)  # a distance that overflows gives NaN


def _split(starts: Indices, count: int) -> list[Indices]:
    """The numbers of the queries between `starts`, in at most `count` ranges."""
    return [part for part in np.array_split(np.arange(len(starts) - 1), count) if len(part)]


_tabulated: WeakKeyDictionary[Rows, Products] = WeakKeyDictionary()  # a sweep over k shares them


def _tabulate(rows: Rows, k: int) -> Products:
    """All the products, unless measuring each row's k^2 / 2 pairs is quicker."""
    points = rows.points
    if len(points) > min(MOST_TABULATED, PRODUCT_GAIN * k * k / 2):
        return Products(np.empty((0, 0)), np.empty(0), 1.0)
    if rows in _tabulated:
        return _tabulated[rows]
    unit = math.ldexp(0.5, math.frexp(max(points.max(), -points.min()))[1])  # divides exactly
    centred = points / unit
    centred -= centred.mean(axis=0)
    with workers(0):  # BLAS on one thread, since more would change the rounding
        table = centred @ centred.T
    return _tabulated.setdefault(rows, Products(table, table.diagonal().copy(), unit))


@reordered
def _squared_distance(points: Floats, b: int, c: int, scale: float) -> float:
    total = 0.0
    for j in range(points.shape[1]):
        difference = (points[b, j] - points[c, j]) * scale
        total += difference * difference
    return total


@inner
def _count_duplicates(lengths: Floats, max_duplicates: int) -> int:
    """How many of the nearest distinct neighbours are copies or near-duplicates of the query."""
    n_exact = count = int(lengths[0] == 0)
    for i in range(n_exact + 1, min(n_exact + max_duplicates + 1, len(lengths))):
        if lengths[i - 1] < NEAR_DUPLICATE_RATIO * lengths[i]:
            count = i
    return count


@jit
def _fill_scores(
    points: Floats,
    products: Products,
    max_duplicates: int,
    edges: Edges,
    starts: Indices,
    spare: Floats,
    scores: Floats,
) -> None:
    """Score the queries whose links lie between consecutive `starts`."""
    sources, targets, lengths, copies = edges
    table, squares, table_unit = products
    for query in range(len(starts) - 1):
        start, stop = starts[query], starts[query + 1]
        total = count = 0.0
        for b in range(start, stop):
            total, count = total + copies[b] * lengths[b], count + copies[b]
        scores[sources[start]] = total / count
        start += _count_duplicates(lengths[start:stop], max_duplicates)
        if stop - start < 2:
            continue

        # In this unit the nearest pair has weight 1, so that no power overflows.
        second = start if copies[start] > 1 else start + 1
        unit = math.sqrt(lengths[start]) * math.sqrt(lengths[second])
        weights = moment1 = moment2 = shift = 0.0
        for c in range(start, stop):
            near, C, scale = unit / lengths[c], targets[c], 1 / lengths[c]
            to_table = table_unit * scale
            spare[0, c - start], spare[1, c - start] = near, lengths[c] / unit
            sum0 = sum1 = sum2 = 0.0
            for b in range(start, c + (copies[c] > 1)):  # two copies of C are a pair too
                B, side = targets[b], -1.0  # side is |BC|^2 / |AC|^2
                if len(squares):
                    both = squares[B] + squares[C]
                    square = both - 2 * table[C, B]
                    if square > CANCELLED * both + UNDERFLOW:
                        side = square * to_table * to_table
                if side < 0:
                    side = _squared_distance(points, B, C, scale)
                ratio, inverse = (
                    spare[1, b - start] * near,
                    spare[0, b - start] * spare[1, c - start],
                )
                cosine = 0.5 * (ratio + (1 - side) * inverse)  # the law of cosines
                closeness = spare[0, b - start] * near
                value = (1.0 if cosine > 1 else -1.0 if cosine < -1 else cosine) * closeness
                if c == second and b == start:
                    shift = value  # moments about the heaviest pair's value do not cancel
                weight = closeness * (copies[b] if b < c else (copies[c] - 1) / 2)
                sum0 += weight
                sum1 += weight * (value - shift)
                sum2 += weight * (value - shift) * (value - shift)
            weights += copies[c] * sum0
            moment1 += copies[c] * sum1
            moment2 += copies[c] * sum2
        mean = moment1 / weights
        variance = moment2 / weights - mean * mean
        if variance > NO_VARIANCE:
            scores[sources[start]] = unit / math.sqrt(math.sqrt(variance))
