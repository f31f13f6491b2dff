import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import LocalOutlierFactor

from outlierlab.core.errors import InputError
from outlierlab.core.seeds import generator
from outlierlab.detectors import (
    DETECTORS,
    IQR,
    AntiHub,
    AntiHub2,
    ClusterDistance,
    Consensus,
    DistanceThreshold,
    EntropyAntiHub,
    KNNDistance,
    RelativeDensity,
    fit_together,
    make_detector,
)
from outlierlab.replication.datasets import synthetic
from tests import reference_code
from tests.reference_code import AWKWARD

every_detector = pytest.mark.parametrize(
    "detector",
    [*map(make_detector, DETECTORS), Consensus(max_samples=50), IQR(contamination="fences")],
    ids=repr,
)


def column(*values):
    return np.array(values, dtype=float)[:, None]


def gaussian(n, d, seed=0):
    return np.random.default_rng(seed).normal(size=(n, d))


@pytest.mark.parametrize("d", [2, 30])
def test_elki_on_tie_free_data(d, elki):
    X = gaussian(600, d)
    assert_array_equal(AntiHub(10).fit(X).k_occurrence_, np.round(10 * elki(X, "odin", 10)))
    assert_allclose(KNNDistance(10).fit(X).outlier_scores_, elki(X, "knn", 10), rtol=1e-14)
    assert_allclose(RelativeDensity(10).fit(X).outlier_scores_, elki(X, "lof", 10), rtol=1e-12)


@pytest.mark.parametrize("k", [10, 68])
def test_elki_on_wbcd(k, elki, wbcd):
    X = wbcd[0]
    assert_array_equal(AntiHub(k).fit(X).k_occurrence_, np.round(k * elki(X, "odin", k)))


@every_detector
@pytest.mark.parametrize("kind", AWKWARD)
def test_row_order_and_batches_change_no_bit(detector, kind):
    rng = np.random.default_rng(3)
    both = AWKWARD[kind](rng, 190, 6)
    X, new, shuffle = both[:160], both[160:], rng.permutation(160)
    first, second = clone(detector).fit(X), clone(detector).fit(X[shuffle])
    assert np.isfinite(first.outlier_scores_).all()
    assert_array_equal(first.outlier_scores_[shuffle], second.outlier_scores_)
    assert_array_equal(-first.score_samples(X), first.outlier_scores_)
    scores = first.score_samples(new)
    assert np.isfinite(scores).all()
    assert_array_equal(scores[:3], [second.score_samples(row[None])[0] for row in new[:3]])
    shares = first.explain(new).shares.sum(axis=1)
    assert np.all(np.isclose(shares, 1) | (shares == 0))


@every_detector
@pytest.mark.parametrize("power", [-700, 700])
def test_units_change_no_label(detector, power):
    X = gaussian(150, 4)
    assert_array_equal(clone(detector).fit_predict(np.ldexp(X, power)), detector.fit_predict(X))


@every_detector
def test_a_far_new_row_is_flagged_and_its_column_named(detector):
    far = [[0, 0, 40, 0]]
    assert detector.fit(gaussian(300, 4)).predict(far) == [-1]
    shares, typical = detector.explain(far)
    assert shares[0, 2] > 0.9
    assert abs(typical[0, 2]) < 3


@every_detector
def test_equal_rows_are_not_outliers(detector):
    assert_array_equal(detector.fit_predict(np.ones((20, 3))), 1)


@every_detector
@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([1, np.nan, 3], "'b' contains NaN"),
        (pd.array([1, None, 3], dtype="Int64"), "'b' contains NaN"),
        ([1, np.inf, 3], "'b' contains infinity"),
        (["1", "two", "3"], "'b' contains text, such as 'two'"),
        (pd.to_datetime(["2020-01-01"] * 3), "'b' contains dates"),
        ([1], "at least 2 rows"),
    ],
)
def test_bad_input_is_named(detector, cells, message):
    if isinstance(detector, Consensus) and "NaN" in message:
        detector = KNNDistance()  # test_consensus.py checks what it makes of gaps
    with pytest.raises(ValueError, match=message):
        detector.fit(pd.DataFrame({"a": 1.0, "b": cells}))


