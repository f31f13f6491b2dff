"""Table 1 as the mean over seeds, beside the reported one."""

from typing import Any

import pandas as pd

from outlierlab.evaluation.metrics import METRICS
from outlierlab.evaluation.protocol import Averaging
from outlierlab.evaluation.summaries import KEYS, summarise_folds, table1
from outlierlab.replication.kurian.paired_gains import ALL_METHODS, pool_methods

MALIGNANT_METRICS = {"precision": "malignant_precision", "f_score": "malignant_f_score"}
"""With malignant as positive. Sensitivity and specificity need no more names: they only swap."""


def summarize_table1(
    folds: pd.DataFrame, reported: pd.DataFrame, averaging: Averaging, margin: float
) -> dict[str, pd.DataFrame]:
    """Summarize the confusion counts of all seeds, with benign as positive unless stated.

    Returns the tables of `summarise_folds`, and these:

    - `comparison`: each cell with its interval, its range over the seeds and its reported value.
    - `malignant`: Table 1 and the Rand index, with malignant as positive.
    - `seed_tables`: each seed's own Table 1.
    """
    tables = summarise_folds(folds, {"positive": "normal"}, averaging, margin)
    malignant = summarise_folds(folds, {"positive": "outlier"}, averaging, margin)
    pooled = summarise_folds(pool_methods(folds), {"positive": "normal"}, averaging, margin)
    seed_tables = table1(folds, "normal", averaging, keys=["seed", *KEYS])
    seed_cells = seed_tables.melt(["seed", *KEYS], METRICS, "metric")

    seed_ranges = seed_cells.groupby([*KEYS, "metric"]).value.agg(seed_low="min", seed_high="max")
    reported_cells = reported.melt(KEYS, var_name="metric", value_name="published")
    comparison = tables["intervals"].merge(reported_cells, how="left")
    comparison["difference"] = comparison.estimate - comparison.published

    significance = pd.concat(
        [
            _add_seed_shares(tables["significance"], seed_cells),
            pooled["significance"].query("metric == 'accuracy'").assign(against=ALL_METHODS),
            _select_malignant_metrics(malignant["significance"]),
        ]
    )
    return tables | {
        "intervals": pd.concat(
            [tables["intervals"], _select_malignant_metrics(malignant["intervals"])]
        ),
        "significance": significance,
        "comparison": comparison.join(seed_ranges, on=[*KEYS, "metric"]),
        "malignant": table1(folds, "outlier", averaging, [*METRICS, "rand_index"]),
        "seed_tables": seed_tables,
    }


def _select_malignant_metrics(table: pd.DataFrame) -> pd.DataFrame:
    return table[table.metric.isin(MALIGNANT_METRICS)].replace({"metric": MALIGNANT_METRICS})


def _add_seed_shares(differences: pd.DataFrame, seed_cells: pd.DataFrame) -> pd.DataFrame:
    """Add `seed_share`, the fraction of the seeds under which each difference is positive."""
    values = seed_cells.pivot(index="seed", columns=["metric", *KEYS], values="value").round(9)

    def compute_share(row: Any) -> float:
        own = values[row.metric, row.classifier, row.selector]
        return (own > values[row.metric, row.against, "none"]).mean()

    return differences.assign(seed_share=list(map(compute_share, differences.itertuples())))
