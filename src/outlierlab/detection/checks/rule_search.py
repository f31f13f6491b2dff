"""Proposes sums and products among the columns, wherever they stand. rule.py verifies them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from outlierlab.core.arrays import Floats, Indices
from outlierlab.detection.checks.table import NumericColumn

MAX_COLUMN_COUNT = 300  # the search is cubic in it, and needs more rows than columns
SPARE_ROW_COUNT = 10  # in a subset, beyond one row for each column
SUBSET_COUNT = 8  # one subset without an error is enough to reveal a rule
RANK_TOLERANCES = 1e-7, 0.06  # of a column's spread, for exact and for rounded results
WEIGHT_TOLERANCE = 0.2  # from the nearest integer


@dataclass(frozen=True)
class Rule:
    """The weighted sum of `columns`, or of their logarithms for a product, is `constant`.

    The first column is the result, such as a total, and has a weight of 1.
    """

    columns: tuple[NumericColumn, ...]
    weights: Floats
    constant: float
    is_product: bool

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def get_values(self, rows: Indices | slice) -> Floats:
        """Of shape (n_columns, n_rows)."""
        return np.array([column.values[rows] for column in self.columns])

    def solve(self, values: Floats, index: int) -> Floats:
        """The values of column `index` that would satisfy the rule, given the other columns."""
        terms = _compute_terms(np.delete(values, index, axis=0), self.is_product)
        solution = (self.constant - np.delete(self.weights, index) @ terms) / self.weights[index]
        with np.errstate(over="ignore"):
            return np.exp(solution) if self.is_product else solution


def propose_rules(columns: list[NumericColumn], rows: Indices) -> Iterator[Rule]:
    """Rules that hold on a small subset of `rows`. Each set of columns is proposed once."""
    if not 2 <= len(columns) <= MAX_COLUMN_COUNT:
        return
    values = np.array([column.values[rows] for column in columns])
    for is_product in (False, True):
        terms = _compute_terms(values, is_product)
        proposed = set()
        for weights in _search_subsets(terms):
            indices = np.flatnonzero(weights)
            key = tuple(indices), tuple(np.abs(weights[indices] / weights[indices[0]]).round(2))
            if key not in proposed:
                proposed.add(key)
                members = [columns[index] for index in indices]
                yield _build_rule(members, weights[indices], terms[indices], is_product)


def _compute_terms(values: Floats, is_product: bool) -> Floats:
    return np.log(np.where(values > 0, values, np.nan)) if is_product else values


def _search_subsets(terms: Floats) -> Iterator[Floats]:
    """Weights, one for each column, under which the terms of some rows have a constant sum."""
    is_known = ~np.isnan(terms)
    # Leave out the emptiest columns until enough rows are complete.
    order = np.argsort(-is_known.sum(axis=1), kind="stable")
    is_complete = np.logical_and.accumulate(is_known[order])
    sizes = np.arange(1, len(terms) + 1) + SPARE_ROW_COUNT
    count = np.count_nonzero(is_complete.sum(axis=1) >= sizes)
    if count < 2:
        return
    usable, rows = order[:count], np.flatnonzero(is_complete[count - 1])
    rng = np.random.default_rng(0)
    for _ in range(SUBSET_COUNT):
        subset = terms[np.ix_(usable, rng.choice(rows, sizes[count - 1], replace=False))]
        for found in _find_dependencies(subset):
            weights = np.zeros(len(terms))
            weights[usable] = found
            yield weights


def _find_dependencies(terms: Floats) -> Iterator[Floats]:
    """A pivoted QR decomposition expresses each dependent column by the independent ones."""
    centered = terms - terms[:, :1]
    centered -= centered.mean(axis=1, keepdims=True)
    norms = np.linalg.norm(centered, axis=1)
    varying = np.flatnonzero(norms)
    if len(varying) < 2:
        return
    triangle, pivots = linalg.qr(centered[varying].T / norms[varying], mode="r", pivoting=True)
    order = varying[pivots]
    for tolerance in RANK_TOLERANCES:
        rank = np.count_nonzero(np.abs(triangle.diagonal()) > tolerance)
        solutions = linalg.solve_triangular(triangle[:rank, :rank], triangle[:rank, rank:])
        for dependent, standardized in zip(order[rank:], solutions.T, strict=True):
            weights = np.zeros(len(terms))
            weights[order[:rank]] = standardized * norms[dependent] / norms[order[:rank]]
            weights[order[:rank][np.abs(standardized) < tolerance / 2]] = 0
            is_integral = (np.abs(weights - weights.round()) < WEIGHT_TOLERANCE).all()
            if np.count_nonzero(weights) == 1 and abs(np.abs(weights).max() - 1) > tolerance:
                pass  # a conversion between two units may have any factor
            elif is_integral and weights.round().any():
                weights = weights.round()
            else:
                continue
            weights[dependent] = -1
            yield weights


def _build_rule(
    columns: list[NumericColumn], weights: Floats, terms: Floats, is_product: bool
) -> Rule:
    """The result is the column alone on its side of the equation, or else the most variable."""
    terms = terms[:, ~np.isnan(terms).any(axis=0)]
    side_sizes = np.where(weights > 0, (weights > 0).sum(), (weights < 0).sum())
    spreads = np.ptp(np.quantile(terms, [0.1, 0.9], axis=1), axis=0).round(6)
    order = np.lexsort((-spreads, side_sizes))
    order[1:].sort()
    weights = weights[order] / weights[order[0]]
    if len(weights) == 2 and weights[1] % 1:  # a conversion, whose factor all rows can refine
        result, term = terms[order]
        errors = np.abs(result + weights[1] * term - np.median(result + weights[1] * term))
        is_kept = errors <= np.quantile(errors, 0.9)
        weights[1] = -np.linalg.lstsq(np.vander(term[is_kept], 2), result[is_kept])[0][0]
    constant = float(np.median(weights @ terms[order]))
    return Rule(tuple(columns[index] for index in order), weights, constant, is_product)
