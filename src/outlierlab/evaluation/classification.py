"""Table 1 for any labelled table: every classifier with every selector, on the same folds."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.classifiers import CLASSIFIERS
from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.clock import cpu_seconds
from outlierlab.core.threads import single_thread
from outlierlab.evaluation.folds import (
    Fold,
    Predictions,
    classifier,
    features_and_labels,
    folds_of,
    table_selectors,
    tally_seeds,
)
from outlierlab.evaluation.protocol import Protocol
from outlierlab.evaluation.statistics import mean_of
from outlierlab.selection import ALL_SELECTORS, SELECTORS, ranking, top_columns


def combinations(
    fold: Fold, protocol: Protocol, overall: dict[str, Floats] | None = None, **extra: Any
) -> Predictions:
    """The predictions of Table 1's rows. Features are ranked on the fold's training rows, unless
    the protocol says "outside" and the `overall` scores of all rows are given."""
    kept: dict[str, Indices | None] = {"none": None}
    for row, selector in table_selectors(protocol.gini).items():
        outside = protocol.ranking == "outside"
        scores = overall[selector] if overall and outside else fold.scores(selector)
        kept[row] = top_columns(scores, protocol.n_features)
    for name in CLASSIFIERS:
        for selector, columns in kept.items():
            predicted = fold.predict(name, protocol.decision_table, columns)
            yield extra | {"classifier": name, "selector": selector}, predicted


def overall_scores(data: pd.DataFrame, protocol: Protocol) -> dict[str, Floats]:
    """Each selector's scores on all the rows."""
    X, y = features_and_labels(data, protocol.missing)
    return {name: score(X, y) for name, score in ALL_SELECTORS.items()}


def cross_validate(
    data: pd.DataFrame,
    protocol: Protocol,
    seed: int,
    all_selectors: bool = False,
    seed_count: int = 1,
) -> dict[str, pd.DataFrame]:
    """`folds`: the confusion counts of each combination and fold. `rankings`: of the features,
    by the selectors that look at the class, or by `all_selectors`. `mistakes`: for each row, in how
    many repeats each combination misclassifies it, in columns named "classifier selector"."""
    features, overall = data.columns[:-1], overall_scores(data, protocol)
    ranked = ALL_SELECTORS if all_selectors else SELECTORS
    ranks: dict[str, list[Indices]] = {name: [] for name in ranked}
    n_rows = len(features_and_labels(data, protocol.missing)[1])
    mistakes: dict[str, Indices] = defaultdict(lambda: np.zeros(n_rows, int))

    def predictions(fold: Fold) -> Predictions:
        for name in ranked:
            ranks[name].append(ranking(fold.scores(name)).argsort() + 1)
        for method, predicted in combinations(fold, protocol, overall):
            mistakes[" ".join(method.values())][fold.is_test] += predicted != fold.y_test
            yield method, predicted

    counts = tally_seeds(data, protocol, seed, seed_count, predictions)
    rankings = [
        pd.DataFrame(
            {
                "selector": name,
                "position": np.arange(len(features)) + 1,
                "feature": features,
                "score": overall[name],
                "rank": ranking(overall[name]).argsort() + 1,
                "best_rank": np.min(by_fold, axis=0),
                "worst_rank": np.max(by_fold, axis=0),
                "kept_share": np.mean(np.array(by_fold) <= protocol.n_features, axis=0),
            }
        ).sort_values("rank")
        for name, by_fold in ranks.items()
    ]
    return {"folds": counts, "rankings": pd.concat(rankings), "mistakes": pd.DataFrame(mistakes)}


def time_classifiers(data: pd.DataFrame, protocol: Protocol, seed: int) -> pd.DataFrame:
    """The median and quartiles, over all folds, of each classifier's CPU time in each phase.

    `estimate`, `low` and `high` are k-NN's time minus this classifier's on the same folds.
    """
    groups = _time_folds(data, protocol, seed).groupby(["classifier", "phase"], sort=False)
    times = {key: rows.milliseconds.to_numpy() for key, rows in groups}
    quartiles = {"milliseconds": 0.5, "lower_quartile": 0.25, "upper_quartile": 0.75}
    return pd.DataFrame(
        {"classifier": name, "phase": phase}
        | {column: np.quantile(values, q) for column, q in quartiles.items()}
        | mean_of(times["knn", phase] - values).interval()
        for (name, phase), values in times.items()
    )


def _time_folds(data: pd.DataFrame, protocol: Protocol, seed: int) -> pd.DataFrame:
    """Milliseconds of CPU per fold on one thread, after a first call that loads compiled code."""
    rows = []
    with single_thread():
        for fold, name in ((f, n) for f in folds_of(data, protocol, seed) for n in CLASSIFIERS):
            model = classifier(name, protocol.decision_table)
            if fold.repeat == fold.number == 0:
                model.fit(fold.X_train, fold.y_train).predict(fold.X_test[:1])
            start = cpu_seconds()
            model.fit(fold.X_train, fold.y_train)
            fitted = cpu_seconds()
            model.predict(fold.X_test)
            end = cpu_seconds()
            seconds = {"fit": fitted - start, "predict": end - fitted, "total": end - start}
            rows += [(name, phase, 1000 * each) for phase, each in seconds.items()]
    return pd.DataFrame(rows, columns=["classifier", "phase", "milliseconds"])
