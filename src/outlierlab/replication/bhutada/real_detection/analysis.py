"""Compares the detectors over the real data sets. The data set is the unit of analysis."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats

from outlierlab.evaluation.detector_set import DISTINCT_DETECTORS, RANKING_METRICS
from outlierlab.evaluation.rank_tests import compare_pairs, rank_detectors
from outlierlab.evaluation.statistics import Mean, holm, mean_of
from outlierlab.replication.bhutada.k_sweep import DEFAULT_K, SWEPT_DETECTORS, TUNED_K
from outlierlab.replication.datasets.benchmark import MIN_WIDE_COLUMN_COUNT

PREDICTORS = ["column_count", "intrinsic_dimension", "hubness", "density_spread"]
SPEARMAN_VARIANCE_FACTOR = 1.06  # of Fisher's z, relative to Pearson's correlation
DETECTOR_ORDER = list(dict.fromkeys([*SWEPT_DETECTORS, *DISTINCT_DETECTORS]))


def analyze_real_tasks(
    replicates: pd.DataFrame, properties: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Average within each data set, and then test across the data sets."""
    key_columns = ["dataset", "detector", "k_setting"]
    groups = replicates.groupby(key_columns, sort=False, as_index=False)
    means = groups[["k_fraction", "k", *RANKING_METRICS]].mean().astype({"k": "Int64"})
    sweep, defaults = means[means.k_setting != DEFAULT_K], means[means.k_setting == DEFAULT_K]
    tuned = choose_k_on_other_datasets(sweep)
    by_median_k = sweep.groupby("k_setting").k.transform("median").argsort(kind="stable")
    without_k = defaults[~defaults.detector.isin(SWEPT_DETECTORS)]
    comparisons = pd.concat(
        [sweep.iloc[by_median_k], defaults, pd.concat([tuned, without_k]).assign(k_setting=TUNED_K)]
    )

    wide_names = properties.dataset[properties.column_count >= MIN_WIDE_COLUMN_COUNT]
    ranks, differences = [], []
    for key, scores in _pivot_comparisons(comparisons, wide_names):
        ranks.append(_prepend_columns(rank_detectors(scores), key))
        differences.append(_prepend_columns(compare_pairs(scores), key))
    leads = _compute_antihub_leads(replicates.merge(tuned[key_columns]))
    by_dataset = properties.merge(leads).sort_values("column_count", kind="stable")
    by_setting = pd.concat([defaults.assign(is_tuned=False), tuned.assign(is_tuned=True)])
    return {
        "k_sweep": sweep,
        "scores": by_setting.drop(columns=["k_fraction", "k"]).sort_values(
            "dataset", kind="stable"
        ),
        "ranks": pd.concat(ranks),
        "differences": pd.concat(differences),
        "by_dataset": by_dataset,
        "predictors": _correlate_lead_with_predictors(by_dataset),
    }


def choose_k_on_other_datasets(sweep: pd.DataFrame) -> pd.DataFrame:
    """For each data set and detector, the row whose k has the best ROC AUC on the other sets."""
    totals = sweep.groupby(["detector", "k_setting"]).roc_auc.transform("sum")
    totals_of_others = totals - sweep.roc_auc
    return sweep.loc[totals_of_others.groupby([sweep.dataset, sweep.detector]).idxmax()]


def _pivot_comparisons(
    comparisons: pd.DataFrame, wide_names: pd.Series
) -> Iterator[tuple[dict[str, str], pd.DataFrame]]:
    """Yield the key and the scores of each family of tests."""
    subsets = {"all": comparisons, "wide": comparisons[comparisons.dataset.isin(wide_names)]}
    for subset, subset_rows in subsets.items():
        for metric in RANKING_METRICS:
            for k_setting, rows in subset_rows.groupby("k_setting", sort=False):
                scores = rows.pivot(index="dataset", columns="detector", values=metric)
                key = {"subset": subset, "metric": metric, "k_setting": k_setting}
                yield key, scores[[name for name in DETECTOR_ORDER if name in scores]]


def _prepend_columns(table: pd.DataFrame, values: dict[str, str]) -> pd.DataFrame:
    return table.assign(**values)[[*values, *table]]


def _compute_antihub_leads(tuned_replicates: pd.DataFrame) -> pd.DataFrame:
    """AntiHub's ROC AUC minus k-NN distance's, with an interval over each data set's replicates."""
    auc = tuned_replicates.pivot(
        index=["dataset", "replicate"], columns="detector", values="roc_auc"
    )
    return pd.DataFrame(
        {"dataset": name, "antihub": rows.antihub.mean(), "knn_distance": rows.knn_distance.mean()}
        | mean_of(rows.antihub - rows.knn_distance).interval(-1, 1)
        for name, rows in auc.groupby("dataset")
    )


def _correlate_lead_with_predictors(by_dataset: pd.DataFrame) -> pd.DataFrame:
    """Spearman's correlations, with 95% intervals from Fisher's transform."""
    standard_error = math.sqrt(SPEARMAN_VARIANCE_FACTOR / (len(by_dataset) - 3))
    records = []
    for predictor in PREDICTORS:
        correlation, p_value = stats.spearmanr(by_dataset[predictor], by_dataset.estimate)
        interval = Mean(np.arctanh(correlation), standard_error, math.inf).interval()
        limits = {name: np.tanh(value) for name, value in interval.items()}
        records.append({"predictor": predictor} | limits | {"p_value": p_value})
    table = pd.DataFrame(records)
    return table.assign(p_holm=holm(table.p_value))
