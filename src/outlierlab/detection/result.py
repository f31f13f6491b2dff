"""What one run of `detect` found. Every output is a function of this."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.detectors import Detector
from outlierlab.evaluation.preparation import Preparation
from outlierlab.io import Table


@dataclass(frozen=True)
class Ranking:
    """A detector's scores, and what is needed to explain them."""

    detector: Detector
    preparation: Preparation
    features: pd.DataFrame  # the scored columns, with NaN for codes for missing values
    reference: pd.DataFrame  # the same columns of the rows that the detector learnt from
    X: Floats  # `features`, as the detector saw them
    scores: Floats
    training_scores: Floats  # with a training table, from fits that left each row out
    sample_size: int


@dataclass(frozen=True)
class DetectionResult:
    """`scores`, `ranks` and `flagged` have one entry for each row of `table`."""

    table: Table
    train: Table | None
    method: str
    ranking: Ranking
    by_share: bool  # whether a top share is flagged, instead of what the checks find
    scores: Floats  # higher is more outlying
    ranks: Indices  # equal scores share the best rank
    flagged: Mask
    cells: pd.DataFrame  # the suspect cells, with the columns of `suspect_cells.COLUMNS`
    checked: list[str]  # sentences on what the checks examined
    changed_columns: list[str]  # since training
    column_notes: list[str]
    false_alarm_rate: float | None  # for new rows that are like the training rows

    def get_top_rows(self, count: int) -> Indices:
        """The positions of the `count` highest-scoring rows, the highest first."""
        rows = np.flatnonzero(self.ranks <= count)
        return rows[np.argsort(self.ranks[rows], kind="stable")][:count]
