"""Cells that are suspect by a plain rule, whatever a detector makes of their rows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.robust import GAP
from outlierlab.evaluation.preparation import category_positions

_NINES = [float("9" * n + end) for n in range(2, 13) for end in ("", ".9", ".99")]
_REPEATS = [float(digit * n) for digit in "12345678" for n in range(3, 13)]
CODES = np.outer([1, -1], _NINES + _REPEATS).ravel()
LEAST_LONE_CODE = 999  # a smaller one, such as 99 or 222, may be chance unless it recurs
FEWEST_OTHERS = 5  # values, to say that a code lies far from them
MAX_DIGIT_SAMPLE = 1000  # values whose last digits show whether a column holds prices
STRAYS = 0.01  # so small a share of a column may be errors, which must not hide a code
FEWEST_TRAINING = 20  # rows, to say that a column is always filled or has no further category
FEW_BLANKS = 0.001  # of the training rows; more would raise false alarms in a wide table
FEW_LONE = 0.02  # the share of categories seen once is the chance of a new one (Good's estimate)
MOST_LONE, WELL_FILLED = 3, 30  # so few lone categories beside such common ones are no long tail


class Fault(NamedTuple):
    """Cells of one column that have the same thing wrong with them."""

    column: str
    rows: Indices
    values: Floats | np.ndarray  # as the table has them, one for each row
    remark: str  # what follows "column = value" in a reason


def missing_codes(column: pd.Series, usual: pd.Series) -> list[float]:
    """The column's values such as -999 or 888888 that lie alone, far from the `usual` values."""
    if column.dtype == "category":
        return []
    large = column[np.abs(column.to_numpy()) >= _NINES[0]]
    counts = large[large.isin(CODES)].value_counts().sort_index()
    if counts.empty:
        return []
    rest = usual[usual.notna() & ~usual.isin(CODES)].to_numpy()
    if len(rest) < FEWEST_OTHERS or rest.min() == rest.max():
        return []
    last_digits = [f"{value:.12g}"[-1] for value in np.unique(rest[:MAX_DIGIT_SAMPLE])]
    if last_digits.count("9") > len(last_digits) / 2:
        counts = counts[counts.index < 0]  # among prices such as 19.99 and 249, 99.99 is a price
    median = np.median(rest)
    reach = np.quantile(np.abs(rest - median), 0.95)
    codes = []
    for code, count in counts.items():
        way = abs(code - median)
        far = way > GAP * reach and not (np.abs(rest - code) < way / 2).any()
        wrong_sign = code < 0 and (rest < 0).mean() <= STRAYS
        if (far or wrong_sign) and (count > 1 or abs(code) >= LEAST_LONE_CODE or wrong_sign):
            codes.append(code)
    return codes


def unseen(column: pd.Series, train: pd.Series) -> Mask:
    """The cells whose category no training row has."""
    known = train.cat.remove_unused_categories().cat.categories
    new = category_positions(column.cat.categories, known) < 0
    return np.append(new, False)[column.cat.codes]


def lone(column: pd.Series) -> Mask:
    """The cells whose category no other row has."""
    codes = column.cat.codes.to_numpy(int)
    return (np.bincount(codes + 1)[codes + 1] == 1) & (codes >= 0)


def cells(column: pd.Series, where: Mask, remark: str) -> Fault:
    """The fault of the column's cells `where`."""
    rows = np.flatnonzero(where)
    return Fault(str(column.name), rows, column.iloc[rows].to_numpy(), remark)


def lone_categories(column: pd.Series) -> list[Fault]:
    """Categories that occur once, in a column whose other categories are all common."""
    if column.dtype != "category":
        return []
    counts = column.value_counts()
    if (counts == 1).sum() > MOST_LONE or not counts[counts > 1].min() >= WELL_FILLED:
        return []
    return [cells(column, lone(column), "a category that no other row has")]


def against_training(column: pd.Series, train: pd.Series) -> tuple[list[Fault], Mask]:
    """Blank cells and new categories, if training gives no cause to expect them.

    The mask holds the training rows that these rules would flag if they came as new rows.
    """
    faults: list[Fault] = []
    n, alarms = len(train), np.zeros(len(train), bool)
    if n < FEWEST_TRAINING:
        return faults, alarms
    blank = train.isna().to_numpy()
    if blank.sum() <= max(1, FEW_BLANKS * n):
        remark = f"though filled in {n - blank.sum():,} of {n:,} training rows"
        faults.append(cells(column, column.isna().to_numpy(), remark))
        alarms |= blank
    if train.dtype == "category" and (once := lone(train)).sum() <= max(1, FEW_LONE * n):
        faults.append(cells(column, unseen(column, train), "a category that no training row has"))
        alarms |= once
    return faults, alarms
