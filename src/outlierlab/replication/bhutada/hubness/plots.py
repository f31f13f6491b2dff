"""The figure of hubness in uniform and real data."""

import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.style import BLUE, WIDE, canvas, log_axis
from outlierlab.replication.bhutada.plotting import GEOMETRY_LABELS

KIND_TITLES = {"synthetic": "Uniform data", "real": "Real data sets"}


def plot_hubness(table: pd.DataFrame) -> Figure:
    """Plot each metric against the column count: uniform data above, and real data sets below."""
    figure, subplots = canvas(WIDE, 4.4, len(KIND_TITLES), 3)
    for axes_row, (kind, title) in zip(subplots.reshape(-1, 3), KIND_TITLES.items(), strict=True):
        metrics = table[table.kind == kind].groupby("metric", sort=False)
        for axes, (metric, metric_rows) in zip(axes_row, metrics, strict=True):
            for _, rows in metric_rows.groupby("dataset"):
                axes.plot(rows.d, rows.estimate, "o-", c=BLUE, lw=0.8, ms=3, markevery=[-1])
            log_axis(axes.xaxis)
            axes.set(title=title, xlabel="Number of columns", ylabel=GEOMETRY_LABELS[metric])
    return figure
