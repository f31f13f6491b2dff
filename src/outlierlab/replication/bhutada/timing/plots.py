"""The figure of the detectors' CPU time."""

import math

import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import BLACK, GREY, WIDE, Look, canvas, dodged_lines, legend, log_axis

SUBPLOT_COLUMN_COUNT = 4


def plot_detector_timing(summary: pd.DataFrame) -> Figure:
    """Plot CPU time against rows and columns. Lines would overlap, so detectors get subplots."""
    fixed_row_count = summary.n[summary.varied == "d"].iloc[0]
    fixed_column_count = summary.d[summary.varied == "n"].iloc[0]
    labels = {
        "n": f"Rows, as a multiple of {fixed_row_count:,}",
        "d": f"Columns, as a multiple of {fixed_column_count:,}",
    }
    summary = summary.assign(
        multiple=summary.n / fixed_row_count * summary.d / fixed_column_count,
        varied=summary.varied.map(labels),
    )
    groups = summary.groupby("detector", sort=False)
    subplot_row_count = math.ceil(len(groups) / SUBPLOT_COLUMN_COUNT)
    height = 0.6 + 1.35 * subplot_row_count
    figure, subplots = canvas(
        WIDE, height, subplot_row_count, SUBPLOT_COLUMN_COUNT, sharex=True, sharey=True
    )
    styles = {labels["n"]: Look(BLACK, "o", "-"), labels["d"]: Look(GREY, "s", "--")}
    for axes, (name, group) in zip(subplots, groups, strict=False):
        dodged_lines(axes, group, "multiple", "varied", styles)
        log_axis(axes.xaxis)
        log_axis(axes.yaxis)
        axes.set_title(display(name), size=8)
        axes.tick_params(labelbottom=True)
    for axes in subplots[len(groups) :]:
        axes.set_axis_off()
    figure.supxlabel("Size of the table, as a multiple")
    figure.supylabel("CPU time (s)")
    legend(figure, subplots[0])
    return figure
