"""The one exact neighbour search. It widens each shortlist until it provably holds every tie."""

import math
from collections.abc import Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.jit import jit
from outlierlab.core.threads import Workers, workers
from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.neighbors.exhaustive import Exhaustive
from outlierlab.neighbors.shortlist import Shortlist, scale_for
from outlierlab.neighbors.tree import Tree

if TYPE_CHECKING:
    from outlierlab.neighbors.tiles import Tiles

CELLS = 2**22  # the shortlist entries in one batch of queries
MAX_MEAN_LIST_LENGTH = 500  # twice a shortlist at the largest default k
PAIR_COST = 16  # the operations that a pair of rows takes, besides one for each column
LARGEST = 1.79e308  # nearly the largest float64: no radius takes in the infinite padding
MANY_QUERIES = 1000  # from here on, trial queries for ties cost less than the retries they save
MANY_POINTS = 4000  # from here on, a tree is first tried on an eighth of the points
TREE_COLUMNS = 200  # with more columns, a tree is not worth a trial


class Block(NamedTuple):
    """Neighbours of some queries, ordered by distance and then by index.

    The first counts[i] entries of line i belong to query rows[i]. A count of 0 is an empty
    answer, or one that a later block gives.
    """

    rows: Indices
    counts: Indices
    distances: Floats
    indices: Indices


def count_affordable_entries(n_queries: int) -> int:
    """How many list entries may be in memory at once. The number is linear in the queries."""
    return max(4 * CELLS, MAX_MEAN_LIST_LENGTH * n_queries)


