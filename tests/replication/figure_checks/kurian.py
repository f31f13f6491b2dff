"""The first paper's figures."""

import pandas as pd
import pytest

from tests.display import readers as r
from tests.display.readers import assert_shows, read, title, xlabel, ylabel
from tests.replication.figure_checks import checks, interval, named, percent

RIVALS = {"c45": "\nminus C4.5", "decision_table": "\nminus table"}
PHASES = {"fit": "Training", "predict": "Predicting", "total": "Both"}


@checks("figure1_system", "table1")
def check_system_diagram(figure, t):
    texts = [text.get_text() for text in figure.axes[0].texts if text.get_text()]
    steps = dict(zip(texts[::2], texts[1::2], strict=False))
    assert steps["Select"].splitlines()[:-1] == list(
        named(t.selector[t.selector != "none"]).unique()
    )
    assert steps["Train"].splitlines() == list(named(t.classifier).unique())


@checks("figure1_confusion_matrices", "confusion")
def confusion(figure, table):
    t = table.melt("classifier", var_name="cell", value_name="n")
    actual = t.cell.map({"tp": "malignant", "fn": "malignant", "fp": "benign", "tn": "benign"})
    said = t.cell.map({"tp": "malignant", "fp": "malignant", "fn": "benign", "tn": "benign"})
    share = t.n / t.n.groupby([t.classifier, actual]).transform("sum")
    text = t.n.map("{:.1f}".format) + share.map("\n({:.1%})".format)
    marks = read(figure, r.cells, title, ylabel, xlabel)
    assert_shows(marks, named(t.classifier), "Actual", "Predicted", actual, said, share, text)


def check_metric(figure, intervals, significance, comparison=None, *, metric, label):
    assert figure.get_figwidth() == pytest.approx(85 / 25.4)
    values = intervals.query("selector == 'none' and metric == @metric")
    values = values.assign(row=named(values.classifier))
    pairs = significance.query("family == 'classifiers' and metric == @metric")
    pairs = pairs.assign(row=named(pairs.classifier) + pairs.against.map(RIVALS))
    estimates = values.set_index("classifier").estimate
    differences = pairs.classifier.map(estimates) - pairs.against.map(estimates)
    assert list(pairs.estimate) == pytest.approx(list(differences), abs=2e-4)
    if comparison is not None:
        cells = comparison.query("selector == 'none' and metric == @metric")
        reported = cells.set_index("classifier").published
        values["reported"] = values.classifier.map(reported)
        pairs["reported"] = pairs.classifier.map(reported) - pairs.against.map(reported)
    for axes, t, spec in zip(figure.axes, [values, pairs], ["{:.2f}", "{:+.2f}"], strict=True):
        t = t.assign(series="" if comparison is None else "Replicated")
        if comparison is not None:
            limits = dict.fromkeys(["estimate", "low", "high"], t.reported)
            t = pd.concat([t, t.assign(series="Reported", **limits)])
        assert_shows(r.dots(axes), t.series, t.row, *interval(t))
        texts = t.estimate.map(spec.format).str.replace("-", "\N{MINUS SIGN}")
        assert_shows(r.notes(axes), t.row, texts)
    assert xlabel(figure.axes[0]) == f"{label} (%)"


def assert_bars(figure, series, classifiers, heights, label):
    (axes,) = figure.axes
    assert (axes.get_ylim()[0], ylabel(axes)) == (0, label)
    assert_shows(r.upright_bars(axes), series, named(classifiers), heights)
    for bar, text in zip(axes.patches, axes.texts, strict=True):  # each label sits on its bar
        assert text.xy == pytest.approx((bar.get_center()[0], bar.get_height()))
        assert text.get_text() == f"{bar.get_height():.2f}"


def check_metric_bars(figure, table, metric, label):
    rows = table.query("selector == 'none' and metric == @metric")
    t = rows.melt("classifier", ["estimate", "published"])
    series = t.variable.map({"estimate": "Replicated", "published": "Reported"})
    assert_bars(figure, series, t.classifier, t.value, f"{label} (%)")


