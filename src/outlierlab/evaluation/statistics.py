"""Intervals and tests."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from outlierlab.core.arrays import Floats, Mask


class Mean(NamedTuple):
    """An estimate with its standard error, for Student's t."""

    estimate: float
    error: float
    freedom: float

    def interval(self, least: float = -math.inf, most: float = math.inf) -> dict[str, float]:
        """The estimate and its 95% interval, kept within the possible values."""
        half = special.stdtrit(self.freedom, 0.975) * self.error
        low, high = np.clip([self.estimate - half, self.estimate + half], least, most)
        return {"estimate": self.estimate, "low": low, "high": high}

    def p_above(self, value: float = 0) -> float:
        """The one-sided p-value for the alternative that the mean is above `value`."""
        if not self.error:
            return 1.0 if self.estimate <= value else 0.0
        return float(special.stdtr(self.freedom, (value - self.estimate) / self.error))

    def p_below(self, value: float = 0) -> float:
        return self._replace(estimate=-self.estimate).p_above(-value)

    def p_differs(self) -> float:
        return float(np.minimum(2 * min(self.p_above(), self.p_below()), 1))

    def p_within(self, margin: float) -> float:
        """Two one-sided tests of equivalence."""
        return max(self.p_above(-margin), self.p_below(margin))


def mean_of(values: ArrayLike, test_to_train: float = 0) -> Mean:
    """The mean of the known values.

    Folds share training rows, so give their ratio of test to training rows: the variance is then
    that of the corrected resampled t-test (Nadeau and Bengio 2003).
    """
    known = np.asarray(values, dtype=float)
    known = known[~np.isnan(known)]
    if len(known) < 2:
        return Mean(known[0] if len(known) else math.nan, math.nan, 1)
    variance = known.var(ddof=1) * (1 / len(known) + test_to_train)
    return Mean(known.mean(), math.sqrt(variance), len(known) - 1)


def holm(p_values: ArrayLike) -> Floats:
    """Holm's step-down adjustment. An undefined p-value counts as 1."""
    p = np.nan_to_num(np.asarray(p_values, dtype=float), nan=1)
    order = p.argsort(kind="stable")
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return adjusted.clip(max=1)


def auc_of(is_outlier: Mask, scores: Floats) -> Mean:
    """ROC AUC with DeLong's standard error."""
    outliers, normal = np.sort(scores[is_outlier]), np.sort(scores[~is_outlier])

    def beaten(these: Floats, those: Floats) -> Floats:
        return (those.searchsorted(these) + those.searchsorted(these, "right")) / (2 * len(those))

    wins, losses = mean_of(beaten(outliers, normal)), mean_of(beaten(normal, outliers))
    return Mean(wins.estimate, math.hypot(wins.error, losses.error), math.inf)


def average_precision(is_outlier: Mask, scores: Floats) -> float:
    """The mean, over the outliers, of the precision among the rows that score at least as high.

    It equals scikit-learn's `average_precision_score`, whose checks cost more than the sum.
    """
    outliers = np.sort(scores[is_outlier])
    found = len(outliers) - outliers.searchsorted(outliers)
    flagged = len(scores) - np.sort(scores).searchsorted(outliers)
    return float(np.mean(found / flagged))


def compute_flag_rates(is_outlier: Mask, is_flagged: Mask) -> dict[str, float]:
    """The recall and the false positive rate."""
    return {"recall": is_flagged[is_outlier].mean(), "false_alarms": is_flagged[~is_outlier].mean()}


def summarise(
    runs: pd.DataFrame,
    by: Sequence[str],
    metrics: Sequence[str],
    limits: tuple[float, float] = (0, 1),
) -> pd.DataFrame:
    """Means of independent repeats with 95% intervals: one row per setting and metric."""
    return pd.DataFrame(
        {**dict(zip(by, key, strict=True)), "metric": metric}
        | mean_of(group[metric]).interval(*limits)
        for key, group in runs.groupby(list(by), sort=False)
        for metric in metrics
    )
