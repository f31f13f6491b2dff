"""Feature selection on the breast cancer data: by feature count, and with irrelevant columns."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.random import Generator

from outlierlab.core.arrays import Floats
from outlierlab.core.seeds import generator
from outlierlab.evaluation.classification import combinations, overall_scores
from outlierlab.evaluation.folds import (
    Fold,
    Predictions,
    assign_folds,
    features_and_labels,
    split,
    tally,
    tally_seeds,
)
from outlierlab.evaluation.protocol import GINI_READINGS, Protocol
from outlierlab.replication.kurian.paired_gains import pool_methods, summarize_gains


def run_features_kept(
    data: pd.DataFrame, protocol: Protocol, seed: int, seed_count: int, margin: float
) -> dict[str, pd.DataFrame]:
    """Compute Table 1 for every number of features, with each row's gain over no selection.

    Returns that `summary`, and the confusion `counts`. The counts also cover the other readings of
    the Gini index, because those share most of their fits with the sweep.
    """
    full_data_scores = overall_scores(data, protocol)
    variants = [protocol.but(n_features=count) for count in range(1, data.shape[1] - 1)]
    variants = list(dict.fromkeys([*variants, *(protocol.but(gini=key) for key in GINI_READINGS)]))

    def predict_fold(fold: Fold) -> Predictions:
        for variant in variants:
            labels = {"n_features": variant.n_features, "gini": variant.gini}
            yield from combinations(fold, variant, full_data_scores, **labels)

    counts = tally_seeds(data, protocol, seed, seed_count, predict_fold)
    sweep = counts[counts.gini == protocol.gini].drop(columns="gini")
    sweep = pd.concat([sweep, pool_methods(sweep, ["n_features"])])
    key_columns = ["n_features", "classifier", "selector"]
    summary = summarize_gains(sweep, key_columns, "none", protocol.averaging, margin)
    return {"summary": _drop_p_values(summary), "counts": counts}


def run_irrelevant_columns(
    data: pd.DataFrame, protocol: Protocol, seed: int, margin: float, column_counts: Sequence[int]
) -> pd.DataFrame:
    """Compute Table 1 with each number of irrelevant columns, which are resampled per repeat."""
    features, y = features_and_labels(data, protocol.missing)
    X = features.to_numpy(float)
    parts = []
    for (repeat, fold_indices), column_count in itertools.product(
        enumerate(assign_folds(y, protocol, seed)), column_counts
    ):
        rng = generator(seed, "irrelevant", repeat, column_count)
        folds = split(_add_irrelevant_columns(X, column_count, rng), y, fold_indices[None])
        counts = tally(folds, lambda fold: combinations(fold, protocol))
        parts.append(counts.assign(added=column_count, repeat=repeat))
    key_columns = ["added", "classifier", "selector"]
    summary = summarize_gains(pd.concat(parts), key_columns, "none", protocol.averaging, margin)
    return _drop_p_values(summary)


def _drop_p_values(summary: pd.DataFrame) -> pd.DataFrame:
    return summary.drop(columns=["p_differs", "p_no_gain"])


def _add_irrelevant_columns(X: Floats, column_count: int, rng: Generator) -> Floats:
    """Add `column_count` independently shuffled copies of the columns of `X`."""
    if column_count == 0:
        return X
    noise = rng.permuted(X[:, np.arange(column_count) % X.shape[1]], axis=0)
    # Shuffle the column order, because ties are broken in favor of the lower index.
    return np.hstack([X, noise])[:, rng.permutation(X.shape[1] + column_count)]
