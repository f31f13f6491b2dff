"""The univariate experiment, against a per-sample implementation and against theory."""

import numpy as np
import pytest

from outlierlab.core.seeds import generator
from outlierlab.replication.kurian.single_columns.experiment import (
    DISTRIBUTIONS,
    generate_samples,
    run_single_columns,
)
from outlierlab.univariate import dixon, grubbs, rosner

OUTLIER_TESTS = {"grubbs": grubbs, "rosner": rosner, "dixon": dixon}


def find_outlier_indices(method, sample, alpha):
    if method != "iqr":
        return OUTLIER_TESTS[method](sample, alpha=alpha).outliers
    q1, q3 = np.percentile(sample, [25, 75])
    return np.flatnonzero((sample < q1 - 1.5 * (q3 - q1)) | (sample > q3 + 1.5 * (q3 - q1)))


def test_replicates_match_per_sample_implementation():
    replicates = run_single_columns([10, 31], samples=15, draws=2, alpha=0.1, seed=4)["replicates"]
    assert len(replicates) == 3 * 3 * 2 * (4 + 3)  # Dixon's test rejects a sample size of 31.
    for row in replicates.itertuples():
        rng = generator(4, "single columns", row.distribution, row.n, row.outliers, row.draw)
        flagged = [
            find_outlier_indices(row.method, sample, alpha=0.1)
            for sample in generate_samples(row.distribution, (15, row.n), row.outliers, rng)
        ]
        assert row.false_alarms == np.mean([any(indices >= row.outliers) for indices in flagged])
        true_positives = np.mean([sum(indices < row.outliers) for indices in flagged])
        expected_recall = true_positives / row.outliers if row.outliers else np.nan
        assert row.recall == pytest.approx(expected_recall, nan_ok=True)


def test_false_alarm_rate_equals_alpha_on_normal_samples():
    summary = run_single_columns([10], samples=5000, draws=2, alpha=0.05, seed=0)["summary"]
    rates = summary.query("distribution == 'normal' and outliers == 0 and metric == 'false_alarms'")
    assert list(rates[rates.method != "iqr"].estimate) == pytest.approx([0.05] * 3, abs=0.008)


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
def test_distributions_have_zero_mean_and_unit_variance(distribution):
    values = generate_samples(distribution, (1000, 1000), 0, generator(0))
    assert (values.mean(), values.std()) == pytest.approx((0, 1), abs=0.05)
