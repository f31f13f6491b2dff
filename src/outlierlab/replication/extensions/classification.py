"""Table 1 with the user's classifiers and selectors beside the paper's, on the same folds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.classifiers import CLASSIFIERS
from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.evaluation.adapters import predict_outliers, score_features
from outlierlab.evaluation.folds import (
    Fold,
    Predictions,
    features_and_labels,
    folds_of,
    table_selectors,
    tally,
)
from outlierlab.evaluation.protocol import Protocol
from outlierlab.evaluation.summaries import summarise_folds
from outlierlab.selection import ALL_SELECTORS, top_columns


def run_extended_table1(
    data: pd.DataFrame,
    about: Mapping[str, Any],
    classifiers: Mapping[str, str],
    selectors: Mapping[str, str],
    protocol: Protocol,
    seed: int,
    margin: float,
) -> dict[str, pd.DataFrame]:
    """The tables of `summarise_folds`, for every pair of a classifier and a selector."""

    def select_columns(X: Floats, y: Mask) -> dict[str, Indices]:
        scores = {
            label: ALL_SELECTORS[name](X, y)
            for label, name in table_selectors(protocol.gini).items()
        }
        for name, reference in selectors.items():
            scores[name] = score_features(reference, X, y, seed)
        selected = {name: top_columns(scores[name], protocol.n_features) for name in scores}
        return {"none": np.arange(X.shape[1])} | selected

    features, labels = features_and_labels(data, protocol.missing)
    selected_on_all_rows = None
    if protocol.ranking == "outside":
        selected_on_all_rows = select_columns(features.to_numpy(float), labels)

    def predict_fold(fold: Fold) -> Predictions:
        X_train, X_test = np.asarray(fold.X_train), np.asarray(fold.X_test)
        selected = selected_on_all_rows or select_columns(X_train, fold.y_train)
        for name in CLASSIFIERS:
            for selector, columns in selected.items():
                predictions = fold.predict(name, protocol.decision_table, columns)
                yield {"classifier": name, "selector": selector}, predictions
        for name, reference in classifiers.items():
            by_columns = {}  # selectors that keep the same columns share one fit
            for selector, columns in selected.items():
                key = tuple(columns)
                if key not in by_columns:
                    by_columns[key] = predict_outliers(
                        reference, X_train[:, columns], fold.y_train, X_test[:, columns], seed
                    )
                yield {"classifier": name, "selector": selector}, by_columns[key]

    counts = tally(folds_of(data, protocol, seed), predict_fold)
    return summarise_folds(counts, about, protocol.averaging, margin)
