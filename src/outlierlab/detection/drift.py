"""Columns that differ as a whole from the training table's."""

import numpy as np
import pandas as pd
from scipy import stats

from outlierlab.core.scaling import NOISE
from outlierlab.detection.checks.table import sample_rows
from outlierlab.detection.invalid_cells import lone, unseen
from outlierlab.detection.wording import rounded, shown
from outlierlab.io.table import some

FEWEST_ROWS = 20  # in each table; with fewer, a change is not told from a few odd rows
MANY = 0.3  # of the rows: more than this is the column's doing, and no longer a row's
USUAL = [0.05, 0.95]  # a median beyond these training quantiles has shifted: 1.6 deviations
MIN_SHIFT = 0.1  # from 0.5, in the probability that a new value exceeds a training value
SHIFT_P_VALUE = 1e-4


def change(column: pd.Series, train: pd.Series) -> str | None:
    """How the column was emptied, shifted or given new categories; None if it was not."""
    if min(len(column), len(train)) < FEWEST_ROWS:
        return None
    blank, was_blank = column.isna().mean(), train.isna().mean()
    if blank - was_blank > MANY:
        return f"it is empty in {blank:.0%} of the rows, against {was_blank:.0%} in training"
    if column.dtype == "category":
        new = unseen(column, train)
        if new.mean() - lone(train).mean() <= MANY:
            return None
        names = some(map(repr, sorted(column[new].unique())), 5)
        return f"{new.mean():.0%} of the rows have a new category ({names})"
    if min(column.count(), train.count()) < FEWEST_ROWS:
        return None
    median, before = column.median(), train.median()
    low, high = np.nanquantile(train, USUAL)
    if low - NOISE * abs(low) <= median <= high + NOISE * abs(high):
        return None
    return _compare_medians(median, before)


def describe_shift(column: pd.Series, train: pd.Series) -> str | None:
    """A clear shift that is too small for `change`, so that the column is still scored."""
    if column.dtype == "category" or min(column.count(), train.count()) < FEWEST_ROWS:
        return None
    new, old = (each.iloc[sample_rows(each.notna().to_numpy())] for each in (column, train))
    test = stats.mannwhitneyu(new, old)
    if test.pvalue > SHIFT_P_VALUE or abs(test.statistic / len(new) / len(old) - 0.5) < MIN_SHIFT:
        return None
    return _compare_medians(column.median(), train.median())


def _compare_medians(median: float, before: float) -> str:
    now, then = shown(rounded(median, before)), shown(rounded(before, median))
    return f"its median is {now}, against {then} in training"
