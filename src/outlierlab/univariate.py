"""Two-sided tests for outliers in one column that is otherwise normally distributed."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, stats

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.checks import check_between, check_integer, finite_matrix
from outlierlab.core.errors import InputError
from outlierlab.core.seeds import generator

DIXON_MOST = 30  # values; the printed tables of Dixon's test end here
NODES, REACH, HALF_RANGE = 96, 7, 6
"""The quadrature of Dixon's tail. A normal minimum beyond 7, or range beyond 12, is negligible."""
ROSNER_REST = 23
"""With this many values besides the suspects, Rosner's level of 5% is in truth below 6%."""
SIMULATED = 100_000  # normal samples, which fix a level of 0.05 to within 0.0014 (95%)
SIMULATED_MOST = 60  # values in each, to bound the time and memory
SIMULATED_ALPHA = 0.001  # the least: it rests on a hundred false alarms


class Outcome(NamedTuple):
    """One statistic and critical value per suspect, and the positions of the outliers found.

    Values equal to an outlier are outliers too.
    """

    statistics: Floats
    critical_values: Floats
    outliers: Indices


def grubbs(x: ArrayLike, alpha: float = 0.05) -> Outcome:
    """Grubbs's test for one outlier.

    Parameters
    ----------
    x : array-like of shape (n_values,)
        Finite numbers.
    alpha : float, default=0.05
        The significance level, at most 0.5.

    Returns
    -------
    Outcome
        `statistics` and `critical_values` have shape (1,).
        `outliers` holds positions in x.

    References
    ----------
    Grubbs (1969), Procedures for detecting outlying observations in samples.

    Examples
    --------
    >>> grubbs([199.31, 199.53, 200.19, 200.82, 201.92, 201.95, 202.18, 245.57]).outliers
    array([7])
    """
    return rosner(x, 1, alpha)


def rosner(x: ArrayLike, max_outliers: int = 3, alpha: float = 0.05) -> Outcome:
    """Rosner's generalised extreme studentised deviate test for up to `max_outliers`.

    Parameters
    ----------
    x : array-like of shape (n_values,)
        Finite numbers.
    max_outliers : int, default=3
        The number of suspects. x needs at least two values more.
    alpha : float, default=0.05
        The significance level, at most 0.5.

    Returns
    -------
    Outcome
        `statistics` and `critical_values` have shape (max_outliers,).
        `outliers` holds positions in x.

    Notes
    -----
    Rosner's critical values are an approximation that gives too many false alarms in small
    samples: 16% for three suspects among five values, at a level of 5%. If there are several
    suspects and fewer than 23 other values, his formula is therefore used at the lower level at
    which `alpha` of 100,000 seeded normal samples raise an alarm. That is refused for more than 60
    values, or an `alpha` below 0.001. Otherwise the critical values are his, and a level of 5% is
    in truth below 6%.

    References
    ----------
    Rosner (1983), Percentage points for a generalized ESD many-outlier procedure.

    Examples
    --------
    >>> rosner([199.31, 199.53, 200.19, 200.82, 201.92, 201.95, 202.18, 245.57]).outliers
    array([7])
    """
    values = _column(x, alpha, check_integer("max_outliers", max_outliers) + 2)
    statistics, critical, found = rosner_each(values[None], max_outliers, alpha)
    return Outcome(statistics[0], critical, np.flatnonzero(found))


def dixon(x: ArrayLike, alpha: float = 0.05) -> Outcome:
    """Dixon's Q test for one outlier among 3 to 30 values: the larger end gap over the range.

    Parameters
    ----------
    x : array-like of shape (n_values,)
        Finite numbers.
    alpha : float, default=0.05
        The significance level, at most 0.5.

    Returns
    -------
    Outcome
        `statistics` and `critical_values` have shape (1,).
        `outliers` holds positions in x.

    References
    ----------
    Dixon (1950), Analysis of extreme values.

    Examples
    --------
    >>> dixon([199.31, 199.53, 200.19, 200.82, 201.92, 201.95, 202.18, 245.57]).outliers
    array([7])
    """
    statistics, critical, found = dixon_each(_column(x, alpha, 3)[None], alpha)
    return Outcome(statistics[0], critical, np.flatnonzero(found))


def rosner_each(samples: Floats, max_outliers: int, alpha: float) -> tuple[Floats, Floats, Mask]:
    """`rosner` on each row of a finite matrix: statistics, critical values and outlying cells."""
    n = samples.shape[1]
    if max_outliers > 1 and n - max_outliers < ROSNER_REST:
        alpha = _nominal_level(n, max_outliers, alpha)
    critical = _rosner_critical(n, max_outliers, alpha)
    statistics, lows, highs = _deviates(samples, max_outliers)
    # A significant suspect also condemns those before it.
    guilty = np.logical_or.accumulate((statistics > critical)[:, ::-1], axis=1)[:, ::-1]
    low = lows.max(axis=1, where=guilty, initial=-np.inf, keepdims=True)
    high = highs.min(axis=1, where=guilty, initial=np.inf, keepdims=True)
    return statistics, critical, (samples <= low) | (samples >= high)


