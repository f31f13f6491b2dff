"""The checks' view of a table, and the cells that they report."""

import warnings
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Indices, Mask

SAMPLE_SIZE = 5000  # values from which a column is summarized, or a relation is fitted
MAX_LEVEL_COUNT = 12  # a numeric column with no more distinct values is discrete
RELATIVE_TOLERANCE = 1e-9  # values that differ by less are equal but for floating-point error
MAX_MAGNITUDE = 1e150  # values are clipped to it, so that their squares are finite
MAX_DECIMALS = 6
MIN_EXCUSED_COUNT = 2  # rows of a group that can explain its own unusual values


class Suspects(NamedTuple):
    """Cells of one column that one check flags for one reason."""

    check: str
    column: str
    rows: Indices
    expected: Floats | float = np.nan
    remark: str = ""  # follows the expected value in a reason, or else the cell's own value
    predictors: tuple[str, ...] = ()  # the columns from which `expected` was computed


def sample_rows(mask: Mask) -> Indices:
    """At most SAMPLE_SIZE of the rows in `mask`, chosen with a fixed seed."""
    rows = np.flatnonzero(mask)
    if len(rows) <= SAMPLE_SIZE:
        return rows
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), SAMPLE_SIZE, replace=False))]


class NumericColumn:
    """A column's values, and summaries of those in the reference rows that ignore gross errors.

    A flagged cell becomes NaN in `values`, so that it misleads no later check.
    """

    def __init__(self, name: str, values: Floats, is_reference: Mask) -> None:
        self.name, self.values = name, values  # not a copy, since a table may fill the memory
        if (np.abs(values) > MAX_MAGNITUDE).any():
            self.values = values.clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)
        self.sample = np.sort(self.values[sample_rows(is_reference & ~np.isnan(values))])
        self.median = self.get_quantile(0.5)
        self.low, self.high = self.get_quantile(0.02), self.get_quantile(0.98)
        self.spread = float(self.sample.clip(self.low, self.high).std())
        self.tolerance = RELATIVE_TOLERANCE * max(abs(self.median), self.spread)
        spacings = np.diff(self.sample)
        self.spacings = np.sort(spacings[spacings > self.tolerance])  # between distinct values
        self.is_discrete = len(self.spacings) < min(MAX_LEVEL_COUNT, len(self.sample) / 3)

    def get_quantile(self, level: float) -> float:
        """A value of the sample. It is rounded inwards, so that it is never the most extreme."""
        position = level * (len(self.sample) - 1)
        return float(self.sample[int(np.ceil(position) if level < 0.5 else position)])

    def get_spacing(self, level: float) -> float:
        """A quantile of the distances between adjacent distinct values, or 0 if there are none."""
        count = len(self.spacings)
        return float(self.spacings[int(level * (count - 1))]) if count else 0.0

    def compute_excess(self, values: Floats) -> Floats:
        """How far each value lies outside the column's usual range, in standard deviations."""
        distances = np.abs(values - values.clip(self.low, self.high))
        with np.errstate(over="ignore"):
            return distances / (self.spread or self.tolerance or 1)

    def is_ordinary(self, values: Floats) -> Mask:
        return (self.compute_excess(values) <= 1.5) & ((values > 0) | (self.low <= 0))

    def standardize(self, values: Floats) -> Floats:
        """Transformed, clipped to the usual range, and scaled. A missing value becomes 0."""
        transformed = self.transform(values.clip(self.low, self.high))
        is_known = ~np.isnan(transformed)
        if not is_known.any():
            return np.zeros(len(values))
        centered = np.where(is_known, transformed - transformed[is_known].mean(), 0)
        return centered / (centered.std() or 1)

    def round(self, values: Floats) -> Floats:
        """The values with as many decimals as the column has."""
        return values if self._decimals is None else values.round(self._decimals)

    def make_possible(self, values: Floats) -> Floats:
        """Estimates as values that the column could hold: in its range, and at its precision."""
        if self.is_discrete:
            levels = np.unique(self.sample)
            return levels[np.abs(values[:, None] - levels).argmin(axis=1)]
        return self.round(values.clip(self.sample[0], self.sample[-1]))

    @cached_property
    def is_logarithmic(self) -> bool:
        """Whether the column is positive, and more symmetric on a logarithmic scale."""
        low, high = self.get_quantile(0.1), self.get_quantile(0.9)
        return self.low > 0 and self.median < (np.sqrt(low * high) + (low + high) / 2) / 2

    def transform(self, values: Floats) -> Floats:
        """The values on the column's more symmetric scale. NaN where that is undefined."""
        return np.log(np.where(values > 0, values, np.nan)) if self.is_logarithmic else values

    def invert_transform(self, values: Floats) -> Floats:
        return np.exp(values) if self.is_logarithmic else values

    @cached_property
    def _decimals(self) -> int | None:
        for decimals in range(MAX_DECIMALS + 1):
            is_rounded = np.abs(self.sample.round(decimals) - self.sample) <= self.tolerance
            if is_rounded.mean() > 0.9:
                return decimals
        return None


