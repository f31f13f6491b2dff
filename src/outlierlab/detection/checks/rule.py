"""The rule check: a value against an exact sum, difference or product that nearly all rows obey."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.gap import find_gap_threshold
from outlierlab.detection.checks.rule_search import Rule, propose_rules
from outlierlab.detection.checks.table import (
    RELATIVE_TOLERANCE,
    CheckedTable,
    NumericColumn,
    Suspects,
    sample_rows,
)

MAX_VIOLATION_FRACTION = 0.1
FINE_STEP = 0.02  # of a result's spread; an error of a few such steps may be rounding
MAX_ROUNDING = 0.25  # of a result's spread; if rounding could explain more, any rule would hold
ROUNDING_STEP_LEVEL = 0.1  # the quantile of a column's spacings that estimates its rounding step


class Outcome(NamedTuple):
    """Which rows obey a rule and which break it. A row with a missing term does neither."""

    rule: Rule
    is_obeyed: Mask
    is_broken: Mask


def find_rules(table: CheckedTable) -> list[Outcome]:
    """The rules that nearly all reference rows obey, each applied to every row."""
    rows = sample_rows(table.is_reference)
    outcomes: dict[frozenset[str], Outcome] = {}
    rules = list(propose_rules([column for column in table.columns if column.spread], rows))
    for are_terms_rounded in (False, True):
        # Among columns that exact rules already link, a looser rule is only an approximation.
        linked_names = frozenset[str]().union(*outcomes)
        for rule in rules:
            names = frozenset(rule.names)
            is_new = names not in outcomes and not names <= linked_names
            if is_new and _holds(rule, rows, are_terms_rounded):
                errors, tolerances = _measure_errors(rule, slice(None), are_terms_rounded)
                residuals = errors / tolerances
                threshold = find_gap_threshold(residuals[table.is_reference].clip(1))
                is_broken = table.excuse_groups(residuals > threshold, residuals, names)
                outcomes[names] = Outcome(rule, residuals <= threshold, is_broken)
    return list(outcomes.values())


def check_rules(outcomes: list[Outcome]) -> Iterator[Suspects]:
    """In each row, blame as few cells as will account for all its broken rules."""
    if not outcomes:
        return
    is_broken = np.array([outcome.is_broken for outcome in outcomes])
    is_obeyed = np.array([outcome.is_obeyed for outcome in outcomes])
    blamed = defaultdict(list)
    for row in np.flatnonzero(is_broken.any(axis=0)).tolist():
        broken = np.flatnonzero(is_broken[:, row]).tolist()
        obeyed = [outcomes[index].rule for index in np.flatnonzero(is_obeyed[:, row])]
        while broken:
            rules = {index: outcomes[index].rule for index in broken}
            index, column, expected = _blame_cell(row, rules, obeyed)
            blamed[index, column].append((row, expected))
            broken = [index for index in broken if column not in rules[index].columns]
    for (index, column), cells in blamed.items():
        rows, values = map(np.array, zip(*cells, strict=True))
        others = tuple(each.name for each in outcomes[index].rule.columns if each is not column)
        yield Suspects("rule", column.name, rows, column.round(values), predictors=others)


def _blame_cell(
    row: int, broken: dict[int, Rule], obeyed: list[Rule]
) -> tuple[int, NumericColumn, float]:
    """The rule, the column and the corrected value that best explain a row's broken rules."""
    candidates = []
    for index, rule in broken.items():
        values = rule.get_values(np.array([row]))
        for position, column in enumerate(rule.columns):
            expected = rule.solve(values, position)
            before, after = column.compute_excess(np.append(values[position], expected))
            is_on_grid = abs(column.round(expected) - expected)[0] <= column.tolerance
            merit = (
                not any(column in each.columns for each in obeyed),
                sum(column in each.columns for each in broken.values()),
                np.nan_to_num(np.floor(before) - np.floor(after), nan=-np.inf),  # less extreme
                is_on_grid or position == 0,  # a result may be rounded, but a quantity is whole
                position == 0,
                len(rule.columns),
            )
            candidates.append((merit, index, column, float(expected[0])))
    return max(candidates, key=lambda candidate: candidate[0])[1:]


def _holds(rule: Rule, rows: Indices, are_terms_rounded: bool) -> bool:
    """Rows with the result's median do not count, since any rule fits columns of mostly zeros."""
    errors, tolerances = _measure_errors(rule, rows, are_terms_rounded)
    result = rule.columns[0]
    counted = np.isfinite(errors + tolerances) & (result.values[rows] != result.median)
    return bool(
        counted.sum() * MAX_VIOLATION_FRACTION >= 1
        and np.mean(errors[counted] > tolerances[counted]) <= MAX_VIOLATION_FRACTION
        and np.median(tolerances[counted]) < MAX_ROUNDING * result.spread
    )


def _measure_errors(
    rule: Rule, rows: Indices | slice, are_terms_rounded: bool
) -> tuple[Floats, Floats]:
    """Each row's error in the result, and how much of it rounding could explain."""
    values, result = rule.get_values(rows), rule.columns[0]
    expected = rule.solve(values, 0)
    steps = np.array([column.get_spacing(ROUNDING_STEP_LEVEL) for column in rule.columns])
    tolerances = result.tolerance + RELATIVE_TOLERANCE * np.abs(expected)
    with np.errstate(all="ignore"):  # a term of 0 leaves a product's tolerance unknown
        if are_terms_rounded:
            slopes = expected / values[1:] if rule.is_product else np.ones_like(values[1:])
            tolerances += (steps[0] + np.abs(rule.weights[1:] * steps[1:]) @ slopes) / 2
        elif steps[0] < FINE_STEP * result.spread:
            tolerances += len(steps) * steps[0] / 2
        return np.abs(values[0] - expected), tolerances
