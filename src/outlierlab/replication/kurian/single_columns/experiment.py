"""Compare Grubbs's, Rosner's and Dixon's tests with IQR fences on univariate samples."""

import itertools
import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.errors import InputError
from outlierlab.core.seeds import generator
from outlierlab.detectors import IQR
from outlierlab.evaluation.statistics import summarise
from outlierlab.univariate import dixon_each, rosner_each

DISTRIBUTIONS = {  # Each has mean 0 and variance 1.
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "exponential": lambda rng, shape: rng.standard_exponential(shape) - 1,
    "student_t": lambda rng, shape: rng.standard_t(3, shape) / math.sqrt(3),
}
MAX_OUTLIERS = 3  # Enough to mask each other. It is also the upper bound of Rosner's test.
# In standard deviations above the mean. It is a range because tied values are flagged together.
OUTLIER_RANGE_SD = (6, 7)
KEY_COLUMNS = ["distribution", "n", "outliers", "method"]
METRICS = ["false_alarms", "recall"]


def run_single_columns(
    sizes: Sequence[int], samples: int, draws: int, alpha: float, seed: int
) -> dict[str, pd.DataFrame]:
    """Evaluate all methods on the same `draws` replicates, each of `samples` samples per scenario.

    Returns the `replicates` and their `summary`. `false_alarms` is the fraction of samples in which
    any inlier is flagged, and `recall` is the fraction of injected outliers that are flagged.
    """
    rows = []
    for scenario in itertools.product(DISTRIBUTIONS, sizes, [0, 1, MAX_OUTLIERS]):
        distribution, size, outlier_count = scenario
        for replicate in range(draws):
            rng = generator(seed, "single columns", *scenario, replicate)
            values = generate_samples(distribution, (samples, size), outlier_count, rng)
            for method, flagged in flag_outliers(values, alpha).items():
                false_alarm_rate = flagged[:, outlier_count:].any(axis=1).mean()
                recall = flagged[:, :outlier_count].mean() if outlier_count else math.nan
                rows.append([*scenario, method, replicate, false_alarm_rate, recall])
    replicates = pd.DataFrame(rows, columns=[*KEY_COLUMNS, "draw", *METRICS])
    return {"replicates": replicates, "summary": summarise(replicates, KEY_COLUMNS, METRICS)}


def generate_samples(
    distribution: str, shape: tuple[int, int], outlier_count: int, rng: np.random.Generator
) -> Floats:
    """Return one sample per row. Its first `outlier_count` values are injected outliers."""
    samples = DISTRIBUTIONS[distribution](rng, shape)
    samples[:, :outlier_count] = rng.uniform(*OUTLIER_RANGE_SD, (len(samples), outlier_count))
    return samples


def flag_outliers(samples: Floats, alpha: float) -> dict[str, Mask]:
    """Return each method's outlier mask. Omit a test that rejects the sample size or `alpha`."""
    masks = {"grubbs": rosner_each(samples, 1, alpha)[2]}
    with suppress(InputError):
        masks["rosner"] = rosner_each(samples, MAX_OUTLIERS, alpha)[2]
    with suppress(InputError):
        masks["dixon"] = dixon_each(samples, alpha)[2]
    masks["iqr"] = IQR(contamination="fences").fit(samples.T).outside_fences(samples.T).T
    return masks
