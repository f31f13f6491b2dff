"""Summaries of columns that gaps and a few wild values do not upset."""

import math

import numpy as np

from outlierlab.core.arrays import Floats, Mask

GAP = 3  # a value this many times as far out as all before it is gross
SMALLEST_GROUP = 3
BULK = 0.7  # gross values are sought beyond this share, so up to 30% of them can be found


def _sorted(X: Floats) -> Floats:
    """Each column in order, with NaN last. A column sorts faster if it lies together in memory."""
    ordered = np.array(X, order="F")
    ordered.sort(axis=0)
    return ordered


def quantiles(X: Floats, *levels: float | Floats) -> Floats:
    """For each level, each column's quantile of its known values; 0 if it has none.

    A level is one number or one per column. `np.nanquantile` would loop over the columns in Python.
    """
    ordered, last = _sorted(X), np.maximum(len(X) - 1 - np.isnan(X).sum(axis=0), 0)
    at = np.array([level * last for level in levels])
    low, high = (np.take_along_axis(ordered, f(at).astype(int), 0) for f in (np.floor, np.ceil))
    return np.nan_to_num(low + (high - low) * (at % 1))


def known_mean(X: Floats) -> Floats:
    """Each column's mean of its known values; 0 if it has none."""
    return np.nansum(X, axis=0) / np.maximum(np.count_nonzero(~np.isnan(X), axis=0), 1)


def beyond_gap(distances: Floats, least: float = 0) -> Mask:
    """In each column of distances from a centre, those past the first wide gap outside the BULK.

    Several values could be a real group, so they must also lie `least` deviations out.
    A column that is mostly 0 has no scale by which a gap could be called wide.
    """
    ordered = _sorted(distances)
    before = np.arange(1, len(ordered))[:, None]
    deviation = np.sqrt((ordered[:-1] ** 2).cumsum(axis=0) / before)
    known = np.count_nonzero(~np.isnan(distances), axis=0)
    wide = (ordered[1:] > GAP * ordered[:-1]) & (before >= BULK * known)
    wide &= (ordered[1:] > least * deviation) | (known - before < SMALLEST_GROUP)
    wide &= np.take_along_axis(ordered, known[None] // 2, 0) > 0
    return distances > np.where(wide, ordered[:-1], np.inf).min(axis=0, initial=np.inf)


def exponential_tail(X: Floats, inner: float, outer: float) -> tuple[Floats, Floats]:
    """Each column's `outer` quantile, and the length over which its tail thins by a factor e."""
    low, high = quantiles(X, inner, outer)
    return high, (high - low) / math.log((1 - inner) / (1 - outer))
