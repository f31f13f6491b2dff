"""Concentration and hubness of a real data set, compared with naive implementations."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from outlierlab.replication.bhutada.hubness.experiment import measure_column_subsets
from tests.replication.bhutada.naive_neighbors import compute_k_distances, count_occurrences


def test_geometry_of_all_columns_matches_naive_implementation():
    X = np.random.default_rng(0).normal(size=(120, 110))
    *subsets, whole = measure_column_subsets(X, "example", seed=4)
    counts = count_occurrences(X, 10)
    assert whole == {
        "dataset": "example",
        "d": 110,
        "nearest_over_farthest": pytest.approx(
            np.mean(compute_k_distances(X, 1) / cdist(X, X).max(1))
        ),
        "skewness": pytest.approx(stats.skew(counts)),
        "share_never_neighbour": np.mean(counts == 0),
    }
    assert len({record["nearest_over_farthest"] for record in subsets}) == 4 * 5
