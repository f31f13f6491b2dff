"""Three readings of the first paper's Gini index. None needs a table of values by classes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from outlierlab.core.arrays import Floats, Indices, TableLike
from outlierlab.core.encoding import arities, as_table, encode_features, encode_labelled_table
from outlierlab.core.jit import jit


def gini_index(X: TableLike, y: ArrayLike) -> Floats:
    """The Gini coefficient by Brown's formula, over the two classes' cumulative shares.

    It equals |2 AUC - 1| on the rows where the column is not missing, times the fraction of such
    rows. With more classes it is the mean of each class against the rest. Categories are ordered
    by their share of the class.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, n_columns)
        Category and text columns are nominal. NaN is a missing value.
    y : array-like of shape (n_rows,)
        The class of each row. There must be at least two classes.

    Returns
    -------
    scores : ndarray of shape (n_columns,)
        From 0 to 1.

    Examples
    --------
    >>> gini_index([[1, 5], [2, 5], [8, 5], [9, 5]], [0, 0, 1, 1]).round(6).tolist()
    [1.0, 0.0]
    """
    columns, arity, codes, n_classes = encode_labelled_table(X, y)
    scores = np.zeros(len(columns))
    for j, values in enumerate(columns):
        rows = _sort_present_rows(values)
        totals = np.bincount(codes[rows], minlength=n_classes)
        if arity[j]:
            rank_sums = _sum_nominal_ranks(values[rows].astype(np.int64), codes[rows], n_classes)
        else:
            rank_sums = _sum_numeric_ranks(values, rows, codes, n_classes)
        # Mann and Whitney's U, less its expected value, in exact multiples of a half.
        excess = rank_sums - totals * len(rows) / 2
        pair_counts = totals * (len(rows) - totals)  # 0 for an absent class or a sole one
        coefficients = 2 * np.abs(excess) / np.maximum(pair_counts, 1)
        mean = coefficients.sum() / max(np.count_nonzero(pair_counts), 1)
        scores[j] = mean * (len(rows) / len(values))
    return scores


def gini_impurity_decrease(X: TableLike, y: ArrayLike) -> Floats:
    """The fall in Gini impurity at the best binary split, times the share of known cells.

    Categories are split in the order of each class's share, which is optimal for two classes.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, n_columns)
        Category and text columns are nominal. NaN is a missing value.
    y : array-like of shape (n_rows,)
        The class of each row. There must be at least two classes.

    Returns
    -------
    scores : ndarray of shape (n_columns,)
        From 0 to the impurity of the class.

    References
    ----------
    Breiman, Friedman, Olshen and Stone (1984), Classification and Regression Trees.

    Examples
    --------
    >>> gini_impurity_decrease([[1, 5], [2, 5], [8, 5], [9, 5]], [0, 0, 1, 1]).round(6).tolist()
    [0.5, 0.0]
    """
    columns, arity, codes, n_classes = encode_labelled_table(X, y)
    scores = np.zeros(len(columns))
    for j, values in enumerate(columns):
        rows = _sort_present_rows(values)
        bounds = _find_group_bounds(values, rows)
        classes, totals = codes[rows], np.bincount(codes[rows], minlength=n_classes)
        orders: Iterable[Indices] = [np.arange(len(bounds) - 1)]
        if arity[j] and len(rows):
            sizes = np.diff(bounds)
            counts = (np.add.reduceat(classes == c, bounds[:-1]) for c in np.flatnonzero(totals))
            orders = (np.argsort(count / sizes, kind="stable") for count in counts)
        scores[j] = max(_find_best_split(classes, totals, bounds, order) for order in orders)
    return scores / len(codes)


def gini_inequality(X: TableLike, y: ArrayLike | None = None) -> Floats:
    """The inequality of each column's own values: Brown's formula on its Lorenz curve.

    It ignores the classes, and depends on where a column's zero lies. A column with negative
    values is measured from its least value. A nominal column scores 0. Missing values are left
    out, and the score is scaled by the fraction that remains.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, n_columns)
        Category and text columns are nominal. NaN is a missing value.
    y : ignored

    Returns
    -------
    scores : ndarray of shape (n_columns,)
        From 0, if all values are equal, towards 1, if one row holds the whole sum.

    References
    ----------
    Gini (1912), Variabilità e mutabilità.

    Examples
    --------
    >>> gini_inequality([[0, 5], [0, 5], [0, 5], [8, 5]]).round(6).tolist()
    [0.75, 0.0]
    """
    columns, categories = encode_features(as_table(X))
    scores = np.zeros(len(columns))
    for j in np.flatnonzero(arities(categories, len(columns)) == 0):
        values = np.sort(columns[j][~np.isnan(columns[j])])
        if len(values) and values[0] < values[-1]:
            held = np.cumsum(values - min(values[0], 0))  # the Lorenz curve, times the sum
            scores[j] = 1 - (2 * held.sum() - held[-1]) / (len(held) * held[-1])
            scores[j] *= len(values) / columns.shape[1]
    return scores


def _sort_present_rows(values: Floats) -> Indices:
    """The rows whose value is not missing, in ascending order of that value."""
    rows = np.flatnonzero(values == values)  # NumPy sorts much faster without NaN
    return rows[values[rows].argsort()]


def _sum_nominal_ranks(categories: Indices, classes: Indices, n_classes: int) -> Floats:
    """Each class's sum of midranks, with the categories ordered by their share of that class."""
    sizes = np.bincount(categories)
    cells, counts = np.unique(categories * n_classes + classes, return_counts=True)
    cell_sizes, cell_classes = sizes[cells // n_classes], cells % n_classes
    order = np.lexsort((-counts / cell_sizes, cell_classes))
    counts, cell_sizes, cell_classes = counts[order], cell_sizes[order], cell_classes[order]
    starts = cell_sizes.cumsum() - cell_sizes
    starts -= starts[cell_classes.searchsorted(cell_classes)]  # each class is ranked from 0
    return np.bincount(cell_classes, counts * (starts + cell_sizes / 2), n_classes).astype(float)


@jit
def _find_group_bounds(values: Floats, rows: Indices) -> Indices:
    """The position in `rows` at which each run of equal values starts, and then their number."""
    bounds, n_groups = np.empty(len(rows) + 1, np.int64), 0
    for i in range(len(rows)):
        bounds[n_groups] = i
        n_groups += i == 0 or values[rows[i]] != values[rows[i - 1]]
    bounds[n_groups] = len(rows)
    return bounds[: n_groups + 1]


@jit
def _sum_numeric_ranks(values: Floats, rows: Indices, y: Indices, n_classes: int) -> Floats:
    """Each class's sum of midranks, which run from 0.5 to n - 0.5."""
    sums, bounds = np.zeros(n_classes), _find_group_bounds(values, rows)
    for group in range(len(bounds) - 1):
        for i in range(bounds[group], bounds[group + 1]):
            sums[y[rows[i]]] += (bounds[group] + bounds[group + 1]) / 2
    return sums


@jit
def _find_best_split(classes: Indices, totals: Indices, bounds: Indices, order: Indices) -> float:
    """The largest decrease in impurity, times the row count, from a cut in this `order` of groups.

    A side's impurity depends on the sum of its squared class counts, which is updated row by row.
    """
    left, n, all_squares = np.zeros(len(totals), np.int64), len(classes), 0
    for total in totals:
        all_squares += total * total
    left_squares, right_squares, size, best = 0, all_squares, 0, 0.0
    for group in order[:-1]:
        for c in classes[bounds[group] : bounds[group + 1]]:
            left_squares += 2 * left[c] + 1
            right_squares -= 2 * (totals[c] - left[c]) - 1
            left[c] += 1
        size += bounds[group + 1] - bounds[group]
        best = max(best, left_squares / size + right_squares / (n - size) - all_squares / n)
    return best
