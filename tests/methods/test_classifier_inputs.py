"""The classifiers on dense columns, text, unused classes, weights and every k."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import cross_val_score

from outlierlab.classifiers import (
    CLASSIFIERS,
    C45Classifier,
    DecisionTableClassifier,
    NearestNeighborClassifier,
)
from outlierlab.core.errors import InputError
from tests.reference_code import AWKWARD

every_classifier = pytest.mark.parametrize("classifier", CLASSIFIERS.values())


@pytest.mark.parametrize("width", [1e-300, 1e-9, 0.01, 0.21, 3, 1e9])
@pytest.mark.parametrize("n_samples", [100, 20_000])
def test_c45_splits_a_separable_column_once_at_any_scale_and_density(n_samples, width):
    for seed in range(5):
        X = np.random.default_rng(seed).uniform(0, width, (n_samples, 1))
        y = X[:, 0] > width / 2
        model = C45Classifier().fit(X, y)
        assert (len(model.rules().splitlines()), model.score(X, y)) == (2, 1)


def test_c45_keeps_wekas_tolerance_where_it_merges_few_values(weka):
    rng = np.random.default_rng(0)
    X = rng.normal(0, 0.1, (2000, 3))
    y = (X.sum(axis=1) + rng.normal(0, 0.1, len(X)) > 0).astype(int)
    assert 0.02 < np.mean(np.diff(np.sort(X[:, 0])) <= 1e-5) < 0.1
    is_test = np.arange(len(X)) % 5 == 0
    weka.load(X, y, is_test - 1)
    expected = weka.ask("proba", "trees.J48 -U").reshape(-1, 3)[:, 1:]
    model = C45Classifier(prune=False).fit(X[~is_test], y[~is_test])
    assert_allclose(model.predict_proba(X[is_test]), expected, atol=1e-9)


@every_classifier
@pytest.mark.parametrize(("fitted", "given"), [([1, 2], ["1", "2"]), (["1", "2"], [1, 2])])
def test_categories_of_another_type_are_refused(classifier, fitted, given):
    model = classifier().fit(pd.DataFrame({"ward": pd.Categorical(fitted * 10)}), [0, 1] * 10)
    with pytest.raises(InputError, match=r"'ward'.*another type"):
        model.predict(pd.DataFrame({"ward": given}))


@every_classifier
@pytest.mark.parametrize("decimals", [0, 6])
def test_word_among_numbers_stored_as_text_is_named(classifier, decimals):
    doses = np.random.default_rng(0).uniform(1, 5, 200).round(decimals)
    X, y = pd.DataFrame({"dose": doses.astype(str)}), doses > 3
    assert cross_val_score(classifier(), X, y).mean() > 0.97
    X.loc[7, "dose"] = "?"
    with pytest.raises(InputError, match=r"'dose'.*'\?'"):
        classifier().fit(X, y)


@every_classifier
def test_codes_that_mix_digits_and_words_are_nominal(classifier):
    X = pd.DataFrame({"doors": ["2", "4", "more"] * 10})
    assert classifier().fit(X, X.doors == "4").score(X, X.doors == "4") == 1


@pytest.mark.parametrize(
    "model", [*(kind() for kind in CLASSIFIERS.values()), DecisionTableClassifier("3.6")]
)
def test_unused_category_is_not_a_class(model, wbcd):
    X, y = wbcd[0], pd.Series(pd.Categorical(wbcd[1], [0, 1, 2]))
    assert model.fit(X, y).classes_.tolist() == [0, 1]
    assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    assert cross_val_score(model, X, y, scoring="roc_auc").min() > 0.85
    assert CalibratedClassifierCV(model).fit(X, y).score(X, y) > 0.9


@every_classifier
def test_zero_weight_leaves_a_row_out(classifier, wbcd):
    X, y = wbcd
    is_used = np.arange(len(y)) % 3 > 0
    expected = classifier().fit(X[is_used], y[is_used]).predict_proba(X)
    assert_array_equal(classifier().fit(X, y, is_used).predict_proba(X), expected)


@pytest.mark.parametrize("weights", [[1, 1], [1, -1, 1], [1, np.nan, 1], [0, 0, 0]])
def test_invalid_weights_are_refused(weights):
    with pytest.raises(InputError, match="sample_weight"):
        C45Classifier().fit([[0], [1], [2]], [0, 1, 1], weights)


def test_adaboost_improves_a_small_tree():
    X = np.random.default_rng(0).normal(size=(1500, 4))
    y, tree = X.sum(axis=1) > 0, C45Classifier(min_samples_leaf=50)
    boosted = AdaBoostClassifier(tree, n_estimators=20).fit(X[:500], y[:500])
    single_accuracy = tree.fit(X[:500], y[:500]).score(X[500:], y[500:])
    assert boosted.score(X[500:], y[500:]) > single_accuracy + 0.05


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("n_features", [3, 40])
@pytest.mark.parametrize("k", [1, 15, 500])
@pytest.mark.parametrize("kind", ["gaussian", "decimal grid", "one far row"])
def test_knn_batch_gets_the_votes_of_small_batches(kind, k, n_features, weights):
    """Small batches take the plain scan, which is checked against Weka."""
    rng = np.random.default_rng(0)
    X, queries = np.split(AWKWARD[kind](rng, 1300, n_features), [1000])
    X[:, 1] = 0.3
    queries[::3] *= 3  # outside the training range
    queries[::10, 0] = np.nan
    model = NearestNeighborClassifier(k, weights=weights).fit(X, rng.integers(0, 3, len(X)))
    expected = np.vstack([model.predict_proba(batch) for batch in np.split(queries, 10)])
    assert_array_equal(model.predict_proba(queries), expected)


@pytest.mark.parametrize("k", [1, 7, 40, 1000, 2000])
@pytest.mark.parametrize("kind", ["gaussian", "decimal grid", "duplicates"])
def test_knn_votes_match_a_naive_count_at_any_k(kind, k):
    rng = np.random.default_rng(0)
    X, y = AWKWARD[kind](rng, 2000, 4), rng.integers(0, 3, 2000)
    queries = (X[:300] + X[300:600]) / 2
    low, extent = X.min(axis=0), np.ptp(X, axis=0)
    differences = ((queries - low) / extent)[:, None] - (X - low) / extent
    squares = sum(differences[:, :, j] ** 2 for j in range(X.shape[1]))
    is_voter = squares <= np.sort(squares)[:, [k - 1]]
    votes = 1 / len(X) + is_voter @ np.eye(3)[y]
    model = NearestNeighborClassifier(k).fit(X, y)
    assert_allclose(model.predict_proba(queries), votes / votes.sum(axis=1, keepdims=True))
    if k <= 40:
        expected = [NearestNeighborClassifier(j + 1).fit(X, y).predict(queries) for j in range(k)]
        assert_array_equal(model.staged_predict(queries), expected)
