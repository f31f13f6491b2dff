"""The plot of the rarity experiment."""

import math

import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import WIDE, canvas, legend, lines, log_axis

METRICS = ["informedness", "auc"]
SUBPLOTS_PER_ROW = 4


def plot_rarity(table: pd.DataFrame) -> Figure:
    """Plot a detector's two modes and the three classifiers, by metric and detector."""
    is_supervised = table["mode"] == "supervised"
    table = table.assign(
        percent=100 * table.share, series=table.method.where(is_supervised, table["mode"])
    )
    detectors = table.method[~is_supervised].unique()
    series_order = [*table.series[~is_supervised].unique(), *table.series[is_supervised].unique()]
    rows_per_metric = math.ceil(len(detectors) / SUBPLOTS_PER_ROW)
    figure, subplots = canvas(
        WIDE,
        0.6 + 3 * rows_per_metric,
        len(METRICS) * rows_per_metric,
        SUBPLOTS_PER_ROW,
        sharex=True,
        sharey="row",
    )
    for metric, metric_subplots in zip(METRICS, subplots.reshape(len(METRICS), -1), strict=True):
        is_metric = table.metric == metric
        for axes, detector in zip(metric_subplots, detectors, strict=False):
            rows = table[is_metric & (is_supervised | (table.method == detector))]
            lines(axes, rows, "percent", "series", series_order)
            unsupervised_line, semi_supervised_line, *classifier_lines = axes.lines
            semi_supervised_line.set_linestyle("-")
            # Large unfilled markers stay visible where lines overlap.
            unsupervised_line.set(markersize=6.5, markerfacecolor="none")
            for line in classifier_lines:
                line.set(linestyle="--", linewidth=0.8, markersize=4, markerfacecolor="none")
            axes.set(title=display(detector), ylim=(table.low[is_metric].min() - 0.02, 1.04))
            log_axis(axes.xaxis, table.percent.unique()[1::2])
        for axes in metric_subplots[len(detectors) :]:
            axes.set_axis_off()
        for axes in metric_subplots[::SUBPLOTS_PER_ROW]:
            axes.set_ylabel(display(metric))
    figure.supxlabel("Malignant share of the training rows (%)")
    legend(figure, subplots[0], len(series_order))
    return figure
