"""The plot of the methods that the paper proposes as future work."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import GREY, WIDE, canvas, dots, name_rows


def plot_future_work(table: pd.DataFrame) -> Figure:
    """Plot each method's metrics, with a reference line at those of untuned k-NN."""
    figure, subplots = canvas(WIDE, 3, columns=2, sharey=True)
    for axes, (metric, rows) in zip(subplots, table.groupby("metric"), strict=True):
        axes.axvline(rows.estimate[rows.method == "knn"].item(), color=GREY, lw=1, ls="--")
        dots(axes, rows, np.arange(len(rows)))
        name_rows(axes, rows.method.map(display))
        axes.set_xlabel(f"{display(metric)} (%)")
    return figure
