"""Supervised discretisation by minimum description length, with Weka's choices.

Fayyad and Irani (1993), Multi-interval discretization of continuous-valued attributes for
classification learning. The rules that make it match Weka are in docs/methods.md.
"""

import math

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.jit import inlined, inner, jit


def cut_points(
    columns: Floats, arity: Indices, y: Indices, n_classes: int, weights: Floats | None = None
) -> Floats:
    """The ascending cuts of each numeric column, one row per column, padded with infinity.

    Parameters
    ----------
    columns : ndarray of shape (n_columns, n_rows)
    arity : ndarray of shape (n_columns,)
        The number of values of a nominal column, which is not cut, and 0 for a numeric one.
    y : ndarray of shape (n_rows,)
        Class codes, below `n_classes`.
    weights : ndarray of shape (n_rows,), optional

    Returns
    -------
    ndarray of shape (n_columns, most cuts in a column)
    """
    weights = np.ones(len(y)) if weights is None else weights
    return _cut_points(columns, columns.argsort(axis=1), arity, y, weights, n_classes)


@jit
def to_bins(columns: Floats, arity: Indices, cuts: Floats) -> Indices:
    """Each cell's bin or category, counted from 1. A missing cell gets 0."""
    bins = np.zeros(columns.shape, np.int32)
    for j in range(len(columns)):
        for i in range(columns.shape[1]):
            value = columns[j, i]
            if math.isnan(value):
                continue
            below = int(value) if arity[j] else 0
            for cut in cuts[j]:
                below += value > cut
            bins[j, i] = below + 1
    return bins


@jit
def _cut_points(
    columns: Floats, order: Indices, arity: Indices, y: Indices, weights: Floats, n_classes: int
) -> Floats:
    n_columns, n = columns.shape
    xlogx = np.zeros(n + 1 if (weights == 1).all() else 0)
    for i in range(1, len(xlogx)):
        xlogx[i] = i * math.log(i)
    values, classes, sorted_weights = np.empty(n), np.empty(n, np.int64), np.empty(n)
    counts = np.empty((3, n_classes))
    is_cut = np.zeros((n_columns, n), np.bool_)
    most = 0
    for j in range(n_columns):
        known = 0
        while not arity[j] and known < n and not math.isnan(columns[j, order[j, known]]):
            row = order[j, known]
            values[known], classes[known] = columns[j, row], y[row]
            sorted_weights[known] = weights[row]
            known += 1
        ranges, found = [(0, known)], 0
        while ranges:
            start, stop = ranges.pop()
            part = slice(start, stop)
            at = start + _best_cut(values[part], classes[part], sorted_weights[part], counts, xlogx)
            if at > start:
                is_cut[j, at] = True
                found += 1
                ranges.append((start, at))
                ranges.append((at, stop))
        most = max(most, found)
    cuts = np.full((n_columns, most), np.inf)
    for j in range(n_columns):
        found = 0
        for at in range(n):
            if is_cut[j, at]:
                cuts[j, found] = columns[j, order[j, at - 1]] / 2 + columns[j, order[j, at]] / 2
                found += 1
    return cuts


@inner
def _best_cut(
    values: Floats, classes: Indices, weights: Floats, counts: Floats, xlogx: Floats
) -> int:
    """How many of the sorted `values` lie below the accepted cut; 0 if none is accepted."""
    total, left, right = counts[0], counts[1], counts[2]
    counts.fill(0)
    weight = 0.0
    for i in range(len(values)):
        total[classes[i]] += weights[i]
        weight += weights[i]
    best, best_at, candidates, below = np.inf, 0, 0, 0.0
    for i in range(1, len(values)):
        left[classes[i - 1]] += weights[i - 1]
        below += weights[i - 1]
        if values[i - 1] < values[i]:
            candidates += 1
            # The order of this sum settles mathematical ties as Weka settles them.
            running = 0.0
            for c in range(len(total)):
                running += _compute_xlogx(left[c], xlogx)
            running -= _compute_xlogx(below, xlogx)
            for c in range(len(total)):
                running += _compute_xlogx(total[c] - left[c], xlogx)
            running -= _compute_xlogx(weight - below, xlogx)
            entropy = -running / (weight * math.log(2))
            if entropy < best:
                best, best_at = entropy, i
    if not candidates:
        return 0
    left.fill(0)
    for i in range(len(values)):
        counts[1 if i < best_at else 2, classes[i]] += weights[i]
    h, k = _compute_entropy(total, xlogx)
    h1, k1 = _compute_entropy(left, xlogx)
    h2, k2 = _compute_entropy(right, xlogx)
    labelling = k * math.log2(3) + math.log2(1 - 2 * 3.0**-k)  # log2(3^k - 2), without overflow
    cost = (math.log2(candidates) + labelling - k * h + k1 * h1 + k2 * h2) / weight
    return best_at if k > 1 and h - best > max(cost, 0.0) else 0


@inner
def _compute_entropy(counts: Floats, xlogx: Floats) -> tuple[float, int]:
    """The entropy in bits, and the number of classes present."""
    running, weight, present = 0.0, 0.0, 0
    for count in counts:
        running -= _compute_xlogx(count, xlogx)
        weight += count
        present += count > 0
    return (running + _compute_xlogx(weight, xlogx)) / (weight * math.log(2)), present


@inlined
def _compute_xlogx(x: float, table: Floats) -> float:
    """`table` holds the values for whole numbers. It is empty if the rows are weighted."""
    if len(table):
        return table[np.uint32(x)]
    return x * math.log(x) if x > 0 else 0.0
