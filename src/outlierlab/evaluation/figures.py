"""Figures for any labelled table: the first paper's Figures 1 to 8, rankings and detectors."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import (
    BLUE,
    NARROW,
    WIDE,
    canvas,
    dots,
    legend,
    name_rows,
    user_labels,
)

PALE = "#C8C8C8"  # of a feature that no fold keeps
USUALLY = 0.5  # of the folds; a feature that is kept so often gets a row beyond the usual number


def metric_by_classifier(table: pd.DataFrame, metric: str, about: Mapping[str, Any]) -> Figure:
    """One metric of each classifier without selection, with its interval."""
    rows = table[(table.selector == "none") & (table.metric == metric)]
    label = _metric_label(metric, about)
    figure, (axes,) = canvas(NARROW, 1.1 + 0.5 * len(rows))
    dots(axes, rows, np.arange(len(rows)))
    for i, row in enumerate(rows.itertuples()):
        if pd.isna(row.estimate):
            axes.text(0.5, i, "undefined", transform=axes.get_yaxis_transform(), ha="center")
        else:
            axes.text(row.estimate, i - 0.13, f"{row.estimate:.2f}", ha="center", color=BLUE)
    name_rows(axes, rows.classifier.map(display))
    axes.set_xlabel(label)
    axes.margins(x=0.08)
    return figure


def _class_labels(about: Mapping[str, Any], most: int) -> list[str]:
    return user_labels([about["outlier"], about["normal"]], ["outliers", "the rest"], most)


def _metric_label(metric: str, about: Mapping[str, Any]) -> str:
    """A metric's name, with the class that it is about."""
    negative, positive = _class_labels(about, 20)
    if about["positive"] == "outlier":
        positive, negative = negative, positive
    meaning = {
        "sensitivity": f": recall of {positive}",
        "specificity": f": recall of {negative}",
        "precision": f" for {positive}",
        "f_score": f" for {positive}",
    }
    return f"{display(metric)}{meaning.get(metric, '')} (%)"


def _time_decimals(table: pd.DataFrame) -> int:
    """The decimals that show three digits of the longest time."""
    return sum(table.milliseconds.max() < limit for limit in (1, 10, 100))


def cpu_time(table: pd.DataFrame) -> Figure:
    """The median and quartiles of each classifier's time, in a panel for each phase."""
    groups = table.groupby("phase", sort=False)
    figure, panels = canvas(WIDE, 2, columns=len(groups), sharey=True, sharex=True)
    decimals = _time_decimals(table)
    for axes, (phase, rows) in zip(panels, groups, strict=True):
        at = np.arange(len(rows))
        axes.barh(at, rows.milliseconds, 0.55, color=BLUE)
        axes.hlines(at, rows.lower_quartile, rows.upper_quartile, color="black")
        for y, row in zip(at, rows.itertuples(), strict=True):
            text = f"{row.milliseconds:,.{decimals}f}"
            axes.annotate(text, (row.upper_quartile, y), (4, -3), textcoords="offset points")
        name_rows(axes, rows.classifier.map(display))
        axes.set(title=display(phase), xlabel="CPU time per fold (ms)")
        axes.set_xlim(0, 1.3 * table.upper_quartile.max())
    return figure


def confusion_matrices(table: pd.DataFrame, about: Mapping[str, Any]) -> Figure:
    """A matrix for each classifier. The table counts with outliers as the positive class."""
    import seaborn as sns

    classes = _class_labels(about, 12)
    figure, panels = canvas(WIDE, 2.5, columns=len(table))
    for axes, row in zip(panels, table.itertuples(), strict=True):
        counts = np.array([[row.tp, row.fn], [row.fp, row.tn]])
        shares = counts / counts.sum(axis=1, keepdims=True)
        text = np.vectorize(lambda count, share: f"{count:,.1f}\n({share:.1%})")(counts, shares)
        sns.heatmap(
            shares, vmin=0, vmax=1, cmap="Blues", annot=text, fmt="", cbar=False, square=True,
            xticklabels=classes, yticklabels=classes, ax=axes,
        )  # fmt: skip
        axes.set(title=display(row.classifier), xlabel="Predicted", ylabel="Actual")
        axes.grid(False)
    return figure


def shown_features(table: pd.DataFrame, most: int = 15) -> pd.DataFrame:
    """The `feature` and `label` by position of those most often kept, in order of mean rank.

    There are `most` of them, or up to twice as many if more are USUALLY kept by some selector.
    """
    features = table.groupby("position").agg(
        feature=("feature", "first"), kept=("kept_share", "max"), rank=("rank", "mean")
    )
    count = np.clip((features.kept >= USUALLY).sum(), most, 2 * most)
    shown = features.sort_values(["kept", "rank"], ascending=[False, True]).head(count)
    shown = shown.sort_values(["rank", "position"])
    numbered = [f"Feature {position}" for position in shown.index]
    return shown.assign(label=user_labels(shown.feature.tolist(), numbered))


def feature_rankings(table: pd.DataFrame, most: int = 15) -> Figure:
    """Each selector's scores of the `shown_features`."""
    shown = shown_features(table, most)
    order = shown.index
    groups = table.groupby("selector", sort=False)
    figure, panels = canvas(WIDE, 0.9 + 0.28 * len(order), columns=len(groups), sharey=True)
    for axes, (selector, group) in zip(panels, groups, strict=True):
        rows = group.set_index("position").loc[order]
        kept = rows.kept_share.to_numpy() > 0
        axes.barh(np.arange(len(rows)), rows.score, 0.65, color=np.where(kept, BLUE, PALE))
        for y in np.flatnonzero(kept):
            share, end = f"{rows.kept_share.iloc[y]:.0%}", rows.score.iloc[y]
            text = f"kept\n{share}" if end else f"kept {share},\nbut scores 0"
            axes.annotate(
                text,
                (end, y),
                (2, 0),
                textcoords="offset points",
                size=7,
                va="center",
                linespacing=1,
            )
        name_rows(axes, shown.label.tolist())
        end = 1.45 * rows.score.max() if rows.score.any() else 1  # with room for the labels
        axes.set(title=display(selector), xlabel="Score", xlim=(0, end))
        axes.locator_params(axis="x", nbins=3)
        axes.tick_params(axis="x", labelsize=7.5)
    return figure


def detectors_and_classifiers(table: pd.DataFrame) -> Figure:
    """Each method's ROC AUC and average precision, marked by what it was trained on."""
    methods = table.method.unique().tolist()
    figure, panels = canvas(WIDE, 1 + 0.25 * len(methods), columns=2, sharey=True)
    modes = {
        "unsupervised": ("No labels", -0.16),
        "semi_supervised": ("Trained on normal rows", 0.16),
        "supervised": ("Trained on labels", 0),
    }
    for style, (mode, (label, shift)) in enumerate(modes.items()):
        rows = table[table["mode"] == mode]
        at = rows.method.map(methods.index) + shift
        dots(panels[0], rows, at, style, label)
        precision = rows.average_precision
        dots(panels[1], rows.assign(estimate=precision, low=precision, high=precision), at, style)
    for axes, title in zip(panels, ["ROC AUC", "Average precision"], strict=True):
        name_rows(axes, [display(name) for name in methods])
        axes.set_xlabel(title)
        for y in range(0, len(methods), 2):
            axes.axhspan(y - 0.5, y + 0.5, color="#F5F5F5", zorder=0, lw=0)
    legend(figure, panels[0])
    return figure
