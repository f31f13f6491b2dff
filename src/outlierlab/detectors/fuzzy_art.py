"""Fuzzy ART, a neural network that learns categories, as a one-class detector.

With complement coding and fast learning, the weights w of a category are a box in the unit cube
of d columns. For a row coded as I, |w| is d less the sum of the box's sides, and the overlap
|I ^ w| is d less that sum for the box stretched to hold the row. The code works on the boxes.
"""

import numpy as np
from scipy.spatial.distance import cdist

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.checks import check_between
from outlierlab.core.jit import inlined, reordered
from outlierlab.core.threads import workers
from outlierlab.detectors.base import Detector
from outlierlab.detectors.neighbor import default_neighbors
from outlierlab.neighbors import Rows

CHOICE = 1e-3  # the paper's alpha; near 0, a row prefers the category that it changes least
STEPS = 2.0**32  # per column's range; sums of whole steps are exact, on any processor
FARTHEST = 1e150  # ranges from the training rows; keeps the sums for a new row finite
CATEGORIES = 50  # aimed at, so that a tenth of the rows spans several besides a row's own
MIN_VIGILANCE = 0.25  # by default; on binary columns, boxes would otherwise fill the whole cube
PROBES = 16  # rows whose neighbourhoods set the default vigilance
PROBE_QUANTILE = 0.75  # of their boxes: loose regions get few categories, and outliers no say


class FuzzyART(Detector):
    """Scores a row by how far the vigilance must fall before common categories accept it.

    Columns are scaled to [0, 1]. The network sees each distinct row once, in a seeded order, with
    complement coding and fast learning. Every training row then matches some category, even an
    outlier. So the score is 1 less the highest vigilance at which the categories that a row
    matches hold more than a tenth of the training rows. It exceeds 1 only outside their range.

    Parameters
    ----------
    vigilance : float, optional
        The least match that a category accepts, above 0 and at most 1. Higher makes more and
        smaller categories. By default, the highest at which three in four of a sample of rows
        could share a category with their nearest fiftieth of the distinct rows, but at least 0.25.
    contamination : float, default=0.05
        The share of the training rows to flag, above 0 and at most 0.5.
    random_state : int or None, default=0
        The seed of the order of presentation.

    Attributes
    ----------
    vigilance_ : float
        The vigilance in use.
    weights_ : ndarray of shape (n_categories, 2 * n_columns)
        Each category's lower corner, and 1 less its upper corner, in scaled columns.
    categories_ : ndarray of shape (n_rows,)
        The category that learnt each training row.
    order_ : ndarray of shape (n_distinct_rows,)
        The numbers of the training rows in the order of presentation.

    References
    ----------
    Carpenter, Grossberg and Rosen (1991), Fuzzy ART: fast stable learning and categorization of
    analog patterns by an adaptive resonance system.

    Examples
    --------
    >>> detector = FuzzyART(vigilance=0.7).fit([[0], [1], [2], [8]])
    >>> len(detector.weights_), detector.outlier_scores_.tolist()
    (2, [0.25, 0.25, 0.25, 1.0])
    """

    display_name = "Fuzzy ART"
    aliases = ("art",)
    compared_with = "category"
    rescales = True

    def __init__(
        self,
        vigilance: float | None = None,
        contamination: float = 0.05,
        random_state: int | None = 0,
    ) -> None:
        self.vigilance = vigilance
        self.contamination = contamination
        self.random_state = random_state

    def _check_parameters(self, n_rows: int) -> None:
        super()._check_parameters(n_rows)
        if self.vigilance is not None:
            check_between("vigilance", self.vigilance, 0, 1)

    def _fit(self, rows: Rows) -> Floats:
        self._half_least = rows.points.min(axis=0) / 2  # a whole range could overflow
        half_range = rows.points.max(axis=0) / 2 - self._half_least
        self._half_range = np.where(half_range > 0, half_range, 0.5)
        order = np.random.default_rng(self.random_state).permutation(len(rows.points))
        points, place = self._scale(rows.points.take(order, axis=0)), np.empty_like(order)
        place[order] = np.arange(len(order))
        self.vigilance_ = float(self.vigilance or _default_vigilance(points))

        low, high = np.empty_like(points), np.empty_like(points)
        norms, categories = np.empty(len(points)), np.empty(len(points), np.int64)
        count = _learn(points, self.vigilance_, low, high, norms, categories)
        self._low, self._high = low[:count].copy(), high[:count].copy()
        self._members = np.bincount(categories, rows.weights[order])
        self.weights_ = np.hstack([self._low, 1 - self._high])
        self.categories_ = categories[place[rows.inverse]]
        self.order_ = rows.order[rows.starts[order]]
        return self._deciding(points)[0][place]

    def _score(self, X: Floats) -> Floats:
        return self._deciding(self._scale(X))[0]

    def _explain(self, X: Floats) -> tuple[Floats, Floats]:
        """How far each cell lies outside the deciding category's box, and the box's centre."""
        points = self._scale(X)
        deciding = self._deciding(points)[1]
        low, high = self._low[deciding], self._high[deciding]
        centres = 2 * (self._half_least + (low + high) / 2 * self._half_range)
        return np.abs(points - np.clip(points, low, high)), centres

    def _scale(self, X: Floats) -> Floats:
        points = X / 2
        points -= self._half_least
        with np.errstate(over="ignore"):
            points /= self._half_range
            points *= STEPS
        np.rint(points, out=points)
        points /= STEPS
        return np.clip(points, -FARTHEST, FARTHEST, out=points)

    def _deciding(self, points: Floats) -> tuple[Floats, Indices]:
        """The scores, and the categories that set them: the worst matches that were needed."""
        n_rows = int(self._members.sum())
        needed = default_neighbors(n_rows, most=n_rows)
        scores, deciding = np.empty(len(points)), np.empty(len(points), np.int64)

        def decide(start: int, stop: int) -> None:
            part, sizes = slice(start, stop), np.empty(len(self._low))
            boxes = self._low, self._high, self._members
            _decide(points[part], *boxes, needed, sizes, scores[part], deciding[part])

        with workers(points.size * len(self._low)) as team:
            team.over_rows(decide, len(points))
        return scores, deciding


