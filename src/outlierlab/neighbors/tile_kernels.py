"""The compiled loops of the tile engine, and the error bound that makes it exact.

For centred rows x and y, the float32 estimate A of the squared distance T obeys

    |A - T| <= e (|x|^2 + |y|^2),   where e = (1 + u)^(d + 16) - 1 and u = 2^-24.

Of the d + 16 roundings, d are in the dot product, in whatever order BLAS takes them; 4 come from
converting the inputs and 4 from the norms and the final sum; 8 are spare. Since
|y|^2 <= 2 |x|^2 + 2 T, a point whose estimate is A or more has

    T >= (A - 3 e |x|^2) / (1 + 2 e).

That bound alone decides what is rechecked, and gives each query its horizon.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.cpython.unsafe import numbers

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.jit import inlined, jit, reordered
from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.neighbors.shortlist import SHRINK, UNDERFLOW, Shortlist

# Compiled code calls an intrinsic without its first argument, which type checkers cannot follow.
intrinsic: Any = extending.intrinsic
trailing_zeros: Any = numbers.trailing_zeros

LANES = 64  # estimates tested at once
STRIP = 32  # rows whose hits are listed before any is stored
BLURRED = 0.05  # a rounding error above this share of an estimate calls for a nearer centre
Task = tuple[Floats, Indices, float, float, int]  # what `recheck` needs for every query alike


class Side(NamedTuple):
    """Rows in float32, and the best candidates of each. All but `values` fill whole tiles."""

    values: Floats
    halves: Floats  # half the squared norm, so that half an estimate is halves + halves - product
    limits: Floats  # a candidate must have half an estimate below this
    counts: Indices
    keys: Indices  # a candidate's estimate in the high 32 bits, its position in the low ones

    def tile(self, number: int, size: int) -> "Side":
        return Side._make(array[number * size : (number + 1) * size] for array in self)


@jit
def to_float32(
    X: Floats, rows: Indices, centre: Floats, factor: float, values: Floats, halves: Floats
) -> None:
    for i in range(len(rows)):
        source, target = X[rows[i]], values[i]
        for j in range(len(centre)):
            target[j] = (source[j] - centre[j]) * factor
        halves[i] = _squared_norm(values, i) / 2


@reordered
def _squared_norm(values: Floats, row: int) -> float:
    total = 0.0
    for j in range(values.shape[1]):
        total += np.float64(values[row, j]) ** 2
    return total


@intrinsic
def _hits(context: Any, product: Any, halves: Any, limits: Any, at: Any, own: Any) -> Any:
    """Two bit masks over LANES estimates: below the row's limit, and below their columns' limits.

    numba cannot turn a comparison into a bit mask, so this asks LLVM for it, on any processor.
    `at` is (position in the flat product, column), and `own` is the row's (half, limit).
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), LANES)

        def load(which: int, offset: Any) -> Any:
            array = context.make_array(signature.args[which])(context, builder, arguments[which])
            address = builder.bitcast(builder.gep(array.data, [offset]), vector.as_pointer())
            return builder.load(address, align=4)

        def repeat(value: Any) -> Any:
            first = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
            zeros = ir.VectorType(ir.IntType(32), LANES)(None)
            return builder.shuffle_vector(first, first, zeros)

        flat, column = cgutils.unpack_tuple(builder, arguments[3])
        half, limit = map(repeat, cgutils.unpack_tuple(builder, arguments[4]))
        estimates = builder.fsub(builder.fadd(half, load(1, column)), load(0, flat))
        masks = [
            builder.bitcast(builder.fcmp_ordered("<", estimates, bound), ir.IntType(LANES))
            for bound in (limit, load(2, column))
        ]
        return context.make_tuple(builder, signature.return_type, masks)

    return types.UniTuple(types.int64, 2)(product, halves, limits, at, own), build


@intrinsic
def _prefetch(context: Any, array: Any, position: Any) -> Any:
    """Start loading a position of a flat array. Candidates lie all over memory."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data
        return context.get_dummy_value()

    return types.void(array, position), build


@jit
def least_of_groups(product: Floats, halves: Floats, groups: int) -> Floats:
    """Each row's least of halves - product in some groups of columns: a cheap bound on its best."""
    result = np.full((len(product), min(groups, len(halves))), np.inf, np.float32)
    for i in range(len(product)):
        for first in range(0, len(halves), groups):
            for j in range(min(groups, len(halves) - first)):
                at = np.uint64(first + j)
                result[i, j] = min(result[i, j], halves[at] - product[i, at])
    return result


