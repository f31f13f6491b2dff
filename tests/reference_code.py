"""Slow, obvious definitions, and awkward data on which to compare the fast code with them."""

import numpy as np


def distances(queries, points):
    total = np.zeros((len(queries), len(points)))
    for j in range(points.shape[1]):
        total += (queries[:, j, None] - points[None, :, j]) ** 2
    return np.sqrt(total)


def neighborhoods(X, k):
    """(distances, k-th distances, is-a-neighbour), without the row itself.

    All ties count, including those that rounding has perturbed.
    """
    D = distances(X, X)
    np.fill_diagonal(D, np.inf)
    radius = np.sort(D, axis=1)[:, k - 1]
    return D, radius, radius[:, None] * (1 + 1e-9) >= D


def lof(X, k):
    D, radius, near = neighborhoods(X, k)
    reach = np.array([np.maximum(D[i, near[i]], radius[near[i]]).mean() for i in range(len(X))])
    return np.array([(reach[i] / reach[near[i]]).mean() for i in range(len(X))])


def _clusters(rng, n, d, count, spread):
    centres = rng.normal(size=(count, d)) * spread
    return centres[rng.integers(0, count, n)] + rng.normal(size=(n, d))


def _one_far_row(rng, n, d):
    X = rng.normal(size=(n, d))
    X[0] = 1e100
    return X


AWKWARD = {
    "gaussian": lambda rng, n, d: rng.normal(size=(n, d)),
    "duplicates": lambda rng, n, d: rng.normal(size=(n // 4, d))[rng.zipf(1.3, n) % (n // 4)],
    "grid": lambda rng, n, d: rng.integers(0, 4, (n, d)).astype(float),
    "decimal grid": lambda rng, n, d: rng.integers(0, 9, (n, d)) / 10,
    "sparse": lambda rng, n, d: (rng.random((n, d)) < 1.5 / d).astype(float),
    "offset": lambda rng, n, d: 1e9 + rng.normal(size=(n, d)),
    "far clusters": lambda rng, n, d: _clusters(rng, n, d, 3, 1e9),
    "blurred clusters": lambda rng, n, d: _clusters(rng, n, d, 6, 300),
    "nested clusters": lambda rng, n, d: (
        _clusters(rng, n, d, 2, 1e12) + _clusters(rng, n, d, 3, 1e6)
    ),
    "one long column": lambda rng, n, d: rng.normal(size=(n, d)) * np.r_[1e5, np.ones(d - 1)],
    "heavy tails": lambda rng, n, d: np.exp(8 * rng.normal(size=(n, 1))) * rng.normal(size=(n, d)),
    "one far row": _one_far_row,
    "constant": lambda rng, n, d: np.full((n, d), 7.0),
}
