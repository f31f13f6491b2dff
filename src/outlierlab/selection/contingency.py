"""The chi-square statistic and the information gain, which share their contingency tables."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from outlierlab.core.arrays import Floats, TableLike
from outlierlab.core.discretize import cut_points, to_bins
from outlierlab.core.encoding import encode_labelled_table

BATCH_CELLS = 500_000  # cells scored at once, which bounds the memory of the temporary arrays
Contingency = tuple[Floats, Floats]  # observed and expected counts, by column, bin and class


def chi_square(X: TableLike, y: ArrayLike) -> Floats:
    """Pearson's statistic between column and class, as Weka's ChiSquaredAttributeEval.

    Numeric columns are discretised first. scikit-learn's `chi2` is a different statistic.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, n_columns)
        Category and text columns are nominal. NaN is a missing value.
    y : array-like of shape (n_rows,)
        The class of each row. There must be at least two classes.

    Returns
    -------
    scores : ndarray of shape (n_columns,)
        From 0 upwards.

    References
    ----------
    Fayyad and Irani (1993), Multi-interval discretization of continuous-valued attributes for
    classification learning.

    Examples
    --------
    >>> chi_square([[1, 5], [2, 5], [8, 5], [9, 5]], [0, 0, 1, 1]).round(6).tolist()
    [4.0, 0.0]
    """
    return _compute_chi_square(build_contingency_tables(X, y))


def information_gain(X: TableLike, y: ArrayLike) -> Floats:
    """H(class) - H(class | column) in bits, as Weka's InfoGainAttributeEval.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, n_columns)
        Category and text columns are nominal. NaN is a missing value.
    y : array-like of shape (n_rows,)
        The class of each row. There must be at least two classes.

    Returns
    -------
    scores : ndarray of shape (n_columns,)
        From 0 to the entropy of the class.

    References
    ----------
    Quinlan (1993), C4.5: Programs for Machine Learning.

    Examples
    --------
    >>> information_gain([[1, 5], [2, 5], [8, 5], [9, 5]], [0, 0, 1, 1]).round(6).tolist()
    [1.0, 0.0]
    """
    return _compute_information_gain(build_contingency_tables(X, y))


def build_contingency_tables(X: TableLike, y: ArrayLike) -> Iterator[Contingency]:
    """Observed and expected counts, by batch of columns. Missing cells are spread as in Weka."""
    all_columns, all_arities, codes, n_classes = encode_labelled_table(X, y)
    step = max(1, BATCH_CELLS // max(len(codes), all_arities.max()) // n_classes)
    for start in range(0, len(all_columns), step):
        columns, arity = all_columns[start : start + step], all_arities[start : start + step]
        bins = to_bins(columns, arity, cut_points(columns, arity, codes, n_classes))
        shape = len(columns), int(bins.max()) + 1, n_classes
        cells = (np.arange(len(columns))[:, None] * shape[1] + bins) * n_classes + codes
        counts = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)
        missing, known = counts[:, :1], counts[:, 1:]
        sizes = known.sum(axis=2, keepdims=True)
        seen = known + missing * sizes / np.maximum(sizes.sum(axis=1, keepdims=True), 1)
        by_bin, by_class = seen.sum(axis=2, keepdims=True), seen.sum(axis=1, keepdims=True)
        yield seen, by_bin * by_class / np.maximum(by_bin.sum(axis=1, keepdims=True), 1)


def _compute_chi_square(tables: Iterable[Contingency]) -> Floats:
    scores = []
    for observed, expected in tables:
        terms = (observed - expected) ** 2 / np.where(expected > 0, expected, 1)
        scores.append(terms.sum(axis=(1, 2)))
    return np.concatenate(scores)


def _compute_information_gain(tables: Iterable[Contingency]) -> Floats:
    scores = []
    for observed, expected in tables:
        terms = xlogy(observed, observed / np.where(expected > 0, expected, 1))
        total = np.maximum(observed.sum(axis=(1, 2)), 1)
        scores.append(terms.sum(axis=(1, 2)) / total / np.log(2))
    return np.maximum(np.concatenate(scores), 0)


FROM_CONTINGENCY = {
    "chi_square": _compute_chi_square,
    "information_gain": _compute_information_gain,
}
"""These selectors can share their contingency tables, which are most of their cost."""
