"""What the search engines have in common.

A distance is the square root of the float64 sum, in column order, of the squared differences.
The differences are first multiplied by a power of two, which changes no digit and keeps the squares
from overflowing or vanishing. All engines compute exactly this, so they agree to the last bit.
"""

import math
from typing import NamedTuple, Self

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.errors import InputError
from outlierlab.core.jit import jit

TOP_POWER = 480  # squares stay under 2^960, so their sum fits float64 with room to spare
SHRINK = 2.0**-432  # from the float64 scale to one at which float32 squares cannot overflow
UNDERFLOW = 2.0**-100  # more than all that float32 can lose near zero


class Shortlist(NamedTuple):
    """Exact distances to a few points per query, padded with infinity.

    Every point nearer to a query than its `horizon` is on its list.
    """

    distances: Floats
    indices: Indices
    horizon: Floats

    @classmethod
    def empty(cls, n_queries: int, width: int) -> Self:
        shape = n_queries, width
        return cls(np.empty(shape), np.empty(shape, np.int32), np.empty(n_queries))

    def part(self, start: int, stop: int) -> Self:
        return type(self)._make(array[start:stop] for array in self)


def scale_for(points: Floats, queries: Floats) -> float:
    """The power of two that brings the largest difference in any column just under 2^480."""
    low, high = points[0].copy(), points[0].copy()
    spread = _widen(low, high, points)
    if queries is not points:
        spread = _widen(low, high, queries)
    if not math.isfinite(spread * math.sqrt(len(low))):
        raise InputError("The values are so far apart that their distances overflow float64.")
    return math.ldexp(1.0, min(TOP_POWER - math.frexp(spread)[1], 1000))  # itself finite


@jit
def _widen(low: Floats, high: Floats, X: Floats) -> float:
    for i in range(len(X)):
        for j in range(len(low)):
            low[j], high[j] = min(low[j], X[i, j]), max(high[j], X[i, j])
    spread = 0.0
    for j in range(len(low)):
        spread = max(spread, high[j] - low[j])
    return spread
