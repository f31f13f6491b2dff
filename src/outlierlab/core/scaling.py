"""Standardised columns, with means and deviations that do not depend on the row order."""

from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats
from outlierlab.core.robust import beyond_gap

NOISE = 1e-14  # values that differ by so small a part differ only by rounding
CONSTANT_UNIT = 1e-6  # of a constant column's value, so that any real change is a large one


class Standardizer(NamedTuple):
    """Subtracts `mean` and divides by `deviation`: one number each, or one for each column."""

    mean: Floats | float
    deviation: Floats | float

    def __call__(self, X: Floats) -> Floats:
        return (X - self.mean) / self.deviation

    def undo(self, standard: Floats) -> Floats:
        """Standardised values, back in their own units."""
        return standard * self.deviation + self.mean


def column_moments(values: Floats) -> tuple[float, float]:
    """The mean and standard deviation (1 if there is none) of finite values, of shape (n_rows,)."""
    ordered = np.sort(values)
    median, spread = float(np.median(ordered)), float(ordered[-1] - ordered[0])
    if not spread:
        return median, 1
    unit = (ordered - median) / spread
    return median + spread * unit.mean(), spread * unit.std()


def robust_moments(values: Floats) -> tuple[float, float]:
    """`column_moments` without the gross values. A constant column gets a tiny deviation."""
    median = float(np.median(values))
    distances = np.abs(values - median)
    distances[distances <= NOISE * abs(median)] = 0
    if not distances.any():
        return median, CONSTANT_UNIT * (abs(median) or 1)
    return column_moments(values[~beyond_gap(distances[:, None])[:, 0]])
