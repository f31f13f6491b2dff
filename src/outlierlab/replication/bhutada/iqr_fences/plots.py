"""The figures of the IQR fences' recall and false alarms."""

import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.style import (
    BLACK,
    COLUMN,
    canvas,
    legend,
    lines,
    log_axis,
)

RULE_LABELS = {
    "any_column": "any cell outside its fences",
    "default": "the top 5% of scores (our default)",
}


def plot_iqr_false_alarms(summary: pd.DataFrame) -> Figure:
    """Plot each IQR rule's false positive rate against the dimension."""
    figure, (axes,) = canvas(COLUMN, 2.9)
    lines(axes, summary.assign(rule=summary.rule.map(RULE_LABELS)), "d", "rule")
    analytic = summary.dropna()
    axes.plot(analytic.d, analytic.closed_form, "x", color=BLACK, ms=7, label="Closed form")
    log_axis(axes.xaxis)
    axes.set(xlabel="Number of columns", ylabel="Share of clean rows flagged", ylim=(0, 1.04))
    legend(figure, axes, 1)
    return figure
