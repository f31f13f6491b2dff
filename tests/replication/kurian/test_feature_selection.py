"""Feature selection on wide data, against a scikit-learn pipeline."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline

from outlierlab.classifiers import C45Classifier
from outlierlab.evaluation.folds import assign_folds
from outlierlab.replication.datasets.benchmark import Dataset
from outlierlab.replication.kurian.feature_selection.wide_selection import (
    KEY_COLUMNS,
    evaluate_dataset,
)
from outlierlab.selection import gini_index


class GiniSelector(SelectKBest):
    """Selects the top `k` columns by Gini index, and accepts missing values."""

    def fit(self, X, y):
        self.columns_ = np.sort(np.argsort(-gini_index(X, y), kind="stable")[: self.k])
        return self

    def transform(self, X):
        return X[:, self.columns_]


def test_wide_selection_ranks_inside_folds_and_keeps_incomplete_rows(default_protocol):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 40)), np.arange(60) % 2 == 1
    X[::3, 0] = np.nan
    protocol = default_protocol.but(folds=3, repeats=1, ranking="outside", missing="drop")
    table = evaluate_dataset("example", Dataset(X, y), protocol, seed=1, feature_counts=[2, 4])
    assert len(table) == 3 * (1 + 3 * 2)
    assert table.n_features.isna().equals(table.selector == "none")

    folds = PredefinedSplit(assign_folds(y, protocol, 1)[0])
    baseline_accuracy = 100 * cross_val_score(C45Classifier(), X, y, cv=folds).mean()
    pipeline = make_pipeline(GiniSelector(k=4), C45Classifier())
    accuracy = 100 * cross_val_score(pipeline, X, y, cv=folds).mean()
    row = table.set_index(KEY_COLUMNS).sort_index().loc["c45", "gini_index", 4]
    assert (row.estimate, row.gain) == pytest.approx((accuracy, accuracy - baseline_accuracy))
