"""Neighbour lists of fixed length, in the usual form of two matrices."""

from functools import partial

import numpy as np

from outlierlab.core.arrays import Floats, Indices, TableLike
from outlierlab.core.checks import check_neighbors, finite_matrix
from outlierlab.core.jit import jit
from outlierlab.core.threads import workers
from outlierlab.neighbors.rows import Rows
from outlierlab.neighbors.search import PAIR_COST, Block, search

Lists = tuple[Floats, Indices]  # distances and indices


def kneighbors(X: TableLike, k: int) -> Lists:
    """Each row's k nearest other rows, as (distances, indices), nearest first.

    Distances are exact in float64, whatever the offset or scale of X. Of rows at the same distance,
    the earlier comes first.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, n_columns)
        Finite numbers.
    k : int
        From 1 to n_rows - 1.

    Returns
    -------
    distances : ndarray of shape (n_rows, k)
    indices : ndarray of shape (n_rows, k)

    Examples
    --------
    >>> distances, indices = kneighbors([[0], [1], [10]], 1)
    >>> distances.ravel().tolist(), indices.ravel().tolist()
    ([1.0, 1.0, 9.0], [1, 0, 1])
    """
    X = finite_matrix(X)
    k = check_neighbors("k", k, len(X))
    rows = Rows(X)
    if len(rows.weights) < len(X):
        points, members = rows.points, rows.order
    else:  # spare a copy of X
        points, members = X, np.arange(len(X))
    result = np.empty((len(X), k)), np.empty((len(X), k), np.int64)
    with workers(len(points) ** 2 * (X.shape[1] + PAIR_COST)) as threads:
        for block in search(points, rows.weights, points, k + 1, threads):
            expand = partial(_expand, block, members, rows.starts, result)
            threads.over_rows(expand, len(block.rows), len(block.rows))
    return result


@jit
def _expand(
    block: Block, members: Indices, starts: Indices, out: Lists, start: int, stop: int
) -> None:
    """Turn the neighbours of distinct rows into lists for each of their copies."""
    rows, counts, found_distances, found_indices = block
    distances, indices = out
    k = distances.shape[1]
    near, names = np.empty(k + 1), np.empty(k + 1, np.int64)
    for line in range(start, stop):
        size = 0
        for entry in range(counts[line]):
            distance, point = found_distances[line, entry], found_indices[line, entry]
            for member in range(starts[point], starts[point + 1]):
                name = members[member]
                if size > k and (distance > near[k] or name > names[k]):
                    break
                at = min(size, k)
                while at and near[at - 1] == distance and names[at - 1] > name:
                    near[at], names[at] = distance, names[at - 1]
                    at -= 1
                near[at], names[at] = distance, name
                size += 1
        for member in range(starts[rows[line]], starts[rows[line] + 1] if size else 0):
            row, skip = members[member], 0
            for at in range(k):
                skip |= names[at] == row
                distances[row, at], indices[row, at] = near[at + skip], names[at + skip]
