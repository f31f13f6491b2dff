"""The context check: a value against its category or subject, or against the neighbouring dates."""

import itertools
from collections.abc import Iterator

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.gap import find_gap_threshold
from outlierlab.detection.checks.column import find_extreme_values
from outlierlab.detection.checks.table import CheckedTable, NumericColumn, Suspects

MAX_UNEXPLAINED = 0.5  # of a column's standard deviation; a context that leaves more is not used
MIN_GROUP_SIZE = 3  # of two values that disagree, either could be wrong
MIN_SEPARATE_SIZE = 30  # groups this large, on average, each get their own column check
MAX_PAIRED_COUNT = 6  # groupings that are also tried in pairs, such as sample and gene
WINDOW_SIZE = 3  # rows on each side of a date

Grouping = tuple[tuple[str, ...], Indices]  # the names of its columns, and each row's code or -1


def check_contexts(table: CheckedTable) -> Iterator[Suspects]:
    columns = [column for column in table.columns if column.spread and not column.is_discrete]
    groupings = _list_groupings(table) if columns else []
    for column in columns:
        grouping = _choose_grouping(column, groupings)
        if grouping:
            yield _check_groups(column, grouping, table)
        for name, ranks in table.dates.items():
            codes = grouping[1] if grouping else np.zeros_like(ranks)
            yield _check_dates(column, name, ranks, codes, len(columns))


def _list_groupings(table: CheckedTable) -> list[Grouping]:
    keys = table.categories | table.subjects
    groupings: list[Grouping] = [((name,), codes) for name, codes in keys.items()]
    if len(keys) <= MAX_PAIRED_COUNT:
        for names in itertools.combinations(keys, 2):
            first, second = (keys[name] for name in names)
            codes = pd.factorize(first * (second.max() + 1) + second)[0]
            groupings.append((names, np.where(np.minimum(first, second) < 0, -1, codes)))
    return groupings


def _choose_grouping(column: NumericColumn, groupings: list[Grouping]) -> Grouping | None:
    """The grouping with the least variance within its groups. A pair must be clearly better."""
    if not groupings:
        return None
    values, is_known = column.standardize(column.values), ~np.isnan(column.values)
    best, least_variance = None, MAX_UNEXPLAINED**2
    for names, codes in groupings:
        is_used = is_known & (codes >= 0)
        used_codes, used_values = codes[is_used], values[is_used]
        sizes = np.bincount(used_codes)
        if sizes[sizes >= MIN_GROUP_SIZE].sum() <= len(used_codes) / 2:
            continue
        explained = (np.bincount(used_codes, used_values) ** 2 / sizes.clip(1)).sum()
        variance = (used_values @ used_values - explained) / (sizes - 1).clip(0).sum()
        if variance * len(names) < least_variance:
            best, least_variance = (names, codes), variance * len(names)
    return best


def _check_groups(column: NumericColumn, grouping: Grouping, table: CheckedTable) -> Suspects:
    names, codes = grouping
    is_known = ~np.isnan(column.values) & (codes >= 0)
    is_reference = is_known & table.is_reference
    if not is_reference.any():  # training rows have no subjects
        is_reference = is_known
    sizes = np.bincount(codes[is_reference], minlength=codes.max() + 1)
    medians = pd.Series(column.values[is_reference]).groupby(codes[is_reference]).median()
    expected = medians.reindex(codes).to_numpy()
    is_known &= sizes[codes] >= MIN_GROUP_SIZE
    test_count = len(table.columns)

    is_extreme = np.zeros(len(codes), bool)
    if sizes[sizes > 0].mean() >= MIN_SEPARATE_SIZE and len(medians) <= MIN_SEPARATE_SIZE:
        for code in np.flatnonzero(sizes >= MIN_SEPARATE_SIZE / 2):
            rows = np.flatnonzero(codes == code)
            part = NumericColumn(column.name, column.values[rows], is_reference[rows])
            is_extreme[rows], _ = find_extreme_values(
                part, is_reference[rows], test_count * len(medians)
            )
    else:
        residuals = np.abs(column.transform(column.values) - column.transform(expected))
        residuals[~is_known] = np.nan
        is_extreme = _find_beyond_gap(residuals, column, expected, is_reference, test_count)
    rows = np.flatnonzero(is_extreme)
    remark = f"from the rows with the same {' and '.join(names)}"
    return Suspects("context", column.name, rows, column.round(expected[rows]), remark)


def _check_dates(
    column: NumericColumn, name: str, ranks: Indices, codes: Indices, test_count: int
) -> Suspects:
    """A value must lie apart from both earlier and later ones, so a lasting step is no error."""
    rows = np.flatnonzero((ranks >= 0) & ~np.isnan(column.values))
    rows = rows[np.argsort(codes[rows] * len(ranks) + ranks[rows], kind="stable")]
    steps = np.abs(np.diff(column.standardize(column.values[rows])))
    if len(rows) <= 2 * WINDOW_SIZE or np.median(steps) > MAX_UNEXPLAINED:
        return Suspects("context", column.name, rows[:0])

    values = column.transform(column.values[rows])
    windows = np.lib.stride_tricks.sliding_window_view(
        np.pad(values, WINDOW_SIZE, "edge"), WINDOW_SIZE
    )
    medians = np.sort(windows, axis=1)[:, WINDOW_SIZE // 2]
    before, after = medians[: len(rows)], medians[-len(rows) :]
    residuals = np.abs(values - values.clip(np.minimum(before, after), np.maximum(before, after)))
    groups = np.pad(codes[rows], WINDOW_SIZE - 1, constant_values=-2)
    residuals[groups[: len(rows)] != groups[-len(rows) :]] = np.nan  # too near a group's ends
    # On a steep trend most residuals are 0, so the usual change between rows sets the scale.
    residuals += np.nanmedian(np.abs(np.diff(values)))
    expected = column.invert_transform((before + after) / 2)
    is_extreme = _find_beyond_gap(residuals, column, expected, np.ones(len(rows), bool), test_count)
    remark = f"from the neighbouring values of {name}"
    return Suspects(
        "context", column.name, rows[is_extreme], column.round(expected[is_extreme]), remark
    )


def _find_beyond_gap(
    residuals: Floats, column: NumericColumn, expected: Floats, is_reference: Mask, test_count: int
) -> Mask:
    """`residuals` are on the column's transformed scale. What rounding explains is taken off."""
    step = column.get_spacing(0.1)
    rounding = np.abs(column.transform(expected + step) - column.transform(expected))
    residuals = np.maximum(residuals - rounding, 0)
    resolution = float(np.median(np.nan_to_num(rounding)))
    return residuals > find_gap_threshold(residuals[is_reference], resolution, test_count)
