"""Distance concentration in Gaussian and uniform data."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from outlierlab.core.seeds import generator
from outlierlab.evaluation.statistics import summarise

DISTRIBUTIONS = ("gaussian", "uniform")


def run_concentration(
    rows: int, dimensions: Sequence[int], repeats: int, seed: int
) -> pd.DataFrame:
    """Measure the nearest-to-farthest distance ratio and the distances' coefficient of variation.

    Both are averaged over a tenth of the rows.
    """
    records = []
    for distribution, dimension, replicate in itertools.product(
        DISTRIBUTIONS, dimensions, range(repeats)
    ):
        rng = generator(seed, "concentration", distribution, dimension, replicate)
        shape = (rows, dimension)
        X = rng.standard_normal(shape) if distribution == "gaussian" else rng.random(shape)
        distances = np.sort(cdist(X[: math.ceil(rows / 10)], X))[:, 1:]
        records.append(
            {
                "data": distribution,
                "d": dimension,
                "nearest_over_farthest": np.mean(distances[:, 0] / distances[:, -1]),
                "relative_spread": np.mean(distances.std(axis=1) / distances.mean(axis=1)),
            }
        )
    metrics = ["nearest_over_farthest", "relative_spread"]
    return summarise(pd.DataFrame(records), ["data", "d"], metrics)
