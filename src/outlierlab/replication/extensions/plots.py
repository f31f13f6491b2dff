"""Figures of the user's methods. Their names are shown as the user typed them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import GREY, WIDE, canvas, legend, log_axis, look, name_rows
from outlierlab.evaluation.rank_plot import draw_critical_difference
from outlierlab.evaluation.rank_tests import compare_pairs, rank_detectors

CHANCE_AUC = 0.5
REFERENCE_LINE: dict[str, Any] = {"color": GREY, "lw": 0.8, "zorder": 1}
TABLE1_LABELS = {
    "sensitivity": "Benign recall (%)",
    "accuracy": "Accuracy (%)",
    "f_score": "F-score for benign (%)",
    "error_rate": "Error rate (%)",
    "specificity": "Malignant recall (%)",
    "precision": "Precision for benign (%)",
}
"""In the order of the paper's Figures 2 to 7."""
GROUP_HEIGHT = 0.8  # the fraction of a row that its series are spread over
SERIES_HEIGHT_INCHES = 0.11
LEGEND_COLUMNS = 3


def plot_table1(intervals: pd.DataFrame, user_names: Sequence[str]) -> Figure:
    """A subplot for each metric, with a row for each classifier and a dot for each selector."""
    series_count = intervals.classifier.nunique() * intervals.selector.nunique()
    height = 2 * (0.8 + SERIES_HEIGHT_INCHES * series_count)
    figure, subplots = canvas(WIDE, height, 2, 3, sharey=True)
    for axes, (metric, label) in zip(subplots, TABLE1_LABELS.items(), strict=True):
        rows = intervals[intervals.metric == metric]
        _draw_grouped_dots(axes, rows, "classifier", "selector", user_names)
        axes.set_xlabel(label)
    legend(figure, subplots[0], LEGEND_COLUMNS)
    return figure


def plot_paired_differences(significance: pd.DataFrame, user_names: Sequence[str]) -> Figure:
    """The paired differences in accuracy: between classifiers, and from each selector."""
    rows = significance[significance.metric == "accuracy"]
    pairs, gains = rows[rows.family == "classifiers"], rows[rows.family == "selection"]
    heights = [0.5 + 0.25 * len(pairs), 0.5 + SERIES_HEIGHT_INCHES * len(gains)]
    figure, (upper, lower) = canvas(WIDE, 0.6 + sum(heights), 2, height_ratios=heights)
    positions = np.arange(len(pairs))
    upper.hlines(positions, pairs.low, pairs.high, color="black")
    upper.plot(pairs.estimate, positions, "o", color="black")
    labels = [
        f"{display(row.classifier, user_names)} minus {display(row.against, user_names)}"
        for row in pairs.itertuples()
    ]
    name_rows(upper, labels)
    upper.set_xlabel("Difference in accuracy without selection (percentage points)")
    _draw_grouped_dots(lower, gains, "classifier", "selector", user_names, first_style=1)
    lower.set_xlabel("Gain in accuracy over no selection (percentage points)")
    for axes in (upper, lower):
        axes.axvline(0, **REFERENCE_LINE)
    figure.legend(loc="outside lower center", ncols=LEGEND_COLUMNS + 1)
    return figure


def plot_real_detection(table: pd.DataFrame, user_names: Sequence[str]) -> Figure:
    """The critical-difference diagram of the detectors' ROC AUC on the real data sets."""
    scores = table[table.metric == "roc_auc"].pivot(
        index="data", columns="detector", values="estimate"
    )
    figure, subplots = canvas(WIDE, 1.1 + 0.22 * scores.shape[1], 1, 2, width_ratios=[3, 1])
    rank_axes, group_axes = subplots
    tables = rank_detectors(scores), compare_pairs(scores)
    draw_critical_difference(rank_axes, group_axes, *tables, user_names)
    return figure


def plot_synthetic_detection(table: pd.DataFrame, user_names: Sequence[str]) -> Figure:
    """ROC AUC against the dimension, with a subplot for each design."""
    designs = table[table.metric == "roc_auc"].groupby("design", sort=False)
    column_count = min(len(designs), 3)
    row_count = math.ceil(len(designs) / column_count)
    figure, subplots = canvas(WIDE, 0.9 + 2.1 * row_count, row_count, column_count, sharey=True)
    for axes, (design, rows) in zip(subplots, designs, strict=False):
        axes.axhline(CHANCE_AUC, **REFERENCE_LINE)
        for index, (name, line) in enumerate(
            rows.sort_values("d", kind="stable").groupby("detector", sort=False)
        ):
            color, marker, dashes = look(index)
            label = display(name, user_names)
            axes.plot(line.d, line.estimate, c=color, marker=marker, ls=dashes, label=label)
            axes.vlines(line.d, line.low, line.high, color=color, lw=0.7)
        log_axis(axes.xaxis, rows.d.unique())
        axes.set(title=display(design, user_names), ylim=(-0.05, 1.05))
    for axes in subplots[len(designs) :]:
        axes.set_axis_off()
    figure.supxlabel("Dimension d")
    figure.supylabel("ROC AUC")
    legend(figure, subplots[0], LEGEND_COLUMNS)
    return figure


def _draw_grouped_dots(
    axes: Axes,
    table: pd.DataFrame,
    row_key: str,
    series_key: str,
    user_names: Sequence[str],
    first_style: int = 0,
) -> None:
    row_names = table[row_key].unique().tolist()
    series = table.groupby(series_key, sort=False)
    for index, (name, rows) in enumerate(series):
        color, marker, _ = look(first_style + index)
        offset = GROUP_HEIGHT * ((index + 0.5) / len(series) - 0.5)
        positions = rows[row_key].map(row_names.index) + offset
        label = display(name, user_names)
        axes.hlines(positions, rows.low, rows.high, color=color)
        axes.plot(rows.estimate, positions, ls="", marker=marker, color=color, label=label)
    name_rows(axes, [display(name, user_names) for name in row_names])
    for boundary in range(1, len(row_names)):
        axes.axhline(boundary - 0.5, color=GREY, lw=0.4)
