"""Runs the checks in order, from the most to the least specific about the right value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from outlierlab.detection.checks.column import check_columns
from outlierlab.detection.checks.context import check_contexts
from outlierlab.detection.checks.ordering import check_orderings, describe_swap
from outlierlab.detection.checks.relation import check_relations
from outlierlab.detection.checks.rule import check_rules, find_rules
from outlierlab.detection.checks.rule_search import Rule
from outlierlab.detection.checks.table import CheckedTable, Suspects


def run_checks(table: CheckedTable) -> tuple[list[Suspects], list[Rule]]:
    """The suspect cells, each named once, and the rules that were found."""
    outcomes = find_rules(table)
    rules = [outcome.rule for outcome in outcomes]
    partners = defaultdict(set)
    for rule in rules:
        for name in rule.names:
            partners[name].update(rule.names)

    suspects = [*check_orderings(table), *check_rules(outcomes), *check_columns(table)]
    found = _remove_cells(table, [*_find_swaps(table, suspects), *suspects])
    found += _remove_cells(table, check_contexts(table))
    found += _remove_cells(table, check_relations(table, partners))
    return found, rules


def _remove_cells(table: CheckedTable, found: Iterable[Suspects]) -> list[Suspects]:
    """Make the suspect cells missing, and return those that no earlier check had named."""
    result = []
    for suspects in list(found):
        column = table.get_column(suspects.column)
        is_new = ~np.isnan(column.values[suspects.rows])
        if is_new.any():
            expected = np.broadcast_to(suspects.expected, is_new.shape)[is_new]
            result.append(suspects._replace(rows=suspects.rows[is_new], expected=expected))
            column.values = column.values.copy()
            column.values[suspects.rows] = np.nan
    return result


def _find_swaps(table: CheckedTable, found: list[Suspects]) -> Iterator[Suspects]:
    """A suspect value and an unusual one, each of which would be ordinary in the other's column."""
    for suspects in found:
        column = table.get_column(suspects.column)
        rows = suspects.rows[~column.is_ordinary(column.values[suspects.rows])]
        for other in table.columns:
            if not len(rows):
                break
            values, other_values = column.values[rows], other.values[rows]
            is_swap = other.is_ordinary(values) & column.is_ordinary(other_values)
            is_swap &= other.compute_excess(other_values) > 0
            yield from describe_swap(suspects.check, column, other, rows[is_swap])
            rows = rows[~is_swap]
