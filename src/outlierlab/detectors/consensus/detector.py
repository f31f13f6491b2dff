"""Four component scores rank the rows."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from outlierlab.core.arrays import Floats, Indices, Mask, TableLike
from outlierlab.core.checks import check_choice, check_integer
from outlierlab.core.gap import find_gap_threshold
from outlierlab.core.hashing import Hashes, row_hashes
from outlierlab.core.threads import workers
from outlierlab.detectors.base import Detector
from outlierlab.detectors.consensus.reference import (
    NORMAL_LENGTH,
    NORMAL_START,
    Inspection,
    Reference,
)
from outlierlab.detectors.consensus.straighten import FEW, Straightener
from outlierlab.neighbors import Rows

WEIGHTS = np.array([1, 1.2, 0.1, 0.3])  # of isolation, remoteness, surprise and extremity
MANY_COLUMNS = 30  # beyond, isolation weighs more: the other components drown in noise first
SPANS = [(0.5, 0.8), (0.2, 0.6), (0.5, 0.8), (0.5, 0.8)]
"""The quantiles that scale each component. Remoteness must still work if a third are outliers."""
SHARPNESS = 3  # of the soft maximum, so that one high component outweighs several moderate ones
MIN_SCALE = 0.02  # of a component on which most rows tie
THRESHOLD = 1.0  # the score that separates flagged rows from the rest
MAX_PAIRS, MIN_SAMPLE_SIZE = 10**8, 400  # of a row and a sampled row; so a long table is quick
SCALING_CELLS = 200_000
MAX_FLAGGED_FRACTION = 0.3
SURPRISE_OFFSET = NORMAL_START / NORMAL_LENGTH  # makes a surprise proportional to its residual
MAX_FLOAT64_ROWS = 50_000  # beyond, speed matters more than the seventh digit of a distance
BATCH_ROWS = 1024  # scored at a time, so that their distances stay in the processor's cache
TILE = 64  # a batch is padded to a multiple, since BLAS rounds left-over rows in another way
MIN_PARTIAL_CORRELATION = 0.2  # for a column to be named as a predictor


class Consensus(Detector):
    """A default for when there are no labels. It may flag many rows, or none.

    It transforms skewed columns, learns how each follows from the others, and ranks a row by four
    components: its isolation, its distance from the central half of the rows, its most surprising
    cell, and its most extreme one. A row is flagged, and scores above 1, if either
    of the last two lies beyond a wide gap. `outlierlab.detect` ranks rows in this way too, but it
    flags single cells, by checks that can also use rules, categories, subjects and dates.

    NaN is a missing value. It is never itself a reason for a flag. Columns need no scaling.

    Parameters
    ----------
    contamination : "auto" or float, default="auto"
        With "auto" the evidence decides. A share, above 0 and at most 0.5, flags that share of the
        training rows whatever the evidence.
    max_samples : int, default=2048
        It learns from a sample of at most this many rows, and from fewer if the table has over
        50,000, so that time is linear. Every row is scored.
    random_state : int, default=0
        The seed of that sample, which depends on neither the order nor the units of the data.
    indicators : sequence of int, default=()
        Positions of columns that encode categories, with 0 for "absent". They predict the other
        columns and count in distances at their own scale, but raise no flag.

    Attributes
    ----------
    n_sampled_ : int
        The size of the sample.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(100, 10, size=(300, 3))
    >>> X[:, 2] = X[:, 0] + X[:, 1]
    >>> int((Consensus().fit_predict(X) < 0).sum())
    0
    >>> X[17, 2] -= 15
    >>> np.flatnonzero(Consensus().fit_predict(X) < 0).tolist()
    [17]
    """

    compared_with = "expected"
    rescales = True
    explains_quickly = True

    def __init__(
        self,
        contamination: float | str = "auto",
        max_samples: int = 2048,
        random_state: int = 0,
        indicators: Sequence[int] = (),
    ) -> None:
        self.indicators = indicators
        self.contamination = contamination
        self.max_samples = max_samples
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def predictors(self, column: int) -> Indices:
        """The positions of the columns from which this one is expected, the most telling first."""
        check_is_fitted(self, "threshold_")
        others, links = self._reference.relations.links(column)
        order = np.argsort(-np.abs(links), kind="stable")
        least = max(MIN_PARTIAL_CORRELATION, np.abs(links).max(initial=0) / 2)
        return others[order[np.abs(links[order]) >= least]]

    def _check_parameters(self, n_rows: int) -> None:
        if isinstance(self.contamination, str):
            check_choice("contamination, if not a share,", self.contamination, ["auto"])
        else:
            super()._check_parameters(n_rows)
        check_integer("max_samples", self.max_samples, 2)

    def _compute_threshold(self, scores: Floats) -> float:
        return THRESHOLD if self.contamination == "auto" else super()._compute_threshold(scores)

    def fit(self, X: TableLike, y: object = None) -> Self:
        """Score the training rows, of shape (n_rows, n_columns). `y` is ignored."""
        return self._keep_scores(self._learn(self.validate(X)))  # unsorted, which spares a copy

    def score_rows(self, X: Floats) -> Floats:
        return self._rescale(self._score_unless_sampled(X, row_hashes(X)))

    def _fit(self, rows: Rows) -> Floats:
        return self._learn(rows.points[rows.inverse])[rows.order[rows.starts[:-1]]]

    def _learn(self, X: Floats) -> Floats:
        (n, d), hashes = X.shape, row_hashes(X)
        self._numeric = ~np.isin(np.arange(d), self.indicators)
        self.n_sampled_ = min(n, self.max_samples, max(MAX_PAIRS // n, MIN_SAMPLE_SIZE))
        # A sparse column needs more rows for its scale than the distances can afford.
        scaling_size = min(n, max(self.n_sampled_, SCALING_CELLS // d))
        sample = _draw_sample(X, hashes, scaling_size, self.random_state)
        self._straighten = Straightener(X[sample], self._numeric)
        sample = sample[: self.n_sampled_][self._ordinary(X[sample])[: self.n_sampled_]]
        self._training_rows = X[sample]
        Z, step = self._straighten(self._training_rows), self._straighten.step
        with workers(0):  # threads in BLAS would change the rounding
            self._reference = Reference(Z, self._numeric, step, quick=n > MAX_FLOAT64_ROWS)

        components = self._compute_components(Z, self._reference.own)
        self._centers = np.median(components, axis=1, keepdims=True)
        self._scales = np.diff(list(map(np.quantile, components, SPANS))).clip(MIN_SCALE)
        order = hashes[sample].argsort()
        self._sampled = hashes[sample][order]
        self._own_scores = self._combine(Z, self._reference.own)[order]
        scores = self._score_unless_sampled(X, hashes)
        surprise_gap, extremity_gap = (
            find_gap_threshold(residuals, deviation, d, MAX_FLAGGED_FRACTION)
            for residuals, deviation in [(scores[:, 1], 1 / NORMAL_LENGTH), (scores[:, 2], 1)]
        )
        # An extreme row that was kept in the sample is explained by its category.
        self._gaps = surprise_gap, max(extremity_gap, self._own_scores[:, 2].max())
        return self._rescale(scores)

    def _rescale(self, scores: Floats) -> Floats:
        """The same order, with the flagged rows above THRESHOLD and the rest below it."""
        combined, is_flagged = scores[:, 0], (scores[:, 1:] > self._gaps).any(axis=1)
        return np.where(is_flagged, THRESHOLD + combined, THRESHOLD * combined / (1 + combined))

    def _score_unless_sampled(self, X: Floats, hashes: Hashes) -> Floats:
        """A sampled row keeps the score that it got when it was judged by the others."""
        index = self._sampled.searchsorted(hashes).clip(max=len(self._sampled) - 1)
        sampled = self._sampled[index] == hashes
        scores = self._score_batches(X, np.flatnonzero(~sampled))
        scores[sampled] = self._own_scores[index[sampled]]
        return scores

    def _ordinary(self, sample: Floats) -> Mask:
        """The rows to learn from: all but the gross ones, unless a category explains those."""
        gross = self._straighten.gross
        ordinary = gross <= np.quantile(gross, 0.6, method="higher")
        for members in (np.nan_to_num(sample[:, ~self._numeric], posinf=0) > 0).T:
            if members.sum() >= FEW and ordinary[members].mean() < 0.5:
                ordinary = ordinary | members
        return ordinary

    def _compute_components(self, Z: Floats, seen: Inspection) -> Floats:
        extremity = np.fmax.reduce(np.abs(Z) * self._numeric, axis=1, initial=0)
        return np.array([seen.isolation, seen.remoteness, seen.surprise.max(axis=1), extremity])

    def _combine(self, Z: Floats, seen: Inspection) -> Floats:
        """Three columns: a soft maximum of the components, the surprise and the extremity."""
        components = self._compute_components(Z, seen)
        levels = np.arcsinh((components - self._centers) / self._scales)
        weights = WEIGHTS * [math.sqrt(max(Z.shape[1] / MANY_COLUMNS, 1)), 1, 1, 1]
        combined = np.log1p((weights[:, None] * np.exp(SHARPNESS * levels)).sum(axis=0)) / SHARPNESS
        scores = np.column_stack([combined, components[2] + SURPRISE_OFFSET, components[3]])
        return scores.astype(np.float32).astype(float)  # hides the differences in BLAS's rounding

    def _score(self, X: Floats) -> Floats:
        return self._rescale(self._score_batches(X, np.arange(len(X))))

    def _score_batches(self, X: Floats, chosen: Indices) -> Floats:
        """`_combine` for the `chosen` rows, without a copy of a large table."""
        scores = np.zeros((len(X), 3))

        def score(part: Indices) -> None:
            Z = self._straighten(X[np.resize(part, math.ceil(len(part) / TILE) * TILE)])
            scores[part] = self._combine(Z, self._reference.inspect(Z))[: len(part)]

        with workers(len(chosen) * X.shape[1] * self.n_sampled_) as threads:
            starts = range(0, len(chosen), BATCH_ROWS)
            threads.each(score, [(chosen[start : start + BATCH_ROWS],) for start in starts])
        return scores

    def _explain(self, X: Floats) -> tuple[Floats, Floats]:
        """The cell that fits its row worst, and what the other cells would predict."""
        relations, Z = self._reference.relations, self._straighten(X)
        misfit = np.nan_to_num(relations.judge(Z).residuals) ** 2
        extremity = np.nan_to_num(Z) ** 2
        # A row may be extreme in several columns that agree. Those cannot predict one another.
        agreeing = (extremity * self._numeric).max(axis=1) > 2 * misfit.max(axis=1)
        misfit[agreeing] = extremity[agreeing]
        misfit = np.where(self._numeric, misfit, (X > 0) * extremity)
        # In an exact relation any term could be the wrong one. We name the best predicted: the sum.
        is_tied = misfit >= 0.99 * misfit.max(axis=1, keepdims=True)
        rows, worst = np.arange(len(X)), np.where(is_tied, relations.precision, 0).argmax(axis=1)
        suspect = agreeing[:, None] & (misfit > misfit.max(axis=1, keepdims=True) / 3)
        suspect[rows, worst] = True
        parts = misfit * suspect
        parts[rows, worst] = np.nextafter(parts.max(axis=1), np.inf) * (parts.max(axis=1) > 0)
        judged = relations.judge(np.where(suspect & self._numeric, np.nan, Z))
        expected = judged.filled - np.nan_to_num(judged.residuals) / np.sqrt(relations.precision)
        expected[:, ~self._numeric] = 0  # the commonest category
        return parts, self._straighten.undo(expected)


def _draw_sample(X: Floats, hashes: Hashes, size: int, seed: int) -> Indices:
    """Random positions in an order that depends on neither the units nor the order of the data."""
    known = np.where(np.isinf(X), 0, X) if np.isinf(X).any() else X
    scales = np.maximum(known.max(axis=0), -known.min(axis=0)).clip(1e-300)
    tie_breakers = 1e-10 * hashes / np.iinfo(hashes.dtype).max  # above rounding error
    order = np.argsort(np.einsum("ij,j->i", known, 1 / scales) + tie_breakers)
    return order[np.random.default_rng(seed).choice(len(X), size, replace=False)]