@jit
def scan(
    product: Floats, a: Side, a_start: int, b: Side, b_start: int, both: bool, keep: int
) -> None:
    """Offer the estimates of one tile to the rows of `a` and, if `both`, to those of `b`."""
    _, a_halves, a_limits, a_counts, a_keys = a
    _, b_halves, b_limits, b_counts, b_keys = b
    size, full = product.shape[1], 2 * keep + 8
    room = STRIP * size // LANES + 1
    places, masks = np.empty((2, room), np.int64), np.empty((2, room), np.int64)
    for start in range(0, len(product), STRIP):
        # Hits are rare and unpredictable, so they are first listed without any branch.
        n_a = n_b = np.uint64(0)
        for i in range(start, min(start + STRIP, len(product))):
            own = a_halves[i], a_limits[i]
            for first in range(0, size, LANES):
                for_a, for_b = _hits(product, b_halves, b_limits, (i * size + first, first), own)
                places[0, n_a], masks[0, n_a] = i << 32 | first, for_a
                places[1, n_b], masks[1, n_b] = i << 32 | first, for_b
                n_a, n_b = n_a + np.uint64(for_a != 0), n_b + np.uint64(for_b != 0)
        for side in range(1 + both):
            limits, counts, keys = (
                (b_limits, b_counts, b_keys) if side else (a_limits, a_counts, a_keys)
            )
            for hit in range(n_b if side else n_a):
                place, mask = places[side, hit], masks[side, hit]
                while mask:
                    row, column = np.uint32(place >> 32), np.uint32(place + trailing_zeros(mask))
                    mask &= mask - 1
                    estimate = a_halves[row] + b_halves[column] - product[row, column]
                    owner, other = (column, a_start + row) if side else (row, b_start + column)
                    keys[owner, np.uint32(counts[owner])] = _key(estimate, other)
                    counts[owner] += estimate < limits[owner]
                    if counts[owner] >= full:
                        limits[owner], counts[owner] = _trim(keys, owner, counts[owner], keep), keep


@inlined
def _key(estimate: float, position: int) -> Any:
    """An integer that sorts as the estimate does. Negative estimates count as 0."""
    bits: Any = np.float32(estimate).view(np.int32)
    return np.int64(max(bits, 0)) << 32 | position


@inlined
def _estimate(key: int) -> Any:
    return np.int32(key >> 32).view(np.float32)


@jit
def _trim(all_keys: Indices, row: int, count: int, keep: int) -> float:
    """Keep a row's `keep` smallest keys, by quickselect, and return its new limit."""
    keys, low, high = all_keys[row], 0, count - 1
    while low < high:
        a, b, c = keys[low], keys[(low + high) >> 1], keys[high]
        pivot = max(min(a, b), min(max(a, b), c))
        keys[low if a == pivot else (low + high) >> 1 if b == pivot else high] = c
        at = np.uint64(low)
        for i in range(np.uint64(low), np.uint64(high)):  # no branch here to mispredict
            key = keys[i]
            keys[i], keys[at] = keys[at], key
            at += np.uint64(key < pivot)
        split: Any = np.int64(at)
        keys[high], keys[split] = keys[split], pivot
        low, high = split + 1 if split <= keep else low, split - 1 if split >= keep else high
    limit = _estimate(keys[keep])
    return limit if limit > 0 else -np.inf


@jit
def pad(keys: Indices, counts: Indices) -> int:
    """Fill unused places with a key that sorts last, up to the largest count, which is returned."""
    most = counts.max()
    for row in range(len(keys)):
        for i in range(counts[row], most):
            keys[row, i] = 2**63 - 1
    return most


@jit
def lower_bound(estimate: float, half: float, error: float) -> float:
    """The least squared distance of a point with this estimate; see the module's docstring."""
    return max(estimate - 6 * error * half - UNDERFLOW, 0.0) / (1 + 2 * error)


@jit
def recheck(
    task: Task, queries: Floats, rows: Indices, side: Side, result: Shortlist, blur: Floats
) -> None:
    """Measure sorted candidates exactly, until the rest cannot reach the `need` nearest.

    `blur` gets the rounding error of a query if that is what leaves it unsettled, or else 0.
    """
    points, order, scale, error, need = task
    _, halves, limits, counts, keys = side
    distances, indices, horizons = result
    width, factor = distances.shape[1], scale * SHRINK
    squares = np.zeros((6, points.shape[1]))
    for i in range(min(len(rows), len(keys))):
        row, count = rows[i], min(counts[i], width)
        done, radius, horizon, beyond = 0, 0.0, 0.0, 0.0
        while True:
            beyond = 2.0 * (_estimate(keys[i, done]) if done < counts[i] else max(limits[i], 0))
            horizon = math.sqrt(lower_bound(beyond, halves[i], error)) / factor
            if done == count or (done >= need and horizon > radius):
                break
            # The squares are vectorised. The sums cannot be, so six run side by side.
            wanted = need - done if done < need else 1 + done - need
            batch, x = min(6, count - done, wanted), queries[row]
            for b in range(batch):
                point = order[np.uint32(keys[i, done + b])]
                indices[row, done + b] = point
                if done + b + 6 < min(need, count):
                    later = order[np.uint32(keys[i, done + b + 6])] * len(x)
                    for j in range(0, min(len(x), 128), 8):
                        _prefetch(points, later + j)
                for j in range(len(x)):
                    squares[b, j] = ((x[j] - points[np.uint64(point), j]) * scale) ** 2
            s0 = s1 = s2 = s3 = s4 = s5 = 0.0
            for j in range(len(x)):
                s0, s1, s2 = s0 + squares[0, j], s1 + squares[1, j], s2 + squares[2, j]
                s3, s4, s5 = s3 + squares[3, j], s4 + squares[4, j], s5 + squares[5, j]
            sums = s0, s1, s2, s3, s4, s5
            for b in range(batch):
                distances[row, done] = math.sqrt(sums[b]) * (1 / scale)
                if done < need:
                    radius = max(radius, distances[row, done] * (1 + TIE_TOLERANCE))
                done += 1
        for rest in range(done, width):
            distances[row, rest], indices[row, rest] = np.inf, 0
        horizons[row] = horizon
        rounding = 6 * error * halves[i] + UNDERFLOW
        unsettled = done < need or horizon <= radius
        blur[row] = rounding if unsettled and rounding > BLURRED * beyond else 0.0
