"""The sparsity coefficient against ELKI, and against its definition."""

import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import rankdata

from outlierlab.core.errors import InputError
from outlierlab.detectors.sparsity import SparsityCoefficient
from tests import oracles
from tests.conftest import require
from tests.oracles.aggarwal_yu import aggarwal_yu
from tests.reference_code import AWKWARD


def gaussian(n, d, seed=0):
    return np.random.default_rng(seed).normal(size=(n, d))


def binned(X, n_bins, ties="average"):
    starts = len(X) * np.arange(1, n_bins) // n_bins
    return starts.searchsorted(rankdata(X, ties, axis=0) - 1, side="right")


def slow(bins, subspaces, new=None, f=None):
    """The definition, one row and one cube at a time."""
    n, scores = len(bins), []
    for row in bins if new is None else new:
        lowest = 0
        for subspace in subspaces:
            same = (bins == row)[:, list(subspace)]
            share = f or same.mean(axis=0).prod()
            count = same.all(axis=1).sum() + (new is not None)
            if 0 < share < 1:
                lowest = min(lowest, (count - n * share) / math.sqrt(n * share * (1 - share)))
        scores.append(-lowest)
    return np.array(scores)


def every(d, size):
    return list(itertools.combinations(range(d), size))


@pytest.fixture
def naive(tmp_path):
    require(oracles.installed(oracles.ELKI_JAR), "Java and ELKI")
    return lambda X, n_bins, size: -aggarwal_yu(X, n_bins, size, tmp_path)[0]


@pytest.mark.parametrize(("n_bins", "size"), [(10, 2), (4, 3)])
def test_elki_on_bins_of_equal_depth(n_bins, size, naive):
    X = gaussian(600, 6)
    ours = SparsityCoefficient(n_bins, size).fit(X).outlier_scores_
    assert_allclose(ours, naive(X, n_bins, size), atol=1e-12)


def test_how_elki_differs(naive):
    X = gaussian(207, 4)
    assert_allclose(naive(X, 5, 2), slow(binned(X, 5), every(4, 2), f=1 / 25), atol=1e-12)
    tied = X[:200].round()
    assert not np.allclose(naive(tied, 5, 2), naive(tied[::-1], 5, 2)[::-1])


@pytest.mark.parametrize(("n_bins", "size"), [(5, 2), (3, 3), (4, 1), (200, 2)])
@pytest.mark.parametrize("kind", AWKWARD)
def test_the_definition(kind, n_bins, size):
    X = AWKWARD[kind](np.random.default_rng(0), 103, 4)
    ours = SparsityCoefficient(n_bins, size).fit(X).outlier_scores_
    assert_allclose(ours, slow(binned(X, n_bins), every(4, size)), atol=1e-12)


def test_new_rows_count_themselves():
    X = gaussian(200, 4)
    rows = np.random.default_rng(1).integers(0, 200, (50, 4))
    new, bins = np.take_along_axis(X, rows, 0), binned(X, 4)
    expected = slow(bins, every(4, 2), np.take_along_axis(bins, rows, 0))
    assert_allclose(-SparsityCoefficient(4).fit(X).score_samples(new), expected, atol=1e-12)


def test_a_cell_in_no_bin():
    detector = SparsityCoefficient().fit(np.tile(np.arange(101.0), (2, 1)).T)
    scores = -detector.score_samples([[200, 100], [201, 100], [-101, 0]])
    assert_array_equal(scores, [0, math.sqrt(101), math.sqrt(101)])


def test_the_search_is_bounded_seeded_and_even():
    X = gaussian(60, 20)
    assert SparsityCoefficient(max_subspaces=190).fit(X).exhaustive_
    first, again, other = (
        SparsityCoefficient(3, max_subspaces=30, random_state=seed).fit(X) for seed in (0, 0, 1)
    )
    assert not first.exhaustive_
    assert_array_equal(np.bincount(first.subspaces_.ravel()), [3] * 20)
    assert_array_equal(first.subspaces_, again.subspaces_)
    assert not np.array_equal(first.subspaces_, other.subspaces_)
    few = SparsityCoefficient(3, max_subspaces=4).fit(X)
    for each in (first, few):
        assert_allclose(each.outlier_scores_, slow(binned(X, 3), each.subspaces_), atol=1e-12)


def test_a_rare_combination_is_found_and_explained():
    X = gaussian(500, 6)
    X[:, 4] = X[:, 1]
    X[0, [1, 4]] = -1, 1
    detector = SparsityCoefficient(2).fit(X)
    assert detector.outlier_scores_[0] == detector.outlier_scores_.max()
    shares = detector.explain([X[0], X[0] + 0.01]).shares
    assert_array_equal(shares, [[0, 0.5, 0, 0, 0.5, 0]] * 2)


@pytest.mark.parametrize(("contamination", "flagged"), [(0.01, 2), (0.05, 2), (0.08, 8)])
def test_ties_at_the_cut_off(contamination, flagged):
    X = np.tile(np.arange(100.0), (2, 1)).T
    for a, b in [(0, 30), (50, 80), (51, 81), (52, 82)]:  # two cubes of one row, two of three
        X[[a, b], 1] = b, a
    assert (SparsityCoefficient(4, contamination=contamination).fit_predict(X) < 0).sum() == flagged


@pytest.mark.parametrize(("n", "n_bins"), [(10, 2), (890, 9), (891, 10)])
def test_the_advised_bins(n, n_bins):
    assert SparsityCoefficient().fit(gaussian(n, 2)).n_bins_ == n_bins


@pytest.mark.parametrize(
    "wrong",
    [
        {"n_bins": 1},
        {"n_bins": 257},
        {"subspace_size": 0},
        {"subspace_size": 7, "n_bins": 10},
        {"max_subspaces": 0},
        {"random_state": -1},
    ],
)
def test_wrong_parameters(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        SparsityCoefficient(**wrong).fit(gaussian(20, 8))


@pytest.mark.parametrize("n_samples", [100, 300, 3000])
def test_new_row_far_outside_the_range_is_flagged(n_samples):
    rng = np.random.default_rng(4)
    detector = SparsityCoefficient().fit(rng.normal(size=(n_samples, 5)))
    assert (detector.predict(rng.normal(7, 0.1, (20, 5))) == -1).all()


@pytest.mark.parametrize("random_state", [0, None])
def test_subspaces_are_drawn_without_replacement(random_state):
    X = np.random.default_rng(0).normal(size=(50, 64))
    subspaces = SparsityCoefficient(random_state=random_state).fit(X).subspaces_
    assert len(np.unique(subspaces, axis=0)) == len(subspaces) == 2000
