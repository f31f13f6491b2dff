"""What the detectors share: input checks, the cut-off and the scikit-learn interface."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from outlierlab.core.arrays import Floats, Indices, TableLike
from outlierlab.core.checks import check_between, finite_matrix
from outlierlab.core.errors import InputError
from outlierlab.core.ties import lower_past_ties, raise_past_ties
from outlierlab.neighbors import Rows

MOST_FLAGGED = 0.5  # outliers are a minority
HIGHEST_SCORE = np.finfo(float).max / 4  # for a ratio that overflows; it still ranks first


class Reasons(NamedTuple):
    """Why rows score as they do. Both matrices have the shape of the rows asked about."""

    shares: Floats  # each column's part of a score; a row sums to 1, or to 0 if nothing stands out
    typical: Floats  # the values that the row was compared with


class Detector(OutlierMixin, BaseEstimator, ABC):
    """An outlier detector whose scores do not depend on the order of the rows.

    A row equal to a training row gets that row's score, and so does its float32 copy. Any other row
    is scored as a new one.

    A subclass defines `_fit` and `_score`, and may extend `_check_parameters` and replace
    `_explain`. Code that combines detectors calls `validate` once and then `fit_rows`,
    `score_rows` and `explain_rows`, which check nothing.

    Attributes
    ----------
    outlier_scores_ : ndarray of shape (n_rows,)
        One finite score per training row; higher is more outlying.
    threshold_ : float
        Rows that score above it are outliers. `offset_` is its negative.
    display_name : str
        Its name in figures and reports. Not inherited: the default is its key in `DETECTORS`.
    aliases : tuple of str
        Further names that choose it, in lower-case letters and digits. Not inherited.
    compared_with : str
        What a reason calls the typical value, as in "height = 17.2; the median is 1.7".
    quadratic : bool
        Whether fitting time grows with the square of the rows, so that a huge table is sampled.
    rescales : bool
        Whether it standardises the columns itself, so that they cannot keep their units.
    explains_quickly : bool
        Whether `explain` is cheap enough to apply to every row of a large table.
    """

    display_name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]]
    compared_with: ClassVar[str] = "median"
    quadratic: ClassVar[bool] = False
    rescales: ClassVar[bool] = False
    explains_quickly: ClassVar[bool] = False
    contamination: float | str

    def fit(self, X: TableLike, y: object = None) -> Self:
        """Score the training rows. `y` is ignored.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_columns)
            Finite numbers.

        Returns
        -------
        self
        """
        return self.fit_rows(Rows(self.validate(X)))

    def score_samples(self, X: TableLike) -> Floats:
        """The negative of the outlier score, so that lower is more outlying.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_columns)
            Finite numbers.

        Returns
        -------
        ndarray of shape (n_rows,)
        """
        return -self.score_rows(self._new_matrix(X))

    def decision_function(self, X: TableLike) -> Floats:
        """`score_samples` less `offset_`: negative for outliers. Of shape (n_rows,)."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: TableLike) -> Indices:
        """-1 for outliers and 1 for the rest, of shape (n_rows,)."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def explain(self, X: TableLike) -> Reasons:
        """The columns that drive each row's score, and the values it was compared with.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_columns)
            Finite numbers.

        Returns
        -------
        Reasons
            `shares` and `typical`, each of shape (n_rows, n_columns).
        """
        return self.explain_rows(self._new_matrix(X))

    def predictors(self, column: int) -> Indices:
        """The positions of the columns from which `explain` derives this one's typical value."""
        return np.empty(0, int)

    def validate(self, X: TableLike) -> Floats:
        """Check the training table and the parameters, and record the table's columns.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_columns)
            Finite numbers.

        Returns
        -------
        ndarray of shape (n_rows, n_columns)
            X as float64.
        """
        matrix = self._matrix(X, reset=True)
        if len(matrix) < 2:
            raise InputError("Only 1 sample was given. Finding outliers needs at least 2 rows.")
        self._check_parameters(len(matrix))
        return matrix

    def fit_rows(self, rows: Rows) -> Self:
        """`fit`, on the distinct rows of a matrix that `validate` accepts."""
        return self._keep(rows, self._fit(rows))

    def score_rows(self, X: Floats) -> Floats:
        """The outlier score of each row of a float64 matrix; higher is more outlying."""
        equal = self._rows.find(X)
        scores, new = self._scores[equal], equal < 0
        if new.any():
            scores[new] = np.minimum(self._score(X if new.all() else X[new]), HIGHEST_SCORE)
        return scores

    def explain_rows(self, X: Floats) -> Reasons:
        """`explain`, on a float64 matrix."""
        parts, typical = self._explain(X)
        total = parts.sum(axis=1, keepdims=True)
        return Reasons(parts / np.where(total > 0, total, 1), typical)

    def calibrate_threshold(self, scores: Floats) -> None:
        """Set `threshold_` from these outlier scores, such as those of held-out normal rows."""
        self.threshold_ = self._compute_threshold(scores)
        self.offset_ = -self.threshold_

    def _check_parameters(self, n_rows: int) -> None:
        check_between("contamination", self.contamination, 0, MOST_FLAGGED)

    @abstractmethod
    def _fit(self, rows: Rows) -> Floats:
        """The scores of the distinct training rows."""

    @abstractmethod
    def _score(self, X: Floats) -> Floats:
        """The scores of rows, taken as newcomers."""

    def _explain(self, X: Floats) -> tuple[Floats, Floats]:
        """`Reasons`, with shares that need not sum to 1.

        By default, how far the score falls when one cell is set to its column's median.
        """
        median = np.median(self._rows.points[self._rows.inverse], axis=0)
        without = [self._score(np.where(j, median, X)) for j in np.eye(len(median), dtype=bool)]
        return np.maximum(self._score(X) - without, 0).T, np.tile(median, (len(X), 1))

    def _matrix(self, X: TableLike, reset: bool) -> Floats:
        matrix = finite_matrix(X, self.__sklearn_tags__().input_tags.allow_nan)
        named = X if hasattr(X, "columns") else matrix
        validate_data(self, named, reset=reset, skip_check_array=True)
        return matrix

    def _new_matrix(self, X: TableLike) -> Floats:
        check_is_fitted(self, "threshold_")
        matrix = self._matrix(X, reset=False)
        dtypes = list(X.dtypes) if hasattr(X, "dtypes") else [getattr(X, "dtype", None)]
        return (
            self._restore_training_rows(matrix) if all(t == np.float32 for t in dtypes) else matrix
        )

    def _restore_training_rows(self, X: Floats) -> Floats:
        """Replace each float32 copy of a training row by the original, which is not a new row."""
        with np.errstate(over="ignore"):
            rounded = Rows(self._training_rows.astype(np.float32).astype(np.float64))
        matches = rounded.find(X)
        originals = self._training_rows[rounded.order[rounded.starts[:-1]][matches]]
        return np.where(matches[:, None] >= 0, originals, X)

    def _keep(self, rows: Rows, scores: Floats) -> Self:
        self._rows, self._scores = rows, np.minimum(scores, HIGHEST_SCORE)
        self._training_rows = rows.points
        return self._keep_scores(self._scores[rows.inverse])

    def _keep_scores(self, scores: Floats) -> Self:
        self.outlier_scores_ = scores
        self.calibrate_threshold(scores)
        return self

    def _compute_threshold(self, scores: Floats) -> float:
        """The threshold for the top `contamination` fraction of `scores`.

        It includes their ties, unless that would flag over half of the rows.
        """
        cut, count = top_share(scores, float(self.contamination))
        with_ties = lower_past_ties(cut)
        is_majority = np.count_nonzero(scores > with_ties) > max(MOST_FLAGGED * len(scores), count)
        return raise_past_ties(cut) if is_majority else with_ties


def top_share(values: Floats | Indices, share: float) -> tuple[float, int]:
    """The least of the highest `share` of the values, and their number, rounded up."""
    count = max(1, math.ceil(round(share * len(values), 9)))  # 0.07 * 100 is 7.000000000000001
    return np.partition(values, -count)[-count], count


def squared_parts(differences: Floats, lengths: Floats) -> Floats:
    """Each column's part of a squared distance, in units of that distance."""
    return (differences / np.where(lengths > 0, lengths, 1)[:, None]) ** 2
