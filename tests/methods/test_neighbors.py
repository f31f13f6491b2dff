import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_limits

from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.neighbors import Graph, Rows, kneighbors, search
from outlierlab.neighbors.exhaustive import Exhaustive
from outlierlab.neighbors.graph import count_balls
from outlierlab.neighbors.shortlist import scale_for
from outlierlab.neighbors.tiles import Tiles
from outlierlab.neighbors.tree import Tree
from tests.reference_code import AWKWARD, distances, neighborhoods


@pytest.fixture(params=[Tree, Tiles, Exhaustive, None], ids=["tree", "tiles", "all", "chosen"])
def engine(request, monkeypatch):
    def forced(points, queries, need, threads):
        return request.param(points, scale_for(points, queries), threads)

    if request.param:
        monkeypatch.setattr(search, "_choose_engine", forced)


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize(
    ("n", "d", "k"), [(12, 1, 11), (90, 2, 1), (300, 40, 150), (1000, 3, 7), (1100, 17, 30)]
)
def test_search_equals_brute_force(kind, n, d, k, engine):
    both = AWKWARD[kind](np.random.default_rng(n), n + 50, d)
    X, new = both[:n], both[n:]
    D, radius, near = neighborhoods(X, k)
    found, indices = kneighbors(X, k)
    assert_array_equal(found, np.sort(D, axis=1)[:, :k])
    assert_array_equal(indices, np.argsort(D, axis=1, kind="stable")[:, :k])

    rows = Rows(X)
    graph = Graph(rows, k)
    for smaller in {k, (k + 1) // 2}:
        _, its_radius, its_near = neighborhoods(X, smaller)
        assert_array_equal(graph.radius(smaller)[rows.inverse], its_radius)
        assert_array_equal(graph.occurrences(smaller)[rows.inverse], its_near.sum(axis=0))
    assert_array_equal(
        graph.sum_over_neighbors(k, np.ones(graph.size, int))[rows.inverse], near.sum(axis=1)
    )

    to_new = distances(new, X)
    own = (to_new == 0).any(axis=1).astype(int)
    expected = np.sort(to_new, axis=1)[np.arange(50), k - 1 + own]
    assert_array_equal(Graph(rows, k, new).radius(k), expected)
    is_inside = to_new <= radius * (1 + TIE_TOLERANCE)
    assert_array_equal(count_balls(rows, graph.radius(k), k, new), is_inside.sum(axis=1))


@pytest.mark.parametrize("power", [-1000, -600, 600, 1000])
def test_any_scale(power, engine):
    X = np.random.default_rng(0).integers(0, 1000, (200, 5)).astype(float)
    found, indices = kneighbors(np.ldexp(X, power), 4)
    assert_array_equal(np.ldexp(found, -power), kneighbors(X, 4)[0])
    assert_array_equal(indices, kneighbors(X, 4)[1])


@pytest.mark.parametrize("d", [1, 20])
def test_cancellation(d, engine):
    X = np.tile(1.7e9 + np.array([[0], [1], [2], [3], [10]]), d)
    assert_allclose(kneighbors(X, 2)[0][:, 1], np.array([2, 1, 1, 2, 8]) * d**0.5, rtol=1e-15)


def test_threads_change_nothing():
    X = AWKWARD["decimal grid"](np.random.default_rng(1), 5000, 12)
    with threadpool_limits(1):
        alone = kneighbors(X, 10)
    assert_array_equal(kneighbors(X, 10), alone)


def peak_megabytes(function):
    tracemalloc.start()
    try:
        return function(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_memory_when_most_rows_are_duplicates():
    X = np.zeros((100_000, 3))
    X[:100] = np.random.default_rng(0).normal(size=(100, 3))
    Graph(Rows(X[:200]), 5).occurrences(5)  # compile first
    counts, megabytes = peak_megabytes(lambda: Graph(Rows(X), 5).occurrences(5))
    assert counts.max() >= 99_899
    assert megabytes < 20


def test_ties_that_do_not_fit_are_searched_again(monkeypatch):
    monkeypatch.setattr("outlierlab.neighbors.graph.CELLS", 0)
    graph = Graph(Rows(np.eye(300)), 2)
    assert_array_equal(graph.occurrences(2), 299)
    assert sum(block.distances.size for block in graph._lists[0]) <= 4 * 300 * 10
    assert_array_equal(graph.gap(), 2**0.5)


@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        ([[0], [1]], 2, "only 1 others"),
        ([[0], [1]], 0, "at least 1"),
        ([[0], [1]], 1.0, "whole number"),
        ([[0, 1], [1, np.nan]], 1, "index 1 contains NaN"),
        ([[-1.7e308], [1.7e308]], 1, "overflow"),
    ],
)
def test_refusals(X, k, message):
    with pytest.raises(ValueError, match=message):
        kneighbors(X, k)
