"""The detectors that the papers name, against ELKI, PyOD and artlib."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import artlib
import numpy as np
from artlib.optimized.backends.cpp.FuzzyART import FuzzyART as CompiledART
from pyod.models.abod import ABOD

from benchmarks import sparsity
from benchmarks.harness import Row, agree, in_turns, peak_megabytes
from benchmarks.search import gaussian
from outlierlab.detectors import AngleBased, FuzzyART
from outlierlab.detectors.fuzzy_art import CHOICE
from tests import oracles

ANGLES = [(2000, 30, 30), (1000, 1000, 30), (1000, 30, 100), (600, 30, "all")]
CATEGORIES = [(1000, 2), (16_000, 30), (1000, 1000)]
MOST_PYOD_PAIRS = 2e6  # PyOD makes a call from Python for each pair
MOST_PYTHON_ROWS = 1000  # and artlib's Python code one for each row and category
ROUNDING = 1e-9  # the default vigilance is the match of a real box, which must not be rejected


def rows(threads: int) -> Iterator[Row]:
    if threads == 1:  # as the peers are
        for n, d, k in ANGLES:
            yield _angles(gaussian(n, d), k)
        for n, d in CATEGORIES:
            yield _categories(gaussian(n, d))
    yield from sparsity.rows(threads)


def _angles(X: np.ndarray, k: int | str) -> Row:
    (n, d), ours = X.shape, AngleBased(k)
    contenders = {"ours": partial(ours.fit, X)}
    if k != "all" and n * k * k / 2 <= MOST_PYOD_PAIRS:
        ABOD().fit(X[:20])  # compiles
        contenders["PyOD"] = partial(ABOD(n_neighbors=k).fit, X)
    seconds, _ = in_turns(contenders, patience=1)
    with tempfile.TemporaryDirectory() as folder:
        method = "abod" if k == "all" else "fast_abod"
        factors, seconds["ELKI"] = oracles.elki(X, method, k, Path(folder))
    agree(np.allclose(ours.outlier_scores_**-4, factors, 1e-7, 0), f"{ours} and ELKI")
    work = f"AngleBased {n:,} x {d:,}, " + ("exact" if k == "all" else f"k = {k}")
    return Row("angles", work, 1, seconds.pop("ours"), seconds, peak_megabytes(contenders["ours"]))


def _categories(X: np.ndarray) -> Row:
    (n, d), ours = X.shape, FuzzyART().fit(X)
    scaled = (X[ours.order_] - X.min(axis=0)) / np.ptp(X, axis=0)
    coded = np.hstack([scaled, 1 - scaled])

    def fit_and_predict(kind: type) -> artlib.FuzzyART:
        peer = kind(ours.vigilance_ - ROUNDING, CHOICE, 1.0)
        peer.fit(coded)
        peer.predict(coded)
        return peer

    contenders = {
        "ours": partial(ours.fit, X),
        "artlib, C++": partial(fit_and_predict, CompiledART),
    }
    if n <= MOST_PYTHON_ROWS:
        contenders["artlib"] = partial(fit_and_predict, artlib.FuzzyART)
    seconds, answers = in_turns(contenders, patience=1)
    for name in contenders.keys() - {"ours"}:
        same = np.array_equal(answers[name].labels_, ours.categories_[ours.order_])
        agree(same and np.allclose(answers[name].W, ours.weights_), f"FuzzyART and {name}")
    work, memory = f"FuzzyART {n:,} x {d:,}", peak_megabytes(contenders["ours"])
    return Row("categories", work, 1, seconds.pop("ours"), seconds, memory)
