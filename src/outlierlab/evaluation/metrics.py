"""From the confusion counts of each fold to percentages, intervals and paired tests."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats
from outlierlab.evaluation.protocol import Averaging, Side
from outlierlab.evaluation.statistics import Mean, holm, mean_of

COUNTS = ["tp", "fn", "fp", "tn"]  # with the outlier class as positive
METRICS = ["precision", "f_score", "sensitivity", "specificity", "accuracy", "error_rate"]


def percentages(counts: Floats, positive: Side) -> dict[str, Floats]:
    """Every metric from counts on the last axis; NaN where it is undefined."""
    tp, fn, fp, tn = np.moveaxis(counts, -1, 0)
    if positive == "normal":
        tp, fn, fp, tn = tn, fp, fn, tp
    right, wrong = tp + tn, fp + fn
    n = right + wrong
    with np.errstate(invalid="ignore", divide="ignore"):
        return {
            "precision": 100 * tp / (tp + fp),
            "f_score": 200 * tp / (2 * tp + wrong),
            "sensitivity": 100 * tp / (tp + fn),
            "specificity": 100 * tn / (tn + fp),
            "accuracy": 100 * right / n,
            "error_rate": 100 * wrong / n,
            # Two partitions in two parts disagree on just the pairs of one right and one wrong row.
            "rand_index": 100 - 200 * right * wrong / (n * (n - 1)),
        }


class Scores:
    """The metrics of one method over repeated folds.

    With `averaging` "pooled", each repeat's counts are added up first, so that a fold without
    outliers does no harm. Jackknife pseudo-values then stand in for the folds' own values.
    A metric that is undefined in some fold is always pooled, since a mean of the other folds would
    be biased. If it is undefined in a whole repeat, the repeats are pooled too.
    """

    def __init__(
        self, counts: Floats, positive: Side, averaging: Averaging, seed_count: int = 1
    ) -> None:
        """`counts` has the shape (n_repeats, n_folds, 4), in the order of COUNTS.

        The repeats may come from several seeds. More seeds add no rows, so they make the estimate
        more precise but leave the interval as wide as that of one seed.
        """
        self._folds, self._seed_count = counts.shape[1], seed_count
        self.values = percentages(counts, positive)
        self._estimates = dict(self.values)
        pooled = [n for n in self.values if averaging == "pooled" or np.isnan(self.values[n]).any()]
        if not pooled:
            return
        totals = counts.sum(axis=1, keepdims=True)
        whole, rest = percentages(totals, positive), percentages(totals - counts, positive)
        for name in pooled:
            self.values[name] = self._folds * whole[name] - (self._folds - 1) * rest[name]
            self._estimates[name] = whole[name]
            if np.isnan(whole[name]).any():
                self._estimates[name] = percentages(totals.sum(axis=0), positive)[name]

    def estimate(self, metric: str) -> float:
        values = self._estimates[metric].ravel()
        return values.sum() / len(values)

    def mean(self, metric: str, minus: "Scores | None" = None) -> Mean:
        """The metric, or its paired difference from another method's on the same folds."""
        values, estimate = self.values[metric], self.estimate(metric)
        if minus is not None:
            values, estimate = values - minus.values[metric], estimate - minus.estimate(metric)
        seed_correction = (self._seed_count - 1) / values.size
        error = mean_of(values, 1 / (self._folds - 1) + seed_correction).error
        return Mean(estimate, error, max(np.isfinite(values).sum() // self._seed_count - 1, 1))


def scores_by(
    folds: pd.DataFrame, by: Sequence[str], positive: Side, averaging: Averaging
) -> dict[tuple[Any, ...], Scores]:
    """The scores of each method in a `tally`, in the order of their first rows."""
    rows = defaultdict(list)
    for i, key in enumerate(zip(*(folds[name].tolist() for name in by), strict=True)):
        rows[key].append(i)
    counts, shape = folds[COUNTS].to_numpy(float), (-1, folds.fold.max() + 1, len(COUNTS))
    seed_count = folds.seed.nunique() if "seed" in folds and "seed" not in by else 1
    return {
        key: Scores(counts[indices].reshape(shape), positive, averaging, seed_count)
        for key, indices in rows.items()
    }


def intervals(scores: dict[Any, Scores], by: Sequence[str], metrics: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame(
        {**dict(zip(by, key, strict=True)), "metric": metric, **each.mean(metric).interval(0, 100)}
        for key, each in scores.items()
        for metric in metrics
    )


def paired_tests(
    differences: Iterator[tuple[dict[str, Any], Mean]], family: Sequence[str], margin: float
) -> pd.DataFrame:
    """Corrected resampled t-tests, with Holm's adjustment within each `family`.

    `p_differs` is two-sided. A small `p_no_gain` shows that the gain is less than `margin`, and a
    small `p_equivalent` that the difference is less than `margin` either way.

    Selectors that give the same predictions make one comparison, which the adjustment counts once.
    """
    table = pd.DataFrame(
        key
        | mean.interval(-100, 100)
        | {"p_differs": mean.p_differs(), "p_no_gain": mean.p_below(margin)}
        | {"p_equivalent": mean.p_within(margin)}
        for key, mean in differences
    )
    tests = ["p_differs", "p_no_gain", "p_equivalent"]
    alike = [name for name in table if name != "selector" or name in family]
    comparison = table.groupby(alike, sort=False, dropna=False).ngroup()
    distinct = table.set_index(comparison)[~comparison.duplicated().to_numpy()]
    adjusted = distinct.groupby(list(family))[tests].transform(holm)
    table[tests] = adjusted.loc[comparison].to_numpy()
    return table
