"""A sample of ordinary rows, and what it makes of any row."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.robust import exponential_tail, quantiles
from outlierlab.detectors.consensus.relations import Judged, Relations

NEAREST = 10  # neighbours whose distance measures a row's isolation
AROUND = 30  # neighbours that say what is usual in a row's part of the table
CORE = 256  # rows that stand for the central half of the sample
LEAST_SPACING = 0.05  # of the mean: rows beside many equal ones are not infinitely isolated
WILD, WILD_SHARE = 4, 0.02  # a residual past both is clipped before it vouches for its neighbours
LOCAL = 0.7  # the neighbours' part in a cell's variance; the rest is the whole column's
LEAST_VARIANCE = 0.01  # of residuals that should have a variance of 1
TAIL = 0.7, 0.95  # the quantiles between which a column's tail is measured
NORMAL_START, NORMAL_LENGTH = 1.9, 0.45  # no tail counts as lighter than a normal one
STEP_LENGTH = 0.7  # nor as shorter than this many steps of a discrete column

Squares = NDArray[np.float32]


class Inspection(NamedTuple):
    """Of some rows. The matrices have their shape."""

    judged: Judged
    surprise: Floats  # how far a cell lies into its column's tail; each 1 is rarer by a factor e
    isolation: Floats  # a row's distance to its neighbours, over what is usual around there
    remoteness: Floats  # its distance to the central half


class Reference:
    """Learns from straightened rows how they relate, cluster and scatter.

    Parameters
    ----------
    Z : ndarray of shape (n_rows, n_columns)
        With NaN for missing values.
    numeric : ndarray of shape (n_columns,)
        False for the columns that encode categories. Their cells never surprise.
    step : ndarray of shape (n_columns,)
        See `Straightener`.
    quick : bool
        Whether to multiply in float32. It halves the time, but processors then differ more.

    Attributes
    ----------
    own : Inspection
        Of the rows of Z, each judged by the others.
    """

    def __init__(self, Z: Floats, numeric: Mask, step: Floats, quick: bool) -> None:
        self._numeric, self.relations = numeric, Relations(Z, numeric)
        judged = self.relations.judge(Z, own=True)
        self._sample = _Points(judged.whitened, quick)
        self._known = 1 - np.isnan(Z).mean(axis=0)  # a column counts as far as it is known
        points = judged.filled * self._known
        from_centre = (points**2).sum(axis=1).astype(np.float32)
        core = points[from_centre.argsort(kind="stable")[: math.ceil(len(Z) / 2)]]
        self._core = _Points(core[:: math.ceil(len(core) / CORE)], quick)

        squares = self._sample.squared_distances(judged.whitened)
        np.fill_diagonal(squares, np.inf)
        k = int(np.clip(len(Z) // 3, 1, AROUND))
        radius = np.partition(squares, k - 1, axis=1)[:, k - 1 : k]
        around = sparse.csr_array(squares <= radius, dtype=float)  # all ties count
        self._nearest = min(NEAREST, k)
        spacing = _mean_of_least(squares, self._nearest)
        least = max(LEAST_SPACING * spacing.mean(), 1e-3)
        self._spacing = np.maximum(around @ spacing / around.sum(axis=1), least)

        self._learn_residuals(judged.residuals, around, step * np.sqrt(self.relations.precision))
        self.own = self._inspection(judged, np.arange(len(Z)), spacing)

    def inspect(self, Z: Floats) -> Inspection:
        """Other rows. Each takes what is usual from around its nearest sampled row."""
        judged = self.relations.judge(Z)
        squares = self._sample.squared_distances(judged.whitened)
        nearest = squares.argmin(axis=1)
        return self._inspection(judged, nearest, _mean_of_least(squares, self._nearest))

    def _learn_residuals(self, residuals: Floats, around: sparse.csr_array, step: Floats) -> None:
        """Their centre and deviation around each row, which allow for curves and for groups."""
        low, high = quantiles(residuals, WILD_SHARE, 1 - WILD_SHARE)
        tame = np.nan_to_num(residuals).clip(np.minimum(low, -WILD), np.maximum(high, WILD))
        known = ~np.isnan(residuals)
        counts = around @ (known[:, :1] if known.all() else known) + 1
        self._centre = around @ tame / counts
        variance = np.maximum(around @ tame**2 / counts - self._centre**2, 0)
        overall = np.maximum(variance.mean(axis=0), LEAST_VARIANCE)
        self._deviation = np.sqrt(LOCAL * variance + (1 - LOCAL) * overall)
        start, length = exponential_tail(np.abs(residuals - self._centre) / self._deviation, *TAIL)
        least = np.maximum(NORMAL_LENGTH, STEP_LENGTH * step / self._deviation.mean(axis=0))
        self._start, self._length = np.maximum(start, NORMAL_START), np.maximum(length, least)

    def _inspection(self, judged: Judged, nearest: Indices, spacing: Floats) -> Inspection:
        local = np.abs(judged.residuals - self._centre[nearest]) / self._deviation[nearest]
        local = np.fmax(local, 0) * self._numeric
        surprise = (local - self._start) / self._length
        squares = self._core.squared_distances(judged.filled * self._known)
        k = squares.shape[1] // 10
        squares.partition(k, axis=1)
        remoteness = np.sqrt(squares[:, k].clip(0), dtype=float)
        return Inspection(judged, surprise, spacing / self._spacing[nearest], remoteness)


class _Points:
    """Rows to which distances are taken, by one matrix product."""

    def __init__(self, points: Floats, quick: bool) -> None:
        terms = [-2 * points.T, (points**2).sum(axis=1), np.ones(len(points))]
        self._terms = np.vstack(terms, dtype=np.float32 if quick else float)

    def squared_distances(self, X: Floats) -> Squares:
        """In float32, so that ties stay ties however the processor rounds the product."""
        terms = [X, np.ones((len(X), 1)), np.einsum("ij,ij->i", X, X)[:, None]]
        products = np.hstack(terms, dtype=self._terms.dtype) @ self._terms
        return products.astype(np.float32, copy=False)


def _mean_of_least(squares: Squares, k: int) -> Floats:
    """The mean root of each row's k least squares. It reorders them."""
    squares.partition(k - 1, axis=1)
    return np.sqrt(np.sort(squares[:, :k]).clip(0), dtype=float).mean(axis=1)
