"""The Gini inequality selector, the paired tests and the timings behind Table 1."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from outlierlab.evaluation.classification import cross_validate, time_classifiers
from outlierlab.evaluation.metrics import paired_tests
from outlierlab.evaluation.statistics import Mean
from outlierlab.evaluation.summaries import summarise_folds
from outlierlab.replication.kurian.table1.experiment import summarize_table1
from outlierlab.selection import gini_inequality, top_columns


def test_gini_inequality_equals_half_relative_mean_absolute_difference(wbcd):
    X, _ = wbcd
    expected = [np.abs(x[:, None] - x).mean() / (2 * x.mean()) for x in X.T]
    assert_allclose(gini_inequality(X), expected)
    assert (top_columns(gini_inequality(X), 5) + 1).tolist() == [2, 3, 4, 6, 8]


def test_gini_inequality_handles_negative_missing_nominal_and_constant_columns():
    X = pd.DataFrame(
        {
            "negative": [-2, -2, 4],
            "missing": [1, np.nan, 3],
            "text": list("abb"),
            "zero": 0,
            "empty": np.nan,
        }
    )
    assert_allclose(gini_inequality(X), [2 / 3, (1 / 4) * (2 / 3), 0, 0, 0])


def test_holm_adjustment_counts_selectors_with_equal_results_once():
    repeated, distinct = Mean(2, 1, 30), Mean(3, 1, 30)
    rows = [("a", "x", repeated), ("a", "y", repeated), ("a", "z", distinct), ("b", "x", repeated)]
    differences = (
        ({"family": 0, "classifier": classifier, "selector": selector}, mean)
        for classifier, selector, mean in rows
    )
    distinct_p, repeated_p = 3 * distinct.p_differs(), 2 * repeated.p_differs()
    expected = [repeated_p, repeated_p, distinct_p, repeated_p]
    assert_allclose(paired_tests(differences, ["family"], 1).p_differs, expected)


def test_timed_differences_are_from_knn(data, tiny_protocol):
    times = time_classifiers(data, tiny_protocol, seed=0).set_index(["classifier", "phase"])
    assert (times.estimate["knn"] == 0).all()
    differences = times.estimate["c45"]
    assert differences.total == pytest.approx(differences.fit + differences.predict)


def test_table1_is_the_mean_of_separate_runs_and_keeps_their_width(
    data, reported, default_protocol
):
    protocol = default_protocol.but(repeats=2)
    folds = cross_validate(data, protocol, seed=3, seed_count=3)["folds"]
    result = summarize_table1(folds, reported, "per_fold", margin=1)
    runs = [
        summarise_folds(
            cross_validate(data, protocol, seed)["folds"], {"positive": "normal"}, "per_fold", 1
        )
        for seed in (3, 4, 5)
    ]
    estimates = np.array([run["intervals"].estimate for run in runs])
    cells = result["comparison"]
    assert_allclose(cells.estimate, estimates.mean(axis=0))
    assert_allclose(cells.seed_low, estimates.min(axis=0))
    widths = np.mean([run["intervals"].estimate - run["intervals"].low for run in runs], axis=0)
    assert np.median((cells.estimate - cells.low) / widths) == pytest.approx(1, abs=0.05)

    differences = np.array([run["significance"].estimate for run in runs]).round(9)
    assert_allclose(
        result["significance"].seed_share[: differences.shape[1]], (differences > 0).mean(axis=0)
    )
    accuracy = result["table1"].groupby(result["table1"].selector != "none").accuracy.mean()
    pooled = result["significance"].query("classifier == 'all'").estimate.item()
    assert pooled == pytest.approx(accuracy[True] - accuracy[False])
