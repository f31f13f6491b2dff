"""The test that every flag must pass: do the largest residuals lie beyond a wide gap?"""

import math

import numpy as np

from outlierlab.core.arrays import Floats

MIN_GAP_RATIO = 1.4  # between the smallest flagged residual and the largest other one
MIN_DECILE_RATIO = 2.6  # to the other residuals' top decile; 4.3 deviations if they are normal
SMALL_GROUP_SIZE = 5  # a larger group may be real, so it needs a wider gap
GAP_RATIO_PER_FRACTION = 10  # by this much for each unit of its fraction of the rows
PRIOR_EXPONENT, PRIOR_WEIGHT = 0.7, 20  # a nearly normal tail, which counts as so many residuals
LOG_ODDS = 7  # against a gap by chance; generous, since some tails are heavier than the model's


def find_gap_threshold(
    residuals: Floats, resolution: float = 0, test_count: int = 1, max_fraction: float = 0.15
) -> float:
    """The value above which a residual lies beyond a wide gap. Only the upper tail is examined.

    The innermost wide gap counts, so that repeated errors do not hide one another. If there is
    none, the result lies a wide gap above the largest residual.

    Parameters
    ----------
    residuals : ndarray
        Centred near 0, with NaN where a residual is unknown.
    resolution : float
        The rounding error of a residual. It is added to the lower edge of each gap.
    test_count : int
        How many such tests the table gets. More tests require a wider gap.
    max_fraction : float
        A larger fraction of the rows is part of the data, however far out it lies.
    """
    row_count = np.count_nonzero(~np.isnan(residuals))
    tail = np.sort(residuals[residuals >= 0])[::-1]
    if len(tail) < 2:
        return math.inf
    edges = tail + (resolution or np.finfo(float).tiny)
    max_count = min(math.ceil(max_fraction * row_count), len(tail) - 2)
    candidates = np.flatnonzero(tail[:max_count] / MIN_GAP_RATIO > edges[1 : max_count + 1]) + 1
    for count in [*candidates[::-1].tolist(), 0]:
        ratio = max(
            _compute_chance_ratio(edges[count:], max(count, 1), test_count),
            MIN_GAP_RATIO + GAP_RATIO_PER_FRACTION * max(count - SMALL_GROUP_SIZE, 0) / row_count,
        )
        threshold = ratio * float(edges[count])
        if count and tail[count - 1] > threshold:
            break
    return max(threshold, MIN_DECILE_RATIO * float(tail[count + (len(tail) - count) // 10]))


def _compute_chance_ratio(inner: Floats, outer_count: int, test_count: int) -> float:
    """The widest gap that a smooth tail leaves by chance above the descending `inner` values.

    In the model, the k-th largest of n values is proportional to log(n / k) to some power. This is
    a Weibull tail, whose exponent is 0.5 for normal values, 1 for exponential ones, and larger for
    heavier tails.
    """
    size = max(2, min(len(inner) // 2, int(3 * math.sqrt(len(inner)))))
    ranks = outer_count + np.arange(1, size + 1)
    depths = np.log((outer_count + len(inner) + 1) / ranks)
    log_values, log_depths = np.log(inner[:size]), np.log(depths)
    exponent = (log_values - log_values[-1]).sum() / (log_depths - log_depths[-1]).sum()
    exponent = (size * exponent + PRIOR_WEIGHT * PRIOR_EXPONENT) / (size + PRIOR_WEIGHT)
    # A heavy tail grows heavier further out, so a large exponent is raised.
    exponent *= max(exponent / PRIOR_EXPONENT, PRIOR_EXPONENT)
    spacing = (LOG_ODDS + 2 * math.log(test_count)) / outer_count * (1 + 1 / size)
    with np.errstate(over="ignore"):
        return float((1 + spacing / depths[0]) ** exponent)
