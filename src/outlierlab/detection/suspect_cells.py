"""One table of the cells that the checks and the rules for faulty cells have flagged."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Mask
from outlierlab.detection.checks.rule_search import Rule
from outlierlab.detection.checks.runner import run_checks
from outlierlab.detection.checks.table import Suspects, build_checked_table
from outlierlab.detection.invalid_cells import Fault
from outlierlab.detection.wording import cell, counted, listed, rounded, shown
from outlierlab.io import Table
from outlierlab.io.cells import Reason

COLUMNS = ["row", "column", "value", "expected", "check", "reason", "predictors"]


class CheckResult(NamedTuple):
    records: list[tuple[Any, ...]]  # of COLUMNS
    training_flags: Mask
    rules: list[Rule]
    sentences: list[str]  # on what was checked


def check_features(table: Table, features: pd.DataFrame, train: pd.DataFrame | None) -> CheckResult:
    """`features` are those of `table`, which also supplies the identifiers and the dates."""
    subjects, dates = (
        table.text[[name for name, why in table.set_aside.items() if why == reason]]
        for reason in (Reason.IDENTIFIER, Reason.DATES)
    )
    checked = build_checked_table(features, train, subjects, dates)
    found, rules = run_checks(checked)
    is_flagged = np.zeros(len(checked.is_reference), bool)
    for suspects in found:
        is_flagged[suspects.rows] = True
    records = [record for suspects in found for record in _list_records(suspects, features)]

    contexts = [*checked.categories, *checked.subjects, *checked.dates]
    sentences = [
        f"Column: each value of {counted(len(checked.columns), 'numeric column')} was compared "
        "with the rest of its column.",
        "Rule: exact sums, products and orderings were sought. "
        + (
            f"Equations link {'; '.join(listed(rule.names) for rule in rules)}."
            if rules
            else "No equation was found."
        ),
        f"Context: values were compared within {listed(contexts)}, where that explains a column."
        if contexts
        else "Context: the table has no categories, repeated identifiers or dates.",
        "Relation: each column that other columns predict was compared with its prediction.",
    ]
    return CheckResult(records, is_flagged[len(features) :], rules, sentences)


def build_cell_table(
    checks: CheckResult, faults: list[Fault], reference: pd.DataFrame
) -> pd.DataFrame:
    """Sorted by row, with a row's most specific finding first. Each cell appears once."""
    records = list(checks.records)
    for fault in faults:
        records += _list_fault_records(fault, checks.rules, reference[fault.column])
    cells = pd.DataFrame(records, columns=COLUMNS)
    # An unreadable cell counts as blank too. The first fault says more.
    cells = cells.astype({"row": int, "expected": float}).drop_duplicates(["row", "column"])
    return cells.sort_values("row", kind="stable", ignore_index=True)


def _list_fault_records(
    fault: Fault, rules: list[Rule], reference: pd.Series
) -> Iterator[tuple[Any, ...]]:
    """A number's expected value comes from its longest rule, or else is its column's median."""
    name, rows, values, remark = fault
    solutions = np.full(len(rows), np.nan)
    if matches := [rule for rule in rules if name in rule.names]:
        rule = max(matches, key=lambda rule: len(rule.names))
        index = rule.names.index(name)
        solutions = rule.columns[index].round(rule.solve(rule.get_values(rows), index))
    median = np.nan if reference.dtype == "category" else reference.median()
    for row, value, solution in zip(rows.tolist(), values.tolist(), solutions, strict=True):
        reason, expected = f"{cell(name, value)}, {remark}", median
        if not np.isnan(solution):
            reason, expected = f"{reason}; a rule gives {shown(solution)}", solution
        yield row, name, value, expected, "faulty", reason, ()


def _list_records(suspects: Suspects, features: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    check, name, rows, expected_values, remark, predictors = suspects
    is_scored = rows < len(features)  # the training rows follow
    rows, expected_values = rows[is_scored], np.asarray(expected_values)[is_scored]
    values = features[name].to_numpy()[rows]
    source = remark or f"from {listed(sorted(predictors, key=features.columns.get_loc))}"
    for row, value, expected in zip(rows.tolist(), values, expected_values, strict=True):
        is_exact = check == "rule" or remark.startswith("as if")
        text = shown(expected if is_exact else rounded(expected, value))
        reason = f"{cell(name, value)}; expected about {text} {source}"
        yield row, name, value, expected, check, reason, predictors
