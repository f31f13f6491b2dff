"""The figure of what each rule flags."""

import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.style import WIDE, canvas, legend, look
from outlierlab.replication.bhutada.plotting import CHANCE_LINE_STYLE

RULE_TITLES = {
    "any_cell": "IQR fences\non every column",
    "knn_fences": "IQR fences\non k-NN distances",
    "entropy_unsupervised": "Entropy threshold,\nunsupervised",
    "entropy_semi_supervised": "Entropy threshold,\nsemi-supervised",
}
KIND_LABELS = {"real": "Real data set", "synthetic": "Synthetic design"}


def plot_flag_rates(rates: pd.DataFrame) -> Figure:
    """Plot recall against false alarms, with a subplot for each rule and a dot for each task."""
    figure, subplots = canvas(WIDE, 2.75, 1, len(RULE_TITLES), sharex=True, sharey=True)
    for axes, (rule, title) in zip(subplots, RULE_TITLES.items(), strict=True):
        axes.axline((0.5, 0.5), slope=1, **CHANCE_LINE_STYLE)
        for index, (kind, label) in enumerate(KIND_LABELS.items()):
            rows = rates[(rates.rule == rule) & (rates.kind == kind)]
            color, marker, _ = look(index)
            axes.plot(rows.false_alarms, rows.recall, marker, c=color, mfc="none", label=label)
        axes.set(title=title, xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))
    figure.supxlabel("Share of inliers flagged (false alarms)")
    subplots[0].set_ylabel("Share of outliers flagged (recall)")
    legend(figure, subplots[0])
    return figure
