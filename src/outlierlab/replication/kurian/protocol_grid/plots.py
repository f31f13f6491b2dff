"""The figure of the protocol grid."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.style import BLACK, BLUE, GREY, WIDE, canvas, name_rows

FACTOR_LABELS = {
    "decision_table": "Decision table of Weka",
    "missing": "Missing values",
    "stratified": "Stratified folds",
    "averaging": "Averaging",
    "ranking": "Ranking relative to folds",
    "gini": "Gini index",
}
LEVEL_LABELS = {"False": "no", "True": "yes", "per_fold": "per fold"}
OUTCOME_LABELS = {
    "accuracy_lead": "k-NN's lead in accuracy\nover its best rival (points)",
    "selection_gain": "Mean gain in accuracy\nfrom selection (points)",
}


def plot_protocol_grid(grid: pd.DataFrame) -> Figure:
    """Plot the paper's two conclusions under each protocol, with a row for each choice."""
    levels = [(factor, level) for factor in FACTOR_LABELS for level in grid[factor].unique()]
    boundaries = np.cumsum([grid[factor].nunique() for factor in FACTOR_LABELS])[:-1] - 0.5
    figure, subplots = canvas(WIDE, 3.7, columns=len(OUTCOME_LABELS), sharey=True)
    for axes, (outcome, label) in zip(subplots, OUTCOME_LABELS.items(), strict=True):
        axes.axvline(0, color=BLACK, lw=0.8)
        for index, (factor, level) in enumerate(levels):
            values = grid[outcome][grid[factor] == level]
            jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(values))
            axes.scatter(values, index + jitter, 6, BLUE, alpha=0.6, lw=0)
        for boundary in boundaries:
            axes.axhline(boundary, color=GREY, lw=0.5)
        names = [
            f"{FACTOR_LABELS[factor]}: {LEVEL_LABELS.get(str(level), level)}"
            for factor, level in levels
        ]
        name_rows(axes, names)
        axes.set_xlabel(label)
    return figure
