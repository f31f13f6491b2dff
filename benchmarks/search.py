"""`kneighbors` and the neighbour detectors against faiss, scikit-learn, SciPy, PyOD and ELKI."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import faiss
import numpy as np
from pyod.models.knn import KNN
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from sklearn.neighbors import NearestNeighbors

from benchmarks.harness import Row, agree, in_turns, peak_megabytes
from outlierlab import read_table
from outlierlab.detectors import AntiHub, KNNDistance
from outlierlab.neighbors import kneighbors
from tests import oracles

GAUSSIAN = [(20_000, 20, 10), (20_000, 100, 10), (10_000, 1000, 10), (20_000, 100, 100)]


def gaussian(n: int, d: int) -> np.ndarray:
    return np.random.default_rng(0).standard_normal((n, d))


def _other_data() -> dict[str, np.ndarray]:
    rng = np.random.default_rng(1)
    centres = rng.standard_normal((20, 30))[rng.integers(0, 20, 20_000)]
    wbcd = read_table(Path(__file__).parents[1] / "data/breast-cancer-wisconsin.data", 11)
    segment = read_table(oracles.WEKA_EXAMPLES / "segment-challenge.arff", "class")
    return {
        "Gaussian": gaussian(100_000, 3),
        "20 clusters": 10 * centres + gaussian(20_000, 30),
        "20 far, tight clusters": 1e6 * centres + gaussian(20_000, 30),
        "90% duplicates": gaussian(2000, 20)[rng.integers(0, 2000, 20_000)],
        "Sparse binary": (rng.random((5000, 100)) < 0.05).astype(float),
        "WBCD": wbcd.features.dropna().to_numpy(),
        "WDBC, unscaled": load_breast_cancer().data,
        "Iris": load_iris().data,
        "Digits": load_digits().data,
        "Image segments": segment.features.to_numpy(),
        "Small Gaussian": gaussian(500, 20),
        "Small, flat Gaussian": gaussian(500, 3),
    }


def _flat_index(X: np.ndarray, k: int) -> np.ndarray:
    index, single = faiss.IndexFlatL2(X.shape[1]), X.astype(np.float32)
    index.add(single)
    return np.sqrt(index.search(single, k + 1)[0][:, 1:])


def _search(group: str, name: str, X: np.ndarray, k: int, threads: int) -> Row:
    n, d = X.shape
    contenders = {
        "ours": lambda: kneighbors(X, k)[0],
        "scikit-learn": lambda: (
            NearestNeighbors(n_neighbors=k, n_jobs=threads).fit(X).kneighbors()[0]
        ),
    }
    if n <= 20_000:
        contenders["faiss"] = lambda: _flat_index(X, k)
    if group != "gaussian":
        contenders["SciPy"] = lambda: KDTree(X).query(X, k + 1, workers=threads)[0][:, 1:]
    else:  # half of the whole float32 product, at the speed of a large block of it
        block, product = X[:2048].astype(np.float32), np.empty((2048, 2048), np.float32)
        contenders["floor"] = partial(np.matmul, block, block.copy().T, out=product)
    seconds, answers = in_turns(contenders)
    floor = seconds.pop("floor", np.nan) * (n / 2048) ** 2 / 2
    truth = np.sort(cdist(X[:200], X))[:, 1 : k + 1]
    agree(np.allclose(answers["ours"][:200], truth, rtol=1e-12, atol=0), f"kneighbors on {name}")
    # A peer counts as right if it is right to float32's precision.
    wrong = tuple(
        peer
        for peer in seconds
        if not np.allclose(answers[peer], answers["ours"], 1e-4, 1e-4 * truth.max())
    )
    agree(len(wrong) < len(seconds) - 1, f"no peer confirms kneighbors on {name}")
    work, memory = f"{name} {n:,} x {d:,}, k = {k}", peak_megabytes(contenders["ours"])
    return Row(
        group,
        work,
        threads,
        seconds.pop("ours"),
        seconds,
        memory,
        floor if floor > 0 else None,
        wrong,
    )


def searches(threads: int) -> Iterator[Row]:
    for n, d, k in GAUSSIAN:
        yield _search("gaussian", "Gaussian", gaussian(n, d), k, threads)
    for name, X in _other_data().items():
        yield _search("shapes", name, X, 10, threads)


def detectors(threads: int) -> Iterator[Row]:
    X, k = gaussian(20_000, 100), 10
    peer = KNN(n_neighbors=k, n_jobs=threads)
    for ours, method in [(AntiHub(k), "odin"), (KNNDistance(k), "knn")]:
        seconds, _ = in_turns({"ours": partial(ours.fit, X), "PyOD": partial(peer.fit, X)})
        if method == "knn":
            agree(
                np.allclose(ours.outlier_scores_, peer.decision_scores_), "k-NN distance and PyOD"
            )
        if threads == 1:  # as ELKI's algorithms are
            with tempfile.TemporaryDirectory() as folder:
                scores, seconds["ELKI"] = oracles.elki(X, method, k, Path(folder))
            own = ours.k_occurrence_ / k if method == "odin" else ours.outlier_scores_
            agree(np.allclose(own, scores, rtol=1e-12), f"{ours} and ELKI")
        work = f"{type(ours).__name__} 20,000 x 100, k = {k}"
        yield Row(
            "detectors",
            work,
            threads,
            seconds.pop("ours"),
            seconds,
            peak_megabytes(partial(ours.fit, X)),
        )
