"""What the classifiers share: input handling, class order and the scikit-learn interface."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from outlierlab.core.arrays import Floats, Indices, Labels, TableLike
from outlierlab.core.checks import check_sample_weight
from outlierlab.core.encoding import Table, arities, as_table, encode_classes, encode_features


class Classifier(ClassifierMixin, BaseEstimator, ABC):
    """A classifier of tables with numeric, nominal and missing values.

    Ties go to the first class: first in category order if y is categorical, as in an ARFF header,
    and otherwise in sorted order. `classes_` is always sorted, as scikit-learn expects.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes that occur in y. As in Weka, an unused category still counts in the fit.
    categories_ : dict
        The values of each nominal column, by the column's position.
    n_features_in_ : int
    feature_names_in_ : ndarray of shape (n_columns,)
        Only if every column is named by a string.
    """

    def fit(self, X: TableLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from a table and its classes.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_rows, n_columns)
            Category and text columns are nominal. NaN is a missing value.
        y : array-like of shape (n_rows,)
            The class of each row. There must be at least two classes.
        sample_weight : array-like of shape (n_rows,), optional
            Weka's instance weights. A row of weight 0 is left out. Weights that sum to 1, as
            AdaBoost's do, are scaled to sum to the number of rows.

        Returns
        -------
        self
        """
        self._check_parameters()
        table = as_table(X)
        columns, self.categories_ = encode_features(table)
        codes, self._classes = encode_classes(y, columns.shape[1])
        self._arity = arities(self.categories_, len(columns))
        occurring = np.flatnonzero(np.bincount(codes))
        weights: Floats = np.ones(len(codes))
        if sample_weight is not None:
            weights = check_sample_weight(sample_weight, len(codes))
            is_used = weights > 0
            columns, codes, weights = columns.compress(is_used, 1), codes[is_used], weights[is_used]
        self._fit(columns, codes, weights)
        self._check_columns(table, reset=True)
        self._sorted = occurring[self._classes[occurring].argsort()]
        self.classes_ = self._classes[self._sorted]
        return self

    def predict_proba(self, X: TableLike) -> Floats:
        """Class probabilities, one column for each of `classes_`.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_queries, n_columns)
            A category that `fit` did not see counts as missing.

        Returns
        -------
        ndarray of shape (n_queries, n_classes)
        """
        probabilities = self._probabilities(self._encode(X))[:, self._sorted]
        if len(self._sorted) < len(self._classes):  # smoothing gives an unused category a share
            probabilities /= probabilities.sum(axis=1, keepdims=True)
        return probabilities

    def predict(self, X: TableLike) -> Labels:
        """The most probable class of each row.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_queries, n_columns)
            A category that `fit` did not see counts as missing.

        Returns
        -------
        ndarray of shape (n_queries,)
        """
        probabilities = self._probabilities(self._encode(X))
        return self._classes[self._winners(probabilities)]

    @abstractmethod
    def _check_parameters(self) -> None: ...

    @abstractmethod
    def _fit(self, columns: Floats, y: Indices, weights: Floats) -> None: ...

    @abstractmethod
    def _probabilities(self, columns: Floats) -> Floats: ...

    def _winners(self, probabilities: Floats) -> Indices:
        return probabilities.argmax(axis=1)

    def _encode(self, X: TableLike) -> Floats:
        if not hasattr(self, "classes_"):
            check_is_fitted(self, "classes_")
        table = as_table(X)
        self._check_columns(table, reset=False)
        return encode_features(table, self.categories_)[0]

    def _check_columns(self, table: Table, reset: bool) -> None:
        """Record or compare the columns. scikit-learn's check takes longer than a small fit."""
        names = None if isinstance(table, np.ndarray) else table.columns.tolist()
        layout = table.shape[1], names
        if reset and names is None and not hasattr(self, "feature_names_in_"):
            self.n_features_in_ = table.shape[1]
        elif reset and names and all(type(name) is str for name in names):
            self.n_features_in_, self.feature_names_in_ = len(names), np.array(names, dtype=object)
        elif reset or layout != self._layout:
            validate_data(self, table, reset=reset, skip_check_array=True)
        if reset:
            self._layout: tuple[int, list[str] | None] = layout

    def _column_name(self, j: int) -> str:
        return self.feature_names_in_[j] if hasattr(self, "feature_names_in_") else f"x{j}"

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
