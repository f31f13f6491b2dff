"""Neighbourhoods at a large k, which are computed without lists."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from outlierlab.detectors import AntiHub, AntiHub2, KNNDistance, RelativeDensity, fit_together
from outlierlab.neighbors import Graph, Rows
from outlierlab.neighbors import search as search_module
from tests.reference_code import AWKWARD, lof, neighborhoods


@pytest.mark.parametrize("k", [201, 350, 599])
@pytest.mark.parametrize("kind", AWKWARD)
def test_scan_matches_brute_force(kind, k):
    X = AWKWARD[kind](np.random.default_rng(k), 600, 6)
    _, radii, is_neighbor = neighborhoods(X, k)
    rows = Rows(X)
    graph, values = Graph(rows, k), np.arange(len(rows.points))
    assert_array_equal(graph.radius(k)[rows.inverse], radii)
    assert_array_equal(graph.occurrences(k)[rows.inverse], is_neighbor.sum(axis=0))
    expected_sums = is_neighbor @ values[rows.inverse]
    assert_array_equal(graph.sum_over_neighbors(k, values)[rows.inverse], expected_sums)


@pytest.mark.parametrize("kind", ["gaussian", "decimal grid", "duplicates"])
@pytest.mark.parametrize("detector", [AntiHub, AntiHub2, KNNDistance])
def test_scan_and_lists_give_the_same_bits(detector, kind):
    X, new = np.split(AWKWARD[kind](np.random.default_rng(0), 700, 5), [600])
    scanned, listed = detector(300).fit(X), detector(300)
    fit_together([RelativeDensity(300), listed], X)  # LOF makes the graph store its lists
    assert_array_equal(scanned.outlier_scores_, listed.outlier_scores_)
    graph = Graph(Rows(X), 300, new)
    scanned_radii = graph.radius(300)
    list(graph.edges(300))
    assert_array_equal(graph.radius(300), scanned_radii)


def test_lof_is_right_when_its_lists_do_not_fit_in_memory(monkeypatch):
    monkeypatch.setattr(search_module, "CELLS", 2**12)
    monkeypatch.setattr(search_module, "MAX_MEAN_LIST_LENGTH", 50)
    X = np.random.default_rng(0).normal(size=(600, 4))
    assert_allclose(RelativeDensity(300).fit(X).outlier_scores_, lof(X, 300))


@pytest.mark.parametrize("detector", [AntiHub, AntiHub2, KNNDistance])
def test_memory_at_half_the_rows_is_far_below_that_of_the_lists(detector):
    X = np.random.default_rng(0).normal(size=(4000, 5))
    detector(250).fit(X[:300])  # compiles
    tracemalloc.start()
    detector(2000).fit(X)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 4000 * 2000 * 12 / 4
