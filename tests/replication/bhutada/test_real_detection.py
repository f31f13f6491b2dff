"""The benchmark's tasks, the committed sweep and its analysis, against slow reference code."""

import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score

from outlierlab.core.errors import InputError
from outlierlab.core.seeds import generator
from outlierlab.replication.bhutada.real_detection.analysis import choose_k_on_other_datasets
from outlierlab.replication.bhutada.real_detection.properties import measure_properties
from outlierlab.replication.datasets.benchmark import generate_tasks, load_benchmark
from tests.conftest import ROOT
from tests.replication.bhutada.naive_neighbors import (
    compute_k_distances,
    compute_local_outlier_factors,
    count_occurrences,
)
from tests.workflow.projects import CONFIG

BENCHMARK_FILES = {path.stem: path for path in (ROOT / "data/benchmark").glob("*.npz")}
K_SWEEP = pd.read_csv(ROOT / "tables/k_sweep.csv")
NAIVE_DETECTORS = {
    "knn_distance": compute_k_distances,
    "antihub": lambda X, k: -count_occurrences(X, k),
    "relative_density": compute_local_outlier_factors,
}


def make_naive_task(name, replicate):
    arrays = np.load(BENCHMARK_FILES[name])
    X, y = arrays["X"].astype(float), arrays["y"]
    inliers, outliers = np.flatnonzero(y == 0), np.flatnonzero(y == 1)
    outliers = generator(CONFIG["seed"], "task", name, replicate).permutation(outliers)
    rows = np.concatenate([inliers, outliers[: max(5, len(inliers) // 19)]])
    return stats.zscore(X[rows][:, X[rows].std(axis=0) > 0]), y[rows]


def test_every_task_has_all_inliers_and_the_stated_number_of_outliers():
    index = pd.read_csv(ROOT / "data/benchmark/index.csv", index_col="dataset")
    assert set(index.index) == set(BENCHMARK_FILES) == set(K_SWEEP.dataset)
    for name, dataset in load_benchmark(BENCHMARK_FILES).items():
        ((X, y),) = generate_tasks(name, dataset, 0.05, 1, seed=1)
        inlier_count = index.inlier_count[name]
        outlier_count = min(max(5, inlier_count // 19), index.outlier_count[name])
        assert np.bincount(y).tolist() == [inlier_count, outlier_count]
        assert X.std(axis=0) == pytest.approx(1)


def test_changed_data_set_is_refused(tmp_path):
    shutil.copy(ROOT / "data/benchmark/SHA256SUMS", tmp_path)
    shutil.copy(BENCHMARK_FILES["bupa"], tmp_path / "sonar.npz")
    with pytest.raises(InputError, match="checksum"):
        load_benchmark({"sonar": tmp_path / "sonar.npz"})


@pytest.mark.parametrize("name", ["sonar", "dhfr", "nci60"])
def test_committed_sweep_matches_naive_implementation(name):
    tasks = [make_naive_task(name, replicate) for replicate in range(CONFIG["tasks"]["draws"])]
    rows = K_SWEEP[(K_SWEEP.dataset == name) & K_SWEEP.detector.isin(NAIVE_DETECTORS)]
    assert len(rows) == 3 * 9
    for row in rows.itertuples():
        row_count = len(tasks[0][0])
        k = int(row.k_setting) if np.isnan(row.k_fraction) else round(row.k_fraction * row_count)
        results = [(y, NAIVE_DETECTORS[row.detector](X, max(k, 1))) for X, y in tasks]
        for metric, expected in [
            (roc_auc_score, row.roc_auc),
            (average_precision_score, row.average_precision),
        ]:
            values = [metric(y, scores.round(11)) for y, scores in results]
            assert np.mean(values) == pytest.approx(expected, abs=1e-6)


def test_k_is_chosen_without_the_data_set_that_it_is_used_on():
    sweep = K_SWEEP[K_SWEEP.dataset.isin(["sonar", "musk", "ecoli", "hiva"])]
    chosen = choose_k_on_other_datasets(sweep)
    assert len(chosen) == 4 * 4
    for row in chosen.itertuples():
        others = sweep[(sweep.detector == row.detector) & (sweep.dataset != row.dataset)]
        assert row.k_setting == others.groupby("k_setting").roc_auc.mean().idxmax()


def test_committed_differences_follow_from_the_committed_sweep():
    differences = pd.read_csv(ROOT / "tables/detector_differences.csv")
    row = differences.query(
        "subset == 'wide' and metric == 'roc_auc' and k_setting == '0.1n' "
        "and detector == 'antihub' and against == 'knn_distance'"
    ).squeeze()
    index = pd.read_csv(ROOT / "data/benchmark/index.csv").query("column_count >= 100")
    auc = K_SWEEP.query("k_fraction == 0.1").pivot(index="dataset", columns="detector").roc_auc
    leads = (auc.antihub - auc.knn_distance)[index.dataset]
    assert (row.dataset_count, row.wins) == (21, (leads > 0).sum())
    assert row.estimate == pytest.approx(leads.mean(), abs=1e-5)
    assert row.p_value == pytest.approx(stats.wilcoxon(leads).pvalue, abs=1e-5)


def test_properties_recover_a_known_dimension_and_unequal_densities():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 4)) @ np.linalg.qr(rng.normal(size=(50, 4)))[0].T
    properties = measure_properties(X)
    assert properties["intrinsic_dimension"] == pytest.approx(4, abs=0.3)
    assert properties["hubness"] == pytest.approx(stats.skew(count_occurrences(X, 10)))
    X[::2] = 0.1 * X[::2] + 10
    assert measure_properties(X)["density_spread"] == pytest.approx(np.log(10), abs=0.2)
