"""Tables that are neither pandas frames nor plain arrays."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from outlierlab.classifiers import CLASSIFIERS
from outlierlab.core.errors import InputError
from outlierlab.detectors import DETECTORS, fit_together, make_detector
from outlierlab.selection import SELECTORS

RNG = np.random.default_rng(0)
X = RNG.normal(size=(80, 3))
Y = X[:, 0] > 0
MASKED = np.ma.masked_array(X, RNG.random(X.shape) < 0.2)
GAPPY = MASKED.filled(np.nan)


@pytest.mark.parametrize("name", CLASSIFIERS)
@pytest.mark.parametrize(("library", "maker"), [("polars", "DataFrame"), ("pyarrow", "table")])
def test_other_frames_keep_their_names_and_types(name, library, maker):
    make = getattr(pytest.importorskip(library), maker)
    columns = {"a": X[:, 0], "b": X[:, 1], "c": np.where(X[:, 2] > 0, "up", "down").tolist()}
    model = CLASSIFIERS[name]().fit(make(columns), Y)
    same = CLASSIFIERS[name]().fit(pd.DataFrame(columns), Y)
    assert model.feature_names_in_.tolist() == ["a", "b", "c"]
    assert_array_equal(model.predict_proba(make(columns)), same.predict_proba(make(columns)))
    with pytest.raises(ValueError, match="same order"):
        model.predict(make({key: columns[key] for key in "bac"}))


@pytest.mark.parametrize("name", DETECTORS)
def test_detectors_refuse_reordered_polars_columns(name):
    frame = pytest.importorskip("polars").DataFrame(X, schema=list("abc"))
    with pytest.raises(ValueError, match="same order"):
        make_detector(name).fit(frame).predict(frame.select(list("bac")))


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_masked_cell_is_missing_to_classifiers(name):
    masked, gappy = (CLASSIFIERS[name]().fit(t, Y).predict_proba(t) for t in (MASKED, GAPPY))
    assert_array_equal(masked, gappy)
    with pytest.raises(InputError, match="y contains NaN at index 3"):
        CLASSIFIERS[name]().fit(X, np.ma.masked_array(Y, np.arange(len(Y)) == 3))


@pytest.mark.parametrize("score", SELECTORS.values())
def test_a_masked_cell_is_missing_to_selectors(score):
    assert_array_equal(score(MASKED, Y), score(GAPPY, Y))


@pytest.mark.parametrize("name", DETECTORS)
def test_a_masked_cell_is_missing_to_detectors(name):
    detector = make_detector(name)
    if detector.__sklearn_tags__().input_tags.allow_nan:
        masked, gappy = (detector.fit(t).outlier_scores_ for t in (MASKED, GAPPY))
        assert_array_equal(masked, gappy)
    else:
        with pytest.raises(InputError, match="a missing value"):
            detector.fit(MASKED)
    detector.fit(np.ma.masked_array(X))


def test_fitting_no_detectors_together():
    with pytest.raises(InputError, match="at least one detector"):
        fit_together([], X)
