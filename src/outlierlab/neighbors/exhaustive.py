"""The search engine for a large k in a small table: measure every distance, and sort them all."""

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.jit import inlined, jit
from outlierlab.core.threads import Workers
from outlierlab.neighbors.shortlist import Shortlist

BLOCK_SIZE = 64  # points whose sums are vectorized together
QUERY_COUNT = 16  # queries that reuse the same columns from the first-level cache
MAX_VALUE = 1e308
UNROLL_COUNT = 4  # columns added in one pass over the sums


class Exhaustive:
    """Lists of all points. Memory is the number of queries times the number of points."""

    def __init__(self, points: Floats, scale: float, threads: Workers) -> None:
        self.points, self.scale, self.threads = points, scale, threads

    def shortlist(self, queries: Floats, need: int, width: int) -> Shortlist:
        """Every point for each query, whatever `need` and `width` are, in nearly sorted order."""
        n = len(self.points)
        distances = np.empty((len(queries), n))
        task = self.points, queries, self.scale, queries is self.points, distances
        self.threads.each(_measure_block, [(*task, start) for start in range(0, n, BLOCK_SIZE)])
        # Sorting integers is faster than argsort, so the index replaces each distance's last bits.
        index_mask = (1 << n.bit_length()) - 1
        keys = distances.view(np.int64) & ~index_mask
        keys |= np.arange(n)
        keys.sort(axis=1)
        result = Shortlist.empty(len(queries), n)
        _unpack_keys(keys, index_mask, distances, result)
        return result


@jit
def _measure_block(
    points: Floats, queries: Floats, scale: float, is_self_join: bool, result: Floats, start: int
) -> None:
    """Fill in the distances to one block of points, adding the squares in column order."""
    size, d = min(BLOCK_SIZE, len(points) - start), points.shape[1]
    padded_width = d + -d % UNROLL_COUNT  # columns of zeros change no sum
    columns, x = np.zeros((padded_width, BLOCK_SIZE)), np.zeros((QUERY_COUNT, padded_width))
    for i in range(size):
        for j in range(d):
            columns[j, i] = _scale_value(points[start + i, j], scale)
    for first in range(start if is_self_join else 0, len(queries), QUERY_COUNT):
        query_count = min(QUERY_COUNT, len(queries) - first)
        for q in range(query_count):
            for j in range(d):
                x[q, j] = _scale_value(queries[first + q, j], scale)
        sums = np.zeros((QUERY_COUNT, BLOCK_SIZE))
        for j in range(0, padded_width, UNROLL_COUNT):
            for q in range(query_count):
                x0, x1, x2, x3 = x[q, j], x[q, j + 1], x[q, j + 2], x[q, j + 3]
                for i in range(BLOCK_SIZE):
                    total = sums[q, i] + (x0 - columns[j, i]) ** 2
                    total += (x1 - columns[j + 1, i]) ** 2
                    total += (x2 - columns[j + 2, i]) ** 2
                    sums[q, i] = total + (x3 - columns[j + 3, i]) ** 2
        for q in range(query_count):
            for i in range(size):
                result[first + q, start + i] = distance = np.sqrt(sums[q, i]) * (1 / scale)
                if is_self_join:
                    result[start + i, first + q] = distance


@inlined
def _scale_value(value: float, scale: float) -> float:
    """Only a constant column can overflow, and clipping keeps its differences at 0."""
    return min(max(value * scale, -MAX_VALUE), MAX_VALUE)


@jit
def _unpack_keys(keys: Indices, index_mask: int, distances: Floats, result: Shortlist) -> None:
    sorted_distances, indices, horizons = result
    for query in range(len(keys)):
        for position in range(keys.shape[1]):
            index = np.uint64(keys[query, position] & index_mask)
            indices[query, position] = index
            sorted_distances[query, position] = distances[query, index]
        horizons[query] = np.inf