TABLES = "table1_intervals", "significance"
for number, metric, label, malignant_metric, malignant_label in [
    (2, "sensitivity", "Recall of benign records", "specificity", "Recall of malignant records"),
    (3, "accuracy", "Accuracy", None, None),
    (4, "f_score", "F-score for benign", "malignant_f_score", "F-score for malignant"),
    (5, "error_rate", "Error rate", None, None),
    (6, "specificity", "Recall of malignant records", "sensitivity", "Recall of benign records"),
    (7, "precision", "Precision for benign", "malignant_precision", "Precision for malignant"),
]:
    name, options = f"figure{number}_{metric}", {"metric": metric, "label": label}
    checks(name, *TABLES, "table1_comparison", **options)(check_metric)
    checks(f"{name}_bars", "table1_comparison", **options)(check_metric_bars)
    if malignant_metric:
        options = {"metric": malignant_metric, "label": malignant_label}
        checks(f"{name}_malignant", *TABLES, **options)(check_metric)


@checks("figure8_cpu_time_bars", "timing_classifiers")
def check_cpu_time_bars(figure, t):
    assert_bars(figure, t.phase.map(PHASES), t.classifier, t.milliseconds, "CPU time per fold (ms)")


@checks("figure8_cpu_time", "timing_classifiers")
def check_cpu_time(figure, t):
    time_axes, pair_axes = figure.axes
    times = t.milliseconds, t.lower_quartile, t.upper_quartile
    assert_shows(r.dots(time_axes), t.phase.map(PHASES), named(t.classifier), *times)
    t = t[t.classifier != "knn"]
    rows = "k-NN" + t.classifier.map(RIVALS)
    assert_shows(r.dots(pair_axes), t.phase.map(PHASES), rows, *interval(t))


@checks("protocol_grid", "protocol_grid")
def check_protocol_grid(figure, grid):
    choices = {
        "decision_table": "Decision table of Weka",
        "missing": "Missing values",
        "stratified": "Stratified folds",
        "averaging": "Averaging",
        "ranking": "Ranking relative to folds",
        "gini": "Gini index",
    }
    outcomes = ["accuracy_lead", "selection_gain"]
    t = grid.melt(outcomes, list(choices))
    words = t.value.astype(str).replace({"True": "yes", "False": "no", "per_fold": "per fold"})
    for axes, outcome in zip(figure.axes, outcomes, strict=True):
        clouds = [cloud.get_offsets() for cloud in axes.collections]
        points = [(r.row_name(axes, cloud[0, 1]), x) for cloud in clouds for x in cloud[:, 0]]
        assert_shows(points, t.variable.map(choices) + ": " + words, t[outcome])


@checks("selection_explanations", "table1_diagnostics")
def check_reported_errors(figure, table):
    settings = {
        "default": "Default protocol",
        "missing_keep": "Incomplete rows kept",
        "missing_zero": "Missing values set to zero",
    }
    left, right = figure.axes
    t = table[(table.check == "error") & table.setting.isin(settings)]
    assert_shows(r.dots(left), t.setting.map(settings), named(t.subject), *interval(t))
    t = table[table.check == "explanation"].set_index("subject")
    labels = [label.get_text() for label in right.get_yticklabels()]
    keywords = {
        "as_labelled": "As",
        "transposed": "transposed",
        "no_selection": "no effect",
        "shifted_labels": "shifted",
    }
    for subject, x, label in zip(t.index, right.lines[0].get_xdata(), labels, strict=True):
        assert x == t.estimate[subject]
        assert keywords[subject] in label


@checks("features_kept", "feature_selection", x="n_features", label="Features kept")
@checks("irrelevant_columns", "feature_selection", x="added", label="Irrelevant columns added")
def check_selector_curves(figure, table, x, label):
    t = table[table[x].notna() & table.data.isna() & (table.classifier != "all")]
    for end in "low", "high":  # only the line without selection has a band
        t[end] = t[end].where(t.selector == "none", t.estimate)
    keys = named(t.classifier), percent(t.metric), label, named(t.selector), t[x]
    assert_shows(read(figure, r.curves, title, ylabel, xlabel), *keys, *interval(t))


@checks("future_work", "future_work")
def future_work(figure, t):
    assert_shows(read(figure, r.dots, xlabel), percent(t.metric), "", named(t.method), *interval(t))
    knn = t[t.method == "knn"]
    assert_shows(read(figure, r.guides, xlabel), percent(knn.metric), knn.estimate)