@dataclass
class CheckedTable:
    """The rows to check, followed by the training rows if there are any.

    Attributes
    ----------
    columns : the numeric columns, sorted by name so that their order in the file has no effect.
    is_reference : the rows that define what is normal: the training rows, or else all rows.
    categories, subjects : for each nominal column or repeated identifier, a code for each row.
        The code is -1 where it is unknown.
    dates : for each column of dates, the rank of each row's date, or -1.
    """

    columns: list[NumericColumn]
    is_reference: Mask
    categories: dict[str, Indices]
    subjects: dict[str, Indices]
    dates: dict[str, Indices]

    def get_column(self, name: str) -> NumericColumn:
        return self._columns_by_name[name]

    def excuse_groups(self, is_flagged: Mask, residuals: Floats, names: Collection[str]) -> Mask:
        """Unflag each group in which most rows have large residuals, since it explains them.

        A residual is large from half of the least flagged one. Groups are defined by the columns
        other than `names`.
        """
        if not is_flagged.any():
            return is_flagged
        is_large = self.is_reference & (residuals >= residuals[is_flagged].min() / 2)
        is_excused = np.zeros_like(is_flagged)
        for name, (codes, min_counts) in self._groupings.items():
            if name not in names:
                is_explained = np.bincount(codes[is_large], minlength=len(min_counts)) >= min_counts
                if is_explained.any():
                    is_excused |= is_explained[codes]
        return is_flagged & ~is_excused

    @cached_property
    def _groupings(self) -> dict[str, tuple[Indices, Indices]]:
        """For each column that defines groups: each row's code, and each group's majority."""
        found = {name: (codes + 1, MIN_EXCUSED_COUNT) for name, codes in self.categories.items()}
        for column in self.columns:
            is_filled = np.nan_to_num(column.values) != 0
            if is_filled.mean() < 0.5:  # even a single refund explains its row's lower total
                found[column.name] = is_filled.astype(int), 1
            elif column.is_discrete:
                found[column.name] = pd.factorize(column.values)[0] + 1, MIN_EXCUSED_COUNT
        groupings = {}
        for name, (codes, min_count) in found.items():
            sizes = np.bincount(codes[self.is_reference], minlength=codes.max() + 1)
            majorities = np.maximum(sizes // 2 + 1, min_count)
            majorities[sizes > self.is_reference.sum() / 2] = (
                len(codes) + 1
            )  # the bulk is no excuse
            groupings[name] = codes, majorities
        return groupings

    @cached_property
    def _columns_by_name(self) -> dict[str, NumericColumn]:
        return {column.name: column for column in self.columns}


def build_checked_table(
    features: pd.DataFrame, train: pd.DataFrame | None, subjects: pd.DataFrame, dates: pd.DataFrame
) -> CheckedTable:
    """`subjects` and `dates` hold the text of the identifiers and the dates of `features`."""
    rows = features if train is None else pd.concat([features, train], ignore_index=True)
    is_reference = np.arange(len(rows)) >= (0 if train is None else len(features))
    columns, categories = [], {}
    for name in sorted(features):
        if features[name].dtype == "category":
            categories[name] = rows[name].astype("category").cat.codes.to_numpy(int)
        elif rows[name].notna().to_numpy()[is_reference].any():
            columns.append(NumericColumn(name, rows[name].to_numpy(float), is_reference))

    def pad_codes(codes: Indices) -> Indices:
        return np.pad(codes, (0, len(rows) - len(features)), constant_values=-1)

    subject_codes = {
        name: pad_codes(pd.factorize(subjects[name])[0])
        for name in sorted(subjects)
        if subjects[name].nunique() <= len(subjects) / 2
    }
    date_ranks = {name: pad_codes(_rank_dates(dates[name])) for name in sorted(dates)}
    return CheckedTable(columns, is_reference, categories, subject_codes, date_ranks)


def _rank_dates(text: pd.Series) -> Indices:
    """The day comes first or second, whichever reading gives more valid dates."""
    codes, distinct = pd.factorize(text)
    with warnings.catch_warnings(action="ignore"):  # pandas comments on the format that it infers
        dates = pd.to_datetime(distinct, errors="coerce", utc=True)
        if dates.hasnans:
            day_first = pd.to_datetime(distinct, errors="coerce", utc=True, dayfirst=True)
            dates = max(dates, day_first, key=lambda each: each.notna().sum())
    return np.append(pd.factorize(dates, sort=True)[0], -1)[codes]
