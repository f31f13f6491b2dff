"""The relation check: a value against a robust prediction from a few other columns."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.gap import find_gap_threshold
from outlierlab.detection.checks.column import MAX_ZERO_FRACTION
from outlierlab.detection.checks.rule_search import MAX_COLUMN_COUNT
from outlierlab.detection.checks.table import CheckedTable, NumericColumn, Suspects, sample_rows

MAX_PREDICTOR_COUNT = 4
ROWS_PER_PREDICTOR = 12
MAX_UNEXPLAINED = 0.8  # of a column's standard deviation; a relation that leaves more is not used
MIN_IMPROVEMENT = 0.1  # of the remaining variance, for a further predictor
KEPT_FRACTION = 0.85  # of the rows, to which a regression is refitted
REFIT_COUNT = 4
MIN_LEVEL_COUNT = 7  # a column with no more distinct values is a code or a rating


class Misfits(NamedTuple):
    suspects: Suspects
    evidence: Floats  # higher where this cell, and not one of its predictors, is likely wrong


def check_relations(table: CheckedTable, partners: dict[str, set[str]]) -> Iterator[Suspects]:
    """One wrong cell disturbs several relations, so each row gets at most one suspect.

    `partners` holds the columns with which a column shares an exact rule. They are no evidence.
    """
    columns = [column for column in table.columns if column.spread]
    if not 2 <= len(columns) <= MAX_COLUMN_COUNT:
        return
    rows = sample_rows(table.is_reference)
    standardized = np.array([column.standardize(column.values[rows]) for column in columns])
    names = np.array([column.name for column in columns])
    found = []
    for index, column in enumerate(columns):
        has_mass_of_zeros = np.mean(column.sample == 0) > MAX_ZERO_FRACTION
        if len(column.spacings) >= MIN_LEVEL_COUNT and not has_mass_of_zeros:
            is_allowed = ~np.isin(names, [column.name, *partners.get(column.name, ())])
            chosen = _select_predictors(standardized, index, is_allowed)
            if chosen:
                found.append(_find_misfits(column, [columns[i] for i in chosen], rows, table))
    strongest = np.zeros(len(table.is_reference))
    for suspects, evidence in found:
        np.maximum.at(strongest, suspects.rows, evidence)
    for suspects, evidence in found:
        is_strongest = evidence == strongest[suspects.rows]
        expected = np.asarray(suspects.expected)[is_strongest]
        yield suspects._replace(rows=suspects.rows[is_strongest], expected=expected)


def _select_predictors(standardized: Floats, target: int, is_allowed: Mask) -> list[int]:
    """Forward selection. The result is empty if the predictors leave too much unexplained."""
    row_count = standardized.shape[1]
    chosen: list[int] = []
    residuals, variances = standardized[target], np.ones(len(standardized))
    basis = np.empty((0, row_count))
    for _ in range(min(MAX_PREDICTOR_COUNT, row_count // ROWS_PER_PREDICTOR)):
        is_usable = is_allowed & (variances > 1e-6)
        gains = (standardized @ residuals) ** 2 / row_count / np.where(is_usable, variances, np.inf)
        best = int(gains.argmax())
        if gains[best] <= MIN_IMPROVEMENT * (residuals @ residuals):
            break
        direction = standardized[best] - basis @ standardized[best] @ basis
        direction /= np.linalg.norm(direction)
        basis = np.vstack([basis, direction])
        residuals = residuals - (residuals @ direction) * direction
        variances = variances - (standardized @ direction) ** 2 / row_count
        chosen.append(best)
    return chosen if residuals.std() < MAX_UNEXPLAINED else []


def _find_misfits(
    column: NumericColumn, predictors: list[NumericColumn], sample: Indices, table: CheckedTable
) -> Misfits:
    target = column.transform(column.values)
    terms = np.array([each.transform(each.values) for each in predictors])
    sample = sample[~np.isnan(target[sample] + terms[:, sample].sum(axis=0))]
    if len(sample) < ROWS_PER_PREDICTOR * len(predictors):
        return Misfits(Suspects("relation", column.name, sample[:0], np.empty(0)), np.empty(0))
    fitted = _predict_robustly(terms, target, sample)
    residuals = np.abs(target - fitted)
    step = column.get_spacing(0.1)
    expected = column.invert_transform(fitted)
    if column.is_logarithmic:
        # Rounding changes the logarithm of a small value by much more than that of a large one.
        residuals = np.abs(column.transform(column.values + step) - np.log(expected + step))
        step /= column.median
    threshold = find_gap_threshold(residuals[table.is_reference], step / 2, test_count=2)
    names = tuple(each.name for each in predictors)
    rows = np.flatnonzero(table.excuse_groups(residuals > threshold, residuals, {column.name}))

    # The relation says nothing where a predictor is more extreme than the value itself.
    excess = column.compute_excess(column.values[rows])
    predictor_excess = np.max(
        [each.compute_excess(each.values[rows]) for each in predictors], axis=0
    )
    is_kept = predictor_excess <= np.maximum(excess, 1)
    rows = rows[is_kept]
    deviations = np.abs(column.standardize(column.values[rows]))
    evidence = (
        residuals[rows]
        / np.median(residuals[sample] + step)
        * (1 + excess[is_kept] + deviations / 4)
    )
    suspects = Suspects(
        "relation", column.name, rows, column.make_possible(expected[rows]), predictors=names
    )
    return Misfits(suspects, evidence)


def _predict_robustly(terms: Floats, target: Floats, sample: Indices) -> Floats:
    """Least trimmed squares, starting from the rows whose predictors are the least extreme."""
    centered = terms - np.median(terms[:, sample], axis=1, keepdims=True)
    scales = np.quantile(np.abs(centered[:, sample]), 0.98, axis=1, keepdims=True)
    design = np.vstack([centered / np.where(scales > 0, scales, 1), np.ones(len(target))]).T
    distances = np.abs(design[sample, :-1]).max(axis=1)
    for _ in range(REFIT_COUNT):
        rows = sample[distances <= np.quantile(distances, KEPT_FRACTION)]
        coefficients = np.linalg.lstsq(design[rows], target[rows])[0]
        distances = np.abs(target[sample] - design[sample] @ coefficients)
    return design @ coefficients
