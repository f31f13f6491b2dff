"""Metrics that are undefined in some folds."""

import numpy as np
import pytest

from outlierlab.evaluation.metrics import Scores


@pytest.mark.parametrize("averaging", ["per_fold", "pooled"])
def test_precision_is_pooled_when_folds_predict_no_positive(averaging):
    counts = np.tile([0.0, 5, 0, 45], (2, 10, 1))  # tp, fn, fp, tn
    counts[0, 0], counts[0, 1] = [1, 4, 0, 45], [1, 4, 8, 37]
    assert Scores(counts, "outlier", averaging).estimate("precision") == pytest.approx(20)
