"""Ranks columns by their scores, and keeps the best."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from outlierlab.core.arrays import Floats, Indices, Mask, TableLike
from outlierlab.core.checks import check_integer
from outlierlab.core.encoding import as_table
from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.selection.contingency import chi_square


class FeatureSelector(SelectorMixin, BaseEstimator):
    """Keeps the k best columns, with their nominal and missing values as they are.

    scikit-learn's `SelectKBest` converts every column to numbers, so it would bin integer
    categories as if they were ordered, and it refuses missing values.

    Parameters
    ----------
    score_func : callable, default=chi_square
        Takes (X, y) and returns one score for each column, or the pair (scores, p_values).
    k : int, default=5
        The number of columns to keep, or all of them if there are fewer. Of columns with equal
        scores, the earlier one is kept.

    Attributes
    ----------
    scores_ : ndarray of shape (n_features,)

    Examples
    --------
    >>> X = pd.DataFrame({"size": [1, 2, 1, None], "colour": pd.Categorical([1, 3, 2, 2])})
    >>> FeatureSelector(k=1).fit_transform(X, [0, 0, 1, 1]).dtypes.astype(str).to_dict()
    {'colour': 'category'}
    """

    def __init__(self, score_func: Callable[..., Any] = chi_square, k: int = 5) -> None:
        self.score_func = score_func
        self.k = k

    def fit(self, X: TableLike, y: ArrayLike) -> Self:
        """Score the columns of X, an array or a DataFrame, against the classes in y."""
        check_integer("k", self.k)
        table = as_table(X)
        result = self.score_func(table, y)
        validate_data(self, table, skip_check_array=True)
        self.scores_ = np.asarray(result[0] if isinstance(result, tuple) else result, dtype=float)
        return self

    def transform(self, X: TableLike) -> np.ndarray | pd.DataFrame:
        """The kept columns in their original order. A DataFrame keeps its names and dtypes."""
        kept = self.get_support(indices=True)
        table = as_table(X)
        validate_data(self, table, reset=False, skip_check_array=True)
        return table.take(kept, axis=1)

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return np.isin(np.arange(len(self.scores_)), top_columns(self.scores_, self.k))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        return tags


def ranking(scores: Floats) -> Indices:
    """Column positions from best to worst, with NaN last.

    Scores that differ only by rounding are equal, and the earlier column then comes first.
    """
    order = np.argsort(-scores, kind="stable")
    higher, lower = scores[order[:-1]], scores[order[1:]]
    with np.errstate(invalid="ignore"):  # for infinite scores
        is_tied = higher - lower < TIE_TOLERANCE * np.abs(lower)
    if not is_tied.any():
        return order
    tie_groups = np.append(0, np.cumsum(~is_tied))
    return order[np.lexsort((order, tie_groups))]


def top_columns(scores: Floats, count: int) -> Indices:
    """The positions of the best `count` columns, in file order."""
    return np.sort(ranking(scores)[:count])
