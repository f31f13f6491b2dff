"""The rarity experiment, on synthetic data with known results."""

import numpy as np
import pandas as pd
import pytest

from outlierlab.replication.kurian.rarity.experiment import run_rarity, subsample_outliers


@pytest.mark.parametrize(("fraction", "expected_count"), [(0.001, 1), (0.1, 10), (0.35, 20)])
def test_subsample_outliers_clips_count_between_one_and_all(fraction, expected_count):
    indices = subsample_outliers(np.arange(90), np.arange(90, 110), fraction)
    assert indices.tolist() == list(range(90 + expected_count))


def test_unlabeled_outliers_mask_each_other_unless_rare(default_protocol):
    y = np.arange(300) >= 195
    X = np.random.default_rng(0).normal(size=(300, 3)) + 20 * y[:, None]
    data = pd.DataFrame(X).assign(y=y)
    result = run_rarity(data, default_protocol, seed=1, shares=[0.35, 0.02], draws=2)
    runs = result["replicates"].query("method == 'knn_distance'")
    recall = runs.groupby(["mode", "share"]).recall.mean()
    assert recall["semi_supervised"].tolist() == [1, 1]
    assert recall["unsupervised", 0.02] == 1
    assert recall["unsupervised", 0.35] < 0.5
