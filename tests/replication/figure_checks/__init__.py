"""For each figure, a check of what it plots against its tables."""

import yaml
from matplotlib.text import Text

from outlierlab.core.files import load
from outlierlab.display.catalog import read_catalog
from outlierlab.display.names import display
from outlierlab.replication import FIGURE_CATALOGS
from tests.conftest import ROOT

CATALOG = read_catalog(FIGURE_CATALOGS, yaml.safe_load((ROOT / "config.yaml").read_text()))
ABOUT = {"normal": "benign", "outlier": "malignant", "positive": "normal"}
MAIN = ["knn_distance", "antihub", "relative_density", "iqr", "isolation_forest"]
CHECKS = {}


def checks(name, *tables, **options):
    """Registers the check of a figure. It names the tables itself, and so tests the catalogue."""

    def register(function):
        def check(figure):
            function(figure, *map(committed, tables), **options)
            assert_legible(figure)

        CHECKS[name] = check
        return function

    return register


def assert_legible(figure):
    """It fits a journal's text width, with no text under 8 points and nothing cut off."""
    figure.draw_without_rendering()
    width, height = figure.get_size_inches()
    assert width <= 170 / 25.4
    assert min(text.get_size() for text in figure.findobj(Text) if text.get_text()) >= 8
    assert not any(
        "$" in text.get_text() for text in figure.findobj(Text)
    )  # subscripts are smaller
    ink, slack = figure.get_tightbbox(), 0.01  # inches
    assert min(ink.x0, ink.y0, width - ink.x1, height - ink.y1) > -slack


def committed(table):
    return load(ROOT / f"tables/{table}.csv")


def named(column):
    return column.map(display)


def percent(metrics):
    return named(metrics) + " (%)"


def interval(t):
    return t.estimate, t.low, t.high
