"""Neighbourhood sizes and sums at a large k, without listing or sorting the neighbours.

Each query's float32 estimates to all rows are partitioned around the k-th. Only the few rows
whose estimates are too close to call are measured in float64, by the error bound in tile_kernels.
Time is quadratic in the rows at every k, and memory is linear.
"""

import math
import threading
from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.jit import inner, jit
from outlierlab.core.threads import workers
from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.neighbors.rows import Rows
from outlierlab.neighbors.shortlist import SHRINK, UNDERFLOW, scale_for

BATCH_ROWS = 128  # queries in one matrix product


class Neighborhoods(NamedTuple):
    radii: Floats  # by query: the distance to its k-th neighbour
    sums: Floats  # by query: the sum of the given values over its neighbours
    occurrences: Indices  # by distinct row: the total weight of the queries whose radius holds it


def scan_neighborhoods(
    rows: Rows, queries: Floats, k: int, query_weights: Indices, values: Floats
) -> Neighborhoods:
    """The same numbers that the lists of a `Graph` give. `values` is indexed by distinct row."""
    points, owners = rows.points, np.repeat(np.arange(len(rows.weights)), rows.weights)
    scale = scale_for(points, queries)
    centre = np.median(points[:: len(points) // 16 + 1], axis=0)
    # With this extra column, one product gives half of each estimate less half the query's norm.
    centred = ((points - centre) * (scale * SHRINK)).astype(np.float32)
    halves = np.einsum("ij,ij->i", centred, centred, dtype=np.float64) / 2
    right = np.column_stack([centred, halves.astype(np.float32)])[owners]
    error = 2 * math.expm1((points.shape[1] + 17) * 2.0**-24)  # doubled for the extra column
    training = points, owners, values[owners], scale, error

    own_rows = rows.find(queries)
    radii, sums = np.empty(len(queries)), np.empty(len(queries))
    occurrences, lock = np.zeros(len(owners), np.int64), threading.Lock()

    def scan_batch(batch: Indices, rank: int) -> None:
        left = ((centre - queries[batch]) * (scale * SHRINK)).astype(np.float32)
        norms = np.einsum("ij,ij->i", left, left, dtype=np.float64)
        estimates = np.column_stack([left, np.ones(len(left), np.float32)]) @ right.T
        kth = np.array([np.partition(line, rank - 1)[rank - 1] for line in estimates])
        counts = np.zeros(len(owners), np.int64)
        task = queries, query_weights, batch, norms, kth, rank
        _measure_batch(training, task, estimates, Neighborhoods(radii, sums, counts))
        with lock:
            np.add(occurrences, counts, out=occurrences)

    # A query that equals a row is that row, and is not its own neighbour.
    groups = {k: np.flatnonzero(own_rows < 0), k + 1: np.flatnonzero(own_rows >= 0)}
    batches = [
        (group[start : start + BATCH_ROWS], min(rank, len(owners)))
        for rank, group in groups.items()
        for start in range(0, len(group), BATCH_ROWS)
    ]
    with workers(len(queries) * right.size) as threads:
        threads.each(scan_batch, batches)
    sums -= np.where(own_rows >= 0, values[own_rows], 0)
    return Neighborhoods(radii, sums, occurrences[rows.starts[:-1]])


@jit
def _measure_batch(
    training: tuple[Floats, Indices, Floats, float, float],
    task: tuple[Floats, Indices, Indices, Floats, Floats, int],
    estimates: Floats,
    result: Neighborhoods,
) -> None:
    points, owners, values, scale, error = training
    queries, query_weights, batch, norms, kth, rank = task
    radii, sums, occurrences = result
    uncertain, distances = np.empty(len(owners), np.int64), np.empty(len(owners))
    for line, query in enumerate(batch):
        low, high = _bound_uncertain_estimates(kth[line], norms[line], error)
        row, weight = estimates[line], query_weights[query]
        n_inside, total, n_uncertain = 0, 0.0, 0
        for j in range(len(row)):
            is_inside = row[j] < low
            n_inside += is_inside
            total += is_inside * values[j]
            occurrences[j] += is_inside * weight
            uncertain[n_uncertain] = j
            n_uncertain += (row[j] <= high) & (not is_inside)
        for i in range(n_uncertain):
            square = 0.0
            for j in range(points.shape[1]):
                square += ((queries[query, j] - points[owners[uncertain[i]], j]) * scale) ** 2
            distances[i] = math.sqrt(square) / scale
        position = rank - 1 - n_inside
        radius = np.partition(distances[:n_uncertain], position)[position]
        for i in range(n_uncertain):
            if distances[i] <= radius * (1 + TIE_TOLERANCE):
                total += values[uncertain[i]]
                occurrences[uncertain[i]] += weight
        radii[query], sums[query] = radius, total


@inner
def _bound_uncertain_estimates(kth: float, norm: float, error: float) -> tuple[float, float]:
    """Below this range a row is nearer than the k-th, and above it farther than all its ties."""
    estimate, slack = 2 * np.float64(kth) + norm, 3 * error * norm + UNDERFLOW
    factor = (1 + 2 * error) / (1 - 2 * error) * (1 + 3 * TIE_TOLERANCE)
    low, high = (estimate - slack) / factor - slack, (estimate + slack) * factor + slack
    return (low - norm) / 2, (high - norm) / 2
