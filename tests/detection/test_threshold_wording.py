"""The sentences on the threshold say what happened to tied scores."""

import numpy as np
import pandas as pd

import outlierlab


def detect_in_column(values):
    result = outlierlab.detect(pd.DataFrame({"a": values}), method="iqr")
    return result.is_outlier.sum(), result.attrs["headline"], " ".join(result.attrs["notes"])


def test_included_ties_are_counted():
    count, headline, notes = detect_in_column(np.r_[np.linspace(0, 1, 88), np.full(12, 9.0)])
    assert count == 12
    assert "the top 5%, and 7 more with a tied score" in headline
    assert "a score of at least" in notes


def test_excluded_ties_are_counted():
    count, headline, notes = detect_in_column(np.tile([0.0, 1.0], 50))
    assert count == 0
    assert "the top 5%, except for 100 rows that share one score" in headline
    assert "a score above 0," in notes
