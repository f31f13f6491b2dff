"""CPU time of the detectors as the row and column counts grow."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import IsolationForest

from outlierlab.core.clock import cpu_seconds
from outlierlab.core.seeds import generator
from outlierlab.core.threads import single_thread
from outlierlab.detectors import make_detector
from outlierlab.evaluation.detector_set import PAPER_DETECTORS
from outlierlab.evaluation.statistics import summarise

WARM_UP_REPLICATE = -1  # loads the compiled code, and is not recorded


def run_detector_timing(
    rows: Sequence[int], columns: Sequence[int], repeats: int, seed: int
) -> pd.DataFrame:
    """Measure the CPU seconds to fit and score. One size varies; the other has its middle value.

    Returns geometric means. `ratio` is the time over that of k-NN distance on the same shape.
    """
    shapes = [("n", row_count, columns[len(columns) // 2]) for row_count in rows]
    shapes += [("d", rows[len(rows) // 2], column_count) for column_count in columns]
    schedule = [(shapes[0], WARM_UP_REPLICATE), *itertools.product(shapes, range(repeats))]
    models: dict[str, Any] = {name: make_detector(name) for name in PAPER_DETECTORS}
    # Time scikit-learn's own class, which users run, instead of our faster baseline.
    models["isolation_forest"] = IsolationForest(random_state=seed)
    records = []
    with single_thread():
        for (varied, row_count, column_count), replicate in schedule:
            rng = generator(seed, "timing", row_count, column_count, replicate)
            X = rng.standard_normal((row_count, column_count))
            for name, model in models.items():
                start = cpu_seconds()
                model.fit(X).score_samples(X)
                seconds = cpu_seconds() - start
                if replicate != WARM_UP_REPLICATE:
                    records.append((name, row_count, column_count, varied, replicate, seconds))
    replicates = pd.DataFrame(records, columns=["detector", "n", "d", "varied", "draw", "seconds"])
    log_times = replicates.assign(seconds=np.log(replicates.seconds))
    key_columns = ["varied", "detector", "n", "d"]
    summary = summarise(log_times, key_columns, ["seconds"], (-math.inf, math.inf))
    summary[["estimate", "low", "high"]] = np.exp(summary[["estimate", "low", "high"]])
    shape_columns = ["varied", "n", "d"]
    knn_seconds = summary[summary.detector == "knn_distance"].set_index(shape_columns).estimate
    baseline = summary.join(knn_seconds.rename("baseline"), on=shape_columns).baseline
    return summary.assign(ratio=summary.estimate / baseline)
