"""Feature selection. A score function takes (X, y) and gives each column a score; higher is better.

The functions accept nominal columns and missing values, and so does `FeatureSelector`, which keeps
the best columns inside a `Pipeline`. A constant or empty column scores 0.

>>> import pandas as pd
>>> X = pd.DataFrame({"colour": pd.Categorical([1, 3, 2, 2])})
>>> chi_square(X, [0, 0, 1, 1]), information_gain(X, [0, 0, 1, 1])
(array([4.]), array([1.]))
"""

from collections.abc import Callable

from numpy.typing import ArrayLike

from outlierlab.core.arrays import Floats, TableLike
from outlierlab.selection.contingency import chi_square, information_gain
from outlierlab.selection.gini import gini_impurity_decrease, gini_index, gini_inequality
from outlierlab.selection.selector import FeatureSelector, ranking, top_columns

__all__ = [
    "ALL_SELECTORS",
    "SELECTORS",
    "FeatureSelector",
    "chi_square",
    "gini_impurity_decrease",
    "gini_index",
    "gini_inequality",
    "information_gain",
    "ranking",
    "top_columns",
]

SELECTORS: dict[str, Callable[[TableLike, ArrayLike], Floats]] = {
    "chi_square": chi_square,
    "information_gain": information_gain,
    "gini_index": gini_index,
    "gini_impurity": gini_impurity_decrease,
}
"""The scores that measure what a column says about the class."""
ALL_SELECTORS = SELECTORS | {"gini_inequality": gini_inequality}
"""With the one that ignores the class. It is a reading of the first paper, not advice."""
