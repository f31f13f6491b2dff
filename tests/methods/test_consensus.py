"""The default detector: silent on clean tables, complete on gross outliers, and right on cells."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from outlierlab.core.hashing import row_hashes
from outlierlab.core.robust import quantiles
from outlierlab.detectors import Consensus
from outlierlab.detectors.consensus import relations
from outlierlab.detectors.consensus.straighten import Straightener


def groups(rng, size):
    group = rng.choice(3, (size[0], 1), p=[0.7, 0.2, 0.1])
    return rng.normal(np.array([0, 8, -6])[group], np.array([1, 2, 0.5])[group], size)


CLEAN = {
    "gaussian": lambda rng, size: rng.normal(50, 10, size),
    "correlated": lambda rng, size: rng.normal(size=size) + 2 * rng.normal(size=(size[0], 1)),
    "uniform": lambda rng, size: rng.random(size),
    "log-normal": lambda rng, size: rng.lognormal(size=size),
    "exponential": lambda rng, size: rng.exponential(size=size),
    "left-skewed": lambda rng, size: 100 - rng.exponential(size=size),
    "counts": lambda rng, size: rng.poisson(rng.choice([0.05, 0.5, 3, 20], size[1]), size),
    "overdispersed": lambda rng, size: rng.negative_binomial(1, 0.2, size),
    "groups": groups,
}


def flagged(X, **settings):
    return np.flatnonzero(Consensus(**settings).fit_predict(X) < 0).tolist()


def invoices(n=500):
    rng = np.random.default_rng(0)
    net, shipping, weight = rng.normal([80, 15, 7], [20, 3, 2], (n, 3)).round(2).T
    return np.column_stack([net, shipping, weight, net + shipping])


@pytest.mark.parametrize("kind", CLEAN)
def test_nine_of_ten_clean_tables_get_no_flag(kind):
    sizes = [(100, 2), (100, 10), (150, 200), (1000, 3), (500, 30)] * 4
    tables = (CLEAN[kind](np.random.default_rng(i), size) for i, size in enumerate(sizes))
    assert np.mean([not flagged(X) for X in tables]) >= 0.9


@pytest.mark.parametrize("clump", [False, True])
@pytest.mark.parametrize(
    ("n", "d", "count"),
    [(100, 2, 1), (100, 3, 25), (1000, 5, 70), (400, 100, 100), (6000, 4, 1500)],
)
def test_gross_outliers_are_all_flagged_and_the_score_shows_the_gap(n, d, count, clump):
    rng = np.random.default_rng(n + count)
    X = rng.normal(size=(n, d))
    if clump:
        X[:count] += 20
    else:
        X[range(count), rng.integers(d, size=count)] = rng.choice([-25, 25], count)
    scores = Consensus().fit(X).outlier_scores_
    assert flagged(X) == list(range(count))
    assert scores[:count].min() > 2 * scores[count:].max()


def test_a_broken_sum_is_named_with_its_expected_value():
    X = invoices()
    right = X[99, 3]
    X[99, 3] -= 18
    detector = Consensus().fit(X)
    shares, expected = detector.explain(X[99:100])
    assert flagged(X) == [99]
    assert shares.argmax() == 3
    assert expected[0, 3] == pytest.approx(right, abs=0.5)
    assert set(detector.predictors(3)) == {0, 1}
    assert len(detector.predictors(2)) == 0


def test_incomes_typed_in_thousands():
    rng = np.random.default_rng(0)
    income = rng.lognormal(10.5, 0.7, 1000)
    X = np.column_stack([income, income * rng.lognormal(-1.4, 0.3, 1000)]).round()
    X[:5, 0] /= 1000
    assert flagged(X) == [0, 1, 2, 3, 4]


def test_a_row_that_follows_the_relation_but_far_out():
    X = invoices()
    X[7] *= 10
    assert flagged(X) == [7]


def test_a_category_explains_its_own_group():
    X = np.random.default_rng(0).normal(size=(300, 2))
    X[:30] += 40
    kind = np.column_stack([np.arange(300) < 30, np.arange(300) >= 30])
    assert flagged(X) == list(range(30))
    assert flagged(np.hstack([X, kind]), indicators=(2, 3)) == []


def test_gaps_neither_make_nor_hide_an_outlier():
    rng, X = np.random.default_rng(1), invoices()
    X[10:][rng.random((490, 4)) < 0.15] = np.nan
    X[0], X[1, :2], X[2, 2] = np.nan, np.nan, np.nan
    assert flagged(X) == []
    X[2, 3] -= 18
    X[1, 3] = 900
    assert flagged(X) == [1, 2]


def test_the_few_values_of_a_mostly_empty_column_are_not_outliers():
    X = np.random.default_rng(0).normal(size=(1000, 4))
    X[100:, 0] = np.nan
    assert flagged(X) == []
    assert sum(row < 100 for row in flagged(X, contamination=0.05)) <= 15  # 5 by chance


def test_rounding_noise_is_no_difference():
    X = np.random.default_rng(0).normal(size=(100, 3))
    X[:, 0], X[5, 0], X[30, 1] = 0.3, 0.1 + 0.2, 6
    assert Consensus().fit(X).outlier_scores_.argmax() == 30


def test_a_column_that_was_constant_in_training_counts():
    X = np.random.default_rng(0).normal(size=(200, 3)) * [1, 1, 0]
    assert Consensus().fit(X).predict([[0, 0, 0], [0, 0, 0.4]]).tolist() == [1, -1]


def test_residuals_equal_a_regression_on_the_known_cells(monkeypatch):
    monkeypatch.setattr(relations, "KEPT", 1)
    monkeypatch.setattr(relations, "RIDGE", 0)
    monkeypatch.setattr(relations, "RIDGE_PER_SHARE", 0)
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(300, 5)) @ rng.normal(size=(5, 5))
    row = np.array([1, np.nan, -2, np.nan, 0.5])
    judged = relations.Relations(Z, np.ones(5, bool)).judge(row[None])
    for j in range(5):
        known = [k for k in (0, 2, 4) if k != j]
        design = np.column_stack([np.ones(300), Z[:, known]])
        slopes, (squares,), *_ = np.linalg.lstsq(design, Z[:, j])
        expected = np.append(1, row[known]) @ slopes
        assert_allclose(judged.residuals[0, j], (row[j] - expected) / np.sqrt(squares / 300))
        assert_allclose(judged.filled[0, j], expected if np.isnan(row[j]) else row[j])


@pytest.mark.parametrize("kind", CLEAN)
def test_straightening_can_be_undone(kind):
    X = CLEAN[kind](np.random.default_rng(0), (500, 6)).astype(float)
    straighten = Straightener(X, np.ones(6, bool))
    assert_allclose(straighten.undo(straighten(X)), X, atol=1e-9)


def test_quantiles_equal_numpys():
    rng = np.random.default_rng(0)
    X = np.where(rng.random((40, 6)) < 0.3, np.nan, rng.normal(size=(40, 6)))
    assert_allclose(quantiles(X, 0, 0.3, 1), np.nanquantile(X, [0, 0.3, 1], axis=0))


def test_rows_hash_alike_only_if_they_are_equal():
    X = np.random.default_rng(0).choice([-0.0, 0, 1, -1, 2, 0.5, np.inf], (50_000, 6))
    distinct = len(np.unique(X + 0.0, axis=0))
    assert len(np.unique(row_hashes(X))) == distinct < len(X)


def test_a_long_table_in_any_row_order():
    rng = np.random.default_rng(0)
    X, shuffle = rng.normal(size=(60_000, 3)), rng.permutation(60_000)
    X[:3, 1] = 30
    scores = Consensus().fit(X).outlier_scores_
    assert np.flatnonzero(scores > 1).tolist() == [0, 1, 2]
    assert (Consensus().fit(X[shuffle]).outlier_scores_ == scores[shuffle]).all()
