"""Runs the classifiers once, so that parallel jobs find them in numba's cache."""

import numpy as np

from outlierlab.classifiers import CLASSIFIERS
from outlierlab.selection import SELECTORS


def compile_classifiers() -> str:
    X = np.random.default_rng(0).normal(size=(50, 3))
    for classifier in CLASSIFIERS.values():
        classifier().fit(X, X[:, 0] > 0).predict(X)
    for score_features in SELECTORS.values():
        score_features(X, X[:, 0] > 0)
    return "The classifiers are compiled.\n"
