"""The column check: a value against the column's other values."""

from collections.abc import Iterator

import numpy as np

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.gap import find_gap_threshold
from outlierlab.core.threads import workers
from outlierlab.detection.checks.table import MAX_MAGNITUDE, CheckedTable, NumericColumn, Suspects

MAX_ZERO_FRACTION = 0.1  # more zeros are a state of their own, such as "no refund"
MAX_DISTINCT_FRACTION = 0.05  # in a column with so few distinct values,
MIN_LEVEL_COUNT, MIN_LEVEL_FRACTION = 2, 0.01  # a positive value this common is a real level
MIN_GAP_STEPS = 2.5  # a gap must skip more than one of the column's usual steps between values
TINY_FRACTION = 0.15  # of the median, as when a digit is lost
LOG_RESOLUTION = 1.5  # near 0, one value is easily a few times smaller than the next
MIN_SKEWED_COUNT = 200  # values, to estimate a skewed column's tail without a logarithm
OPERATIONS_PER_CELL = 100  # roughly, to decide whether threads pay
MIN_VALUE_COUNT = 5  # to say that one of the values is unlike the others


def check_columns(table: CheckedTable) -> list[Suspects]:
    found = {}

    def check_column(column: NumericColumn) -> None:
        is_extreme, median = find_extreme_values(column, table.is_reference, len(table.columns))
        rows = np.flatnonzero(is_extreme)
        if len(rows):
            distances = np.abs(column.values - median)
            rows = np.flatnonzero(table.excuse_groups(is_extreme, distances, {column.name}))
        remark = "from the rest of the column"
        found[column.name] = Suspects("column", column.name, rows, median, remark)

    with workers(OPERATIONS_PER_CELL * len(table.is_reference) * len(table.columns)) as threads:
        threads.each(check_column, [(column,) for column in table.columns])
    return [found[column.name] for column in table.columns]


def find_extreme_values(
    column: NumericColumn, is_reference: Mask, test_count: int
) -> tuple[Mask, float]:
    """Which values lie beyond a wide gap on either side, and the median of those compared."""
    values = column.values
    has_training_rows = not is_reference.all()
    if has_training_rows and not len(column.spacings) and len(column.sample) >= MIN_VALUE_COUNT:
        return np.abs(values - column.median) > column.tolerance, column.median
    if np.mean(column.sample == 0) > MAX_ZERO_FRACTION:
        values = np.where(values == 0, np.nan, values)
        if np.isnan(values[is_reference]).all():
            return np.zeros(len(values), bool), 0
        column = NumericColumn(column.name, values, is_reference)
    is_extreme = np.zeros(len(values), bool)
    if len(column.sample) < MIN_VALUE_COUNT:
        return is_extreme, column.median

    # With one common value, only the size of that value can say what a small difference is.
    step = column.get_spacing(0.5) if column.low < column.high else abs(column.median)
    for residuals, resolution, is_eligible in _compute_residuals(column, step):
        threshold = find_gap_threshold(residuals[is_reference], resolution, test_count)
        is_extreme |= (residuals > threshold) & is_eligible
    if column.is_discrete or len(column.spacings) < MAX_DISTINCT_FRACTION * len(column.sample):
        levels, counts = np.unique(column.sample, return_counts=True)
        is_level = counts >= max(MIN_LEVEL_COUNT, MIN_LEVEL_FRACTION * len(column.sample))
        is_extreme &= ~np.isin(values, levels[is_level & (levels > 0)])
    return _keep_beyond_steps(values, is_extreme, is_reference, step), column.median


def _keep_beyond_steps(values: Floats, is_extreme: Mask, is_reference: Mask, step: float) -> Mask:
    """Unflag values that small steps connect to the rest, as 3, 4 and 5 are in a count."""
    while is_extreme.any():
        others = values[is_reference & ~is_extreme]
        distances = np.abs(values - values.clip(np.nanmin(others), np.nanmax(others)))
        is_near = is_extreme & (distances <= MIN_GAP_STEPS * step)
        if not is_near.any():
            break
        is_extreme = is_extreme & ~is_near
    return is_extreme


def _compute_residuals(
    column: NumericColumn, step: float
) -> Iterator[tuple[Floats, float, Mask | bool]]:
    """Distances from the median on each scale, their resolution, and the values they may flag."""
    values, median = column.values, column.median
    if column.low < 0 or median <= 0:
        yield np.abs(values - median), step, True
        return
    # A positive column may be skewed, so with few values its upper tail needs a logarithm.
    is_short = len(column.sample) < MIN_SKEWED_COUNT
    yield np.abs(values - median), step, values < median if is_short else True
    limit = MAX_MAGNITUDE * median  # so that the ratios are finite
    ratios = values.clip(-limit, limit) / median
    logarithms = np.log(np.where(ratios > 0, ratios, np.nan))
    spacings = np.diff(np.log(np.unique(column.sample[column.sample > 0])))
    has_spacings = column.low < column.high and len(spacings)
    yield logarithms, float(np.median(spacings)) / 2 if has_spacings else 1, True

    # Below the median there is little room for a gap. A logarithm makes room for values that are
    # far too small, and a square root for zeros and negative values.
    is_tiny = ratios < TINY_FRACTION
    if is_tiny.any():
        yield -logarithms, LOG_RESOLUTION, is_tiny
        if column.get_quantile(MAX_ZERO_FRACTION) < median / 2:  # 0 is plausible here
            is_tiny = (values < 0) & column.is_logarithmic
        yield 1 - np.copysign(np.sqrt(np.abs(ratios)), ratios), 0, is_tiny
