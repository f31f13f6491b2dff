"""The compiled loops of the k-NN classifier.

Rounding decides which rows tie, and so which rows vote. To round as Weka does, the loops add
columns one at a time, in order, and are vectorised across rows instead.
"""

import math

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.jit import inner, jit
from outlierlab.neighbors.search import Block

BLOCK = 128  # training rows that stay in the first-level cache while a batch of queries passes
BATCH = 16  # queries that share one pass over the training rows
SAMPLE_STEP = 16  # every so many distances give a first guess of the k-th
NEAR_ZERO = 0.001  # Weka adds this to a distance, so that an equal row has a finite vote
Model = tuple[Floats, Floats, Mask, Indices, Floats, Floats]  # the training rows and their ranges
Voting = tuple[Indices, Floats, int, bool, bool]
"""The rows' classes and weights, k, and whether distances are squared and weight the votes."""


@inner
def _normalize_value(value: float, low: float, high: float) -> float:
    return (value - low) / (high - low) if high > low else value * 0


@jit
def scale_columns(
    columns: Floats, arity: Indices, low: Floats, high: Floats
) -> tuple[Floats, Mask]:
    """The scaled values by block, column and row; and which columns of a block have gaps."""
    d, n = columns.shape
    scaled = np.zeros(((n + BLOCK - 1) // BLOCK, d, BLOCK))
    gaps = np.zeros((len(scaled), d), np.bool_)
    for block in range(len(scaled)):
        for j in range(d):
            values, target = columns[j, block * BLOCK : (block + 1) * BLOCK], scaled[block, j]
            least, most, gap = (0.0, 1.0, False) if arity[j] else (low[j], high[j], False)
            for i in range(len(values)):
                target[i] = _normalize_value(values[i], least, most)
                gap |= math.isnan(values[i])
            gaps[block, j] = gap
    return scaled, gaps


@inner
def _compute_difference(a: float, b: float) -> float:
    """The difference of two scaled values, of which either may be missing."""
    if math.isnan(a):
        return 1.0 if math.isnan(b) else max(b, 1 - b)
    return max(a, 1 - a) if math.isnan(b) else abs(a - b)


@jit
def vote_by_scan(
    model: Model, queries: Floats, query_indices: Indices, voting: Voting, votes: Floats
) -> None:
    """Add the votes for the given queries, by measuring their distance to every training row."""
    columns, scaled, gaps, arity, low, high = model
    squared = voting[3]
    d, n = columns.shape
    sums, running = np.empty((BATCH, len(scaled) * BLOCK)), np.empty(BLOCK)
    own, usual = np.empty((BATCH, d)), np.empty((BATCH, d), np.bool_)
    rows, scratch = np.arange(n), (np.empty(n), np.empty(n, np.int64))
    for first in range(0, len(query_indices), BATCH):
        batch = query_indices[first : first + BATCH]
        size = len(batch)
        for q in range(size):
            for j in range(d):
                value = queries[j, batch[q]]
                own[q, j] = _normalize_value(value, low[j], high[j])
                usual[q, j] = squared and not arity[j] and low[j] <= value <= high[j]
        for block in range(len(scaled)):
            for q in range(size):
                for i in range(BLOCK):
                    running[i] = 0.0
                for j in range(d):
                    value, at = queries[j, batch[q]], own[q, j]
                    if usual[q, j] and not gaps[block, j]:
                        for i in range(BLOCK):
                            step = at - scaled[block, j, i]
                            running[i] += step * step
                    elif arity[j]:
                        for i in range(BLOCK):
                            running[i] += scaled[block, j, i] != value
                    elif math.isnan(value) or low[j] <= value <= high[j]:
                        for i in range(BLOCK):
                            step = _compute_difference(at, scaled[block, j, i])
                            running[i] += step * step if squared else step
                    else:  # this query widens the range; a column with no range is NaN
                        least = low[j] if low[j] < value else value
                        most = high[j] if high[j] > value else value
                        at, raw = _normalize_value(value, least, most), columns[j, block * BLOCK :]
                        for i in range(min(BLOCK, len(raw))):
                            step = _compute_difference(at, _normalize_value(raw[i], least, most))
                            running[i] += step * step if squared else step
                for i in range(BLOCK):
                    sums[q, np.uint64(block * BLOCK + i)] = running[i]
        for q in range(size):
            _add_votes(sums[q, :n], rows, d, voting, scratch, votes, batch[q])


@jit
def vote_among_candidates(
    block: Block,
    training: tuple[Floats, Indices, Indices],
    queries: Floats,
    query_indices: Indices,
    voting: Voting,
    votes: Floats,
) -> None:
    """Add the votes for scaled `queries`, whose neighbours are among those that a search found.

    `training` holds the `points`, `order` and `starts` of the scaled training `Rows`. The search
    returns square roots, which can merge sums that Weka tells apart, so the sums are recomputed.
    """
    points, members, starts = training
    n, d = len(members), points.shape[1]
    sums, rows = np.empty(n), np.empty(n, np.int64)
    scratch = np.empty(n), np.empty(n, np.int64)
    for line, query in enumerate(block.rows):
        size = 0
        for point in block.indices[line, : block.counts[line]]:
            total = 0.0
            for j in range(d):
                step = queries[query, j] - points[point, j]
                total += step * step
            for member in range(starts[point], starts[point + 1]):
                sums[size], rows[size] = total, members[member]
                size += 1
        if size:
            _add_votes(sums[:size], rows, d, voting, scratch, votes, query_indices[query])


@jit
def vote_by_estimates(
    model: Model,
    points: Floats,
    queries: Floats,
    query_indices: Indices,
    estimates: Floats,
    voting: Voting,
    votes: Floats,
) -> None:
    """Add the votes for complete numeric queries, measuring only the rows that are in doubt.

    `points` are the scaled training rows. Up to a constant for each query, `estimates` are their
    float32 squared distances from the scaled query, after clipping it to the training range.
    """
    columns, _, _, _, low, high = model
    _, weights, k, _, by_distance = voting
    n, d = points.shape
    # Centred values are at most 0.5, so no sum exceeds d. Each has under 2 d + 16 roundings.
    margin = np.float32(2 * d * (2 * d + 16) * 2.0**-24)
    needs_distances = by_distance or len(votes) > 1 or (weights != 1).any()
    sums, rows, query = np.empty(n), np.empty(n, np.int64), np.empty(d)
    scratch, copies = (np.empty(n), np.empty(n, np.int64)), np.empty(n, np.float32)
    ranges, is_widened = np.empty((2, d)), np.empty(d, np.bool_)
    for line, index in enumerate(query_indices):
        row = estimates[line]
        for j in range(d):
            value = queries[j, index]
            least, most = min(low[j], value), max(high[j], value)
            query[j], ranges[0, j], ranges[1, j] = _normalize_value(value, least, most), least, most
            is_widened[j] = least < low[j] or most > high[j]
            if is_widened[j]:
                clipped = _normalize_value(min(max(value, low[j]), high[j]), low[j], high[j])
                for i in range(n):
                    exact = query[j] - _normalize_value(columns[j, i], least, most)
                    row[i] += (
                        exact**2 - (clipped - _normalize_value(columns[j, i], low[j], high[j])) ** 2
                    )
        size, kth = _find_near(row, k, margin, copies, rows)
        for position, i in enumerate(rows[:size]):
            total = -1.0  # for a row that certainly votes, if its distance does not matter
            if needs_distances or row[i] >= kth - margin:
                total = 0.0
                for j in range(d):
                    x = points[i, j]
                    if is_widened[j]:
                        x = _normalize_value(columns[j, i], ranges[0, j], ranges[1, j])
                    total += (query[j] - x) * (query[j] - x)
            sums[position] = total
        _add_votes(sums[:size], rows, d, voting, scratch, votes, index)


@inner
def _add_votes(
    sums: Floats,
    rows: Indices,
    n_columns: int,
    voting: Voting,
    scratch: tuple[Floats, Indices],
    votes: Floats,
    query: int,
) -> None:
    """Let the `rows` with the k smallest `sums`, and their ties, vote in 1 or in k stages."""
    y, weights, k, squared, by_distance = voting
    copies, positions = scratch
    voters = positions[: _find_near(sums, k, 0.0, copies, positions)[0]]
    n_stages = len(votes)
    has_equal_votes = not by_distance
    for voter in voters:
        has_equal_votes &= weights[rows[voter]] == 1
    if n_stages > 1 or not has_equal_votes:  # nearest first, which rounds the total as Weka does
        _sort_voters(voters, sums)
    stage = 0
    for rank, voter in enumerate(voters):
        # After its ties, a neighbour completes the stages up to its own rank.
        if n_stages > 1 and rank and sums[voter] > sums[voters[rank - 1]]:
            stage = _advance_stage(votes, query, stage, rank)
        vote = weights[rows[voter]]
        if by_distance:
            distance = math.sqrt((sums[voter] if squared else sums[voter] ** 2) / n_columns)
            vote *= 1 / (distance + NEAR_ZERO)
        votes[stage, query, y[rows[voter]]] += vote
    _advance_stage(votes, query, stage, n_stages - 1)


@inner
def _advance_stage(votes: Floats, query: int, stage: int, next_stage: int) -> int:
    for later in range(stage + 1, next_stage + 1):
        for c in range(votes.shape[2]):
            votes[later, query, c] = votes[stage, query, c]
    return next_stage


@inner
def _sort_voters(voters: Indices, sums: Floats) -> None:
    """Shell sort by distance and position, which compiles much faster than numba's argsort."""
    gap = len(voters)
    while gap > 1:
        gap = max(1, gap * 5 // 11)
        for i in range(gap, len(voters)):
            voter, position = voters[i], i
            while position >= gap:
                other = voters[position - gap]
                if (sums[other], other) < (sums[voter], voter):
                    break
                voters[position] = other
                position -= gap
            voters[position] = voter


@inner
def _find_near(
    values: Floats, k: int, margin: float, copies: Floats, positions: Indices
) -> tuple[int, float]:
    """Fill `positions` with the values up to the k-th smallest plus `margin`, in linear time.

    Returns their number and the k-th smallest value.
    """
    n, sample_size = len(values), len(values) // SAMPLE_STEP
    sample_rank = int(k / SAMPLE_STEP + 2 * math.sqrt(k / SAMPLE_STEP)) + 2
    guess = np.inf
    if sample_rank < sample_size:
        for i in range(sample_size):
            copies[i] = values[i * SAMPLE_STEP]
        guess = _select_smallest(copies, sample_size, sample_rank)
    while True:
        limit, size, n_within_guess = guess + margin, np.uint64(0), 0
        for i in range(n):
            positions[size] = i
            size += np.uint64(values[i] <= limit)
        for i in range(size):
            copies[i] = values[np.uint64(positions[i])]
            n_within_guess += copies[i] <= guess
        if n_within_guess >= k:
            break
        guess = np.inf
    kth, count = _select_smallest(copies, int(np.int64(size)), k), 0
    for position in positions[:size]:
        positions[count] = position
        count += values[position] <= kth + margin
    return count, kth


@inner
def _select_smallest(values: Floats, size: int, k: int) -> float:
    """Move the k smallest of the first `size` values to the front. Returns the k-th smallest."""
    low, high = 0, size
    while True:
        a, b, c = values[low], values[(low + high) >> 1], values[high - 1]
        pivot = max(min(a, b), min(max(a, b), c))
        split = _partition(values, low, high, np.float64(pivot))
        if split == low:  # the pivot is the minimum, so separate the values that equal it
            split = _partition(values, low, high, np.nextafter(np.float64(pivot), np.inf))
            if split >= k:
                return pivot
        low, high = (low, split) if split >= k else (split, high)


@inner
def _partition(values: Floats, low: int, high: int, pivot: float) -> int:
    """Move the values below `pivot` to the front, without a branch. Returns where they end."""
    split = np.uint64(low)
    for i in range(np.uint64(low), np.uint64(high)):
        value = values[i]
        values[i], values[split] = values[split], value
        split += np.uint64(value < pivot)
    return int(np.int64(split))
