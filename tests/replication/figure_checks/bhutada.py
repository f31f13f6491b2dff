"""The second paper's figures."""

from functools import partial

import pandas as pd
from scipy import stats

from tests.display import readers as r
from tests.display.readers import assert_shows, own_title, read, title, xlabel, ylabel
from tests.replication.figure_checks import (
    MAIN,
    checks,
    interval,
    named,
)

LABELS = {
    "nearest_over_farthest": "Nearest distance / farthest",
    "relative_spread": "Deviation of distances / mean",
    "skewness": "Skewness of the counts",
    "share_never_neighbour": "Share with a count of 0",
    "spearman_with_centre_distance": "Correlation of count and\ndistance from the centre",
}


def read_points(axes):
    return [(name, x, y) for name, x, y, *_ in r.curves(axes)]


@checks("concentration", "concentration")
def concentration(figure, t):
    keys = t.metric.map(LABELS), "Number of columns", named(t.data), t.d
    assert_shows(read(figure, r.curves, ylabel, xlabel), *keys, *interval(t))


@checks("hubness", "hubness")
def check_hubness(figure, table):
    t = table[table.kind != "increase"]
    titles = t.kind.map({"synthetic": "Uniform data", "real": "Real data sets"})
    marks = read(figure, read_points, own_title, ylabel)
    assert_shows(marks, titles, t.metric.map(LABELS), "", t.d, t.estimate)


@checks("iqr_false_alarms", "iqr_false_alarms")
def iqr_false_alarms(figure, table):
    names = {
        "any_column": "Any cell outside its fences",
        "default": "The top 5% of scores (our default)",
        "theory": "Closed form",
    }
    rule = table[table.rule == "any_column"]
    exact = dict.fromkeys(["estimate", "low", "high"], rule.closed_form)
    t = pd.concat([table, rule.assign(rule="theory", **exact)])
    assert_shows(read(figure, r.curves), t.rule.map(names), t.d, *interval(t))


@checks("detection", "synthetic_detection")
def check_detection_by_dimension(figure, table):
    t = table.query("experiment == 'dimension' and metric == 'roc_auc'")
    t = t[t.detector.isin(MAIN)]
    marks = read(figure, partial(r.dodged, values=t.d), own_title)
    assert_shows(marks, named(t.design), named(t.detector), t.d, *interval(t))
    assert_shows(read(figure, r.guides, own_title), named(t.design).unique(), 0.5)


def read_k_curves(axes):
    return [(name, r.column_name(axes, x), *rest) for name, x, *rest in r.curves(axes)]


@checks("effect_of_k", "synthetic_detection")
def check_effect_of_k(figure, table):
    t = table.query("experiment == 'k' and metric == 'roc_auc'")
    ticks = [label.get_text() for label in figure.axes[0].get_xticklabels()]
    marks = [(d, name, ticks[int(x)], *y) for d, name, x, *y in read(figure, r.curves, own_title)]
    assert_shows(marks, named(t.design), named(t.detector), t.k_setting, *interval(t))


@checks("accuracy_by_k", "detector_ranks", "detector_differences")
def check_accuracy_by_k(figure, ranks, differences):
    is_equal_k = "k_setting not in ['default', 'tuned']"
    leads = differences.query("detector == 'antihub' and against == 'knn_distance'")
    for index, subset in enumerate(["all", "wide"]):
        *metric_axes, lead_axes = figure.axes[index::2]
        for axes, metric in zip(metric_axes, ["roc_auc", "average_precision"], strict=True):
            rows = ranks[(ranks.subset == subset) & (ranks.metric == metric)]
            t = rows.query(is_equal_k)
            assert_shows(read_k_curves(axes), named(t.detector), t.k_setting, *[t.estimate] * 3)
            assert r.guides(axes) == [(rows.estimate[rows.detector == "mean_distance"].iloc[0],)]
        t = leads[(leads.subset == subset) & (leads.metric == "roc_auc")].query(is_equal_k)
        assert_shows(read_k_curves(lead_axes), "AntiHub", t.k_setting, *interval(t))
        assert str(t.dataset_count.iloc[0]) in title(lead_axes)


