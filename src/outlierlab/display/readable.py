"""A tidy table as text for readers: headers in words, keys by their names, numbers rounded."""

import re

import numpy as np
import pandas as pd

from outlierlab.display.names import display

WORDS = {
    # Headers
    "added": "Irrelevant columns added",
    "dataset": "Data set",
    "dataset_count": "Data sets",
    "fn": "False negatives",
    "fp": "False positives",
    "friedman_p": "Friedman's p",
    "gain_high": "Gain, upper limit",
    "gain_low": "Gain, lower limit",
    "high": "Upper limit",
    "id": "ID",
    "is_default": "Default",
    "is_tuned": "Tuned",
    "k_fraction": "k as a fraction of the rows",
    "k_setting": "Choice of k",
    "kept_share": "Folds that keep it",
    "low": "Lower limit",
    "missing": "Missing values",
    "n_features": "Features kept",
    "p_differs": "p (differs)",
    "p_equivalent": "p (equivalent)",
    "p_holm": "p (Holm)",
    "p_no_gain": "p (gain under the margin)",
    "p_value": "p",
    "published": "Reported",
    "seed_high": "Highest seed",
    "seed_low": "Lowest seed",
    "seed_share": "Seeds with a positive difference",
    "share": "Share of outliers",
    "tn": "True negatives",
    "tp": "True positives",
    "weka": "Weka release",
    # Keys in cells
    "knn_fences": "Fences on k-NN distances",
    "nearest_over_farthest": "Nearest distance / farthest",
    "share_never_neighbour": "Share that is nobody's neighbour",
    "spearman_with_centre_distance": "Spearman with distance from the centre",
    "student_t": "Student's t",
}
KEYED = {
    "against", "averaging", "check", "classifier", "data", "dataset", "design", "detector",
    "distribution", "experiment", "family", "figure", "gini", "kind", "method", "metric", "missing",
    "mode", "phase", "predictor", "ranking", "rule", "selector", "setting", "subject", "subset",
    "table", "threshold",
}  # fmt: skip
"""Columns of keys. Text in any other column may be a user's, and is shown as it is."""
SHARES = {"share", "seed_share", "kept_share"}
LABELS = {"weka", "seed", "year"}  # numbers that name something
TIMES = {"seconds", "milliseconds", "lower_quartile", "upper_quartile"}
P_VALUES = {"p", "friedman_p", "p_holm", "p_value", "p_differs", "p_equivalent", "p_no_gain"}
LEAST_P = 0.001  # a smaller p is shown as a bound


def readable(table: pd.DataFrame, digits: int = 2) -> pd.DataFrame:
    """The table as plain text, with `digits` decimals unless a column's kind calls for others."""
    if "stratified" in table:  # among settings, this column names a release
        table = table.rename(columns={"decision_table": "weka"})
    timed = "metric" in table and set(table.metric) == {"seconds"}
    times = TIMES | {"estimate", "low", "high"} if timed else TIMES
    columns = [_cells(str(name), column, digits, name in times) for name, column in table.items()]
    text = pd.DataFrame(dict(enumerate(columns)), dtype=object)
    return text.set_axis([_words(str(name)) for name in table], axis="columns")


def _words(key: str) -> str:
    """The name of a key. A symbol such as k, and text that is no key, stay as they are."""
    if not re.fullmatch(r"[a-z][a-z0-9_]+", key):
        return key
    return WORDS.get(key, display(key))


def _cells(name: str, column: pd.Series, digits: int, is_time: bool) -> list[str]:
    # Counts are read as floats if one of them is missing.
    whole = pd.api.types.is_float_dtype(column) and (column.dropna() % 1 == 0).all()

    def text(value: object) -> str:
        if pd.isna(value) is True:
            return ""
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if isinstance(value, int | float | np.integer | np.floating):
            decimals = 0 if whole or isinstance(value, int | np.integer) else digits
            return _number(name, float(value), decimals, is_time).replace("-", "\N{MINUS SIGN}")
        return _words(str(value)) if name in KEYED else str(value)

    return [text(value) for value in column]


def _number(name: str, value: float, decimals: int, is_time: bool) -> str:
    if name in P_VALUES:
        return f"< {LEAST_P}" if value < LEAST_P else f"{value:.3f}"
    if name in SHARES:
        return f"{round(100 * value, 1):g}%"
    if name in LABELS:
        return f"{value:.15g}"
    if is_time:  # times differ by powers of ten, so they get significant digits
        return np.format_float_positional(value, 3, fractional=False, trim="-")
    return f"{value:z,.{decimals}f}"