def dixon_each(samples: Floats, alpha: float) -> tuple[Floats, Floats, Mask]:
    """`dixon` on each row of a finite matrix: statistics, critical values and outlying cells."""
    if (n := samples.shape[1]) > DIXON_MOST:
        raise InputError(f"Dixon's test takes at most {DIXON_MOST} values, not {n}. Use grubbs.")
    ordered = np.sort(samples, axis=1)
    low, high = ordered[:, :1], ordered[:, -1:]
    ratios = np.diff(ordered)[:, [0, -1]] / np.where(high > low, high - low, 1)
    statistics, critical = ratios.max(axis=1, keepdims=True), _dixon_critical(n, alpha)
    guilty = (ratios > critical) & (ratios == statistics)
    found = (guilty[:, :1] & (samples == low)) | (guilty[:, 1:] & (samples == high))
    return statistics, np.array([critical]), found


def _deviates(samples: Floats, count: int) -> tuple[Floats, Floats, Floats]:
    """Remove each row's most extreme value `count` times.

    Returns, for each row and step, its studentised deviate, the suspect at the low end and that
    at the high end. An end without a suspect is infinite.
    """
    rest = np.sort(samples, axis=1)
    statistics, lows, highs = np.empty((3, len(rest), count))
    for step in range(count):
        low, high = rest[:, 0], rest[:, -1]
        varies = high > low
        scaled = (rest - low[:, None]) / np.where(varies, high - low, 1)[:, None]
        mean, deviation = scaled.mean(axis=1), np.where(varies, scaled.std(axis=1, ddof=1), 1)
        below, above = mean, scaled[:, -1] - mean
        statistics[:, step] = np.maximum(below, above) / deviation
        lows[:, step] = np.where(below >= above, low, -np.inf)
        highs[:, step] = np.where(above >= below, high, np.inf)
        rest = np.where((below >= above)[:, None], rest[:, 1:], rest[:, :-1])
    return statistics, lows, highs


def _rosner_critical(size: int, count: int, alpha: float) -> Floats:
    n = size - np.arange(count)
    t = stats.t.isf(alpha / (2 * n), n - 2)
    return (n - 1) * t / np.sqrt((n - 2 + t**2) * n)


@lru_cache
def _nominal_level(n: int, count: int, alpha: float) -> float:
    """The level at which Rosner's formula raises an alarm in `alpha` of normal samples."""
    if n > SIMULATED_MOST or alpha < SIMULATED_ALPHA:
        raise InputError(
            f"Rosner's test cannot hold a level of {alpha} with {count} suspects among {n} values. "
            f"Lower max_outliers to {max(1, n - ROSNER_REST)}."
        )
    statistics = _deviates(generator(0, "rosner", n).standard_normal((SIMULATED, n)), count)[0]

    def excess(level: float) -> float:
        return (statistics > _rosner_critical(n, count, level)).any(axis=1).mean() - alpha

    if excess(alpha) <= 0:
        return alpha
    # Each suspect adds about one `level` of alarms at most, so the lower end raises too few.
    return optimize.bisect(excess, alpha / (2 * count), alpha, rtol=1e-4)


@lru_cache
def _dixon_critical(n: int, alpha: float) -> float:
    return optimize.brentq(lambda q: _dixon_tail(q, n) - alpha / 2, 0, 1)


def _dixon_tail(q: float, n: int) -> float:
    """P(upper gap / range > q) for n normal values, integrated over their minimum and range."""
    nodes, weights = np.polynomial.legendre.leggauss(NODES)
    low, width = REACH * nodes[:, None], HALF_RANGE * (nodes + 1)
    between = stats.norm.cdf(low + (1 - q) * width) - stats.norm.cdf(low)
    density = stats.norm.pdf(low) * stats.norm.pdf(low + width) * between ** (n - 2)
    return math.perm(n, 2) * (REACH * weights) @ density @ (HALF_RANGE * weights)


def _column(x: ArrayLike, alpha: float, least: int) -> Floats:
    check_between("alpha", alpha, 0, 0.5)
    shape = np.shape(x)
    if len(shape) != 1:
        raise InputError(f"These tests take one column, not an array of shape {shape}.")
    if shape[0] < least:
        raise InputError(f"This test needs at least {least} values, not {shape[0]}.")
    return finite_matrix(x.to_frame() if hasattr(x, "to_frame") else np.reshape(x, (-1, 1)))[:, 0]
