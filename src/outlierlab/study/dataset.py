"""From a user's labelled table to the data and settings of its study."""

import math
from typing import Any

import pandas as pd

from outlierlab.core.errors import InputError
from outlierlab.evaluation.preparation import MOST_CATEGORIES
from outlierlab.evaluation.protocol import Comparison, Evaluation, Protocol
from outlierlab.io import Table

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 250_000, 25_000, 20_000_000
MAX_FOLDS, MAX_DETECTOR_ROWS = 10, 5000
MIN_CLASS_SIZE = 3
MIN_CLASS_SIZE_FOR_INTERVALS = 20  # the t intervals are unreliable for a smaller class
MIN_CLASS_SIZE_FOR_FOLD_METRICS = 100  # the folds of a smaller class are pooled
REPEATS_BY_SIZE = [(5_000, 250_000, 10), (20_000, 1_000_000, 3)]
"""(max_rows, max_cells, repeats), which bound the run time. A larger table gets one repeat."""


class StudySettings(Evaluation):
    cells: int  # sizes the jobs on a cluster


def prepare_dataset(table: Table, *outliers: str) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The features and, last, whether each row is an outlier; and what the report says of them."""
    assert table.labels is not None
    has_label, outlier = table.labels.notna(), " or ".join(outliers)
    features, y = table.features[has_label], table.labels[has_label].isin(outliers)
    n, d = features.shape
    if n > MAX_ROWS or d > MAX_COLUMNS or n * d > MAX_CELLS:
        raise InputError(
            f"{table.path}: a study takes at most {MAX_ROWS:,} rows, "
            f"{MAX_COLUMNS:,} features and "
            f"{MAX_CELLS:,} cells, and this is {n:,} by {d:,}. Use a sample, or "
            "`outlierlab detect`."
        )
    if (minority_count := min(y.sum(), (~y).sum())) < MIN_CLASS_SIZE:
        raise InputError(
            f"{table.path}: cross-validation needs {MIN_CLASS_SIZE} rows of "
            f"{outlier!r} and as many "
            f"others, but one side has {minority_count}. Try `outlierlab detect`."
        )
    encoded_rows, width = _compute_encoded_shape(features)
    if width > MAX_COLUMNS or encoded_rows * width > MAX_CELLS:
        raise InputError(
            f"{table.path}: detectors need a column for each category, which makes {width:,} "
            f"columns and {encoded_rows * width:,} cells. A study takes at most "
            f"{MAX_COLUMNS:,} and {MAX_CELLS:,}. Use a sample, or "
            "leave out nominal columns with `ignore`."
        )
    data = pd.DataFrame({name: _sort_categories(column) for name, column in features.items()})
    others = [name for name in table.labels.dropna().unique() if name not in outliers]
    notes = [
        *table.summary(),
        f"Outliers: {outlier!r}, {y.sum():,} rows against the other {(~y).sum():,}.",
    ]
    if y.mean() > 0.5:
        notes.append("They are the majority, which detectors without labels cannot know.")
    if minority_count < MIN_CLASS_SIZE_FOR_INTERVALS:
        notes.append(
            f"With only {minority_count} rows on one side, the intervals and tests are rough."
        )
    if not has_label.all():
        notes.append(f"Left out {(~has_label).sum():,} rows that have no label.")
    duplicate_count = int(data.duplicated().sum())
    notes.append(
        f"{duplicate_count:,} rows are duplicates, equal to an earlier one in every feature."
    )
    if duplicate_count:
        notes[-1] += (
            " They are kept, so a test row may have a twin in training, which flatters k-NN."
        )
    about = {
        "file": table.path.name,
        "outlier": outlier,
        "normal": others[0] if len(others) == 1 else "the rest",
        "positive": "outlier",
        "n_rows": n,
        "n_outliers": int(y.sum()),
        "notes": notes,
        "unit": table.unit,
        "lines": table.lines[has_label.to_numpy()].tolist(),
    }
    return pd.concat([data, y], axis=1).reset_index(drop=True), about


def _compute_encoded_shape(features: pd.DataFrame) -> tuple[int, int]:
    """The shape of a fold's training sample and test rows, once `Preparation` has encoded them."""
    width = sum(
        min(column.nunique(), MOST_CATEGORIES) + 2 if column.dtype == "category" else 1
        for _, column in features.items()
    )  # the 2 are for rare categories and for a missing one
    return min(len(features), MAX_DETECTOR_ROWS + math.ceil(len(features) / MAX_FOLDS)), width


def _sort_categories(column: pd.Series) -> pd.Series:
    """The order of categories breaks ties, so it must not depend on the file's format."""
    if column.dtype != "category":
        return column
    used = sorted(column.dropna().unique(), key=lambda name: (name.casefold(), name))
    return column.cat.set_categories(used)


def choose_settings(
    data: pd.DataFrame, n_features: int | None, repeats: int | None, seed: int
) -> StudySettings:
    """The protocol of docs/own-data.md, for a table from `prepare_dataset`."""
    n, d = len(data), data.shape[1] - 1
    if n_features is not None and n_features > d:
        raise InputError(f"`n_features` is {n_features}, but the table has only {d}.")
    default_repeats = next(
        (count for rows, cells, count in REPEATS_BY_SIZE if n <= rows and n * d <= cells), 1
    )
    protocol = Protocol(
        folds=min(MAX_FOLDS, n),
        repeats=default_repeats if repeats is None else repeats,
        n_features=min(5, math.ceil(d / 2)) if n_features is None else n_features,
        missing="keep",
        stratified=True,
        averaging="pooled"
        if data.iloc[:, -1].value_counts().min() < MIN_CLASS_SIZE_FOR_FOLD_METRICS
        else "per_fold",
        decision_table="3.4",  # 3.6's depends on the row order, and buries a rare class
        ranking="inside",
        gini="coefficient",
    )
    is_small = n <= 1000 and default_repeats == 10  # detectors cost more than classifiers
    comparison = Comparison(
        repeats=min(protocol.repeats, 3) if is_small else 1, max_rows=MAX_DETECTOR_ROWS
    )
    cells = max(n * d, math.prod(_compute_encoded_shape(data.iloc[:, :-1])))
    return StudySettings(
        seed=seed, margin=1, alpha=0.05, cells=cells, protocol=protocol, comparison=comparison
    )
