"""The page on one detector's findings: what stands out, plots of why, and the rows."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from outlierlab.core.arrays import Indices, Mask
from outlierlab.core.replacing import replacing
from outlierlab.detection.explanation import explain_rows, find_suspect_columns, list_cells
from outlierlab.detection.plots import category_counts, numeric_plot
from outlierlab.detection.result import DetectionResult
from outlierlab.detection.summary import format_headline, format_methods_sentence
from outlierlab.display.pages import render
from outlierlab.io import Table

MAX_PLOT_COUNT, OPEN_PLOT_COUNT = 30, 6  # findings with a picture, and those not folded away
RUNNER_UP_COUNT = 20  # unflagged rows that are listed after the flagged ones
MAX_LISTED_CELLS = 40_000  # with more, a phone sorts the table slowly
OWN_CELLS = 4  # in each row of the table: rank, line, reason and score
MAX_LOOKUP_CELLS = 500_000  # whose text the page holds, so that any line can be looked up
MAX_LOOKUP_ROWS = 300_000  # whose ranks it holds
MAX_COUNTED_CELLS = 2_000_000  # explained for the count by column, which must stay quick
MAX_POINT_COUNT = 2000  # more would only hide one another in a plot
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff](?=[^\\w]*(?:[0-9A-Za-z]|$))")


def write_report(result: DetectionResult, notes: Sequence[str], path: Path) -> None:
    """Write one HTML file that needs no other, with the `notes` at its end."""
    table, flagged_count = result.table, int(result.flagged.sum())
    row_count, column_count = len(table.lines), len(table.names)
    max_count = max(OPEN_PLOT_COUNT, MAX_LISTED_CELLS // (column_count + OWN_CELLS))
    rows = result.get_top_rows(min(max_count, flagged_count + RUNNER_UP_COUNT))
    has_all_cells = row_count * column_count <= MAX_LOOKUP_CELLS
    text = _read_original_text(table, np.arange(row_count) if has_all_cells else rows)
    findings = explain_rows(result, rows).assign(
        row=rows,
        rank=result.ranks[rows],
        line=table.lines[rows],
        score=result.scores[rows],
        is_flagged=result.flagged[rows],
    )
    findings["reason"] = findings["reason"].map(_keep_left_to_right)
    marked = list_cells(result, rows[result.flagged[rows]]).groupby("row")["column"].agg(list)
    findings["marked"] = [marked.get(row, []) for row in rows]
    max_counted = MAX_COUNTED_CELLS // result.ranking.X.shape[1]
    counted = find_suspect_columns(result, result.get_top_rows(min(flagged_count, max_counted)))
    lookup = {
        "lines": table.lines[:MAX_LOOKUP_ROWS].tolist(),
        "ranks": result.ranks[:MAX_LOOKUP_ROWS].tolist(),
        "flagged": np.flatnonzero(result.flagged[:MAX_LOOKUP_ROWS]).tolist(),
        "cells": text.to_numpy().tolist() if has_all_cells else [],
        "names": table.names,
        "rowCount": row_count,
    }
    page = render(
        "detection.html",
        file=table.path.name,
        unit=table.unit,
        headline=_keep_left_to_right(format_headline(result)),
        column_notes=result.column_notes,
        checked=result.checked,
        methods_sentence=format_methods_sentence(result),
        by_share=result.by_share,
        compared_with=result.ranking.detector.compared_with,
        n_flagged=flagged_count,
        n_counted=len(counted),
        train=result.train and result.train.path.name,
        sample=len(result.ranking.reference) > MAX_POINT_COUNT and MAX_POINT_COUNT,
        by_column=[(name, n, False) for name, n in counted["column"].value_counts().items()],
        leading=list(_pictures(result, findings[: min(flagged_count, MAX_PLOT_COUNT)])),
        open_count=OPEN_PLOT_COUNT,
        names=table.names,
        numeric=set(table.features.select_dtypes("number")),
        listed=list(
            zip(findings.to_dict("records"), text.loc[rows].to_dict("records"), strict=True)
        ),
        sort_values=table.features.select_dtypes("number").iloc[rows].to_dict("index"),
        lookup=lookup,
        notes=notes,
    )
    with replacing(path.resolve()) as partial:
        partial.write_text(page, "utf-8")


def _read_original_text(table: Table, rows: Indices) -> pd.DataFrame:
    """These rows' cells as the file has them, indexed by position."""
    assert table.original is not None
    rows, parts, start = np.sort(rows), [], 0
    for batch in table.original():
        chosen = rows[(start <= rows) & (rows < start + batch.num_rows)]
        columns = [
            column.cast(pa.string()).fill_null("") for column in batch.take(chosen - start).columns
        ]
        parts.append(pa.table(columns, names=table.names).to_pandas().set_axis(chosen))
        start += batch.num_rows
    return pd.concat(parts)


def _keep_left_to_right(sentence: str) -> str:
    """Add a mark after each right-to-left name, which would otherwise capture the next number."""
    return RIGHT_TO_LEFT.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", sentence)


def _drawn(result: DetectionResult, leading: Indices) -> tuple[pd.DataFrame, Mask]:
    """The rows to draw, the `leading` ones first; and which are flagged.

    The unflagged ones are training rows if there are any, since expected values come from those.
    """
    features = result.ranking.features
    rows = np.append(leading, np.setdiff1d(_sample(len(features)), leading))
    if result.train is None:
        return features.iloc[rows], result.flagged[rows]
    rows = rows[result.flagged[rows] | np.isin(rows, leading)]
    training = result.train.features.iloc[_sample(len(result.train.features))]
    drawn = pd.concat([features.iloc[rows], training[features.columns]])
    kinds = dict.fromkeys(features.select_dtypes("category"), "category")
    return drawn.astype(kinds), np.pad(result.flagged[rows], (0, len(training)))


def _sample(n_rows: int) -> Indices:
    """Random rows, since evenly spaced ones could follow a file's rhythm."""
    return np.random.default_rng(0).choice(n_rows, min(n_rows, MAX_POINT_COUNT), replace=False)


def _pictures(result: DetectionResult, leading: pd.DataFrame) -> Iterator[dict[Any, Any]]:
    """Each finding that names a cell, with a `plot` of numbers or the `counts` of categories."""
    drawn, flagged = _drawn(result, leading["row"].to_numpy())
    for at, each in enumerate(leading.to_dict("records")):
        if pd.isna(name := each["column"]):
            continue
        if drawn[name].dtype == "category":
            compared = (result.train or result.table).features[name]
            yield each | {"plot": None, "counts": category_counts(compared, drawn[name].iloc[at])}
        else:
            arguments = drawn, flagged, at, name, each["expected"], each["predictors"]
            plot = numeric_plot(*arguments, is_exact=each["check"] == "rule")
            yield each | {"plot": plot}
