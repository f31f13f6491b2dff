"""The scikit-learn contract, and the small cases that other tools get wrong."""

import itertools
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from outlierlab.classifiers import (
    CLASSIFIERS,
    C45Classifier,
    DecisionTableClassifier,
    NearestNeighborClassifier,
)
from outlierlab.detectors import DETECTORS, IQR, Consensus, make_detector
from outlierlab.selection import (
    SELECTORS,
    FeatureSelector,
    chi_square,
    gini_impurity_decrease,
    gini_index,
    information_gain,
    top_columns,
)


def list_expected_failures(estimator):
    if getattr(estimator, "contamination", None) in ("auto", "fences"):
        reason = "it flags by evidence, not a fixed fraction, and the check's data are clean"
        return dict.fromkeys(["check_outliers_train", "check_outliers_fit_predict"], reason)
    if isinstance(estimator, DecisionTableClassifier | NearestNeighborClassifier):
        reason = "as in Weka, a row of weight 2 is still one neighbour and one case to leave out"
        return {"check_sample_weight_equivalence_on_dense_data": reason}
    return {}


@parametrize_with_checks(
    [
        *(classifier() for classifier in CLASSIFIERS.values()),
        *map(make_detector, DETECTORS),
        Consensus(contamination=0.05),
        DecisionTableClassifier("3.6"),
        FeatureSelector(),
        IQR(contamination="fences"),
    ],
    expected_failed_checks=list_expected_failures,
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("classifier", CLASSIFIERS.values())
def test_pipeline_grid_search_and_pickle(classifier, wbcd):
    X, y = wbcd
    pipeline = make_pipeline(SelectKBest(chi_square), classifier())
    search = GridSearchCV(pipeline, {"selectkbest__k": [1, 9]}, scoring="roc_auc").fit(X, y)
    assert search.best_score_ > 0.9
    assert_array_equal(pickle.loads(pickle.dumps(search)).predict_proba(X), search.predict_proba(X))


@pytest.mark.parametrize("classifier", CLASSIFIERS.values())
def test_values_that_float32_would_merge(classifier):
    X, y = 1.7e9 + np.arange(40)[:, None], np.arange(40) >= 20
    assert classifier().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("classifier", CLASSIFIERS.values())
def test_text_columns_and_unseen_categories(classifier):
    X = pd.DataFrame({"colour": ["red", "blue"] * 10, "size": 1})
    model = classifier().fit(X, ["stop", "go"] * 10)
    new = pd.DataFrame({"colour": pd.Categorical(["red", "blue", "green", None]), "size": 1})
    assert model.predict(new)[:2].tolist() == ["stop", "go"]
    assert_array_equal(*model.predict_proba(new)[2:])
    with pytest.raises(ValueError, match="feature names"):
        model.predict(new[["size", "colour"]])
    with pytest.raises(ValueError, match="only one class"):
        model.fit(X, ["go"] * 20)


def test_ties_among_neighbours():
    X, y = np.array([[0], [2], [2]]), np.array(list("abb"))
    for order in map(list, itertools.permutations(range(3))):
        assert NearestNeighborClassifier().fit(X[order], y[order]).predict([[1]]) == ["b"]


def test_manhattan_metric():
    rng = np.random.default_rng(0)
    X = np.vstack([np.zeros(5), np.ones(5), rng.random((300, 5))])
    y, new = rng.integers(0, 2, len(X)), rng.random((200, 5))
    expected = KNeighborsClassifier(3, metric="manhattan").fit(X, y).predict(new)
    assert_array_equal(NearestNeighborClassifier(3, "manhattan").fit(X, y).predict(new), expected)


def test_rules():
    X = pd.DataFrame({"sky": ["sun"] * 12 + ["rain"] * 12, "wind": [1, 9] * 12})
    y = ["play", "stay"] * 6 + ["stay"] * 12
    assert str(C45Classifier().fit(X, y)).splitlines() == [
        "sky = rain: stay (12)",
        "sky = sun",
        "|   wind <= 1: play (6)",
        "|   wind > 1: stay (6)",
    ]
    assert "if sky = sun and wind <= 5 then play" in str(DecisionTableClassifier().fit(X, y))


def test_selector_cases():
    X, y = pd.DataFrame({"a": pd.Categorical([1, 3, 2, 2])}), [0, 0, 1, 1]
    assert [selector(X, y)[0] for selector in SELECTORS.values()] == [4, 1, 1, 0.5]
    for selector in SELECTORS.values():
        assert_array_equal(selector([[5, np.nan]] * 4, y), [0, 0])


def test_selectors_on_wbcd(wbcd):
    X, y = wbcd
    categorical = pd.DataFrame(X).astype("category")
    assert_allclose(chi_square(X, y)[[1, 8]], [538.898, 187.817], atol=1e-3)
    assert_allclose(chi_square(categorical, y)[[1, 8]], [539.793, 191.968], atol=1e-3)
    assert_allclose(information_gain(X, y)[[1, 8]], [0.693, 0.199], atol=1e-3)
    assert_allclose(gini_index(X, y), [abs(2 * roc_auc_score(y, x) - 1) for x in X.T])
    for x, score in zip(X.T, gini_impurity_decrease(X, y), strict=True):
        stump = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y).tree_
        assert score == pytest.approx(stump.compute_feature_importances(normalize=False)[0])
    for selector in SELECTORS.values():
        assert_array_equal(top_columns(selector(X, y), 5) + 1, [2, 3, 5, 6, 7])
