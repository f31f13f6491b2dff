"""From a table with nominal and missing values to the numbers that detectors need."""

import math
from enum import Enum

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.errors import InputError
from outlierlab.core.scaling import NOISE, Standardizer, column_moments, robust_moments
from outlierlab.detectors import make_detector
from outlierlab.detectors.base import Detector, Reasons

MOST_CATEGORIES = 50  # of one column; each makes a further column to search in
MAX_INDICATOR_COUNT = 300  # for Consensus; beyond, each nominal column becomes one of rarities
LARGEST_VALUE = 1e307  # so that the difference of two values is finite
FARTHEST = 1e12  # deviations; beside a larger value, ordinary ones would be lost to rounding
CACHED_ROWS = 4096  # filled column by column while they are in the processor's cache
MISSING = "A missing number counts as its column's median."
NOMINAL = (
    "Each category, 'missing' included, gets a column that is 0 or sqrt(-ln(its share of rows)), "
    f"so a rare one stands out more; all beyond a column's commonest {MOST_CATEGORIES} share one."
)


class Numbers(Enum):
    """What becomes of a numeric column. The values are shown to users."""

    STANDARD = f"Numeric columns are standardised. {MISSING}"
    ROBUST = f"Numeric columns are standardised, gross values apart. {MISSING}"
    UNSCALED = f"Numeric columns are not rescaled. {MISSING}"
    RAW = "Numbers stay as they are, and so do their gaps."


RULE = f"{Numbers.STANDARD.value} {NOMINAL} Consensus takes numbers and their gaps as they are."


def numbers_for(detector: Detector, otherwise: Numbers) -> Numbers:
    """RAW for a detector that scales columns and handles gaps itself."""
    takes_gaps = detector.__sklearn_tags__().input_tags.allow_nan
    return Numbers.RAW if takes_gaps and detector.rescales else otherwise


class Preparation:
    """Encodes tables by RULE, with the medians, scales and shares of a training table.

    Parameters
    ----------
    features : DataFrame of shape (n_rows, n_columns)
        Float and category columns, with NaN where a value is missing.
    numbers : Numbers, default=Numbers.STANDARD
        What becomes of the numeric columns.

    Attributes
    ----------
    width : int
        The number of encoded columns.
    owners : ndarray of shape (width,)
        The table's column behind each encoded one.
    """

    def __init__(self, features: pd.DataFrame, numbers: Numbers = Numbers.STANDARD) -> None:
        self.numbers = numbers
        self._numeric: dict[int, tuple[float, Standardizer]] = {}  # the median, and the scale
        self._nominal: dict[int, tuple[pd.Index, Floats]] = {}  # categories, and their weights
        owners: list[int] = []
        category_counts = features.select_dtypes("category").nunique().clip(upper=MOST_CATEGORIES)
        self._is_compact = numbers is Numbers.RAW and category_counts.sum() > MAX_INDICATOR_COUNT
        for j, (_, column) in enumerate(features.items()):
            if column.dtype == "category":
                self._nominal[j] = _category_weights(column)
                owners += [j] * (1 if self._is_compact else len(self._nominal[j][1]))
            else:
                self._numeric[j] = _median_and_scale(column, numbers)
                owners.append(j)
        self.owners = np.array(owners)
        self.width = len(owners)
        self._starts = self.owners.searchsorted(np.arange(features.shape[1]))

    def __call__(self, features: pd.DataFrame) -> Floats:
        """The encoded rows, of shape (n_rows, width)."""
        X = np.zeros((len(features), self.width))
        numbers = {j: features.iloc[:, j].to_numpy(float) for j in self._numeric}
        for start in range(0, len(X), CACHED_ROWS):
            part = slice(start, start + CACHED_ROWS)
            for j, values in numbers.items():
                X[part, self._starts[j]] = self._encoded(values[part], *self._numeric[j])
        for j, (categories, weights) in self._nominal.items():
            column = features.iloc[:, j]
            found = category_positions(column.cat.categories, categories)
            found = np.where(found < 0, len(categories), found)
            codes = np.append(found, len(categories) + 1)[column.cat.codes]
            if self._is_compact:
                X[:, self._starts[j]] = weights[codes] - weights.min()
            else:
                X[np.arange(len(X)), self._starts[j] + codes] = weights[codes]
        return X

    def detector(self, name: str) -> Detector:
        """A detector with default settings, told which columns encode categories."""
        return self.inform(make_detector(name))

    def inform(self, detector: Detector) -> Detector:
        """The same detector, told which columns encode categories if it asks."""
        if "indicators" in detector.get_params():
            indicators = np.flatnonzero(np.isin(self.owners, list(self._nominal)))
            detector.set_params(indicators=tuple(indicators.tolist()))
        return detector

    def decode(self, reasons: Reasons) -> tuple[Floats, np.ndarray]:
        """Shares by the table's own columns, and typical values in its own units and words."""
        typical = reasons.typical[:, self._starts]
        for j, (_, scale) in self._numeric.items():
            typical[:, j] = scale.undo(typical[:, j])
        typical = typical.astype(object if self._nominal else float, copy=False)
        for j, (categories, weights) in self._nominal.items():
            block = reasons.typical[:, self._starts[j] :][:, : len(weights)]
            names = np.array([*categories, "(a rare one)", "missing"], dtype=object)
            typical[:, j] = names[0 if self._is_compact else (block / weights).argmax(axis=1)]
        return np.add.reduceat(reasons.shares, self._starts, axis=1), typical

    def _encoded(self, values: Floats, median: float, scale: Standardizer) -> Floats:
        if self.numbers is Numbers.RAW:
            return values
        values = np.where(np.isnan(values), median, values)
        if self.numbers is not Numbers.ROBUST:
            return scale(values)
        values[np.abs(values - median) <= NOISE * abs(median)] = median
        with np.errstate(over="ignore"):
            return scale(values).clip(-FARTHEST, FARTHEST)


def _median_and_scale(column: pd.Series, numbers: Numbers) -> tuple[float, Standardizer]:
    if numbers is Numbers.RAW:
        return math.nan, Standardizer(0, 1)
    known = column.dropna().to_numpy(float) if column.notna().any() else np.zeros(1)
    if np.abs(known).max() > LARGEST_VALUE:
        raise InputError(f"column {column.name!r} has values beyond 1e307. Give them as `missing`.")
    if numbers is Numbers.UNSCALED:
        return float(np.median(known)), Standardizer(0, 1)
    moments = robust_moments if numbers is Numbers.ROBUST else column_moments
    return float(np.median(known)), Standardizer(*moments(known))


def category_positions(names: pd.Index, known: pd.Index) -> Indices:
    """Where each name is among the known ones, in its own letter case or else in another."""
    positions = {name.casefold(): i for i, name in enumerate(known) if len(name) > 2}
    positions |= {name: i for i, name in enumerate(known)}
    return np.array([positions.get(n, positions.get(n.casefold(), -1)) for n in names], dtype=int)


def _category_weights(column: pd.Series) -> tuple[pd.Index, Floats]:
    """The commonest categories; and a weight for each, for the rest together and for "missing"."""
    counts = column.value_counts(sort=False).set_axis(column.cat.categories)
    counts = counts[counts > 0].sort_index(key=lambda names: names.str.casefold())
    common = counts.sort_values(ascending=False, kind="stable")[:MOST_CATEGORIES]
    sizes = [*common, counts.sum() - common.sum(), column.isna().sum()]
    return common.index, np.sqrt([math.log((len(column) + 1) / max(size, 0.5)) for size in sizes])
