"""`compare_detectors` and `outlierlab compare`, as a user calls them."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn.ensemble import IsolationForest
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.neighbors import LocalOutlierFactor

import outlierlab
from outlierlab.cli import main
from outlierlab.comparison.datasets import prepare_tasks
from outlierlab.comparison.result import ComparisonResult
from outlierlab.core.errors import InputError
from outlierlab.evaluation.adapters import score_outliers
from outlierlab.evaluation.detector_set import DISTINCT_DETECTORS, score_with_defaults
from tests.conftest import ROOT

pytestmark = pytest.mark.slow
USER_MODULE = """
import os, signal
from pathlib import Path
import numpy as np

def score(X):
    with open("calls.txt", "a") as file:
        print(X.shape[1], file=file)
    if X.shape[1] == 4 and not Path("interrupted").exists():
        Path("interrupted").touch()
        os.kill(os.getppid(), signal.SIGTERM)
    return SIGN * np.linalg.norm(X, axis=1)

SIGN = 1
"""


def make_datasets(count):
    """Data set i has i + 2 columns of unequal scales, and ten outliers with a wider spread."""
    rng, y = np.random.default_rng(0), np.arange(60) < 10
    return {
        f"set{d}": (rng.normal(size=(60, d)) * (1 + 2 * y[:, None]) * 10.0 ** np.arange(d), y)
        for d in range(2, count + 2)
    }


def compute_norms(X):
    return np.linalg.norm(X, axis=1)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    def raise_on_three_columns(X):
        return compute_norms(X) if X.shape[1] != 3 else 1 / 0

    detectors = {
        "norm": lambda X: np.linalg.norm(X, axis=1),
        "isolation_forest": IsolationForest(),
        "lof": LocalOutlierFactor,
        "raises": raise_on_three_columns,
        "crashes": lambda X: compute_norms(X) if X.shape[1] != 3 else os._exit(1),
    }
    directory = tmp_path_factory.mktemp("checkpoints")
    comparison = outlierlab.compare_detectors(
        detectors, make_datasets(3), checkpoint_directory=directory
    )
    assert not list(directory.iterdir())
    return comparison


def test_scores_match_direct_calls_on_standardized_rows(result):
    scores = result.scores.set_index(["dataset", "detector"])
    for name, (X, y) in make_datasets(3).items():
        Z = stats.zscore(X)
        expected = {
            "norm": compute_norms(Z),
            "isolation_forest": -IsolationForest(random_state=1).fit(Z).score_samples(Z),
            "lof": -LocalOutlierFactor().fit(Z).negative_outlier_factor_,
        }
        for detector, values in expected.items():
            row = scores.loc[name, detector]
            assert row.roc_auc == pytest.approx(roc_auc_score(y, values))
            assert row.average_precision == pytest.approx(average_precision_score(y, values))
            assert row.seconds > 0


def test_failure_is_reported_and_loses_no_other_result(result):
    failed = result.scores[result.scores.roc_auc.isna()]
    assert failed[["dataset", "detector"]].values.tolist() == [
        ["set3", "raises"],
        ["set3", "crashes"],
    ]
    assert "raises failed on 1 data set" in result.answer
    assert "ZeroDivisionError" in result.answer
    assert "crashed" in result.answer


def test_ranks_have_every_detector_even_if_its_name_is_taken(result):
    assert len(result.ranks) == len(DISTINCT_DETECTORS) + 5
    assert "isolation_forest (reference)" in set(result.ranks.detector)
    assert isinstance(result.plot_ranks(), Figure)


def test_answer_says_when_there_are_too_few_data_sets(result):
    assert "too few data sets" in result.answer
    assert "significantly" not in result.answer


@pytest.mark.parametrize(
    ("shift", "expected"),
    [
        (0.2, "significantly better than good and poor."),
        (-0.05, "significantly better than poor. It is significantly worse than good."),
        (0, "does not differ significantly from good."),
    ],
)
def test_answer_follows_the_tests(shift, expected):
    noise = np.random.default_rng(0).normal(scale=0.01, size=(20, 3))
    auc = pd.DataFrame(noise + np.array([0.7 + shift, 0.7, 0.5]), columns=["mine", "good", "poor"])
    scores = (
        auc.rename_axis(index="dataset", columns="detector").stack().reset_index(name="roc_auc")
    )
    assert (
        expected
        in ComparisonResult(scores.assign(average_precision=0, error=None), ["mine"]).answer
    )


def test_default_tasks_are_those_of_the_replication():
    tasks = prepare_tasks(None, seed=1)
    table = pd.read_csv(ROOT / "tables/real_detection.csv")
    assert set(tasks) == set(table.dataset)
    row = table.query("dataset == 'sonar' and detector == 'antihub' and not is_tuned")
    auc = [roc_auc_score(y, score_with_defaults("antihub", X, 1)) for X, y in tasks["sonar"]()]
    assert np.mean(auc) == pytest.approx(row.roc_auc.item(), abs=1e-6)


def test_pyod_detector_has_the_right_sign_alone_and_in_a_pipeline():
    ecod = pytest.importorskip("pyod.models.ecod")
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import RobustScaler

    X, y = make_datasets(4)["set5"]
    for detector in (ecod.ECOD, ecod.ECOD(), make_pipeline(RobustScaler(), ecod.ECOD())):
        assert roc_auc_score(y, score_outliers(detector, X, seed=1)) > 0.9


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (([[1], [2], [3]], [1, 1, -1]), "1 for outliers and 0 for inliers"),
        (([[1], [2], [3]], [0, 0, 0]), "contain both"),
        (([[1], [2], [3]], [0, 1]), "one label for each of 3 rows"),
        (([[1], [np.nan], [3]], [0, 0, 1]), "NaN"),
        (([[1], [1], [1]], [0, 0, 1]), "constant"),
        (np.zeros((3, 2)), "a pair"),
    ],
)
def test_invalid_data_set_is_refused_by_name(pair, message):
    with pytest.raises(InputError, match=f"'bad'.*{message}"):
        outlierlab.compare_detectors(datasets={"bad": pair})


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("math", "module:Name"),
        ("no_such:Thing", "cannot be imported"),
        ("math:pi", "not a function"),
    ],
)
def test_command_refuses_an_invalid_detector(reference, message, tmp_path, capsys):
    assert main(["compare", reference, "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to the command")
@pytest.mark.parametrize("is_edited", [False, True])
def test_command_resumes_unless_the_detector_was_edited(is_edited, tmp_path):
    (tmp_path / "data").mkdir()
    for name, (X, y) in make_datasets(3).items():
        np.savez(tmp_path / f"data/{name}.npz", X=X, y=y)
    (tmp_path / "mine.py").write_text(USER_MODULE)
    arguments = "-P -m outlierlab compare mine:score --datasets data --out out --cores 1"

    def run_command():
        return subprocess.run([sys.executable, *arguments.split()], cwd=tmp_path).returncode

    assert run_command() == 130
    if is_edited:
        (tmp_path / "mine.py").write_text(USER_MODULE.replace("SIGN = 1", "SIGN = -1"))
    assert run_command() == 0
    assert (tmp_path / "calls.txt").read_text().split().count("2") == 1 + is_edited
    scores = pd.read_csv(tmp_path / "out/scores.csv").query("detector == 'score'")
    assert (scores.roc_auc < 0.5).tolist() == [is_edited] * 3
    assert (tmp_path / "out/ranks.png").stat().st_size

    if is_edited:  # a rerun keeps the user's edit of an output, and backs up nothing else
        (tmp_path / "out/answer.txt").write_text("mine")
        assert run_command() == 0
        assert [path.read_text() for path in (tmp_path / "out/edited").iterdir()] == ["mine"]
