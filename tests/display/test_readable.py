"""Tables as readers see them."""

import re

import numpy as np
import pandas as pd
import pytest

from outlierlab.core.files import load
from outlierlab.display.pages import to_html
from outlierlab.display.readable import readable
from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("name", "values", "header", "cells"),
    [
        ("tp", [223.2, 1200.0], "True positives", ["223.20", "1,200.00"]),
        ("k", [5, np.nan], "k", ["5", ""]),
        ("weka", [3.4, 3.6], "Weka release", ["3.4", "3.6"]),
        ("seed", [20240], "Seed", ["20240"]),
        ("p_differs", [1e-9, 0.004, 1], "p (differs)", ["< 0.001", "0.004", "1.000"]),
        ("share", [1, 0.3, np.nan], "Share of outliers", ["100%", "30%", ""]),
        ("holds", [True, False, None], "Holds", ["yes", "no", ""]),
        ("gain", [-0.484, -0.001], "Gain", ["\N{MINUS SIGN}0.48", "0.00"]),
        ("seconds", [0.00062036, 12.345], "Seconds", ["0.00062", "12.3"]),
        ("selector", ["chi_square", "PCA first"], "Selector", ["Chi-square", "PCA first"]),
        ("feature", ["blood_pH", "knn"], "Feature", ["blood_pH", "knn"]),
        ("Recall of k-NN", [0.5], "Recall of k-NN", ["0.50"]),
    ],
)
def test_a_column(name, values, header, cells):
    assert readable(pd.DataFrame({name: values})).to_dict("list") == {header: cells}


@pytest.mark.parametrize("path", sorted(ROOT.glob("tables/*.csv")), ids=lambda path: path.stem)
def test_no_committed_table_shows_a_key(path):
    shown = readable(load(path).head(200).drop(columns="rows", errors="ignore"))  # not the queries
    assert shown.columns.is_unique
    for text in {*shown.columns, *shown.to_numpy().ravel()}:
        assert not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)+|True|False|nan|[TF][pn]", text)
        assert not re.search(r"\b(Knn|knn|c45)\b|^P [a-z]", text)


def test_text_is_escaped_and_never_cut():
    long = "word " * 40 + "end"
    html = to_html(pd.DataFrame({"<b>": ["<script>", long], "data": ["<i>", "a & b"]}))
    assert not re.search("<(b|i|script)>", html)
    assert "&lt;script&gt;" in html
    assert long in html


def test_an_empty_table_keeps_its_headers():
    assert "True positives" in to_html(pd.DataFrame({"tp": [], "metric": []}))