def search(
    points: Floats,
    weights: Indices,
    queries: Floats,
    need: int,
    threads: Workers | None = None,
    radii: Floats | None = None,
) -> Iterator[Block]:
    """For each query, the nearest of the distinct `points` whose `weights` add up to `need`.

    Ties with the last distance are included, to within TIE_TOLERANCE,
    and so is a second point if the first is enough. Given
    `radii`, the answer is instead every point within the query's radius, and `need` is a guess.
    """
    n, d = points.shape
    need = max(need, 2)
    operations = len(queries) * n * (d + PAIR_COST)
    with nullcontext(threads) if threads else workers(operations) as threads:
        engine = _choose_engine(points, queries, need, threads)
        width = need + (1 if isinstance(engine, Tree) else 5) + need // 8  # spares for ties
        worth_trial = radii is None and len(queries) > MANY_QUERIES
        if not isinstance(engine, Tree | Exhaustive) and engine.discrete and worth_trial:
            width += _usual_ties(engine, weights, queries, need, min(4 * width, n))
        rows = np.arange(len(queries))
        # A search among themselves can use each distance twice, but holds all lists at once.
        whole = queries is points and n * width <= count_affordable_entries(n) // 2
        while len(rows):
            width = min(width, n)
            step = len(rows) if whole else max(64 * threads.count, CELLS // max(width, d))
            unsettled = []
            for part in np.split(rows, range(step, len(rows), step)):
                exact = min(need, n) if radii is None else width
                found = engine.shortlist(queries if whole else queries[part], exact, width)
                reach = np.full(len(part), np.nan) if radii is None else radii[part]
                counts = _settle(found, weights, need, reach, threads)
                unsettled.append(part[counts < 0])
                yield Block(part, np.maximum(counts, 0), found.distances, found.indices)
            rows, width, whole = np.concatenate(unsettled), 4 * width, False


def _choose_engine(
    points: Floats, queries: Floats, need: int, threads: Workers
) -> "Tree | Tiles | Exhaustive":
    """The engine likely to be fastest, judged by a few trial queries. All give the same answer.

    The costs are rough nanoseconds per query, and their coefficients affect speed alone. `tiles`
    pays for each pair, each rechecked candidate, each query, and a share of the set-up. A tree
    pays an `overhead` for its sorted list and a share of its building, and then for each box and
    point that it measures. One that measures most points in many columns is not pruning.
    `exhaustive` pays for each pair, and for sorting all points.
    """
    from outlierlab.neighbors.tiles import Tiles  # which imports numba, so only for a search

    n, d = points.shape
    scale = scale_for(points, queries)
    pairs = n / 2 if queries is points else n
    tiles = pairs * (0.25 + 0.017 * d) + need * (40 + 0.4 * d) + 800 + 100_000 / len(queries)
    overhead = need * (70 + 0.2 * need) + d * math.log2(n) * n / len(queries)
    exhaustive = pairs * (3 + 0.1 * d) + 16 * n
    if exhaustive < min(tiles, overhead) and n * len(queries) <= CELLS:
        return Exhaustive(points, scale, threads)
    per_point = 0.8 + 0.15 * d
    scanning = n * per_point if d > 3 else 0  # in few columns, a tree measures few points
    if overhead + scanning < tiles and d <= TREE_COLUMNS:
        return Tree(points, scale, threads)
    margin = 1 if _long_columns(points) < 3 else 3  # a tree prunes best if few columns matter
    if margin * overhead < tiles and d <= TREE_COLUMNS:
        for sample in (points[::8].copy(), points) if n > MANY_POINTS else (points,):
            tree = Tree(sample, scale, threads)
            boxes, measured = tree.effort(queries, need)
            cost = overhead + boxes * (6 + 0.7 * len(tree.cut_columns)) + measured * per_point
            if cost > tiles or (measured > 0.7 * len(sample) and d > 8):
                break
        else:
            return tree
    return Tiles(points, scale, threads)


def _usual_ties(engine: "Tiles", weights: Indices, queries: Floats, need: int, width: int) -> int:
    """How many points beyond `need` suffice for most of some trial queries, within `width`."""
    sample = queries[:: len(queries) // 32].copy()
    found = engine.shortlist(sample, need, width)
    counts = _settle(found, weights, need, np.full(len(sample), np.nan), Workers(1))
    return max(0, np.sort(np.where(counts < 0, width, counts))[-4] - need)


@jit
def _long_columns(points: Floats) -> float:
    """Roughly how many columns share the distances: their total variance over the largest."""
    n, d = points.shape
    spreads = np.zeros(d)
    for i in range(0, n // 2, n // 64 + 1):
        for j in range(d):
            spreads[j] += abs(points[i, j] - points[i + n // 2, j])
    return ((spreads / spreads.max()) ** 2).sum()


def _settle(
    found: Shortlist, weights: Indices, need: int, radii: Floats, threads: Workers
) -> Indices:
    counts = np.empty(len(radii), np.int64)

    def settle(start: int, stop: int) -> None:
        _sort_and_count(found.part(start, stop), weights, need, radii[start:], counts[start:])

    threads.over_rows(settle, len(radii), len(radii))
    return counts


@jit
def _sort_and_count(
    found: Shortlist, weights: Indices, need: int, radii: Floats, counts: Indices
) -> None:
    """Order each list and count its answer, or -1 if the horizon does not lie beyond it."""
    distances, indices, horizons = found
    for row in range(len(distances)):
        _sort_line(distances, indices, row)
        radius, width = radii[row], distances.shape[1]
        if np.isnan(radius):
            last, total = 0, weights[indices[row, 0]]
            while last < width and (total < need or last == 0):
                last += 1
                total += weights[indices[row, min(last, width - 1)]]
            radius = distances[row, last] if last < width else np.inf
        radius *= 1 + TIE_TOLERANCE
        count = 0
        while count < width and distances[row, count] <= min(radius, LARGEST):
            count += 1
        counts[row] = count if radius < horizons[row] or count == len(weights) else -1


@jit
def _sort_line(distances: Floats, indices: Indices, row: int) -> None:
    """Shell sort by distance and index. Most lines are in order already."""
    values, names = distances[row], indices[row]
    disorder = 0
    for i in range(1, len(values)):
        swapped_tie = (values[i - 1] == values[i]) & (names[i - 1] > names[i])
        disorder += (values[i - 1] > values[i]) | swapped_tie
    gap = disorder if disorder > 8 else min(disorder, 1)
    while gap:
        for i in range(gap, len(values)):
            value, name, at = values[i], names[i], i
            while at >= gap and (
                values[at - gap] > value or (values[at - gap] == value and names[at - gap] > name)
            ):
                values[at], names[at] = values[at - gap], names[at - gap]
                at -= gap
            values[at], names[at] = value, name
        gap = gap // 3 if gap > 2 else gap - 1
