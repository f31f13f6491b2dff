"""The distinct rows of a matrix, in an order that does not depend on how they were given."""

from functools import cached_property

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.jit import inlined, jit


class Rows:
    """Distinct rows, sorted by their values.

    Whatever is computed from `points` and `weights` is the same for every order of the input,
    to the last bit, and the same for equal rows.

    Parameters
    ----------
    X : ndarray of shape (n_rows, n_columns)
        Finite float64 values, as `finite_matrix` returns them.

    Examples
    --------
    >>> rows = Rows(np.array([[5.0], [1.0], [5.0]]))
    >>> rows.points.tolist(), rows.weights.tolist(), rows.inverse.tolist()
    ([[1.0], [5.0]], [1, 2], [1, 0, 1])
    """

    def __init__(self, X: Floats) -> None:
        self._X: Floats | None = X
        self.order = X[:, 0].argsort()
        """The input's row numbers, sorted by value and then by number."""
        self.starts = _sort_ties(X, self.order)
        """Where in `order` each distinct row begins, and finally where the last one ends."""
        self.weights = np.diff(self.starts)
        """How often each distinct row occurs."""

    @cached_property
    def points(self) -> Floats:
        """The distinct rows, of shape (n_distinct, n_columns)."""
        X, self._X = self._X, None
        assert X is not None
        return X[self.order[self.starts[:-1]]]

    @cached_property
    def inverse(self) -> Indices:
        """The distinct row that each input row equals."""
        result = np.empty(len(self.order), np.int64)
        result[self.order] = np.repeat(np.arange(len(self.weights)), self.weights)
        return result

    def find(self, queries: Floats) -> Indices:
        """The distinct row that each query equals, or -1."""
        return _find(self.points, queries)

    def sample(self, size: int, seed: int = 0) -> Floats:
        """At most `size` input rows, drawn without replacement and regardless of their order."""
        n = len(self.order)
        chosen = np.sort(np.random.default_rng(seed).choice(n, min(size, n), replace=False))
        return self.points[self.starts.searchsorted(chosen, side="right") - 1]


@inlined
def _compare(A: Floats, i: int, B: Floats, j: int) -> int:
    for column in range(A.shape[1]):
        if A[i, column] != B[j, column]:
            return -1 if A[i, column] < B[j, column] else 1
    return 0


@jit
def _sort_ties(X: Floats, order: Indices) -> Indices:
    """Finish a sort on the first column, and return where each run of equal rows starts."""
    n = len(order)
    starts, spare, found, start = np.empty(n + 1, np.int64), np.empty(n, np.int64), 0, 0
    while start < n:
        stop = start + 1
        while stop < n and X[order[stop], 0] == X[order[start], 0]:
            stop += 1
        if stop - start > 1:
            _merge_sort(X, order[start:stop], spare)
        for i in range(start, stop):
            if i == start or _compare(X, order[i - 1], X, order[i]):
                starts[found] = i
                found += 1
        start = stop
    starts[found] = n
    return starts[: found + 1]


@jit
def _merge_sort(X: Floats, rows: Indices, spare: Indices) -> None:
    n, run = len(rows), 1
    while run < n:
        for start in range(0, n, 2 * run):
            middle, stop = min(start + run, n), min(start + 2 * run, n)
            a, b = start, middle
            for at in range(start, stop):
                first = b == stop
                if a < middle and not first:
                    sign = _compare(X, rows[a], X, rows[b])
                    first = sign < 0 or (sign == 0 and rows[a] < rows[b])
                spare[at] = rows[a if first else b]
                a, b = a + first, b + (not first)
        for at in range(n):
            rows[at] = spare[at]
        run *= 2


@jit
def _find(points: Floats, queries: Floats) -> Indices:
    result = np.empty(len(queries), np.int64)
    for i in range(len(queries)):
        low, high = 0, len(points)
        while high - low > 1:
            middle = (low + high) // 2
            if _compare(queries, i, points, middle) < 0:
                high = middle
            else:
                low = middle
        result[i] = -1 if _compare(queries, i, points, low) else low
    return result
