"""Puts skewed, discrete and constant columns on one scale, on which a normal value is near 0."""

import math

import numpy as np

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.robust import beyond_gap, known_mean, quantiles

PLAIN, ROOT, LOG = range(3)
DIGITS = 12  # values that agree in so many digits differ only by rounding
DOUBT = 4  # standard errors by which a bend must lessen the skew, if no other column is skewed
LOPSIDED = 2  # a column whose lower tail is this many times as long is mirrored before it is bent
GROSS, GROSS_PER_LOG = 8, 1.2  # deviations beyond which a group is gross; more in many columns
WILD = 4  # deviations, beyond which a value adds no more to its column's scale
MANY_ZEROS = 0.005  # from this share on, zeros are values that a logarithm must keep near
CONSTANT_UNIT = 1e-6  # of a constant column's value: small, yet far above rounding error
FEW = 5  # so few values apart from a column's median may all be errors
FAR = 1e6  # beyond so many deviations only the logarithm counts, so that squares stay finite
IQR_PER_DEVIATION = 1.35  # of a normal distribution


class Straightener:
    """Bends each column by x, its root or its logarithm, and then centres and scales it.

    The bend is the one under which the median lies most evenly between the 10th and the 90th
    percentile.

    Parameters
    ----------
    X : ndarray of shape (n_rows, n_columns)
        With infinity for missing values, as `Rows` holds them. The results have NaN.
    numeric : ndarray of shape (n_columns,)
        False for the columns that encode categories, which keep their scale.

    Attributes
    ----------
    gross : ndarray of shape (n_rows,)
        For each row of X, how many of its cells lie beyond a wide gap, plus 1 if the row does.
    step : ndarray of shape (n_columns,)
        The usual way from the median to another value: large in a discrete column, else near 0.
    """

    def __init__(self, X: Floats, numeric: Mask) -> None:
        X = np.where(np.isinf(X), np.nan, X)
        (size,) = quantiles(np.abs(np.where(X == 0, np.nan, X)), 0.5)
        self._size = np.where(numeric & (size > 0), size, 1)
        X = self._resized(X).round(DIGITS)
        (median,) = quantiles(X, 0.5)
        spacings = np.diff(np.sort(X, axis=0), axis=0)
        (resolution,) = quantiles(np.where(spacings > 0, spacings, np.nan), 0)
        gross = GROSS + GROSS_PER_LOG * math.log(X.shape[1])
        far = beyond_gap(np.abs(X - median), gross) & numeric
        low, middle, high = quantiles(np.where(far, np.nan, X), 0.1, 0.5, 0.9)
        mirror = np.where(numeric & (LOPSIDED * (high - middle) < middle - low), -1, 1)
        self._size, X = self._size * mirror, X * mirror
        self._choose_bends(np.where(far, np.nan, X), numeric, resolution)

        bent = self._bent(X)
        low, self._centre, high = quantiles(np.where(far, np.nan, bent), 0.25, 0.5, 0.75)
        distances, spread = np.abs(bent - self._centre), (high - low) / IQR_PER_DEVIATION
        farthest = np.nan_to_num(distances / np.where(spread * numeric > 0, spread, np.inf)).max(1)
        far_row = beyond_gap(farthest[:, None], gross / 2)  # maxima are about twice as large
        self.gross = far.sum(axis=1) + far_row[:, 0]

        distances[far | (far_row & (spread > 0) & (distances > WILD * spread))] = np.nan
        deviation = np.sqrt(known_mean(distances**2))
        cap = np.where(spread > 0, WILD * np.maximum(spread, deviation / 3), np.inf)
        deviation = np.sqrt(known_mean(np.minimum(distances, cap) ** 2))
        self._unit = np.where(numeric, np.where(deviation > 0, deviation, CONSTANT_UNIT), 1)

        others = np.where(distances > 0, distances, np.nan)
        count = np.count_nonzero(distances > 0, axis=0)
        tied = known_mean(np.where(np.isnan(distances), np.nan, distances == 0))
        (step,) = quantiles(others, 0.9 * tied)  # the more ties, the less a rare value says
        # A few other values may all be errors, so their step is at most the typical size, 1.
        self.step = np.where(count < FEW, np.minimum(step, 1), step) / self._unit

    def __call__(self, X: Floats) -> Floats:
        Z = self._bent(self._resized(X))
        Z -= self._centre
        Z /= self._unit
        if (far := np.abs(Z) > FAR).any():
            Z[far] = np.sign(Z[far]) * FAR * (1 + np.log(np.abs(Z[far]) / FAR))
        return Z

    def undo(self, Z: Floats) -> Floats:
        """Straightened values in the columns' own units."""
        U, root, log = Z * self._unit + self._centre, self._kind == ROOT, self._kind == LOG
        U[:, root] *= np.abs(U[:, root])
        with np.errstate(over="ignore"):
            U[:, log] = np.sinh(U[:, log]) * self._knee[log]
            return np.nan_to_num((U + self._origin) * self._size)

    def _resized(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.where(np.isinf(X), np.nan, (X / self._size).clip(-1e100, 1e100))

    def _choose_bends(self, X: Floats, numeric: Mask, count: Floats) -> None:
        """The logarithm is asinh, straight within a `knee` of 0 that is at least half a count."""
        least, *deciles = quantiles(X, 0.02, 0.1, 0.5, 0.9)
        signed = least < 0
        self._origin = np.minimum(least, 0)
        (small,) = quantiles(np.where(X > 0, X, np.nan), 0.1)
        knee = np.where((X <= 0).mean(axis=0) > MANY_ZEROS, small / 2, small / 1e5)
        knee = np.where(signed, (deciles[1] - least) / 2, knee)
        self._knee = np.where(knee > 0, np.maximum(knee, count / 2), 1)
        by_kind = []
        for kind in (PLAIN, ROOT, LOG):
            self._kind = np.full(len(least), kind)
            low, middle, high = self._bent(np.array(deciles))
            skew = np.abs(low + high - 2 * middle) / np.where(high > low, high - low, 1)
            by_kind.append(skew)
        skews = np.round(by_kind, DIGITS)
        skews[ROOT, signed] = np.inf  # a root is steep at its origin, which lies among the values
        plain = (np.count_nonzero(skews.argmin(axis=0) == PLAIN) + 2) / (len(least) + 2)
        skews[PLAIN] -= DOUBT * plain / math.sqrt(len(X))
        self._kind = np.where(numeric, skews.argmin(axis=0), PLAIN)

    def _bent(self, X: Floats) -> Floats:
        U, root, log = X - self._origin, self._kind == ROOT, self._kind == LOG
        U[:, root] = np.copysign(np.sqrt(np.abs(U[:, root])), U[:, root])
        U[:, log] = np.arcsinh(U[:, log] / self._knee[log])
        return U
