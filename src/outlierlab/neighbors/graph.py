"""Neighbourhoods with all ties, for every k up to a maximum, from one search."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.jit import jit
from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.neighbors.rows import Rows
from outlierlab.neighbors.scan import Neighborhoods, scan_neighborhoods
from outlierlab.neighbors.search import CELLS, Block, count_affordable_entries, search

MIN_SCAN_K, MIN_SCAN_FRACTION = 200, 1 / 32  # above both, a scan is faster than sorted lists
EDGES = 2**17  # links handed out at once, which bounds the memory of what is computed from them


class Edges(NamedTuple):
    """Links from queries to distinct rows. A query's links are consecutive, nearest first."""

    source: Indices
    target: Indices
    distance: Floats
    copies: Indices  # how many rows the link stands for; the query itself is not one of them


class Graph:
    """The neighbours of `queries` among `rows`, or of the distinct rows among themselves.

    A row is a neighbour if fewer than k others are strictly closer. A query equal to one of the
    rows is taken to be that row. Memory is linear in n at every k: lists that do not fit are
    searched for again when they are needed, and at a large k the radii and counts need no lists.

    Parameters
    ----------
    rows : Rows
    k : int
        The largest k that the methods will be asked for.
    queries : ndarray of shape (n_queries, n_columns), optional
        By default, the distinct rows. Every method but `edges` returns shape (n_queries,).

    Examples
    --------
    >>> Graph(Rows(np.array([[0.0], [1.0], [10.0]])), 1).occurrences(1).tolist()
    [1, 2, 0]
    """

    def __init__(self, rows: Rows, k: int, queries: Floats | None = None) -> None:
        self.rows, self.k = rows, k
        self._queries = rows.points if queries is None else queries
        self.size = len(self._queries)
        self._lists: tuple[list[Block], Indices] | None = None
        self._cuts: dict[int | None, list[Block]] = {}  # the stored blocks, with the counts for a k
        self._radii: dict[int, Floats] = {}
        self._occurrences: dict[int, Indices] = {}
        self._scans: dict[int, Neighborhoods] = {}

    def radius(self, k: int) -> Floats:
        """Each query's distance to its k-th neighbour."""
        if self._prefers_scan(k):
            return self._scan(k).radii
        if k not in self._radii:
            self._radii[k] = result = np.empty(self.size)
            for block in self._blocks(k):
                lines = np.flatnonzero(block.counts)
                counts = _cut(block, self.rows.weights, k, False)
                result[block.rows[lines]] = block.distances[lines, counts[lines] - 1]
        return self._radii[k]

    def gap(self) -> Floats:
        """Each query's distance to the nearest row that differs from it; 0 if there is none."""
        result = np.zeros(self.size)
        for block in self._blocks(None):
            lines = np.flatnonzero(block.counts > 1)
            first = (block.distances[lines, 0] == 0).astype(int)
            result[block.rows[lines]] = block.distances[lines, first]
        return result

    def edges(self, k: int) -> Iterator[Edges]:
        """The links to the k nearest and their ties, a bounded number at a time."""
        for block in self._blocks(k):
            step = max(1, EDGES // block.distances.shape[1])
            for start in range(0, len(block.rows), step):
                part = Block._make(a[start:][:step] for a in block)
                size = part.counts.sum()
                kinds = np.int64, np.int64, np.float64, np.int64
                edges = Edges._make(np.empty(size, kind) for kind in kinds)
                _fill_edges(part, self.rows.weights, edges)
                yield edges

    def sum_over_neighbors(self, k: int, counts: Indices) -> Floats:
        """For each query, the sum over its neighbours of `counts`, which is by distinct row."""
        values = counts.astype(float)
        if self._prefers_scan(k):
            no_weights = np.zeros(self.size, np.int64)
            return scan_neighborhoods(self.rows, self._queries, k, no_weights, values).sums
        return self._accumulate(k, values, False)[0]

    def average_over_neighbors(
        self, k: int, values: Floats, at_least_distance: bool = False
    ) -> Floats:
        """For each query, the mean over its neighbours of `values`, which is by distinct row.

        With `at_least_distance`, a value below the neighbour's distance counts as that distance.
        """
        sums, sizes = self._accumulate(k, values, at_least_distance)
        return sums / sizes

    def occurrences(self, k: int) -> Indices:
        """N_k of the distinct rows: how many other rows have each among their neighbours."""
        if self._prefers_scan(k):
            return self._scan(k).occurrences - 1
        if k not in self._occurrences:
            self._occurrences[k] = np.full(self.size, -1)
            for block in self._blocks(k):
                _add_occurrences(block, self.rows.weights, self._occurrences[k])
        return self._occurrences[k]

    def _accumulate(self, k: int, values: Floats, at_least_distance: bool) -> Floats:
        """The sums of `values` over each query's neighbours, and below them their numbers."""
        result = np.zeros((2, self.size))
        for block in self._blocks(k):
            _add_values(block, self.rows.weights, values, at_least_distance, result)
        return result

    def _prefers_scan(self, k: int) -> bool:
        has_all_lists = self._lists is not None and not len(self._lists[1])
        return k > max(MIN_SCAN_K, MIN_SCAN_FRACTION * len(self.rows.order)) and not has_all_lists

    def _scan(self, k: int) -> Neighborhoods:
        if k not in self._scans:
            is_self_join = self._queries is self.rows.points
            weights = self.rows.weights if is_self_join else np.ones(self.size, np.int64)
            no_values = np.zeros(len(self.rows.weights))
            self._scans[k] = scan_neighborhoods(self.rows, self._queries, k, weights, no_values)
        return self._scans[k]

    def _search_lists(self) -> tuple[list[Block], Indices]:
        """The blocks that fit in memory, and the queries whose blocks do not."""
        stored = []
        unstored: list[Indices] = [np.empty(0, np.int64)]
        room = 4 * self.size * (self.k + 8) + CELLS  # four usual shortlists, to allow for ties
        room = min(room, count_affordable_entries(self.size))
        for block in search(self.rows.points, self.rows.weights, self._queries, self.k + 1):
            room -= block.distances.size
            if room >= 0:
                stored.append(block)
            else:
                unstored.append(block.rows[block.counts > 0])
        return stored, np.concatenate(unstored)

    def _blocks(self, k: int | None) -> Iterator[Block]:
        def cut(block: Block) -> Block:
            return block._replace(counts=_cut(block, self.rows.weights, k, True)) if k else block

        self._lists = self._lists or self._search_lists()
        stored, unstored = self._lists
        if k not in self._cuts:
            self._cuts[k] = [cut(block) for block in stored]
        yield from self._cuts[k]
        if len(unstored):
            points, weights, queries = self.rows.points, self.rows.weights, self._queries
            for block in search(points, weights, queries[unstored], (k or 1) + 1):
                yield cut(block._replace(rows=unstored[block.rows]))


def count_balls(rows: Rows, radii: Floats, k: int, queries: Floats) -> Indices:
    """For each query, how many rows lie within their own radius of it, their k-th distance."""
    distinct = Rows(queries)
    result = np.zeros(len(distinct.weights), np.int64)
    guess = int(1.3 * k * len(result) / rows.weights.sum()) + 4  # too few costs only a retry
    for block in search(distinct.points, distinct.weights, rows.points, guess, radii=radii):
        _add_occurrences(block, rows.weights, result)
    return result[distinct.inverse]


@jit
def _add_occurrences(block: Block, weights: Indices, result: Indices) -> None:
    """Add the weight of each query to every one of its neighbours."""
    rows, counts, _, indices = block
    for line in range(len(rows)):
        for entry in range(counts[line]):
            result[indices[line, entry]] += weights[rows[line]]


@jit
def _add_values(
    block: Block, weights: Indices, values: Floats, at_least_distance: bool, result: Floats
) -> None:
    rows, counts, distances, indices = block
    for line in range(len(rows)):
        total, size = 0.0, 0
        for entry in range(counts[line]):
            target, distance = np.uint32(indices[line, entry]), distances[line, entry]
            copies = weights[target] - (distance == 0)
            value = max(values[target], distance) if at_least_distance else values[target]
            total += copies * value
            size += copies
        result[0, rows[line]] += total
        result[1, rows[line]] += size


@jit
def _fill_edges(block: Block, weights: Indices, edges: Edges) -> None:
    rows, counts, distances, indices = block
    sources, targets, lengths, copies = edges
    at = 0
    for line in range(len(rows)):
        for entry in range(counts[line]):
            target, distance = indices[line, entry], distances[line, entry]
            sources[at], targets[at], lengths[at] = rows[line], target, distance
            copies[at] = weights[target] - (distance == 0)
            at += 1


@jit
def _cut(block: Block, weights: Indices, k: int, with_ties: bool) -> Indices:
    """How many entries of each line make up the k nearest other rows, and optionally their ties."""
    _, counts, distances, indices = block
    result = np.empty(len(counts), np.int64)
    for line in range(len(counts)):
        count = 0
        total = -1 if distances[line, 0] == 0 else 0  # the query is not its own neighbour
        while count < counts[line] and total < k:
            total += weights[indices[line, count]]
            count += 1
        limit = distances[line, count - 1] * (1 + TIE_TOLERANCE)
        while with_ties and count < counts[line] and distances[line, count] <= limit:
            count += 1
        result[line] = count
    return result