@pytest.mark.parametrize(
    ("method", "wrong"),
    [
        *((each, "contamination") for each in (IQR, DistanceThreshold, EntropyAntiHub, Consensus)),
        (IQR, "whisker"),
        (AntiHub, "n_neighbors"),
        (DistanceThreshold, "p"),
        (DistanceThreshold, "d_min"),
        (ClusterDistance, "n_clusters"),
        (Consensus, "max_samples"),
    ],
)
def test_parameters_are_checked_before_any_detector_is_fitted(method, wrong):
    first = KNNDistance()
    with pytest.raises(InputError, match=f"{wrong}`? must be"):
        fit_together([first, method(**{wrong: -1})], gaussian(20, 2))
    assert not hasattr(first, "outlier_scores_")


def test_too_many_neighbours():
    with pytest.raises(ValueError, match=r"n_neighbors is 5, but .* 5 rows"):
        AntiHub(5).fit(gaussian(5, 2))


@pytest.mark.parametrize("kind", ["gaussian", "grid", "duplicates"])
def test_one_search_serves_a_sweep(kind):
    X = AWKWARD[kind](np.random.default_rng(0), 300, 5)
    sweep = [each(k) for each in (KNNDistance, AntiHub2, RelativeDensity) for k in (1, 9, 120)]
    fit_together([*sweep, IQR()], X)
    for detector in sweep:
        assert_array_equal(detector.outlier_scores_, clone(detector).fit(X).outlier_scores_)


def test_definitions_on_tied_data():
    X, k = AWKWARD["grid"](np.random.default_rng(0), 300, 5), 12
    D, _, near = reference_code.neighborhoods(X, k)
    counts = near.sum(axis=0)
    assert_allclose(RelativeDensity(k).fit(X).outlier_scores_, reference_code.lof(X, k))

    mixes = [(10 - a) * counts + a * (near @ counts) for a in range(11)]
    best = np.argmax([len(set(np.sort(mix)[:30])) for mix in mixes])
    assert_allclose(AntiHub2(k).fit(X).outlier_scores_, 1 / (mixes[best] / 10 + 1))

    p = (counts + 1) / (counts + 1).sum()
    entropy = EntropyAntiHub(k).fit(X)
    assert_allclose(entropy.outlier_scores_, -np.log2(p))
    assert entropy.entropy_ == pytest.approx(-(p * np.log2(p)).sum())
    h, percentile = -np.log2(p), np.percentile(-np.log2(p), 95)
    assert_array_equal(entropy.predict(X) < 0, h >= percentile)
    for threshold, limit in {"percentile": percentile, "mean_entropy": p @ h}.items():
        assert_array_equal(EntropyAntiHub(k, threshold=threshold).fit_predict(X) < 0, h > limit)
    assert_array_equal(entropy.hubs(0.1), np.flatnonzero(counts >= np.sort(counts)[-30]))
    assert_array_equal(entropy.antihubs(0.1), np.flatnonzero(counts <= np.sort(counts)[29]))

    for share in (0.9, 0.95, 0.97):
        expected = ((D > 2) & np.isfinite(D)).sum(axis=1) >= share * 299
        assert_array_equal(DistanceThreshold(share, 2).fit_predict(X) < 0, expected)


def test_density_of_new_rows_equals_scikit_learn():
    X, new = gaussian(200, 4), gaussian(30, 4, seed=1)
    expected = LocalOutlierFactor(10, novelty=True).fit(X).score_samples(new)
    assert_allclose(RelativeDensity(10).fit(X).score_samples(new), expected, rtol=1e-8)


def test_a_row_is_not_its_own_neighbour():
    X = column(0, 1, 10)
    assert_array_equal(-KNNDistance(1).fit(X).score_samples(X), [1, 1, 9])


def test_duplicates_in_a_density_ratio():
    scores = RelativeDensity(2).fit(column(0, 0, 0, 0.1, 5, 6, 7, 20)).outlier_scores_
    assert scores.argmax() == 7
    assert scores.max() < 100


@pytest.mark.parametrize("method", [KNNDistance, AntiHub, RelativeDensity])
def test_ties_at_the_cut_off(method):
    labels = method(1, contamination=0.1).fit_predict(column(*[0] * 8, 10, -10))
    assert_array_equal(labels, [1] * 8 + [-1, -1])


