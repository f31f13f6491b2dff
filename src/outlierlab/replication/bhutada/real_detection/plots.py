"""The figures of detector accuracy on the real data sets."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import (
    BLACK,
    BLUE,
    WIDE,
    canvas,
    detector_look,
    dots,
    legend,
    log_axis,
    name_rows,
)
from outlierlab.evaluation.detector_set import RANKING_METRICS
from outlierlab.evaluation.rank_plot import draw_critical_difference
from outlierlab.replication.bhutada.k_sweep import DEFAULT_K, TUNED_K
from outlierlab.replication.bhutada.plotting import CHANCE_LINE_STYLE, draw_k_curves
from outlierlab.replication.datasets.benchmark import MIN_WIDE_COLUMN_COUNT

SUBSET_TITLES = {
    "all": "All {} data sets",
    "wide": f"The {{}} data sets of {MIN_WIDE_COLUMN_COUNT} columns or more",
}
LEAD_LABEL = "ROC AUC of AntiHub\nminus k-NN distance"
PREDICTOR_LABELS = {
    "column_count": "Number of columns",
    "intrinsic_dimension": "Intrinsic dimension",
    "hubness": "Hubness",
    "density_spread": "Spread of densities",
}


def plot_accuracy_by_k(ranks: pd.DataFrame, differences: pd.DataFrame) -> Figure:
    """Plot both metrics against k, and below them AntiHub's paired difference from k-NN."""
    figure, subplots = canvas(WIDE, 6.4, 3, len(SUBSET_TITLES), sharex=True, sharey="row")
    leads = differences.query("detector == 'antihub' and against == 'knn_distance'")
    for column, (subset, title) in zip(
        subplots.reshape(3, -1).T, SUBSET_TITLES.items(), strict=True
    ):
        for axes, metric in zip(column, RANKING_METRICS, strict=False):
            rows = ranks[(ranks.subset == subset) & (ranks.metric == metric)]
            draw_k_curves(axes, _select_equal_k(rows), has_bands=False)
            baseline = rows.estimate[rows.detector == "mean_distance"].iloc[0]
            color = detector_look("mean_distance").colour
            axes.axhline(baseline, color=color, lw=1, zorder=1, label=display("mean_distance"))
            axes.set_ylabel(f"Mean {display(metric).replace('Av', 'av')}")
        column[0].set_title(title.format(rows.dataset_count.iloc[0]))
        lead_axes, rows = column[-1], leads[(leads.subset == subset) & (leads.metric == "roc_auc")]
        lead_axes.axhline(0, **CHANCE_LINE_STYLE)
        draw_k_curves(lead_axes, _select_equal_k(rows))
        lead_axes.set(xlabel="Neighbours k, where n is the number of rows", ylabel=LEAD_LABEL)
    for axes in subplots:
        axes.label_outer()
    legend(figure, subplots[0], 3)
    return figure


def plot_paired_differences(by_dataset: pd.DataFrame) -> Figure:
    """Plot AntiHub's lead on each data set, sorted by size, for the narrow and the wide ones."""
    groups = by_dataset.groupby(by_dataset.column_count >= MIN_WIDE_COLUMN_COUNT)
    titles = [
        f"Fewer than {MIN_WIDE_COLUMN_COUNT} columns",
        f"{MIN_WIDE_COLUMN_COUNT} columns or more",
    ]
    figure, subplots = canvas(WIDE, 4.9, 1, 2, sharex=True)
    for axes, title, (_, rows) in zip(subplots, titles, groups, strict=True):
        rows = rows.sort_values("estimate", ascending=False)
        axes.axvline(0, color=BLACK, lw=0.8)
        dots(axes, rows, np.arange(len(rows)))
        name_rows(axes, rows.dataset + rows.column_count.map(" ({:,.0f})".format))
        axes.set(title=title, xlabel=LEAD_LABEL)
    return figure


def plot_critical_difference(ranks: pd.DataFrame, differences: pd.DataFrame) -> Figure:
    """Plot the diagram for ROC AUC with tuned k: all data sets above, and the wide ones below."""
    figure, subplots = canvas(WIDE, 6, len(SUBSET_TITLES), 2, width_ratios=[3, 1])
    for (rank_axes, group_axes), subset in zip(subplots.reshape(-1, 2), SUBSET_TITLES, strict=True):
        query = f"subset == {subset!r} and metric == 'roc_auc' and k_setting == {TUNED_K!r}"
        rows = ranks.query(query)
        draw_critical_difference(rank_axes, group_axes, rows, differences.query(query))
        rank_axes.set_title(SUBSET_TITLES[subset].format(rows.dataset_count.iloc[0]))
    return figure


def plot_predictors(by_dataset: pd.DataFrame, predictors: pd.DataFrame) -> Figure:
    """Plot AntiHub's lead against each property of the data sets."""
    figure, subplots = canvas(WIDE, 2.5, 1, len(predictors), sharey=True)
    for axes, row in zip(subplots, predictors.itertuples(), strict=True):
        axes.axhline(0, **CHANCE_LINE_STYLE)
        axes.plot(by_dataset[row.predictor], by_dataset.estimate, "o", color=BLUE, ms=3)
        if row.predictor != "hubness":  # which can be negative
            log_axis(axes.xaxis)
        title = f"Correlation {row.estimate:.2f}\n({row.low:.2f} to {row.high:.2f})"
        axes.set(title=title.replace("-", "\N{MINUS SIGN}"), xlabel=PREDICTOR_LABELS[row.predictor])
    subplots[0].set_ylabel(LEAD_LABEL)
    return figure


def _select_equal_k(table: pd.DataFrame) -> pd.DataFrame:
    return table[~table.k_setting.isin([DEFAULT_K, TUNED_K])]
