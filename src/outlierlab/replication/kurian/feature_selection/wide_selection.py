"""Table 1 on real high-dimensional data sets, where selection has many columns to discard."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from outlierlab.evaluation.classification import combinations
from outlierlab.evaluation.folds import Fold, Predictions, assign_folds, split, tally
from outlierlab.evaluation.metrics import scores_by
from outlierlab.evaluation.protocol import Protocol
from outlierlab.replication.datasets.benchmark import Dataset, load_benchmark

MIN_COLUMN_COUNT = 500
KEY_COLUMNS = ["classifier", "selector", "n_features"]
ALL_FEATURES = 0  # The sentinel for `n_features` without selection. It is missing in the output.


def run_wide_selection(
    dataset_files: Mapping[str, Path],
    protocol: Protocol,
    seed: int,
    repeats: int,
    n_features: Sequence[int],
) -> pd.DataFrame:
    """Compute each method's accuracy and its gain over no selection, in percentage points.

    `protocol.ranking` is ignored: columns are always ranked inside the training fold.
    Only the data sets with at least `MIN_COLUMN_COUNT` columns are used, sorted by that count.
    """
    protocol = protocol.but(repeats=repeats)
    tables = [
        evaluate_dataset(name, dataset, protocol, seed, n_features)
        for name, dataset in load_benchmark(dataset_files).items()
        if dataset.X.shape[1] >= MIN_COLUMN_COUNT
    ]
    return pd.concat(tables).sort_values("d", kind="stable")


def evaluate_dataset(
    name: str, dataset: Dataset, protocol: Protocol, seed: int, feature_counts: Sequence[int]
) -> pd.DataFrame:
    X, y = pd.DataFrame(dataset.X), dataset.is_outlier

    def predict_fold(fold: Fold) -> Predictions:
        for count in feature_counts:
            for method, predicted in combinations(fold, protocol.but(n_features=count)):
                if method["selector"] != "none":
                    yield method | {"n_features": count}, predicted
                elif count == feature_counts[0]:
                    yield method | {"n_features": ALL_FEATURES}, predicted

    folds = split(X, y, assign_folds(y, protocol, seed))
    scores = scores_by(tally(folds, predict_fold), KEY_COLUMNS, "outlier", protocol.averaging)
    rows = []
    for key, method_scores in scores.items():
        baseline_scores = scores[key[0], "none", ALL_FEATURES]
        gain = method_scores.mean("accuracy", minus=baseline_scores).interval(-100, 100)
        rows.append(
            {"data": name, "d": X.shape[1], **dict(zip(KEY_COLUMNS, key, strict=True))}
            | {"metric": "accuracy", **method_scores.mean("accuracy").interval(0, 100)}
            | {"gain": gain["estimate"], "gain_low": gain["low"], "gain_high": gain["high"]}
        )
    table = pd.DataFrame(rows)
    return table.assign(n_features=table.n_features.astype("Int64").mask(table.selector == "none"))
