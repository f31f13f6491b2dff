"""Detection on a user's tables: reading them, and the results to show or write."""

import os
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from outlierlab.core.errors import InputError
from outlierlab.detection.csv_output import explained_rows, list_flagged_cells, own_names
from outlierlab.detection.explanation import explain_rows, find_suspect_columns
from outlierlab.detection.methods import method_named
from outlierlab.detection.result import DetectionResult
from outlierlab.detection.scoring import score_table
from outlierlab.detection.summary import format_headline, list_notes
from outlierlab.evaluation.statistics import auc_of, average_precision
from outlierlab.io import Table, read_table
from outlierlab.io.dataframe import frame_table
from outlierlab.io.table import UnknownColumn, column_position

ID_LENGTH = 40  # characters shown, to leave room for the reason

Source: TypeAlias = pd.DataFrame | str | os.PathLike[str]


def detect(
    table: Source,
    train: Source | None = None,
    method: str = "consensus",
    contamination: float | str = "auto",
    **reading: Any,
) -> pd.DataFrame:
    """Find the rows of a table that stand out, and the cells that make them do so.

    Parameters
    ----------
    table : DataFrame or path
        It may have text and missing values. A DataFrame's numeric and categorical columns are all
        features. Dates, and text that is mostly distinct, are set aside.
    train : DataFrame or path, optional
        Clean rows from which to learn what is normal. Columns are matched by name.
    method : str, default="consensus"
        A key of `DETECTORS`, "isolation_forest" or "one_class_svm".
    contamination : "auto" or float, default="auto"
        With "auto", the default method flags what its checks find, and other methods flag
        the top 5%. A share, above 0 and at most 0.5, flags that top share.
    **reading
        Keywords of `read_table`, such as `ignore` and `missing`, for a table given by its path.

    Returns
    -------
    DataFrame
        On the table's index, with `score`, `rank` (1 is the most outlying), `is_outlier`, `column`
        (the most suspect one), `expected` (for that column) and `reason`. Flagged rows and the 100
        most unusual have a reason. With other methods than Consensus, only those have a `column`.
        Its `attrs` hold a `headline`, `column_notes` on whole columns, and further `notes`.

    Examples
    --------
    >>> bills = pd.DataFrame({"net": np.arange(200) % 97 + 50, "shipping": np.arange(200) % 13})
    >>> bills["total"] = bills.net + bills.shipping
    >>> bills.loc[61, "total"] = 102
    >>> detect(bills).query("is_outlier").reason.to_dict()
    {61: 'total = 102; expected about 120 from net and shipping'}
    """
    result = _score_sources(table, train, method, contamination, reading)
    explained = suspects = explain_rows(result, explained_rows(result))
    if result.ranking.detector.explains_quickly:
        suspects = find_suspect_columns(result, np.arange(len(result.scores)))
    rows = pd.DataFrame(
        {"score": result.scores, "rank": result.ranks, "is_outlier": result.flagged}
    ).assign(column=suspects["column"], expected=suspects["expected"], reason=explained["reason"])
    if isinstance(table, pd.DataFrame):
        rows = _restore_column_labels(rows, table, result).set_axis(table.index)
    rows.attrs = _describe_run(result)
    return rows


def detect_cells(
    table: Source,
    train: Source | None = None,
    method: str = "consensus",
    contamination: float | str = "auto",
    **reading: Any,
) -> pd.DataFrame:
    """Find the suspect cells of the rows that `detect` flags, which has the same parameters.

    Returns
    -------
    DataFrame
        One line for each cell, with `row` (a DataFrame's index label, or a file's row counted from
        0), `column`, `value`, `expected`, `check` and `reason`. `attrs` are as for `detect`.

    Examples
    --------
    >>> bills = pd.DataFrame({"net": np.arange(200) % 97 + 50, "shipping": np.arange(200) % 13})
    >>> bills["total"] = bills.net + bills.shipping
    >>> bills.loc[61, "total"] = 102
    >>> detect_cells(bills).drop(columns="reason")
       row column  value  expected check
    0   61  total  102.0     120.0  rule
    """
    result = _score_sources(table, train, method, contamination, reading)
    cells = list_flagged_cells(result)
    if isinstance(table, pd.DataFrame):
        labels = table.index.to_flat_index()[cells["row"]]
        cells = _restore_column_labels(cells, table, result).assign(row=labels)
    cells.attrs = _describe_run(result)
    return cells


