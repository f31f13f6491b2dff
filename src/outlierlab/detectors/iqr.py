"""Fences at a multiple of the interquartile range."""

import math
from collections.abc import Sequence

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask, TableLike
from outlierlab.core.checks import check_between, check_choice
from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.detectors.base import Detector
from outlierlab.neighbors import Rows

CONSTANT_UNIT = 1e-6  # of a constant column's value: small, yet far above rounding error
SORTED_CELLS = 2**22  # at a time, so that a large table is never copied whole
CACHED_CELLS = 2**15  # scored at a time, so that they stay in the processor's cache
HIGHEST_EXCESS = 1e300  # so that the sum over a row stays finite


class IQR(Detector):
    """Scores a row by how far its most extreme cell lies beyond a quartile, in IQRs.

    Quartiles are interpolated linearly, as in numpy and R. A column whose IQR is 0 is degenerate,
    and its unit is instead the mean distance from the median. If that is 0 too, it is a millionth
    of the column's value (or of 1, if that is more), so that a new row that differs stands out.

    Parameters
    ----------
    whisker : float, default=1.5
        The fences lie this many IQRs outside the quartiles.
    contamination : float or "fences", default=0.05
        The share of the training rows to flag, or "fences": any row with a cell outside them.
        With many columns that rule flags almost every clean row.
    indicators : sequence of int, default=()
        Positions of columns that encode categories. They get no fences, unless there is no other
        column.

    Attributes
    ----------
    lower_fence_, upper_fence_ : ndarray of shape (n_columns,)
    degenerate_columns_ : list
        The names, or else positions, of the columns whose IQR is 0.

    Examples
    --------
    >>> IQR().fit([[1], [2], [3], [4], [5], [9]]).upper_fence_
    array([8.5])
    """

    display_name = "IQR"

    def __init__(
        self,
        whisker: float = 1.5,
        contamination: float | str = 0.05,
        indicators: Sequence[int] = (),
    ) -> None:
        self.indicators = indicators
        self.whisker = whisker
        self.contamination = contamination

    def outside_fences(self, X: TableLike) -> Mask:
        """Which cells of X lie outside their column's fences, of shape (n_rows, n_columns)."""
        return self._outside(self._new_matrix(X))

    def _check_parameters(self, n_rows: int) -> None:
        check_between("whisker", self.whisker, 0, math.inf)
        if isinstance(self.contamination, str):
            check_choice("contamination, if not a share,", self.contamination, ["fences"])
        else:
            super()._check_parameters(n_rows)

    def _outside(self, X: Floats) -> Mask:
        margin = TIE_TOLERANCE * self._unit  # a value on a fence stays inside in any unit
        return (self.lower_fence_ - margin > X) | (self.upper_fence_ + margin < X)

    def _fit(self, rows: Rows) -> Floats:
        whisker, d = float(self.whisker), rows.points.shape[1]
        step = max(8, SORTED_CELLS // len(rows.order))  # 8 cells of a row share a cache line
        parts = [_summary(rows.points[:, j : j + step], rows.weights) for j in range(0, d, step)]
        self._q1, self._median, self._q3, spread = np.hstack(parts)
        iqr = self._q3 - self._q1
        self.lower_fence_, self.upper_fence_ = self._q1 - whisker * iqr, self._q3 + whisker * iqr
        exempt = list(self.indicators) if len(self.indicators) < d else []
        self.lower_fence_[exempt], self.upper_fence_[exempt] = -np.inf, np.inf
        self._q1[exempt], self._q3[exempt], iqr[exempt] = -np.inf, np.inf, 1
        names = getattr(self, "feature_names_in_", np.arange(d))
        self.degenerate_columns_ = names[iqr == 0].tolist()
        spread = np.where(spread > 0, spread, CONSTANT_UNIT * np.maximum(np.abs(self._median), 1))
        self._unit = np.where(iqr > 0, iqr, spread)
        return self._score(rows.points)

    def _excess(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):
            excess = np.maximum(self._q1 - X, X - self._q3) / self._unit
        if self.contamination == "fences":  # the fences themselves decide, not a rounded ratio
            least = math.nextafter(self.whisker, math.inf)
            above = np.maximum(excess + self.whisker * (self._q1 == self._q3), least)
            return np.where(self._outside(X), above, np.minimum(excess, self.whisker))
        return excess

    def _score(self, X: Floats) -> Floats:
        step = max(1, CACHED_CELLS // X.shape[1])
        parts = (self._excess(X[start : start + step]) for start in range(0, len(X), step))
        return np.concatenate([part.max(axis=1) for part in parts])

    def _explain(self, X: Floats) -> tuple[Floats, Floats]:
        """The cells outside the fences, or else the most extreme one; and the medians."""
        excess = np.clip(self._excess(X), 0, HIGHEST_EXCESS)
        at_fault = (excess > self.whisker) | (excess == excess.max(axis=1, keepdims=True))
        return excess * at_fault, np.tile(self._median, (len(X), 1))

    def _compute_threshold(self, scores: Floats) -> float:
        return (
            float(self.whisker)
            if self.contamination == "fences"
            else super()._compute_threshold(scores)
        )


def _summary(points: Floats, weights: Indices) -> Floats:
    """Per column: the three quartiles, and the mean distance from the median."""
    ordered = np.ascontiguousarray(np.repeat(points, weights, axis=0).T)
    ordered.sort(axis=1)
    position = np.array([0.25, 0.5, 0.75]) * (ordered.shape[1] - 1)
    low, high = ordered[:, position.astype(int)], ordered[:, np.ceil(position).astype(int)]
    quartiles = (low + (high - low) * (position % 1)).T
    return np.vstack([quartiles, np.abs(ordered - quartiles[1, :, None]).mean(axis=1)])
