"""The search engine for few dimensions: a k-d tree in float64.

Rounding is monotone, so the distance to a bounding box, summed in column order, is never more than
the computed distance to a point inside it. Pruning therefore needs no tolerance. Boxes span only
the columns that are cut somewhere, which are few where some columns have far larger units.
"""

import math

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.jit import inlined, jit
from outlierlab.core.threads import Workers
from outlierlab.neighbors.shortlist import Shortlist

LEAF = 32  # the most points in a leaf, which are measured side by side in vector registers
Layout = tuple[Indices, Floats, Indices, Floats, Indices, float]  # what `_query` reads of a Tree


class Tree:
    """Shortlists from the boxes near each query."""

    def __init__(self, points: Floats, scale: float, threads: Workers) -> None:
        self.points, self.threads = points, threads
        n, d = points.shape
        self.order, arranged = np.arange(n), points.copy()
        nodes, boxes, is_cut = _build(arranged, self.order)
        boxes, self.cut_columns = boxes.compress(is_cut, axis=2), is_cut.nonzero()[0]
        columns = np.zeros((d, n + LEAF))
        columns[:, :n] = arranged.T
        self._layout = nodes, boxes, self.cut_columns, columns, self.order, scale

    def shortlist(self, queries: Floats, need: int, width: int) -> Shortlist:
        """The `width` nearest points of each query."""
        result = Shortlist.empty(len(queries), width)
        rows = self.order if queries is self.points else np.arange(len(queries))
        self.threads.over_rows(
            lambda start, stop: _query(self._layout, queries, rows[start:stop], result), len(rows)
        )
        return result

    def effort(self, queries: Floats, width: int) -> tuple[float, float]:
        """The mean numbers of boxes and of points that a sample of the queries has to measure."""
        sample = queries[:: max(1, len(queries) // 16)].copy()
        result = Shortlist.empty(len(sample), width)
        boxes, points = _query(self._layout, sample, np.arange(len(sample)), result)
        return boxes / len(sample), points / len(sample)


@jit
def _build(points: Floats, order: Indices) -> tuple[Indices, Floats, Mask]:
    """Rearrange the points, and return (nodes, boxes, whether each column is cut).

    A node is (start, stop, first child or 0), and a box is (low, high).
    """
    n, d = points.shape
    is_cut = np.zeros(d, np.bool_)
    nodes, boxes = np.empty((2 * n, 3), np.int64), np.empty((2 * n, 2, d))
    nodes[0, 0], nodes[0, 1] = 0, n
    pending, n_nodes = [0], 1
    while pending:
        node = pending.pop()
        start, stop = nodes[node, 0], nodes[node, 1]
        low, high, inside = boxes[node, 0], boxes[node, 1], points[start:stop]
        widest = 0
        for j in range(d):
            least = most = inside[0, j]
            for i in range(len(inside)):
                least, most = min(least, inside[i, j]), max(most, inside[i, j])
            low[j], high[j] = least, most
            widest = j if most - least > high[widest] - low[widest] else widest
        nodes[node, 2] = 0
        if len(inside) <= LEAF:
            continue
        is_cut[widest], mean = True, 0.0
        for i in range(len(inside)):
            mean += inside[i, widest] - low[widest]
        mean = low[widest] + mean / len(inside)
        cut = mean if mean < high[widest] else low[widest]
        names, middle = order[start:stop], np.uint64(0)
        for i in range(len(inside)):
            below = inside[i, widest] <= cut
            for j in range(d):
                inside[i, j], inside[middle, j] = inside[middle, j], inside[i, j]
            names[i], names[middle] = names[middle], names[i]
            middle += np.uint64(below)
        nodes[node, 2] = n_nodes
        for first, last in ((start, start + np.int64(middle)), (start + np.int64(middle), stop)):
            nodes[n_nodes, 0], nodes[n_nodes, 1] = first, last
            pending.append(n_nodes)
            n_nodes += 1
    return nodes[:n_nodes], boxes[:n_nodes], is_cut


@inlined
def _to_box(boxes: Floats, node: int, x: Floats, scale: float) -> float:
    total = 0.0
    for j in range(len(x)):
        total += (max(max(boxes[node, 0, j] - x[j], x[j] - boxes[node, 1, j]), 0.0) * scale) ** 2
    return total


@jit
def _query(tree: Layout, queries: Floats, rows: Indices, result: Shortlist) -> tuple[int, int]:
    nodes, boxes, cut_columns, columns, order, scale = tree
    distances, indices, horizons = result
    width, d = distances.shape[1], queries.shape[1]
    stack, bounds = np.empty(len(nodes) + 1, np.uint32), np.empty(len(nodes) + 1)
    sums, x = np.empty(LEAF), np.empty(len(cut_columns))
    best, names = np.empty(width), np.empty(width, np.int32)
    n_boxes = n_points = 0
    for row in rows:
        for j in range(len(x)):
            x[j] = queries[row, cut_columns[j]]
        stack[0], bounds[0], top, found, limit = 0, 0.0, 1, 0, np.inf
        while top:
            top -= 1
            if bounds[top] >= limit:
                continue
            start, stop, child = nodes[stack[top], 0], nodes[stack[top], 1], nodes[stack[top], 2]
            if child:
                left, right = _to_box(boxes, child, x, scale), _to_box(boxes, child + 1, x, scale)
                stack[top], bounds[top] = child + (left <= right), max(left, right)
                stack[top + 1], bounds[top + 1] = child + (left > right), min(left, right)
                top += 2
                n_boxes += 2
                continue
            n_points += stop - start
            for i in range(LEAF):
                sums[i] = 0.0
            for j in range(d):
                value = queries[row, j]
                for i in range(LEAF):
                    sums[i] += ((value - columns[j, np.uint64(start + i)]) * scale) ** 2
            for i in range(stop - start):
                total = sums[i]
                if total < limit:
                    at = np.uint64(min(found, width - 1))
                    while at and best[at - np.uint64(1)] > total:
                        best[at], names[at] = best[at - np.uint64(1)], names[at - np.uint64(1)]
                        at -= np.uint64(1)
                    best[at], names[at] = total, start + i
                    found += 1
                    limit = best[width - 1] if found >= width else limit
        for i in range(width):
            distances[row, i] = math.sqrt(best[i]) / scale if i < found else np.inf
            indices[row, i] = order[names[i]] if i < found else 0
        horizons[row] = math.sqrt(limit) / scale
    return n_boxes, n_points
