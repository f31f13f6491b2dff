"""The paper's Figures 1 to 8. Figures 2 to 8 are as wide as one column of a journal."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import (
    BLACK,
    BLUE,
    COLOURS,
    COLUMN,
    RED,
    REPORTED_STYLE,
    WIDE,
    canvas,
    dots,
    legend,
    name_rows,
)

PALE_FILL = "#FBE3CC"  # distinct from blue in gray print
PHASE_LABELS = {"fit": "Training", "predict": "Predicting", "total": "Both"}
ROW_OFFSET = 0.12  # between our mark and the reported one, so that neither hides the other


def plot_metric(
    table1_intervals: pd.DataFrame,
    significance: pd.DataFrame,
    table1_comparison: pd.DataFrame | None = None,
    *,
    metric: str,
    label: str,
) -> Figure:
    """Plot one metric without selection, and below it the paired differences between classifiers.

    With `table1_comparison`, both subplots also show the reported values.
    """
    values = table1_intervals.query("selector == 'none' and metric == @metric")
    pairs = significance.query("family == 'classifiers' and metric == @metric")[::-1]
    figure, (value_axes, pair_axes) = canvas(COLUMN, 3.7, 2)
    pair_axes.axvline(0, color=BLACK, lw=0.8)
    _draw_estimates(value_axes, values, "{:.2f}")
    _draw_estimates(pair_axes, pairs, "{:+.2f}")
    if table1_comparison is not None:
        cells = table1_comparison.query("selector == 'none' and metric == @metric")
        reported = cells.set_index("classifier").published
        _draw_reported(value_axes, values.classifier.map(reported), "{:.2f}")
        differences = pairs.classifier.map(reported) - pairs.against.map(reported)
        _draw_reported(pair_axes, differences, "{:+.2f}")
        legend(figure, value_axes)
    name_rows(value_axes, values.classifier.map(display))
    name_rows(pair_axes, pairs.classifier.map(display) + "\nminus " + _name_rivals(pairs.against))
    value_axes.set(xlabel=f"{label} (%)", ylim=(len(values) - 0.3, -0.7))
    pair_axes.set(xlabel="Paired difference (points)", ylim=(len(pairs) - 0.3, -0.7))
    return figure


def plot_metric_bars(table1_comparison: pd.DataFrame, metric: str, label: str) -> Figure:
    """Plot one metric without selection as bars from zero, which is the paper's own form."""
    rows = table1_comparison.query("selector == 'none' and metric == @metric")
    figure, (axes,) = canvas(COLUMN, 2.6)
    series = {"Replicated": (rows.estimate, BLUE), "Reported": (rows.published, PALE_FILL)}
    for offset, (name, (heights, color)) in zip((-0.22, 0.22), series.items(), strict=True):
        positions = np.arange(len(rows)) + offset
        bars = axes.bar(positions, heights, 0.44, color=color, ec=BLACK, lw=0.5, label=name)
        axes.bar_label(bars, fmt="%.2f", padding=2, size=8)
    _finish_bar_chart(axes, rows.classifier, f"{label} (%)")
    legend(figure, axes)
    return figure


def plot_cpu_time(timing_classifiers: pd.DataFrame) -> Figure:
    """Plot each phase's median time, and below it k-NN's paired difference from the others."""
    figure, (time_axes, pair_axes) = canvas(COLUMN, 3.7, 2)
    pair_axes.axvline(0, color=BLACK, lw=0.8)
    for index, (phase, label) in enumerate(PHASE_LABELS.items()):
        rows = timing_classifiers[timing_classifiers.phase == phase]
        times = rows.assign(
            estimate=rows.milliseconds, low=rows.lower_quartile, high=rows.upper_quartile
        )
        rivals = rows[rows.classifier != "knn"]
        dots(time_axes, times, np.arange(len(rows)) + 0.25 * (index - 1), index, label)
        dots(pair_axes, rivals, np.arange(len(rivals)) + 0.25 * (index - 1), index)
    name_rows(time_axes, rows.classifier.map(display))
    name_rows(pair_axes, "k-NN\nminus " + _name_rivals(rivals.classifier))
    time_axes.set(xlabel="CPU time per fold (ms)", xlim=(0, None))
    pair_axes.set_xlabel("Paired difference (ms)")
    legend(figure, time_axes, column_spacing=0.8)
    return figure


