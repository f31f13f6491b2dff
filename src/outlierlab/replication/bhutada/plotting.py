"""Labels, styles and the detector line plots that several experiments' figures share."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from outlierlab.display.names import display
from outlierlab.display.style import (
    GREY,
    detector_look,
)

CHANCE_LINE_STYLE: dict[str, Any] = {"color": GREY, "lw": 0.8, "zorder": 1}
GEOMETRY_LABELS = {
    "nearest_over_farthest": "Nearest distance / farthest",
    "relative_spread": "Deviation of distances / mean",
    "skewness": "Skewness of the counts",
    "share_never_neighbour": "Share with a count of 0",
    "spearman_with_centre_distance": "Correlation of count and\ndistance from the centre",
}


def draw_k_curves(axes: Axes, table: pd.DataFrame, has_bands: bool = True) -> None:
    """Draw each detector's `estimate` at evenly spaced values of `k_setting`, in their order."""
    positions, labels = pd.factorize(table.k_setting)
    for name, rows in table.assign(position=positions).groupby("detector", sort=False):
        color, marker, line_style = detector_look(name)
        label = display(name)
        axes.plot(rows.position, rows.estimate, c=color, marker=marker, ls=line_style, label=label)
        if has_bands:
            axes.fill_between(rows.position, rows.low, rows.high, color=color, alpha=0.15, lw=0)
    axes.set_xticks(range(len(labels)), labels, rotation=90)
