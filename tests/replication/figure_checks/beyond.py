"""The figures of wide tables and rare outliers."""

import pandas as pd
from matplotlib.axes import Axes

from tests.display import readers as r
from tests.display.readers import assert_shows, read, title, ylabel
from tests.replication.figure_checks import checks, interval, named


@checks("wide_selection", "feature_selection")
def check_wide_selection(figure, table):
    t = table[(table.experiment == "wide_selection") & (table.selector != "none")]
    rows = t.data + t.n_features.map(": {:.0f} of ".format) + t.d.map("{:,.0f}".format)
    keys = named(t.classifier), named(t.selector), rows
    assert_shows(read(figure, r.dots, title), *keys, t.gain, t.gain_low, t.gain_high)


@checks("rarity", "rarity")
def check_rarity(figure, table):
    table = table[table.metric.isin(["informedness", "auc"])]
    classifiers, detectors = (table[(table["mode"] == "supervised") == s] for s in (True, False))
    backdrops = [
        classifiers.assign(panel=name, series=classifiers.method)
        for name in detectors.method.unique()
    ]
    t = pd.concat([detectors.assign(panel=detectors.method, series=detectors["mode"]), *backdrops])
    keys = named(t.panel), named(t.metric), named(t.series), 100 * t.share
    assert_shows(read(figure, r.curves, Axes.get_title, ylabel), *keys, *interval(t))
