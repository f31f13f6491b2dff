"""Compute Table 1 under every plausible protocol, and its error against the reported table."""

import itertools
from typing import Any

import pandas as pd

from outlierlab.evaluation.classification import combinations, overall_scores
from outlierlab.evaluation.folds import Fold, Predictions, folds_of, tally
from outlierlab.evaluation.protocol import GINI_READINGS, Averaging, Protocol
from outlierlab.evaluation.summaries import KEYS, table1

DATA_GRID: dict[str, list[Any]] = {
    "missing": ["drop", "keep", "zero"],
    "stratified": [False, True],
}
FIT_GRID = {
    "decision_table": ["3.4", "3.6"],
    "ranking": ["inside", "outside"],
    "gini": list(GINI_READINGS),
}
AVERAGING_METHODS: list[Averaging] = ["per_fold", "pooled"]
RANKED_METRICS = ["accuracy", "f_score", "sensitivity", "specificity"]


def run_protocol_grid(
    data: pd.DataFrame, reported: pd.DataFrame, protocol: Protocol, seed: int
) -> pd.DataFrame:
    """Return a row for each combination of DATA_GRID, FIT_GRID and AVERAGING_METHODS."""
    rows = []
    for data_settings in _expand_grid(DATA_GRID):
        counts = _cross_validate_fit_grid(data, protocol.but(**data_settings), seed)
        for (fit_values, folds), averaging in itertools.product(
            counts.groupby(list(FIT_GRID)), AVERAGING_METHODS
        ):
            fit_settings = dict(zip(FIT_GRID, fit_values, strict=True))
            settings = data_settings | fit_settings | {"averaging": averaging}
            rows.append(
                settings
                | {"is_default": protocol.but(**settings) == protocol}
                | describe_table(table1(folds, "normal", averaging), reported)
            )
    return pd.DataFrame(rows)


def describe_table(table: pd.DataFrame, reported: pd.DataFrame) -> dict[str, float]:
    """The mean absolute error, k-NN's lead over its best rival, and the gain from selection."""
    cells = table.set_index(KEYS)
    plain = cells.xs("none", level="selector")
    leads = plain.loc["knn"] - plain.drop("knn").max()
    accuracy_with_selection = cells.accuracy.drop("none", level="selector")
    return {
        "mean_error": (cells - reported.set_index(KEYS)).abs().mean(axis=None),
        **{f"{metric}_lead": leads[metric] for metric in RANKED_METRICS},
        "selection_gain": accuracy_with_selection.mean() - plain.accuracy.mean(),
    }


def _expand_grid(grid: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]


def _cross_validate_fit_grid(data: pd.DataFrame, protocol: Protocol, seed: int) -> pd.DataFrame:
    """Return confusion counts for all of FIT_GRID. Variants with equal columns share their fits."""
    full_data_scores = overall_scores(data, protocol)
    variants = [(protocol.but(**settings), settings) for settings in _expand_grid(FIT_GRID)]

    def predict_fold(fold: Fold) -> Predictions:
        for variant, settings in variants:
            yield from combinations(fold, variant, full_data_scores, **settings)

    return tally(folds_of(data, protocol, seed), predict_fold)
