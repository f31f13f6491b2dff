"""The k-NN classifier and the neighbour detectors at every k, against scikit-learn and PyOD."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from pyod.models.knn import KNN
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from benchmarks.harness import Row, agree, in_turns, peak_megabytes
from benchmarks.learning import generate_labelled_table
from outlierlab.classifiers import NearestNeighborClassifier
from outlierlab.detectors import AntiHub, AntiHub2, EntropyAntiHub, KNNDistance

QUERY_COUNT = 1000


def _fit_and_predict(model: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return model.fit(X[:-QUERY_COUNT], y[:-QUERY_COUNT]).predict(X[-QUERY_COUNT:])


def time_classifier(threads: int) -> Iterator[Row]:
    if threads > 1:  # these take milliseconds, so thread start-up would decide the result
        return
    for n, d in itertools.product([1000, 4000], [5, 20, 100]):
        X, y = generate_labelled_table(n + QUERY_COUNT, d)
        for k in (1, n // 20, n // 2):
            models = {
                "ours": NearestNeighborClassifier(k),
                "scikit-learn": make_pipeline(MinMaxScaler(), KNeighborsClassifier(k)),
            }
            runs = {name: partial(_fit_and_predict, model, X, y) for name, model in models.items()}
            seconds, answers = in_turns(runs, rounds=3)
            work = f"{n:,} x {d}, k = {k:,}"
            # A query outside the training range widens the range here, but not in scikit-learn.
            agree(np.mean(answers["ours"] == answers["scikit-learn"]) > 0.95, work)
            yield Row("knn", work, 1, seconds.pop("ours"), seconds, peak_megabytes(runs["ours"]))


def time_detectors(threads: int) -> Iterator[Row]:
    if threads == 1:  # PyOD takes minutes on one thread
        return
    X, k = generate_labelled_table(20_000, 20)[0], 10_000
    peer = KNN(n_neighbors=k, n_jobs=threads)
    peer_seconds, _ = in_turns({"PyOD": partial(peer.fit, X)})
    for detector in (KNNDistance(k), AntiHub(k), EntropyAntiHub(k), AntiHub2(k)):
        seconds, _ = in_turns({"ours": partial(detector.fit, X)}, rounds=1)
        if isinstance(detector, KNNDistance):
            agree(np.allclose(detector.outlier_scores_, peer.decision_scores_), "k-NN distance")
        work = f"{type(detector).__name__} 20,000 x 20, k = {k:,}"
        megabytes = peak_megabytes(partial(detector.fit, X))
        yield Row("large_k", work, threads, seconds["ours"], peer_seconds, megabytes)