def _default_vigilance(points: Floats) -> float:
    """The match of a box around one of the first rows and its nearest, in city-block distance.

    No fixed value would do: such a box is tiny in two columns, and wide in hundreds.
    """
    n, d = points.shape
    count, sizes = min(n, 1 + max(1, n // CATEGORIES)), []
    for distances in cdist(points[:PROBES], points, "cityblock"):
        near = np.flatnonzero(distances <= np.partition(distances, count - 1)[count - 1])
        box = points[near[distances[near].argsort(kind="stable")[:count]]]
        sizes.append((box.max(axis=0) - box.min(axis=0)).sum())
    return max((d - np.quantile(sizes, PROBE_QUANTILE, method="higher")) / d, MIN_VIGILANCE)


@inlined
def _stretched(points: Floats, row: int, low: Floats, high: Floats, box: int) -> float:
    """The sum of the sides of a box that is stretched to hold a row."""
    total = 0.0
    for j in range(points.shape[1]):
        x, a, b = points[row, j], low[box, j], high[box, j]
        total += (x if x > b else b) - (x if x < a else a)
    return total


@reordered
def _decide(
    points: Floats,
    low: Floats,
    high: Floats,
    members: Floats,
    needed: int,
    sizes: Floats,
    scores: Floats,
    deciding: Indices,
) -> None:
    """For each row, find the least stretched size that takes in more than `needed` members."""
    for row in range(len(points)):
        for box in range(len(low)):
            sizes[box] = _stretched(points, row, low, high, box)
        too_small, enough = -1.0, np.inf  # narrowing these is quicker than sorting the sizes
        for box in range(len(low)):
            size = sizes[box]
            if too_small < size < enough:
                held = 0.0
                for other in range(len(low)):
                    held += members[other] * (sizes[other] <= size)
                if held > needed:
                    enough, deciding[row] = size, box
                else:
                    too_small = size
        scores[row] = enough / points.shape[1]


@reordered
def _learn(
    points: Floats,
    vigilance: float,
    low: Floats,
    high: Floats,
    norms: Floats,
    categories: Indices,
) -> int:
    """Fill in the boxes, their |w| and the rows' categories. Return the number of boxes."""
    d, count = points.shape[1], 0
    for row in range(len(points)):
        winner, best, norm = count, -1.0, float(d)
        for box in range(count):
            overlap = d - _stretched(points, row, low, high, box)
            if overlap / d >= vigilance:
                choice = overlap / (CHOICE + norms[box])
                if choice > best:
                    winner, best, norm = box, choice, overlap
        new = winner == count
        for j in range(d):
            x = points[row, j]
            low[winner, j] = x if new or x < low[winner, j] else low[winner, j]
            high[winner, j] = x if new or x > high[winner, j] else high[winner, j]
        norms[winner], categories[row] = norm, winner
        count += new
    return count