def _score_sources(
    table: Source,
    train: Source | None,
    method: str,
    contamination: float | str,
    reading: dict[str, Any],
) -> DetectionResult:
    method = method_named(method)
    reference = None if train is None else _read_source(train, "train", None, reading)
    scored = _read_source(table, "table", reference, reading)
    return score_table(scored, reference, method, contamination)


def _read_source(source: Source, title: str, like: Table | None, reading: dict[str, Any]) -> Table:
    if isinstance(source, pd.DataFrame):
        if reading:
            raise InputError(f"`{min(reading)}` applies to files, but {title} is a DataFrame.")
        return frame_table(source, title, like)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"{title} must be a DataFrame or a path, not {type(source).__name__}.")
    return read_table(source, like=like, lenient=True, **reading)


def _restore_column_labels(
    found: pd.DataFrame, frame: pd.DataFrame, result: DetectionResult
) -> pd.DataFrame:
    """`column` holds names as text, but a DataFrame's labels may be numbers or tuples."""
    labels = pd.Series(list(frame.columns), result.table.names, dtype=object)
    if labels.tolist() == result.table.names:
        return found
    return found.assign(column=labels.reindex(found["column"]).to_numpy())


def _describe_run(result: DetectionResult) -> dict[str, Any]:
    return {
        "headline": format_headline(result),
        "column_notes": result.column_notes,
        "notes": list_notes(result),
    }


def read_tables(
    path: Path, train_path: Path | None, label: str | None, **settings: Any
) -> tuple[Table, Table | None]:
    """The table to score, and the training table, which then decides what the features are.

    `settings` are keywords of `read_table`.
    """
    settings["lenient"] = True
    if train_path is None:
        return read_table(path, label, **settings), None
    left_out = [*settings.pop("ignore", ()), *filter(None, [label])]
    absent: list[str] = []
    if any(column.isdecimal() for column in left_out):  # positions count in the table to score
        here, there = (
            read_table(path, label, left_out, **settings),
            read_table(train_path, **settings),
        )
        if here.has_header and there.has_header:
            left_out = [here.names[column_position(column, here.names)] for column in left_out]
        elif len(there.names) < len(here.names) and label:
            absent.append(label)
    while True:  # the training file need not have the label, or a column that is to be ignored
        try:
            train = read_table(train_path, None, set(left_out) - set(absent), **settings)
            break
        except UnknownColumn as error:
            if error.column not in left_out or error.column in absent:
                raise
            absent.append(error.column)
    return read_table(path, label, absent, **settings, like=train), train


def quality(result: DetectionResult, outliers: list[str], guessed: bool) -> str:
    """A sentence on how well the scores find the rows of the classes `outliers`."""
    labels = result.table.labels
    assert labels is not None
    known = labels.notna().to_numpy()
    truth, scores = labels.isin(outliers).to_numpy()[known], result.scores[known]
    why = ", because it is the rarest; `outlier` names another" if guessed else ""
    return (
        f"ROC AUC {auc_of(truth, scores).estimate:.3f}, average precision "
        f"{average_precision(truth, scores):.3f} (chance: 0.5 and {truth.mean():.3f}), "
        f"taking {' and '.join(map(repr, outliers))} as the outlier class{why}."
    )


def top_rows(result: DetectionResult, count: int) -> pd.DataFrame:
    """The `count` highest-result rows as they are shown, with columns that identify them."""
    table, rows = result.table, result.get_top_rows(count)
    aside = table.set_aside
    ids = [name for name in aside if aside[name] == "identifier"][:2]
    if not ids:  # a column whose values mostly differ will do
        ids = [name for name in aside if 2 * table.text[name].nunique() > len(table.text)][:1]
    columns: dict[str, Any] = {"rank": result.ranks[rows], "line": table.lines[rows]}
    for name, title in zip(ids, own_names(ids), strict=True):
        columns[title] = table.text[name].iloc[rows].fillna("").str[:ID_LENGTH].tolist()
    columns["score"] = [f"{score:.4g}" for score in result.scores[rows]]
    flag_name = "in_top" if result.by_share else "is_outlier"
    columns[flag_name] = ["yes" if flag else "no" for flag in result.flagged[rows]]
    return pd.DataFrame(columns | {"reason": explain_rows(result, rows)["reason"].tolist()})
