"""Accuracy and malignant recall of several methods, with their paired gains over a baseline."""

from collections.abc import Sequence

import pandas as pd

from outlierlab.evaluation.metrics import COUNTS, intervals, paired_tests, scores_by
from outlierlab.evaluation.protocol import Averaging

METRIC_NAMES = {"accuracy": "accuracy", "sensitivity": "malignant_recall"}
"""The name in the output of each metric, with malignant as the positive class."""
ALL_METHODS = "all"  # the classifier and the selector of a mean over the combinations


def summarize_gains(
    counts: pd.DataFrame, key_columns: list[str], baseline: str, averaging: Averaging, margin: float
) -> pd.DataFrame:
    """Return intervals for each method in `counts`, and paired tests against its baseline.

    A method's baseline has `baseline` in the last of `key_columns`, and equal values in the others.
    Holm's adjustment is applied within each metric.
    """
    scores = scores_by(counts, key_columns, "outlier", averaging)
    differences = (
        (
            {**dict(zip(key_columns, key, strict=True)), "metric": metric},
            method_scores.mean(metric, minus=scores[*key[:-1], baseline]),
        )
        for key, method_scores in scores.items()
        for metric in METRIC_NAMES
        if key[-1] != baseline
    )
    gains = paired_tests(differences, ["metric"], margin).drop(columns="p_equivalent")
    gains = gains.rename(columns={"estimate": "gain", "low": "gain_low", "high": "gain_high"})
    table = intervals(scores, key_columns, list(METRIC_NAMES)).merge(gains, how="left")
    return table.assign(metric=table.metric.map(METRIC_NAMES))


def pool_methods(counts: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """Add up each fold's counts over the methods with selection, and over those without it.

    All methods share their test rows, so the accuracy of a sum is the methods' mean accuracy.
    """
    selectors = counts.selector.where(counts.selector == "none", ALL_METHODS)
    counts = counts.assign(classifier=ALL_METHODS, selector=selectors)
    key_columns = [*by, "classifier", "selector", "seed", "repeat", "fold"]
    return counts.groupby(key_columns, sort=False, as_index=False)[COUNTS].sum()
