"""Table 1, its intervals and its tests, from the counts of each fold."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from outlierlab.evaluation.metrics import COUNTS, METRICS, intervals, paired_tests, scores_by
from outlierlab.evaluation.protocol import Averaging, Side
from outlierlab.evaluation.statistics import Mean

KEYS = ["classifier", "selector"]


def table1(
    folds: pd.DataFrame,
    positive: Side,
    averaging: Averaging,
    metrics: list[str] = METRICS,
    keys: list[str] = KEYS,
) -> pd.DataFrame:
    scores = scores_by(folds, keys, positive, averaging)
    rows = [[*key, *map(each.estimate, metrics)] for key, each in scores.items()]
    return pd.DataFrame(rows, columns=keys + metrics)


def summarise_folds(
    folds: pd.DataFrame, about: Mapping[str, Any], averaging: Averaging, margin: float
) -> dict[str, pd.DataFrame]:
    """Table 1, its intervals, the paired tests, and the confusion counts per repeat."""
    scores = scores_by(folds, KEYS, about["positive"], averaging)
    names = folds.classifier.unique().tolist()

    def differences() -> Iterator[tuple[dict[str, Any], Mean]]:
        pairs = [((b, "none"), (a, "none")) for a, b in itertools.combinations(names, 2)]
        pairs += [(key, (key[0], "none")) for key in scores if key[1] != "none"]
        for metric, (one, other) in itertools.product(METRICS, pairs):
            family = "classifiers" if one[1] == "none" else "selection"
            key = {"family": family, "metric": metric, "classifier": one[0], "selector": one[1]}
            yield key | {"against": other[0]}, scores[one].mean(metric, minus=scores[other])

    plain = folds[folds.selector == "none"].groupby("classifier", sort=False)
    mean_counts = plain[COUNTS].mean() * folds.fold.nunique()
    return {
        "table1": table1(folds, about["positive"], averaging),
        "intervals": intervals(scores, KEYS, METRICS),
        "significance": paired_tests(differences(), ["family", "metric"], margin),
        "confusion": mean_counts.reset_index(),
    }
