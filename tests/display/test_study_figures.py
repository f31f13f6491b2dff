"""The figures of a user's table, drawn from the replication's tables."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest

from outlierlab.display import draw
from outlierlab.display.catalog import read_catalog
from outlierlab.display.style import use_style, user_labels
from outlierlab.study import FIGURE_CATALOG
from tests.display import readers as r
from tests.replication.figure_checks import committed, interval, named

STUDY = read_catalog([FIGURE_CATALOG], {"protocol": {"folds": 5, "repeats": 2, "n_features": 3}})
ABOUT = {"normal": "sound", "outlier": "faulty", "positive": "outlier"}


def draw_study_figure(name):
    (table,) = map(committed, STUDY[name].data)
    return table, draw.draw_figure(STUDY[name], [table], ABOUT)


@pytest.mark.parametrize("name", [name for name in STUDY if "metric" in STUDY[name].options])
def test_metric_figure_shows_the_metric_in_its_name(name):
    table, figure = draw_study_figure(name)
    t = table[(table.selector == "none") & (table.metric == name.partition("_")[2])]
    r.assert_shows(r.read(figure, r.dots), "", named(t.classifier), *interval(t))


def test_cpu_time_figure_shows_medians_and_quartiles():
    t, figure = draw_study_figure("figure8_cpu_time")
    keys = named(t.phase), named(t.classifier)
    r.assert_shows(r.read(figure, r.bars, r.title), *keys, t.milliseconds)
    r.assert_shows(r.read(figure, r.spans, r.title), *keys, t.lower_quartile, t.upper_quartile)


def test_rankings_figure_shows_every_score():
    t, figure = draw_study_figure("feature_rankings")
    r.assert_shows(r.read(figure, r.bars, r.title), named(t.selector), t.feature, t.score)


def test_supervision_figure_shows_both_metrics():
    table, figure = draw_study_figure("detectors_and_classifiers")
    modes = {
        "unsupervised": "No labels",
        "semi_supervised": "Trained on normal rows",
        "supervised": "Trained on labels",
    }
    precision = dict.fromkeys(["estimate", "low", "high"], table.average_precision)
    t = pd.concat([table, table.assign(metric="average_precision", **precision)])
    keys = named(t.metric), t["mode"].map(modes), named(t.method)
    r.assert_shows(r.read(figure, r.dots, r.xlabel), *keys, *interval(t))


def test_a_metric_that_is_undefined_with_outliers_as_positive():
    table = committed("table1_intervals")
    table.loc[table.classifier == "knn", ["estimate", "low", "high"]] = np.nan
    (axes,) = draw.draw_figure(STUDY["figure2_sensitivity"], [table], ABOUT).axes
    t = table[(table.selector == "none") & (table.metric == "sensitivity")]
    r.assert_shows(r.dots(axes), "", ["C4.5", "Decision table", "k-NN"], t.estimate, t.low, t.high)
    assert ("k-NN", "undefined") in r.notes(axes)
    assert r.xlabel(axes) == "Sensitivity: recall of faulty (%)"


def rankings(names, kept=1.0, score=1.0):
    """The figure of two selectors that rank the features in file order."""
    at = np.arange(len(names)) + 1
    table = pd.DataFrame({"position": at, "feature": names, "rank": at})
    table = table.assign(kept_share=kept, score=score)
    both = pd.concat([table.assign(selector=name) for name in ("chi_square", "gini_index")])
    return draw.draw_figure(STUDY["feature_rankings"], [both], ABOUT)


def row_names(figure):
    return [label.get_text() for label in figure.axes[0].get_yticklabels()]


def test_of_thousands_of_columns_the_kept_ones_are_shown():
    kept = np.zeros(3000)
    kept[[0, 1, 2500]] = 1, 0.2, 0.8
    assert "g2500" in row_names(rankings([f"g{j}" for j in range(3000)], kept))
    assert len(row_names(rankings([f"g{j}" for j in range(20)]))) == 20


def test_a_kept_feature_of_score_zero_says_so():
    notes = r.notes(rankings(["a", "b"], score=[2.0, 0.0]).axes[0])
    assert notes == [("a", "kept\n100%"), ("b", "kept 100%,\nbut scores 0")]


def test_long_names_stay_distinct():
    question = "How satisfied were you with the service during your {} visit (1-10)"
    last, first = row_names(rankings([question.format("last"), question.format("first")]))
    assert "last" in last
    assert "first" in first
    use_style()
    names = [f"{'x' * 40}{a}{'y' * 40}{b}" for a in "ab" for b in "cd"]
    assert len(set(user_labels(names, list("1234")))) == 4


def test_no_name_is_drawn_as_boxes():
    # The first is in matplotlib's STIX fonts but not in its default one. No font has the second.
    figure = rankings(["\N{SCRIPT SMALL G} force", "\U000e0fff", "体重"])
    assert row_names(figure)[:2] == ["\N{SCRIPT SMALL G} force", "Feature 2"]
    assert row_names(figure)[2] in ("体重", "Feature 3")
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of each missing glyph
        for suffix in "png", "pdf":
            figure.savefig(io.BytesIO(), format=suffix)
