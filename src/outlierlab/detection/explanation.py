"""For each row, its most suspect cell, the value expected there, and a sentence that says so."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Indices
from outlierlab.detection.checks.table import NumericColumn
from outlierlab.detection.result import DetectionResult, Ranking
from outlierlab.detection.suspect_cells import COLUMNS
from outlierlab.detection.wording import MOST_LISTED, cell, comparison

BATCH_CELLS = 200_000  # explained at a time, so that the work stays in the processor's cache
MIN_SHARE = 0.2  # a further column with less of the score would only distract


def find_suspect_columns(result: DetectionResult, rows: Indices) -> pd.DataFrame:
    """Each row's most suspect `column` and its `expected` value, with no loop over the rows."""
    positions, expected = [np.empty(0, int)], [np.empty(0)]
    ranked = _select_ranked_rows(result, rows)
    for _, shares, typical in _explain_batches(result.ranking, ranked):
        worst, is_explained = shares.argmax(axis=1), shares.any(axis=1)
        positions.append(np.where(is_explained, worst, -1))
        expected.append(np.where(is_explained, typical[np.arange(len(worst)), worst], np.nan))
    names = pd.Categorical.from_codes(np.concatenate(positions), result.ranking.features.columns)
    found = pd.DataFrame({"column": names.astype("str"), "expected": np.concatenate(expected)})
    found = found.set_axis(ranked).dropna(subset="column")
    for name, group in found.groupby("column")["expected"]:
        if column := _summarize_column(result.ranking, str(name)):
            found.loc[group.index, "expected"] = column.make_possible(group.to_numpy(float))
    cells = result.cells.drop_duplicates("row").set_index("row")[["column", "expected"]]
    return pd.concat([found, cells[~cells.index.isin(found.index)]]).reindex(rows)


def list_cells(result: DetectionResult, rows: Indices) -> pd.DataFrame:
    """The suspect cells of `rows`, or for a row without one, the cells that drive its score."""
    records = list(_describe_scores(result, _select_ranked_rows(result, rows)))
    ranked, flagged = pd.DataFrame(records, columns=COLUMNS), result.cells
    cells = pd.concat([ranked.astype({"row": int}), flagged[flagged["row"].isin(rows)]])
    return cells.drop_duplicates(["row", "column"]).sort_values("row", kind="stable")


def explain_rows(result: DetectionResult, rows: Indices) -> pd.DataFrame:
    """Each row's first cell from `list_cells`, with a `reason` that covers its other cells too."""
    cells = list_cells(result, rows)
    reasons: dict[int, list[str]] = {}
    for row, reason in zip(cells["row"].tolist(), cells["reason"].tolist(), strict=True):
        reasons.setdefault(row, []).append(reason)
    is_empty = result.ranking.features.iloc[rows].isna().all(axis=1).tolist()
    texts = [
        _join_reasons(reasons.get(row, ["nothing to score" if empty else "no cell stands out"]))
        for row, empty in zip(rows.tolist(), is_empty, strict=True)
    ]
    return cells.drop_duplicates("row").set_index("row").reindex(rows).assign(reason=texts)


def _join_reasons(reasons: list[str]) -> str:
    if len(reasons) > MOST_LISTED:
        reasons = [*reasons[:MOST_LISTED], f"And {len(reasons) - MOST_LISTED:,} more"]
    return ". ".join(reasons)


def _summarize_column(ranking: Ranking, name: str) -> NumericColumn | None:
    """None for a nominal column, and for one that is empty in the reference rows."""
    values = ranking.reference[name]
    if values.dtype == "category" or values.isna().all():
        return None
    return NumericColumn(name, values.to_numpy(float), np.ones(len(values), bool))


def _select_ranked_rows(result: DetectionResult, rows: Indices) -> Indices:
    """The rows whose reason is the detector's: all but those flagged only for a suspect cell."""
    is_ranked = ~np.isin(rows, result.cells["row"])
    if result.by_share:
        is_ranked |= result.ranking.scores[rows] > result.ranking.detector.threshold_
    return rows[is_ranked]


def _explain_batches(
    ranking: Ranking, rows: Indices
) -> Iterator[tuple[Indices, Floats, np.ndarray]]:
    """Some rows, each column's share of their scores, and the columns' typical values."""
    size = max(1, BATCH_CELLS // ranking.X.shape[1])
    for start in range(0, len(rows), size):
        batch = rows[start : start + size]
        reasons = ranking.detector.explain_rows(ranking.X[batch])
        shares, typical = ranking.preparation.decode(reasons)
        shares[ranking.features.iloc[batch].isna().to_numpy()] = 0
        yield batch, shares, typical


def _describe_scores(result: DetectionResult, rows: Indices) -> Iterator[tuple[Any, ...]]:
    """A record of COLUMNS for each cell with a large share of its row's score."""
    ranking = result.ranking
    names, owners = ranking.features.columns, ranking.preparation.owners

    summarize_column = cache(partial(_summarize_column, ranking))

    @cache
    def count_categories(position: int) -> dict[str, int]:
        return ranking.reference.iloc[:, position].value_counts().to_dict()

    @cache
    def list_predictors(position: int) -> list[int]:
        encoded = ranking.detector.predictors(int(owners.searchsorted(position)))
        return list(dict.fromkeys(owners[encoded].tolist()))

    for batch, all_shares, all_typical in _explain_batches(ranking, rows):
        all_values = ranking.features.iloc[batch].to_numpy()
        for row, shares, values, typical in zip(
            batch.tolist(), all_shares, all_values, all_typical, strict=True
        ):
            positions = np.flatnonzero((shares > 0) & (shares >= min(MIN_SHARE, shares.max())))
            for j in sorted(positions.tolist(), key=lambda j: -shares[j]):
                reason, predictors = cell(names[j], values[j]), []
                if isinstance(values[j], str):
                    count = count_categories(j).get(values[j], 0)
                    reason += f", as in {count:,} of {len(ranking.reference):,} rows compared"
                else:
                    is_usable = pd.notna(values) & (shares == 0)  # a suspect cell predicts nothing
                    predictors = [names[k] for k in list_predictors(j) if is_usable[k]]
                    if column := summarize_column(names[j]):
                        (typical[j],) = column.make_possible(np.array([typical[j]]))
                    kind = ranking.detector.compared_with
                    reason += f"; {comparison(values[j], typical[j], kind, predictors)}"
                yield row, names[j], values[j], typical[j], result.method, reason, tuple(predictors)
