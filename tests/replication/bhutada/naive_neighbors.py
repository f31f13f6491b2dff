"""Brute-force reference implementations of neighbor statistics."""

import numpy as np
from scipy.spatial.distance import cdist


def compute_distances(X):
    """Return pairwise distances, with infinity on the diagonal to exclude self-neighbors."""
    return cdist(X, X) + np.diag(np.full(len(X), np.inf))


def compute_k_distances(X, k):
    return np.sort(compute_distances(X))[:, k - 1]


def count_occurrences(X, k):
    return (compute_distances(X) <= compute_k_distances(X, k)[:, None]).sum(axis=0)


def compute_local_outlier_factors(X, k):
    distances, k_distances = compute_distances(X), compute_k_distances(X, k)
    neighbors = [np.flatnonzero(distances[i] <= k_distances[i]) for i in range(len(X))]
    densities = np.array(
        [1 / np.maximum(distances[i, js], k_distances[js]).mean() for i, js in enumerate(neighbors)]
    )
    return np.array([densities[js].mean() / densities[i] for i, js in enumerate(neighbors)])
