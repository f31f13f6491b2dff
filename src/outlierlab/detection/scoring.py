"""The steps of `detect`: screen the cells, run the checks, rank the rows and flag them."""

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats
from outlierlab.core.errors import InputError
from outlierlab.detection.drift import FEWEST_ROWS as MIN_ROWS_FOR_CHANGE
from outlierlab.detection.methods import configured
from outlierlab.detection.ranking import rank_rows
from outlierlab.detection.result import DetectionResult, Ranking
from outlierlab.detection.screening import Screening
from outlierlab.detection.suspect_cells import CheckResult, build_cell_table, check_features
from outlierlab.detectors.consensus.detector import THRESHOLD
from outlierlab.evaluation.preparation import Numbers, numbers_for
from outlierlab.io import Table
from outlierlab.io.table import naming

MIN_ROW_COUNT = 3  # of two rows, each is as far from the other
FAULT_MARGIN = 0.001  # of the threshold, by which a faulty cell lifts its row above it


def score_table(
    table: Table,
    train: Table | None,
    method: str,
    contamination: float | str = "auto",
    n_neighbors: int | None = None,
    scale: bool = True,
) -> DetectionResult:
    """Score and flag the rows of `table`, after learning from `train` or from the table itself.

    `method` is a key from `method_named`. With `contamination="auto"`, the default method flags
    what the checks find, and any other flags its top 5%. `scale` standardizes numeric columns.
    """
    reference = train or table
    row_count = len(reference.features)
    detector = configured(method, contamination, n_neighbors)
    if row_count < MIN_ROW_COUNT:
        message = f"finding outliers needs at least {MIN_ROW_COUNT} rows, not {row_count}."
        raise InputError(f"{reference.path}: {message}")
    if n_neighbors is not None and n_neighbors >= row_count:
        raise InputError(f"{reference.path}: `n_neighbors` must be less than its {row_count} rows.")
    if not scale and detector.rescales:
        raise InputError(f"{method} always rescales the columns. Choose another `method`.")
    numbers = numbers_for(detector, Numbers.ROBUST) if scale else Numbers.UNSCALED
    by_share = detector.contamination != "auto"

    screening = Screening(table, train)
    checks = CheckResult([], np.zeros(row_count, bool), [], [])
    if not by_share:
        checks = _check_unchanged_columns(table, screening)
    with naming(table.path):
        ranking = rank_rows(detector, numbers, *screening.select_scored_columns())
    cells = build_cell_table(checks, screening.faults(), ranking.reference)

    scores = _rank_lone_codes(ranking, table, screening.lone_codes)
    cell_counts = np.bincount(cells["row"], minlength=len(scores))
    threshold, training_flags = ranking.detector.threshold_, checks.training_flags
    if by_share:
        lifted = threshold + FAULT_MARGIN * (abs(threshold) or 1) * cell_counts
        scores = np.where(cell_counts > 0, np.maximum(scores, lifted), scores)
        training_flags = ranking.training_scores > threshold
    else:
        scores = scores / (1 + scores) + THRESHOLD * (cell_counts > 0)
    false_alarm_rate = None
    if train is not None:
        false_alarm_rate = ((screening.alarms() | training_flags).sum() + 1) / (row_count + 1)
    return DetectionResult(
        table=table,
        train=train,
        method=method,
        ranking=ranking,
        by_share=by_share,
        scores=scores,
        ranks=pd.Series(scores).rank(method="min", ascending=False).to_numpy(int),
        flagged=(scores > threshold) | (cell_counts > 0),
        cells=cells,
        checked=checks.sentences,
        changed_columns=list(screening.changed),
        column_notes=screening.notes(),
        false_alarm_rate=false_alarm_rate,
    )


def _check_unchanged_columns(table: Table, screening: Screening) -> CheckResult:
    """A column that is flagged in most new rows has changed as a whole, and is left out."""
    while True:
        features, train = screening.select_scored_columns()
        checks = check_features(table, features, train)
        if train is None or len(features) < MIN_ROWS_FOR_CHANGE:
            return checks
        counts = build_cell_table(checks, [], features)["column"].value_counts()
        changed = set(counts.index[counts > len(features) / 2]) - set(screening.changed)
        if not changed:
            return checks
        for name in sorted(changed):
            screening.changed[name] = "most of its values do not fit the training rows"


def _rank_lone_codes(ranking: Ranking, table: Table, rows: list[int]) -> Floats:
    """The scores, with a code that occurs once ranked by how far out it lies."""
    scores = ranking.scores.copy()
    if rows:
        X = ranking.preparation(table.features.iloc[rows][ranking.features.columns])
        scores[rows] = np.maximum(scores[rows], -ranking.detector.score_samples(X))
    return scores