def test_the_bulk_is_never_flagged():
    labels = KNNDistance(1, contamination=0.2).fit_predict(column(*[0] * 19, 10))
    assert_array_equal(labels, [1] * 19 + [-1])


def test_ties_in_occurrence_counts():
    assert_array_equal(AntiHub(2).fit(column(*[0] * 6, 9)).k_occurrence_, [6] * 6 + [0])


def test_zero_iqr():
    detector = IQR().fit(pd.DataFrame({"dose": [1] * 7 + [2, 100]}))
    assert detector.outlier_scores_[8] > detector.outlier_scores_[7] > detector.outlier_scores_[0]
    assert detector.degenerate_columns_ == ["dose"]


def test_quartile_convention():
    X = column(1, 2, 3, 4, 5, 9)
    detector = IQR(contamination="fences").fit(X)
    assert (detector.lower_fence_, detector.upper_fence_) == (-1.5, 8.5)
    assert_array_equal(detector.predict(column(8.5, 8.51, 9, -1.5, -2)), [1, -1, -1, 1, -1])


@pytest.mark.parametrize("kind", ["gaussian", "decimal grid", "sparse"])
def test_the_papers_seven_steps(kind):
    X = AWKWARD[kind](np.random.default_rng(0), 201, 8)
    q1, q3 = np.percentile(X, [25, 75], axis=0)
    outside = (q1 - 1.5 * (q3 - q1) > X) | (q3 + 1.5 * (q3 - q1) < X)
    detector = IQR(contamination="fences").fit(X)
    assert_array_equal(detector.outside_fences(X), outside)
    assert_array_equal(detector.predict(X) < 0, outside.any(axis=1))


@pytest.mark.parametrize("d", [2, 100, 1000])
@pytest.mark.parametrize("method", [IQR, EntropyAntiHub, Consensus])
def test_false_alarms_at_a_share_are_steady(method, d):
    alarms = (
        method(contamination=0.05).fit(gaussian(1000, d)).predict(gaussian(1000, d, seed=1)) < 0
    )
    assert 0.02 < alarms.mean() < 0.1


def test_reasons():
    X = np.array([[0, 0], [0, 1], [0, 2], [9, 1]])
    detector = KNNDistance(1).fit(X)
    assert_array_equal(detector.outlier_scores_, [1, 1, 1, 9])
    assert_array_equal(detector.explain(X[3:]), [[[1, 0]], [[0, 1]]])


def test_a_far_group_gets_no_centre_of_its_own():
    X = gaussian(300, 2)
    X[:6] += 100
    assert set(ClusterDistance().fit(X).outlier_scores_.argsort()[-6:]) == set(range(6))


def test_consensus_on_the_synthetic_designs():
    def auc(design, d):
        X, y = synthetic.generate_dataset(design, 1000, d, 0.05, generator(0, design, d))
        return roc_auc_score(y, Consensus().fit(X).outlier_scores_)

    aucs = [auc(design, d) for design in synthetic.DESIGNS for d in (10, 1000)]
    assert np.mean(aucs) >= 0.82
    assert min(aucs) >= 0.6


def test_a_larger_sample_does_not_hide_a_clump():
    X, y = synthetic.generate_dataset("clump", 6000, 20, 0.05, generator(0))
    usual, larger = (Consensus(max_samples=m).fit(X).outlier_scores_ for m in (2048, 6000))
    assert roc_auc_score(y, larger) >= roc_auc_score(y, usual) > 0.8


def test_antihub2_with_more_steps_takes_the_first_weight_with_the_fewest_ties():
    X = np.random.default_rng(0).normal(size=(200, 10))
    _, _, near = reference_code.neighborhoods(X, 20)
    counts = near.sum(axis=0)
    mixes = [(100 - step) * counts + step * (near @ counts) for step in range(101)]
    best_step = np.argmax([len(set(np.sort(mix)[:20])) for mix in mixes])
    detector = AntiHub2(20, n_steps=100).fit(X)
    assert detector.alpha_ == best_step / 100 < 0.1
    assert_allclose(detector.outlier_scores_, 1 / (mixes[best_step] / 100 + 1))
