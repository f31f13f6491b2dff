"""Plots of the feature selection experiments."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import BLACK, COLOURS, MARKERS, WIDE, canvas, dots, legend, name_rows
from outlierlab.replication.kurian.paired_gains import ALL_METHODS


def plot_selector_curves(
    table: pd.DataFrame, experiment: str, x_column: str, x_label: str, log_scale: bool = False
) -> Figure:
    """Plot each selector, and no selection with its interval, by metric and classifier.

    The selectors' markers are unfilled and of decreasing size, so that equal values stay visible.
    """
    table = table[(table.experiment == experiment) & (table.classifier != ALL_METHODS)]
    metrics = table.metric.unique().tolist()
    classifiers = table.classifier.unique().tolist()
    figure, subplots = canvas(WIDE, 4.3, len(metrics), len(classifiers), sharex=True, sharey="row")
    ticks = np.unique(table[x_column])
    for (metric, classifier), rows in table.groupby(["metric", "classifier"], sort=False):
        axes = subplots[metrics.index(metric) * len(classifiers) + classifiers.index(classifier)]
        baseline, selected = rows[rows.selector == "none"], rows[rows.selector != "none"]
        x = baseline[x_column]
        axes.fill_between(x, baseline.low, baseline.high, color=BLACK, alpha=0.1, lw=0)
        axes.plot(x, baseline.estimate, "--", color=BLACK, label=display("none"))
        for index, (selector, curve) in enumerate(selected.groupby("selector", sort=False)):
            axes.plot(
                curve[x_column],
                curve.estimate,
                lw=0.8,
                mew=0.9,
                label=display(selector),
                color=COLOURS[index],
                marker=MARKERS[index],
                ms=9 * 0.58**index,
                mfc="none",
            )
        if log_scale:  # The axis is linear below the first positive tick, so that it can show 0.
            first_tick = min(ticks[ticks > 0], default=1)
            axes.set_xscale("symlog", linthresh=first_tick, linscale=0.4)
            axes.set_xlim(-0.3 * first_tick, 1.4 * max(ticks.max(), first_tick))
            axes.minorticks_off()
        axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks], rotation=90 if log_scale else 0)
        axes.set_ylabel(f"{display(metric)} (%)")
        if metric == metrics[0]:
            axes.set_title(display(classifier))
        axes.label_outer()
    figure.supxlabel(x_label)
    legend(figure, subplots[0])
    return figure


def plot_wide_selection(table: pd.DataFrame) -> Figure:
    """Plot each selector's gain: a subplot per classifier, a row per data set and feature count."""
    table = table[(table.experiment == "wide_selection") & (table.selector != "none")]
    labels = [f"{row.data}: {row.n_features:.0f} of {row.d:,.0f}" for row in table.itertuples()]
    positions, row_labels = pd.factorize(np.array(labels))
    table = table.assign(
        estimate=table.gain, low=table.gain_low, high=table.gain_high, position=positions
    )
    selectors = table.selector.unique()
    offsets = np.linspace(-0.25, 0.25, len(selectors))
    groups = table.groupby("classifier", sort=False)
    height = 1 + 0.26 * len(row_labels)
    figure, subplots = canvas(WIDE, height, 1, len(groups), sharex=True, sharey=True)
    for axes, (classifier, group) in zip(subplots, groups, strict=True):
        axes.axvline(0, color=BLACK, lw=0.8)
        for style, selector in enumerate(selectors):
            rows = group[group.selector == selector]
            dots(axes, rows, rows.position + offsets[style], style, display(selector))
        name_rows(axes, row_labels.tolist())
        axes.set_title(display(classifier))
    figure.supxlabel("Gain in accuracy over no selection (points)")
    figure.supylabel("Data set and number of columns kept")
    legend(figure, subplots[0])
    return figure