def plot_cpu_time_bars(timing_classifiers: pd.DataFrame) -> Figure:
    """Plot each phase's median time as bars from zero, which is the paper's own form."""
    figure, (axes,) = canvas(COLUMN, 2.6)
    for index, (phase, label) in enumerate(PHASE_LABELS.items()):
        rows = timing_classifiers[timing_classifiers.phase == phase]
        positions = np.arange(len(rows)) + 0.31 * (index - 1)
        style = {"color": [BLUE, PALE_FILL, COLOURS[3]][index], "ec": BLACK}
        bars = axes.bar(positions, rows.milliseconds, 0.31, lw=0.5, label=label, **style)
        axes.bar_label(bars, fmt="%.2f", padding=2, size=8)
    _finish_bar_chart(axes, rows.classifier, "CPU time per fold (ms)")
    legend(figure, axes, column_spacing=0.8)
    return figure


def _draw_estimates(axes: Axes, rows: pd.DataFrame, number_format: str) -> None:
    positions = np.arange(len(rows)) - ROW_OFFSET
    dots(axes, rows, positions, label="Replicated")
    for value, position in zip(rows.estimate, positions, strict=True):
        _write_value(axes, number_format.format(value), (value, position), (4, 3), BLUE)


def _draw_reported(axes: Axes, values: pd.Series, number_format: str) -> None:
    positions = np.arange(len(values)) + ROW_OFFSET
    axes.plot(values, positions, label="Reported", **REPORTED_STYLE)
    for value, position in zip(values, positions, strict=True):
        _write_value(axes, number_format.format(value), (value, position), (5, -7), RED)


def _write_value(
    axes: Axes, text: str, point: tuple[float, float], offset: tuple[int, int], color: str
) -> None:
    text, background = text.replace("-", "\N{MINUS SIGN}"), {"fc": "white", "lw": 0, "pad": 0}
    axes.annotate(
        text, point, offset, "data", "offset points", color=color, size=8, bbox=background
    )


def _name_rivals(classifiers: pd.Series) -> pd.Series:
    return classifiers.replace("decision_table", "table").replace("c45", display("c45"))


def _finish_bar_chart(axes: Axes, classifiers: pd.Series, label: str) -> None:
    axes.set_xticks(np.arange(len(classifiers)), classifiers.map(display))
    axes.margins(x=0.02, y=0.1)  # room for the labels
    axes.set(ylabel=label, ylim=(0, None))
    axes.grid(False, axis="x")


def plot_system_diagram(table1: pd.DataFrame) -> Figure:
    """Plot the steps from data to test, with the methods that were run."""
    selectors = [display(name) for name in table1.selector.unique() if name != "none"]
    steps = {
        "Data": ["Wisconsin breast", "cancer records,", "benign or", "malignant"],
        "Split": ["Repeated", "cross-validation"],
        "Select": [*selectors, "(or all features)"],
        "Train": [display(name) for name in table1.classifier.unique()],
        "Test": ["Confusion", "matrix, metrics", "and CPU time"],
    }
    figure, (axes,) = canvas(WIDE, 1.9)
    axes.set(xlim=(-0.45, 4.45), ylim=(-0.85, 0.55))
    axes.set_axis_off()
    arrow_style = {"arrowstyle": "-|>", "color": BLACK, "shrinkA": 0, "shrinkB": 0}
    for x, (title, details) in enumerate(steps.items()):
        axes.bar(x, 1, 0.8, -0.5, color="#E5F1F8", edgecolor=BLUE)
        axes.text(x, 0.33, title, ha="center", va="center", weight="bold", size=9.5)
        axes.text(x, -0.12, "\n".join(details), ha="center", va="center", size=8, linespacing=1.4)
        if x > 0:
            axes.annotate("", (x - 0.4, 0), (x - 0.6, 0), arrowprops=arrow_style)
    axes.plot([1, 1, 4], [-0.5, -0.78, -0.78], color=BLACK, lw=1)
    axes.annotate("", (4, -0.5), (4, -0.78), arrowprops=arrow_style)
    axes.text(2.5, -0.73, "the held-out fold", ha="center", size=8)
    return figure
