"""The figure of distance concentration."""

import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.style import WIDE, canvas, legend, lines, log_axis
from outlierlab.replication.bhutada.plotting import GEOMETRY_LABELS


def plot_concentration(summary: pd.DataFrame) -> Figure:
    """Plot both measures of distance concentration against the dimension."""
    figure, subplots = canvas(WIDE, 2.5, columns=2)
    for axes, (metric, rows) in zip(subplots, summary.groupby("metric"), strict=True):
        lines(axes, rows, "d", "data")
        log_axis(axes.xaxis, rows.d.unique())
        axes.set(xlabel="Number of columns", ylabel=GEOMETRY_LABELS[metric], ylim=(0, 1))
    legend(figure, subplots[0])
    return figure
