"""The walk-through on `detect` in docs/extending.md, and scikit-learn's detectors as they are."""

import re
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.covariance import EllipticEnvelope
from sklearn.ensemble import IsolationForest
from sklearn.neighbors import LocalOutlierFactor
from sklearn.svm import OneClassSVM

from outlierlab import detectors
from outlierlab.cli import main
from outlierlab.detection.methods import get_method_label, method_named
from outlierlab.detectors import DETECTORS, KNNDistance, make_detector
from outlierlab.display.names import display
from outlierlab.evaluation.detector_set import COMPARED_DETECTORS
from tests.conftest import read_code_blocks

PLAIN = [IsolationForest, OneClassSVM, EllipticEnvelope, LocalOutlierFactor]
X = np.random.default_rng(0).normal(size=(200, 3))
X[17, 1] = 12


@pytest.fixture
def documented(tmp_path, monkeypatch):
    module, *lines = read_code_blocks("docs/extending.md", "Add a detector to the `detect` command")
    (tmp_path / "city_block.py").write_text(module)
    monkeypatch.setattr(detectors, "__path__", [*detectors.__path__, str(tmp_path)])
    for name, kind in eval("{" + "".join(lines) + "}", dict(vars(detectors))).items():
        monkeypatch.setitem(DETECTORS, name, kind)
    yield
    del sys.modules["outlierlab.detectors.city_block"], detectors.city_block


@pytest.fixture
def detect(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame(X, columns=["a", "b", "c"])
    table.to_csv("all.csv", index=False)
    table[50:].to_csv("clean.csv", index=False)

    def command(*arguments):
        assert main(["detect", "all.csv", *arguments]) == 0
        return capsys.readouterr()

    return command


def test_the_documented_detectors(documented, detect):
    out, notes = detect("--method", "Manhattan")
    assert re.search(r"\n1 +19 .* yes +b = 12; the mean is ", out)
    assert "Method: City-block distance." in notes
    expected = np.abs(X - X.mean(axis=0)).sum(axis=1)
    assert_allclose(make_detector("city_block").fit(X).outlier_scores_, expected)
    assert make_detector("envelope").fit(X).score_samples(X).argmin() == 17


def test_registered_detectors_do_not_join_the_experiments(documented):
    assert not {"city_block", "envelope"} & set(COMPARED_DETECTORS)


@pytest.mark.parametrize("name", DETECTORS)
def test_figure_labels_match_display_names(name):
    assert display(name) == get_method_label(name)


@pytest.mark.parametrize("plain", PLAIN)
def test_a_plain_detector_in_detect(plain, detect, monkeypatch):
    monkeypatch.setitem(DETECTORS, "plain", plain)
    out, notes = detect("--method", "plain")
    assert re.search(r" 19 .* yes +b = 12; the column's median is ", out)
    assert "Method: Plain." in notes
    assert detect("--method", "plain").out == out


@pytest.mark.parametrize(
    "model",
    [
        IsolationForest(random_state=0),
        OneClassSVM(),
        EllipticEnvelope(random_state=0),
        LocalOutlierFactor(novelty=True),
    ],
    ids=repr,
)
def test_a_plain_detector_trained_on_clean_rows(model, detect, monkeypatch):
    monkeypatch.setitem(DETECTORS, "plain", type(model))
    detect("--method", "plain", "--train", "clean.csv", "--no-scale", "--out", "scores.csv")
    expected = -model.fit(np.unique(X[50:], axis=0)).score_samples(X[:50])
    assert_allclose(pd.read_csv("scores.csv").score[:50], expected)


@pytest.mark.parametrize("plain", PLAIN)
def test_a_plain_detector_ignores_the_row_order(plain, monkeypatch):
    monkeypatch.setitem(DETECTORS, "plain", plain)
    backwards = make_detector("plain").fit(X[::-1])
    assert_array_equal(
        make_detector("plain").fit(X).outlier_scores_, backwards.outlier_scores_[::-1]
    )
    assert (backwards.predict(X) < 0).sum() == 10


def test_a_plain_lof_keeps_its_scores_and_takes_k(detect, monkeypatch):
    monkeypatch.setitem(DETECTORS, "plain", LocalOutlierFactor)
    detect("--method", "plain", "-k", "7", "--no-scale", "--out", "scores.csv")
    expected = -LocalOutlierFactor(7).fit(X).negative_outlier_factor_
    assert_allclose(pd.read_csv("scores.csv").score, expected)


def test_a_subclass_does_not_take_its_parents_names(monkeypatch):
    monkeypatch.setitem(DETECTORS, "my_own", type("MyOwn", (KNNDistance,), {}))
    assert get_method_label("my_own") == "My own"
    assert (display("knn"), method_named("knn")) == ("k-NN", "knn_distance")