@checks("paired_differences", "antihub_by_dataset")
def check_paired_differences(figure, table):
    for axes, (_, t) in zip(figure.axes, table.groupby(table.column_count >= 100), strict=True):
        names = [label.get_text() for label in axes.get_yticklabels()]
        marks = [
            (names[int(y)], low, high) for (low, y), (high, _) in axes.collections[0].get_segments()
        ]
        assert_shows(marks, t.dataset + t.column_count.map(" ({:,})".format), t.low, t.high)
        assert list(axes.lines[-1].get_xdata()) == sorted(t.estimate, reverse=True)


@checks("critical_difference", "detector_ranks", "detector_differences")
def check_critical_difference(figure, ranks, differences):
    for subset, rank_axes, group_axes in zip(
        ["all", "wide"], figure.axes[::2], figure.axes[1::2], strict=True
    ):
        query = f"subset == {subset!r} and metric == 'roc_auc' and k_setting == 'tuned'"
        t, pairs = ranks.query(query), differences.query(query + " and p_holm >= 0.05")
        assert_shows(r.dots(rank_axes), "", named(t.detector), *[t.mean_rank] * 3)
        expected = zip(named(pairs.detector), named(pairs.against), strict=True)
        assert r.read_joined_pairs(group_axes) == set(map(frozenset, expected))


@checks("antihub_predictors", "antihub_by_dataset", "antihub_predictors")
def check_predictors(figure, t, predictors):
    for axes, row in zip(figure.axes, predictors.itertuples(), strict=True):
        assert_shows(read_points(axes), "", t[row.predictor], t.estimate)
        correlation = stats.spearmanr(t[row.predictor], t.estimate).statistic
        assert f"{correlation:.2f}" in own_title(axes).replace("\N{MINUS SIGN}", "-")


@checks("fences", "flag_rates")
def check_flag_rates(figure, table):
    t = table[table.kind != "real_mean"]
    titles = {
        "any_cell": "IQR fences\non every column",
        "knn_fences": "IQR fences\non k-NN distances",
        "entropy_unsupervised": "Entropy threshold,\nunsupervised",
        "entropy_semi_supervised": "Entropy threshold,\nsemi-supervised",
    }
    kinds = t.kind.map({"real": "Real data set", "synthetic": "Synthetic design"})
    marks = read(figure, read_points, title)
    assert_shows(marks, t.rule.map(titles), kinds, t.false_alarms, t.recall)


@checks("entropy_threshold", "synthetic_detection")
def check_entropy_threshold(figure, table):
    t = table[table.experiment == "entropy_threshold"]
    titles = {
        "percentile": "Above the\npercentile",
        "percentile_with_ties": "At or above\nthe percentile",
        "mean_entropy": "Above\nH(X)",
    }
    keys = (
        t.threshold.map(titles) + t.k.map(",\nk = {:.0f}".format),
        named(t.metric),
        named(t["mode"]),
    )
    assert_shows(read(figure, r.dots, title, xlabel), *keys, named(t.design), *interval(t))


@checks("timing_detectors", "timing_detectors")
def timing(figure, t):
    by_rows = t.varied == "n"
    series = by_rows.map(
        {True: "Rows, as a multiple of 4,000", False: "Columns, as a multiple of 30"}
    )
    multiple = (t.n / 4000).where(by_rows, t.d / 30)
    for name in series.unique():  # the two series' multiples are too close to tell apart together
        own = series == name
        marks = read(figure, partial(r.dodged, values=multiple[own]), own_title, ylabel)
        keys = named(t.detector[own]), "CPU time (s)", name, multiple[own]
        assert_shows([mark for mark in marks if mark[2] == name], *keys, *interval(t[own]))
