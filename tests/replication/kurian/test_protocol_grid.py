"""The protocol grid, against a single cross-validation."""

import pytest

from outlierlab.evaluation.classification import cross_validate
from outlierlab.evaluation.metrics import METRICS
from outlierlab.evaluation.summaries import table1
from outlierlab.replication.kurian.protocol_grid.experiment import run_protocol_grid


def test_default_grid_entry_matches_cross_validation(data, reported, tiny_protocol):
    row = run_protocol_grid(data, reported, tiny_protocol, seed=3).query("is_default").squeeze()
    folds = cross_validate(data, tiny_protocol, seed=3)["folds"]
    table = table1(folds, "normal", tiny_protocol.averaging)
    c45, decision_table, knn = plain = table.accuracy[table.selector == "none"]
    assert row.mean_error == pytest.approx(
        (table[METRICS] - reported[METRICS]).abs().mean(axis=None)
    )
    assert row.accuracy_lead == pytest.approx(knn - max(c45, decision_table))
    selected = table.accuracy[table.selector != "none"]
    assert row.selection_gain == pytest.approx(selected.mean() - plain.mean())
