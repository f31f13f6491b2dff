"""The classifiers and selectors against Weka: recorded predictions, and the running program."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from outlierlab.classifiers import C45Classifier, DecisionTableClassifier, NearestNeighborClassifier
from outlierlab.core.errors import InputError
from outlierlab.selection import chi_square, information_gain
from tests.conftest import ROOT

REFERENCE = ROOT / "tests/reference"
RECORDED = {
    "c45": C45Classifier(),
    "decision_table_3_4": DecisionTableClassifier("3.4"),
    "decision_table_3_6": DecisionTableClassifier("3.6"),
    "knn": NearestNeighborClassifier(),
}
LIVE = {
    "trees.J48": C45Classifier(),
    "trees.J48 -C 0.125 -M 1": C45Classifier(confidence=0.125, min_samples_leaf=1),
    "trees.J48 -S -M 5": C45Classifier(min_samples_leaf=5, subtree_raising=False),
    "trees.J48 -U": C45Classifier(prune=False),
    "rules.DecisionTable": DecisionTableClassifier("3.6"),
    "lazy.IBk": NearestNeighborClassifier(),
    "lazy.IBk -K 3": NearestNeighborClassifier(3),
    "lazy.IBk -K 5 -I": NearestNeighborClassifier(5, weights="distance"),
}


@pytest.mark.parametrize("name", RECORDED)
@pytest.mark.parametrize("rows", ["complete", "missing"])
def test_recorded_wbcd_predictions(name, rows, wbcd, wbcd_missing):
    X, y = wbcd if rows == "complete" else wbcd_missing
    expected = pd.read_csv(REFERENCE / f"wbcd-{rows}.csv")
    predicted = cross_val_predict(RECORDED[name], X, y, cv=PredefinedSplit(expected.fold))
    assert_array_equal(predicted, expected[name])


def random_table(seed):
    """Numeric, tied, tiny, constant and nominal columns, with gaps and undeclared class order."""
    rng = np.random.default_rng(seed)
    n, n_classes = rng.integers(30, 300), rng.integers(2, 6)
    y = rng.integers(0, n_classes, n)
    columns = {}
    for j in range(rng.integers(1, 9)):
        signal = rng.normal(size=n) + rng.uniform(0, 2) * rng.permutation(n_classes)[y]
        kind = rng.choice(["real", "whole", "tiny", "constant", "nominal", "nominal", "many"])
        if kind in ("nominal", "many"):
            levels = rng.integers(2, 6) if kind == "nominal" else n // 3
            codes = np.round(signal * (1 + levels // 8)).astype(int) % levels
            column = pd.Series(pd.Categorical(codes, rng.permutation(levels + 1)))
        else:
            scaled = {"real": signal, "whole": signal.round(), "tiny": signal.round(1) * 2e-4}
            column = pd.Series(scaled.get(kind, np.full(n, 3.0)))
        columns[f"c{j}"] = column.mask(rng.random(n) < rng.choice([0, 0, 0.05, 0.4]))
    labels = pd.Series(pd.Categorical(y, rng.permutation(n_classes + seed % 2)))
    return pd.DataFrame(columns), labels, rng.permutation(n) % 3


def draw_weights(kind, row_count):
    rng = np.random.default_rng(row_count)
    if kind == "integer":
        return rng.integers(1, 5, row_count).astype(float)
    if kind == "fractional":  # sums of 1024ths are exact, so no rounding residue decides a tie
        return np.ceil(1024 * rng.lognormal(size=row_count)) / 1024
    return np.ones(row_count)


@pytest.mark.parametrize(
    ("seed", "weighting"),
    [*product(range(60), ["none"]), *product(range(20), ["integer", "fractional"])],
)
def test_random_tables_against_running_weka(seed, weighting, weka):
    X, y, folds = random_table(seed)
    weights = draw_weights(weighting, len(y))
    weka.load(X, y, folds, weights)
    for options, model in LIVE.items():
        expected = weka.ask("proba", options).reshape(len(y), -1)
        for fold in range(3):
            test = folds == fold
            model.fit(X[~test], y[~test], weights[~test])
            classes = y.cat.categories
            matches = classes.get_indexer(model.predict(X[test])) == expected[test, 0]
            if weighting != "none":  # the order of Weka's additions decides a tied weighted vote
                matches |= np.diff(np.sort(expected[test, 1:]))[:, -1] < 1e-12
            assert matches.all(), options
            occurring = expected[test, 1:][:, classes.get_indexer(model.classes_)]
            occurring /= occurring.sum(axis=1, keepdims=True)
            assert_allclose(model.predict_proba(X[test]), occurring, atol=1e-9, err_msg=options)
    weka.load(X, y)
    scores = np.column_stack([chi_square(X, y), information_gain(X, y)])
    assert_allclose(scores.ravel(), weka.ask("scores"), atol=1e-9)


@pytest.mark.parametrize(
    ("model", "parameter"),
    [
        (C45Classifier(confidence=0.9), "confidence"),
        (DecisionTableClassifier("3.5"), "variant"),
        (NearestNeighborClassifier(0), "n_neighbors"),
    ],
)
def test_parameters_are_checked_before_the_table_is_read(model, parameter):
    with pytest.raises(InputError, match=parameter):
        model.fit([[np.inf], [1]], [0, 1])
