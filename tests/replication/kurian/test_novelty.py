"""The novelty experiment, on synthetic data with known results."""

import numpy as np
import pandas as pd

from outlierlab.replication.datasets.benchmark import Dataset
from outlierlab.replication.kurian.novelty.experiment import evaluate_dataset, sample_split


def test_unseen_class_is_large_outlier_class_excluded_from_training():
    classes = np.repeat([1, 2, 3, 4], [30, 10, 12, 9])
    unseen_labels = set()
    for seed in range(20):
        split = sample_split(classes == 1, classes, np.random.default_rng(seed))
        (label,) = set(classes[split.is_unseen])
        assert label not in classes[~split.is_test]
        unseen_labels.add(label)
    assert unseen_labels == {2, 3}


def test_only_one_class_models_detect_unseen_class_opposite_seen_class():
    classes = np.repeat([1, 2, 3], [90, 30, 30])
    X = np.random.default_rng(0).normal(size=(150, 2)) + np.array([0, 0, 20, -20])[classes, None]
    dataset = Dataset(X, classes != 1)
    replicates = pd.DataFrame(evaluate_dataset("example", dataset, classes, "3.4", 1, 2))
    is_missed = (replicates["mode"] == "supervised") & (replicates.kind == "unseen")
    assert (replicates.recall[is_missed] == 0).all()
    assert (replicates.recall[~is_missed] > 0.9).all()
