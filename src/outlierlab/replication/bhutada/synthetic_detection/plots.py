"""The figures of detector accuracy on the synthetic designs."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import (
    WIDE,
    canvas,
    detector_look,
    dodged_lines,
    dots,
    legend,
    log_axis,
    name_rows,
)
from outlierlab.evaluation.detector_set import CHANCE_AUC
from outlierlab.replication.bhutada.plotting import (
    CHANCE_LINE_STYLE,
    draw_k_curves,
)

MAIN_DETECTORS = ["knn_distance", "antihub", "relative_density", "iqr", "isolation_forest"]
THRESHOLD_LABELS = {
    "percentile": "Above the\npercentile",
    "percentile_with_ties": "At or above\nthe percentile",
    "mean_entropy": "Above\nH(X)",
}


def plot_detection_by_dimension(table: pd.DataFrame) -> Figure:
    """Plot the ROC AUC of the `MAIN_DETECTORS` against the dimension, for each design."""
    styles = {name: detector_look(name) for name in MAIN_DETECTORS}

    def draw_design(axes: Axes, rows: pd.DataFrame) -> None:
        dodged_lines(axes, rows, "d", "detector", styles)
        log_axis(axes.xaxis)

    return _plot_designs(table, "dimension", draw_design, "Number of columns")


def plot_effect_of_k(table: pd.DataFrame) -> Figure:
    """Plot the ROC AUC of the neighbor detectors against k, for each design."""
    return _plot_designs(table, "k", draw_k_curves, "Neighbours k, where n is the number of rows")


def _plot_designs(
    table: pd.DataFrame, experiment: str, draw: Callable[[Axes, pd.DataFrame], None], label: str
) -> Figure:
    """Call `draw` on a subplot for each design. The legend takes the next free subplot."""
    rows = table[(table.experiment == experiment) & (table.metric == "roc_auc")]
    designs = rows.groupby("design", sort=False)
    figure, subplots = canvas(WIDE, 4.3, len(designs) // 3 + 1, 3, sharey=True)
    for axes, (design, design_rows) in zip(subplots, designs, strict=False):
        axes.axhline(CHANCE_AUC, **CHANCE_LINE_STYLE)
        draw(axes, design_rows)
        axes.set(title=display(design), ylim=(-0.05, 1.05))
    for axes in subplots[len(designs) :]:
        axes.set_axis_off()
    figure.supxlabel(label)
    figure.supylabel("ROC AUC")
    figure.legend(
        *subplots[0].get_legend_handles_labels(), loc="center", bbox_to_anchor=(0.85, 0.3)
    )
    return figure


def plot_entropy_threshold(summary: pd.DataFrame) -> Figure:
    """Plot recall above false alarms, with a column of subplots for each threshold and k."""
    summary = summary[summary.experiment == "entropy_threshold"]
    settings = [(threshold, k) for threshold in THRESHOLD_LABELS for k in summary.k.unique()]
    figure, subplots = canvas(WIDE, 4.4, 2, len(settings), sharex=True, sharey=True)
    for row_index, metric in enumerate(["recall", "false_alarms"]):
        for column_index, (threshold, k) in enumerate(settings):
            axes = subplots[row_index * len(settings) + column_index]
            selected = summary[
                (summary.metric == metric) & (summary.threshold == threshold) & (summary.k == k)
            ]
            for index, (mode, rows) in enumerate(selected.groupby("mode", sort=False)):
                dots(axes, rows, np.arange(len(rows)) + 0.3 * index - 0.15, index, display(mode))
            name_rows(axes, rows.design.map(display))
            axes.set(xlabel=display(metric), xlim=(-0.08, 1.08))
            axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
            if row_index == 0:
                axes.set_title(f"{THRESHOLD_LABELS[threshold]},\nk = {k:.0f}", size=8)
            axes.tick_params(labelbottom=True)
    legend(figure, subplots[0])
    return figure
