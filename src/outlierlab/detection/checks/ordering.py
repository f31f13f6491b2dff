"""The rule check for orderings: one column exceeds another, but for rows where they are swapped."""

from collections.abc import Iterator

import numpy as np

from outlierlab.core.gap import find_gap_threshold
from outlierlab.detection.checks.rule_search import MAX_COLUMN_COUNT
from outlierlab.detection.checks.table import CheckedTable, NumericColumn, Suspects, sample_rows

MAX_VIOLATION_FRACTION = 0.03
MIN_CORRELATION = 0.2  # unrelated columns are in order only by the accident of their units


def check_orderings(table: CheckedTable) -> Iterator[Suspects]:
    """A row must break the order, be ordinary once swapped, and differ beyond a wide gap."""
    pairs = _find_ordered_pairs(table)
    for larger, smaller in pairs:
        rows = np.flatnonzero(larger.values < smaller.values)
        rows = rows[
            larger.is_ordinary(smaller.values[rows]) & smaller.is_ordinary(larger.values[rows])
        ]
        if len(rows):
            differences = NumericColumn("", larger.values - smaller.values, table.is_reference)
            residuals = differences.median - differences.values
            step = differences.get_spacing(0.5)
            threshold = find_gap_threshold(residuals[table.is_reference], step, len(pairs))
            names = {larger.name, smaller.name}
            is_far = table.excuse_groups(residuals > threshold, residuals, names)
            is_swap = is_far[rows] & (-differences.values[rows] >= differences.low)
            yield from describe_swap("rule", larger, smaller, rows[is_swap])


def describe_swap(
    check: str, first: NumericColumn, second: NumericColumn, rows: np.ndarray
) -> list[Suspects]:
    """Both cells of each row, each expected to have the other's value."""
    return [
        Suspects(check, one.name, rows, other.values[rows], f"as if swapped with {other.name}")
        for one, other in [(first, second), (second, first)]
    ]


def _find_ordered_pairs(table: CheckedTable) -> list[tuple[NumericColumn, NumericColumn]]:
    columns = [column for column in table.columns if column.spread]
    if not 2 <= len(columns) <= MAX_COLUMN_COUNT:
        return []
    rows = sample_rows(table.is_reference)
    values = np.array([column.values[rows] for column in columns])
    standardized = np.array([column.standardize(column.values[rows]) for column in columns])
    correlations = standardized @ standardized.T / len(rows)
    pairs = []
    for index, larger in enumerate(columns):
        others = np.flatnonzero(correlations[index] > MIN_CORRELATION)
        above = (values[index] > values[others]).sum(axis=1)
        below = (values[index] < values[others]).sum(axis=1)
        is_ordered = below < MAX_VIOLATION_FRACTION * (above + below)
        pairs += [(larger, columns[other]) for other in others[is_ordered]]
    return pairs
