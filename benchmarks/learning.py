"""The classifiers against a warm Weka, and the selectors against scikit-learn."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_selection import mutual_info_classif

from benchmarks.harness import Row, agree, in_turns, peak_megabytes
from outlierlab import read_table
from outlierlab.classifiers import C45Classifier, DecisionTableClassifier, NearestNeighborClassifier
from outlierlab.selection import SELECTORS, top_columns
from tests import oracles

ROOT = Path(__file__).parents[1]
CLASSIFIERS = {
    "C4.5": (C45Classifier(), "trees.J48"),
    "Decision table": (DecisionTableClassifier("3.6"), "rules.DecisionTable"),
    "k-NN": (NearestNeighborClassifier(), "lazy.IBk"),
}


def generate_labelled_table(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Gaussian columns, of which the first five and some noise decide the class."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, d))
    return X, (X[:, :5].sum(axis=1) + rng.standard_normal(n) > 0).astype(int)


def _cross_validate(
    model: Any, X: np.ndarray, y: np.ndarray, folds: np.ndarray
) -> tuple[float, Any]:
    """Seconds inside `fit` and `predict`, as Weka's are counted; and the predictions."""
    seconds, predicted = 0.0, np.full(folds.T.shape, -1)
    for line, result in zip(folds.T, predicted, strict=True):
        for fold in range(line.max() + 1):
            train, labels, test = X[line != fold], y[line != fold], X[line == fold]
            start = time.perf_counter()
            answer = model.fit(train, labels).predict(test)
            seconds += time.perf_counter() - start
            result[line == fold] = answer
    return seconds, predicted[folds.T >= 0]


def classifiers(threads: int) -> Iterator[Row]:
    if threads > 1:  # Weka's classifiers use one
        return
    table = read_table(ROOT / "data/breast-cancer-wisconsin.data", 11)
    complete = table.features.notna().all(axis=1)
    wbcd = table.features[complete].to_numpy(), (table.labels[complete] == "4").to_numpy(int)
    cases = [
        (
            "wbcd",
            "100 WBCD folds",
            *wbcd,
            np.loadtxt(ROOT / "tests/reference/wbcd-10x10.folds", int),
            10,
            9,
        )
    ]
    for n, rounds in [(20_000, 3), (100_000, 1)]:
        held_out = np.where(np.arange(n + 2000) < n, -1, 0)[:, None]
        cases.append(
            (
                "large",
                f"{n:,} x 20 and 2,000 queries",
                *generate_labelled_table(n + 2000, 20),
                held_out,
                rounds // 3,
                rounds,
            )
        )
    with tempfile.TemporaryDirectory() as folder, oracles.Weka(Path(folder)) as weka:
        for group, work, X, y, folds, warm_up, rounds in cases:
            weka.load(X, y, folds)
            for name, (model, options) in CLASSIFIERS.items():
                run = partial(_cross_validate, model, X, y, folds)
                turns = [(run(), weka.ask("time", options)) for _ in range(warm_up + rounds)][
                    warm_up:
                ]
                # Within one run IBk remembers the ranges of earlier queries, and we do not.
                same = np.mean(turns[0][0][1] == turns[0][1][2:])
                # At 100,000 rows, J48's tolerance hides a quarter of the cuts, and ours does not.
                minimum = {"k-NN": 0.95, "C4.5": 0.8 if len(y) > 100_000 else 1}.get(name, 1)
                agree(same >= minimum, f"{name} and Weka on {work}")
                ours = statistics.median(own[0] for own, _ in turns)
                theirs = statistics.median(reply[:2].sum() for _, reply in turns)
                yield Row(group, f"{name}, {work}", 1, ours, {"Weka": theirs}, peak_megabytes(run))


def time_c45_on_hard_tables(threads: int) -> Iterator[Row]:
    """C4.5 with missing values and with many categories, each at two sizes."""
    if threads > 1:
        return
    tables = {}
    for n in (5000, 50_000):
        rng = np.random.default_rng(0)
        X, y = generate_labelled_table(n + 1000, 10)
        X = np.where(rng.random(X.shape) < 0.3, np.nan, X.round(4))
        tables[f"{n:,} x 10, 30% missing"] = X, y
    for n in (10_000, 100_000):
        codes = pd.DataFrame(rng.integers(0, n // 10, (n + 1000, 3)))
        y = (codes[0].to_numpy() + (rng.random(len(codes)) < 0.1)) % 2
        tables[f"{n:,} x 3, {n // 10:,} categories each"] = codes.astype("category"), y
    with tempfile.TemporaryDirectory() as directory, oracles.Weka(Path(directory)) as weka:
        for work, (X, y) in tables.items():
            folds = np.where(np.arange(len(y)) < len(y) - 1000, -1, 0)[:, None]
            weka.load(X, y, folds)
            run = partial(_cross_validate, C45Classifier(), X, y, folds)
            seconds, answers = in_turns({"ours": run}, rounds=3)
            if len(y) < 20_000:  # the small table warms up the JVM
                weka.ask("time", "trees.J48")
            reply = weka.ask("time", "trees.J48")
            agree((answers["ours"][1] == reply[2:]).all(), f"C4.5 and Weka on {work}")
            peers = {"Weka": reply[:2].sum()}
            yield Row("c45", work, 1, seconds["ours"], peers, peak_megabytes(run))


def selectors(threads: int) -> Iterator[Row]:
    if threads > 1:  # ours use one
        return
    X, y = generate_labelled_table(100_000, 100)
    seconds, answers = in_turns({"peer": lambda: mutual_info_classif(X, y, random_state=0)})
    for name, selector in SELECTORS.items():
        run = partial(selector, X, y)
        ours, scores = in_turns({"ours": run})
        agree((top_columns(scores["ours"], 5) == top_columns(answers["peer"], 5)).all(), name)
        peers = {"mutual_info_classif": seconds["peer"]}
        yield Row("selectors", f"{name} 100,000 x 100", 1, ours["ours"], peers, peak_megabytes(run))
