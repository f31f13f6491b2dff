"""What each cell should be, given the others in its row: one robust Gaussian for all columns."""

import math
from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask

ROUNDS = 3  # of fitting, each without the rows that the last fitted worst
ROUNDS_WITH_GAPS = 8  # each also fills them better, and an exact relation emerges slowly
KEPT = 0.95  # the share of the rows that such a round keeps
RIDGE = 3e-4  # the least variance of any direction, so that an exact relation stays finite
RIDGE_PER_SHARE = 0.03  # and more where columns are many beside the rows
BLUR, BLUR_PER_SHARE = 0.05, 5  # the same two for distances, which noise would otherwise rule
MOST_LEVERAGE = 0.9  # a row that alone decides a direction is not infinitely far out
ROWS_PER_COLUMN = 5  # with fewer, a block's relations would be mostly chance
POWER_ITERATIONS = 4
NARROWEST, WIDEST = 8, 128  # columns in a block; the second bounds the time


class Judged(NamedTuple):
    """Each matrix has the shape of the rows that were judged."""

    filled: Floats  # the rows, with expected values in their gaps
    residuals: Floats  # each cell minus its expected value, in deviations; NaN in a gap
    whitened: Floats  # coordinates in which a step against a relation is long


class Relations:
    """The linear relations among straightened columns. A wide table is cut into blocks of them.

    Parameters
    ----------
    Z : ndarray of shape (n_rows, n_columns)
        With NaN for missing values.
    numeric : ndarray of shape (n_columns,)
        False for the columns that encode categories.

    Attributes
    ----------
    precision : ndarray of shape (n_columns,)
        One over the variance that the other columns leave unexplained in each.
    """

    def __init__(self, Z: Floats, numeric: Mask) -> None:
        n, d = Z.shape
        count = math.ceil(d / np.clip(n // ROWS_PER_COLUMN, NARROWEST, WIDEST))
        self._parts = np.array_split(_order_columns(Z) if count > 1 else np.arange(d), count)
        self._positions = np.concatenate(self._parts).argsort()
        self._blocks = [_Block(Z[:, part], numeric[part]) for part in self._parts]
        precision = np.concatenate([block.inverse.diagonal() for block in self._blocks])
        self.precision = precision[self._positions]

    def judge(self, Z: Floats, own: bool = False) -> Judged:
        """With `own`, these are the training rows, and each is judged as if it were left out."""
        if len(self._blocks) == 1:
            return self._blocks[0].judge(Z, own)
        pairs = zip(self._blocks, self._parts, strict=True)
        judged = [block.judge(Z[:, part], own) for block, part in pairs]
        return Judged(*(np.hstack(each)[:, self._positions] for each in zip(*judged, strict=True)))

    def links(self, column: int) -> tuple[Indices, Floats]:
        """The columns that predict this one, and their partial correlations with it."""
        index = next(index for index, part in enumerate(self._parts) if column in part)
        part, inverse = self._parts[index], self._blocks[index].inverse
        is_own = part == column
        (row,) = inverse[is_own]
        return part[~is_own], (-row / np.sqrt(inverse.diagonal() * row[is_own]))[~is_own]


def _order_columns(Z: Floats) -> Indices:
    """By their direction in the plane of two principal components, which joins related columns.

    The result depends on the order of neither the rows nor the columns.
    """
    Z = np.nan_to_num(Z)
    components = np.column_stack([Z.sum(axis=1), np.abs(Z).sum(axis=1)])
    for _ in range(POWER_ITERATIONS):
        components, triangle = np.linalg.qr(Z @ (Z.T @ components))
        components *= np.sign(triangle.diagonal())
    first, second = components.T @ Z
    return np.argsort((np.arctan2(second, first) % np.pi).astype(np.float32), kind="stable")


class _Block:
    def __init__(self, Z: Floats, numeric: Mask) -> None:
        (n, d), gaps = Z.shape, np.isnan(Z)
        filled, unseen = np.where(gaps, 0, Z), np.diag(gaps.mean(axis=0))
        self._known, kept = (1 - gaps.mean(axis=0)) ** 2, np.ones(n, bool)
        for _ in range(ROUNDS_WITH_GAPS if gaps.any() else ROUNDS):
            self._kept, self._mean = kept, filled[kept].mean(axis=0)
            centred = filled[kept] - self._mean
            covariance = centred.T @ centred / len(centred)
            ridge = RIDGE + RIDGE_PER_SHARE * d / n
            self.inverse = np.linalg.inv(covariance + unseen + ridge * np.eye(d))
            unseen = np.zeros((d, d))
            filled, residuals = self._regress(Z, own=True, unseen=unseen)
            misfit = np.nansum(residuals[:, numeric] ** 2, axis=1).astype(np.float32)
            kept = misfit <= np.quantile(misfit, KEPT, method="higher")
        # A column counts in distances as far as it is known, or its few values would stand apart.
        variances, axes = np.linalg.eigh(covariance * np.outer(self._known, self._known))
        self._whiten = (
            self._known[:, None] * axes / np.sqrt(variances + BLUR + BLUR_PER_SHARE * d / n)
        )

    def judge(self, Z: Floats, own: bool) -> Judged:
        filled, residuals = self._regress(Z, own)
        whitened = (filled - self._mean) @ self._whiten
        if own:
            whitened /= np.sqrt(self._left_out((whitened**2).sum(axis=1)))
        return Judged(filled, residuals, whitened)

    def _left_out(self, squared_distances: Floats) -> Floats:
        """One minus each training row's leverage, by which its own part in the fit shrinks it."""
        leverage = squared_distances / self._kept.sum() * self._kept
        return 1 - leverage.clip(0, MOST_LEVERAGE)[:, None]

    def _regress(self, Z: Floats, own: bool, unseen: Floats | None = None) -> tuple[Floats, Floats]:
        """Fill the gaps, and take each known cell's residual on the other known cells.

        The mean covariance of the filled cells, which filling hides, is added to `unseen`.
        """
        gaps, inverse = np.isnan(Z), self.inverse
        centred, precision = Z - self._mean, inverse.diagonal()
        if gaps.any():
            centred[gaps], precision = 0, np.tile(precision, (len(Z), 1))
            counts = gaps.sum(axis=1)
            for count in np.unique(counts[counts > 0]):
                rows = np.flatnonzero(counts == count)
                absent = np.nonzero(gaps[rows])[1].reshape(-1, count)
                pairs, toward = (absent[:, :, None], absent[:, None, :]), inverse[absent]
                spread = np.linalg.inv(inverse[pairs])
                slopes = spread @ toward
                centred[rows[:, None], absent] = -(slopes @ centred[rows, :, None])[:, :, 0]
                precision[rows] -= (slopes * toward).sum(axis=1)
                if unseen is not None:
                    np.add.at(unseen, pairs, spread / len(Z))
        pull = centred @ inverse
        residuals = pull / np.sqrt(np.maximum(precision, 1e-12))
        if own:
            residuals /= self._left_out((pull * centred).sum(axis=1))
        residuals[gaps] = np.nan
        return centred + self._mean, residuals
