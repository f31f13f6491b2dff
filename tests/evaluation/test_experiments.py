import numpy as np
import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics

from outlierlab.evaluation.classification import cross_validate
from outlierlab.evaluation.folds import assign_folds, split, tally
from outlierlab.evaluation.metrics import COUNTS, METRICS, Scores, percentages
from outlierlab.evaluation.protocol import Protocol
from outlierlab.evaluation.statistics import auc_of, holm, mean_of
from outlierlab.evaluation.summaries import table1
from tests.conftest import ROOT

PROTOCOL = Protocol(**yaml.safe_load((ROOT / "config.yaml").read_text())["protocol"])
RECORDED = pd.read_csv(ROOT / "tests/reference/wbcd-10x10.metrics.csv")


@pytest.mark.parametrize(
    "row", list(RECORDED.itertuples()), ids=lambda row: f"{row.classifier} {row.features}"
)
def test_wekas_metrics_on_recorded_folds(row, wbcd):
    assignment = np.loadtxt(ROOT / "tests/reference/wbcd-10x10.folds", int).T
    columns = None if row.features == "all" else np.array(row.features.split(), int) - 1
    name, _, version = row.classifier.partition("_3_")
    folds = split(wbcd[0], wbcd[1] == 1, assignment)
    counts = tally(folds, lambda fold: [({}, fold.predict(name, f"3.{version}", columns))])
    scores = Scores(counts[COUNTS].to_numpy(float).reshape(10, 10, 4), "normal", "per_fold")
    assert_allclose(
        [scores.estimate(m) for m in METRICS], [getattr(row, m) for m in METRICS], atol=1e-6
    )


def test_metrics_against_scikit_learn():
    truth, guess = np.random.default_rng(0).random((2, 200)) < 0.3
    counts = metrics.confusion_matrix(truth, guess).ravel()[::-1]
    for positive, label in [("outlier", True), ("normal", False)]:
        ours = percentages(counts, positive)
        expected = metrics.precision_recall_fscore_support(
            truth, guess, pos_label=label, average="binary"
        )
        assert_allclose(
            [ours[m] / 100 for m in ("precision", "sensitivity", "f_score")], expected[:3]
        )
        assert ours["rand_index"] / 100 == pytest.approx(metrics.rand_score(truth, guess))


def test_corrected_t_in_scikit_learns_example():
    differences = np.repeat([-0.12, -0.08, -0.04, 0, 0.04, 0.08, 0.2], [1, 2, 10, 53, 29, 4, 1])
    mean = mean_of(differences, 1 / 9)
    assert_allclose([mean.estimate / mean.error, mean.p_above()], [0.750, 0.227], atol=1e-3)


def test_plain_t_and_equivalence():
    x = np.random.default_rng(0).normal(0.2, 1, 30)
    mean, reference = mean_of(x), stats.ttest_1samp(x, 0)
    assert mean.p_differs() == pytest.approx(reference.pvalue)
    assert_allclose(list(mean.interval().values())[1:], reference.confidence_interval())
    assert mean.p_within(0.5) == pytest.approx(stats.ttest_1samp(x, 0.5, alternative="less").pvalue)


def test_holm():
    assert_allclose(holm([0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02])


def test_auc_and_its_error():
    rng, y = np.random.default_rng(0), np.arange(200) < 40
    draws = (rng.normal(size=(1000, 200)) + y).round(1)
    aucs = np.array([auc_of(y, scores)[:2] for scores in draws])
    assert aucs[0, 0] == pytest.approx(metrics.roc_auc_score(y, draws[0]))
    assert aucs[:, 1].mean() == pytest.approx(aucs[:, 0].std(), rel=0.1)


def test_folds_are_even_and_stratified_on_request():
    y = np.arange(103) < 31
    for line in assign_folds(y, PROTOCOL.but(stratified=True), seed=0):
        assert np.ptp(np.bincount(line)) == np.ptp(np.bincount(line[y])) == 1


def test_a_rare_class_is_pooled():
    data = pd.DataFrame({"x": np.repeat([100.0, 0], [3, 97]), "y": np.arange(100) < 3})
    counts = cross_validate(data, PROTOCOL.but(stratified=True, repeats=2), seed=0)["folds"]
    perfect = table1(counts, "outlier", "pooled").query("classifier != 'c45'")  # it needs more rows
    assert (perfect[["sensitivity", "precision"]] == 100).all(axis=None)


def test_ranking_inside_the_folds_does_not_leak():
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(40, 1500))).assign(y=np.arange(40) % 2 == 0)

    def accuracy(ranking):
        counts = cross_validate(data, PROTOCOL.but(repeats=1, ranking=ranking), seed=0)["folds"]
        return table1(counts, "outlier", "pooled").query("selector != 'none'").accuracy.mean()

    assert accuracy("inside") < 62 < 70 < accuracy("outside")
