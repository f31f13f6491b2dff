"""The false positive rate of IQR fences on Gaussian data without outliers."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from outlierlab.core.seeds import generator
from outlierlab.detectors import IQR
from outlierlab.evaluation.statistics import summarise


def run_iqr_false_alarms(
    rows: int, dimensions: Sequence[int], repeats: int, seed: int
) -> pd.DataFrame:
    """Measure the fraction of held-out Gaussian rows that each IQR rule flags."""
    records = []
    for dimension, replicate in itertools.product(dimensions, range(repeats)):
        rng = generator(seed, "iqr", dimension, replicate)
        X_train, X_test = rng.standard_normal((2, rows, dimension))
        for rule, detector in [("any_column", IQR(contamination="fences")), ("default", IQR())]:
            flagged_fraction = np.mean(detector.fit(X_train).predict(X_test) < 0)
            records.append({"rule": rule, "d": dimension, "false_alarms": flagged_fraction})
    summary = summarise(pd.DataFrame(records), ["rule", "d"], ["false_alarms"])
    # A fence is 4 times as far from the median as the quartile.
    cell_flag_probability = 2 * stats.norm.sf(4 * stats.norm.ppf(0.75))
    row_flag_probability = 1 - (1 - cell_flag_probability) ** summary.d
    return summary.assign(closed_form=row_flag_probability.where(summary.rule == "any_column"))
