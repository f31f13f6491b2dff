"""The explanations of the reported rows, on tables whose true explanation is known."""

import numpy as np
import pytest

from outlierlab.replication.kurian.diagnostics.experiment import (
    compute_error,
    diagnose_reported_table,
    predict_selection_rows,
    rank_shifted_mapping,
)
from outlierlab.replication.kurian.feature_selection.experiment import run_features_kept
from outlierlab.replication.kurian.table1.experiment import summarize_table1

TABLES = np.random.default_rng(0).uniform(90, 99, (1, 3, 4, 6))
ROW_SOURCES = {
    "as_labelled": lambda classifier, selector: (classifier, selector + 1),
    "transposed": lambda classifier, selector: (selector, classifier + 1),
    "no_selection": lambda classifier, selector: (classifier, 0),
    "shifted_labels": lambda classifier, selector: (selector, 0),
}


@pytest.mark.parametrize("explanation", ROW_SOURCES)
def test_only_the_true_explanation_fits(explanation):
    target = TABLES[0].copy()
    for classifier, selector in np.ndindex(3, 3):
        target[classifier, selector + 1] = TABLES[0][ROW_SOURCES[explanation](classifier, selector)]
    predictions = predict_selection_rows(TABLES)
    errors = {
        name: compute_error(rows, target[:, 1:])["estimate"] for name, rows in predictions.items()
    }
    assert [name for name in errors if errors[name] == 0] == [explanation]
    assert rank_shifted_mapping(TABLES, target) == 1 or explanation != "shifted_labels"


def test_errors_are_those_of_the_mean_table(data, reported, tiny_protocol):
    counts = run_features_kept(data, tiny_protocol, seed=3, seed_count=2, margin=1)["counts"]
    table = diagnose_reported_table(data, reported, counts, tiny_protocol, seed=3, seed_count=2)
    estimates = table.set_index(["check", "setting", "subject"]).estimate
    folds = counts.query("n_features == @tiny_protocol.n_features and gini == @tiny_protocol.gini")
    cells = summarize_table1(folds, reported, tiny_protocol.averaging, 1)["comparison"]
    errors, is_plain = cells.difference.abs(), cells.selector == "none"
    assert estimates["explanation", "default", "as_labelled"] == pytest.approx(
        errors[~is_plain].mean()
    )
    for name, expected in errors[is_plain].groupby(cells.classifier).mean().items():
        assert estimates["error", "default", name] == pytest.approx(expected)
