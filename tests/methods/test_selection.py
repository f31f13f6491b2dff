"""The Gini scores against naive definitions, ties between columns, and `FeatureSelector`."""

import itertools
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from outlierlab.classifiers import C45Classifier
from outlierlab.selection import (
    ALL_SELECTORS,
    SELECTORS,
    FeatureSelector,
    gini_impurity_decrease,
    gini_index,
    ranking,
)


def compute_impurity(y):
    return len(y) * (1 - ((np.unique(y, return_counts=True)[1] / len(y)) ** 2).sum())


@pytest.mark.parametrize("seed", range(5))
def test_gini_index_matches_auc_with_missing_values_and_many_classes(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(0, 4, 200)
    values = pd.Series((y + rng.integers(0, 6, 200)) % 7).mask(rng.random(200) < 0.3)
    present = values.notna()
    numeric, nominal = [], []
    for label in range(4):
        is_member = pd.Series(y == label)[present]
        class_shares = is_member.groupby(values[present]).transform("mean")
        numeric.append(abs(2 * roc_auc_score(is_member, values[present]) - 1))
        nominal.append(2 * roc_auc_score(is_member, class_shares) - 1)
    X = pd.DataFrame({"numeric": values, "nominal": values.astype("category")})
    assert_allclose(gini_index(X, y), present.mean() * np.mean([numeric, nominal], axis=1))


@pytest.mark.parametrize("seed", range(5))
def test_gini_impurity_finds_the_best_subset_of_categories(seed):
    rng = np.random.default_rng(seed)
    codes = rng.integers(0, 6, 150)
    y = rng.random(150) < rng.random(6)[codes]
    sides = [np.isin(codes, s) for n in (1, 2, 3) for s in itertools.combinations(range(6), n)]
    remaining = min(compute_impurity(y[side]) + compute_impurity(y[~side]) for side in sides)
    X = pd.DataFrame({"code": pd.Categorical(codes)})
    assert_allclose(gini_impurity_decrease(X, y), (compute_impurity(y) - remaining) / len(y))


@pytest.mark.parametrize("name", ALL_SELECTORS)
def test_nearly_empty_column_ranks_below_a_real_predictor(name):
    y = np.arange(200) % 2
    X = np.column_stack([np.full(200, np.nan), y + np.random.default_rng(0).random(200) * 1.5])
    X[:2, 0] = [0, 1]
    assert ranking(ALL_SELECTORS[name](X, y)).tolist() == [1, 0]


@pytest.mark.parametrize("name", SELECTORS)
def test_column_wins_against_its_own_recoding(name):
    for seed in range(50):
        rng = np.random.default_rng(seed)
        codes = rng.integers(0, 8, 100)
        y = rng.random(100) < rng.random(8)[codes]
        X = pd.DataFrame({"a": codes, "b": rng.permutation(8)[codes]}).astype("category")
        X.iloc[: seed % 5] = np.nan
        assert FeatureSelector(SELECTORS[name], k=1).fit(X, y).get_feature_names_out() == ["a"]


@pytest.mark.parametrize("dtype", [float, "category"])
@pytest.mark.parametrize("score_features", [gini_index, gini_impurity_decrease])
def test_gini_memory_does_not_grow_with_the_classes(score_features, dtype):
    rng = np.random.default_rng(0)
    X, y = pd.DataFrame(rng.integers(0, 1000, (5000, 1))).astype(dtype), rng.integers(0, 1000, 5000)
    score_features(X[:50], y[:50])  # compiles
    tracemalloc.start()
    score_features(X, y)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 2e6  # a table of values by classes would take 8e6


def test_selector_keeps_nominal_and_missing_values_in_a_pipeline():
    rng = np.random.default_rng(0)
    codes = rng.integers(0, 40, 400)
    y = codes % 2
    X = pd.DataFrame({"weak": y + rng.normal(size=400), "code": pd.Categorical(codes)})
    selector = FeatureSelector(k=1).fit(X, y)
    assert selector.scores_[1] == pytest.approx(400)
    X.iloc[::50] = np.nan
    assert selector.transform(X).equals(X[["code"]])
    assert cross_val_score(make_pipeline(selector, C45Classifier()), X, y).mean() > 0.95
