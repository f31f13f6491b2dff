"""Baselines for the experiments: two of scikit-learn's detectors, and the distance to the mean.

The first two keep scikit-learn's defaults and leave the learning to it, but are faster when an
experiment needs many fits. tests/methods/test_baselines.py compares them with the originals.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self

import numpy as np
from sklearn import config_context
from sklearn.ensemble import IsolationForest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import OneClassSVM
from sklearn.tree import ExtraTreeRegressor

from outlierlab.core.arrays import Floats, Indices
from outlierlab.neighbors import Rows

KERNEL_CELLS = 25_000_000  # 200 MB, which is also the size of OneClassSVM's own cache


class FastIsolationForest:
    """`IsolationForest(random_state=seed)`, to the last bit.

    That spends most of its time making each tree's settings and sample. They depend only on the
    seed and the table's shape, so here one forest supplies them for all tables of a shape.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def fit(self, X: Floats) -> Self:
        X = X.astype(np.float32)
        rng = np.random.RandomState(self.seed)
        y = rng.uniform(size=len(X))  # it only keeps the trees splitting
        self._trees = []
        with config_context(skip_parameter_validation=True):
            for settings, rows in _tree_plans(X.shape, self.seed):
                rng.seed(settings["random_state"])  # far cheaper than a new generator
                model = ExtraTreeRegressor(**settings | {"random_state": rng})
                self._trees.append(model.fit(X[rows], y[rows], check_input=False).tree_)
        return self

    def score_samples(self, X: Floats) -> Floats:
        X = np.ascontiguousarray(X, np.float32)
        # The mean depth at which a row is isolated among 0, 1, 2, ... rows, up to a tree's sample.
        sizes = np.arange(3, self._trees[0].n_node_samples[0] + 1)
        usual = 2 * (np.log(sizes - 1) + np.euler_gamma) - 2 * (sizes - 1) / sizes
        usual = np.append([0, 0, 1], usual)
        depths = np.zeros(len(X))
        for tree in self._trees:
            depths += (tree.compute_node_depths() + usual[tree.n_node_samples] - 1)[tree.apply(X)]
        return -(2 ** -(depths / (len(self._trees) * usual[-1])))


@lru_cache
def _tree_plans(shape: tuple[int, int], seed: int) -> list[tuple[dict[str, Any], Indices]]:
    forest = IsolationForest(random_state=seed).fit(np.zeros(shape, np.float32))
    pairs = zip(forest.estimators_, forest.estimators_samples_, strict=True)
    return [(tree.get_params(), np.sort(rows)) for tree, rows in pairs]


class FastOneClassSVM:
    """`OneClassSVM()` but for rounding, with its kernel from matrix products."""

    def fit(self, X: Floats) -> Self:
        self._gamma = 1 / (X.shape[1] * X.var() or 1)  # scikit-learn's "scale"
        self._centre = X.mean(axis=0)  # products far from the origin would lose digits
        if len(X) ** 2 <= KERNEL_CELLS:
            kernel = rbf_kernel(X - self._centre, gamma=self._gamma)
            self._model = OneClassSVM(kernel="precomputed").fit(kernel)
        else:
            self._model = OneClassSVM().fit(X)
        self._support = X[self._model.support_] - self._centre
        return self

    def score_samples(self, X: Floats) -> Floats:
        rows = Rows(X)  # so that equal rows get equal scores, however BLAS rounds
        points, step = rows.points - self._centre, KERNEL_CELLS // len(self._support)
        weights, offset = self._model.dual_coef_[0], self._model.offset_
        parts = np.split(points, range(step, len(points), step))
        sums = np.concatenate([rbf_kernel(p, self._support, self._gamma) @ weights for p in parts])
        return (sums - offset + offset)[rows.inverse]  # as in scikit-learn, far rows round to a tie


class MeanDistance:
    """The Euclidean distance to the mean of the training rows."""

    def fit(self, X: Floats) -> Self:
        self._mean = X.mean(axis=0)
        return self

    def score_samples(self, X: Floats) -> Floats:
        return -np.linalg.norm(X - self._mean, axis=1)


Baseline = FastIsolationForest | FastOneClassSVM | MeanDistance
BASELINES: dict[str, Callable[[int], Baseline]] = {
    "isolation_forest": FastIsolationForest,
    "one_class_svm": lambda seed: FastOneClassSVM(),
    "mean_distance": lambda seed: MeanDistance(),
}
"""Each takes a seed, and returns an unfitted baseline."""
