"""The search engine for many dimensions: float32 matrix products, then exact float64 rechecks."""

import math
import threading

import numpy as np

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.threads import Workers
from outlierlab.neighbors import tile_kernels as kernels
from outlierlab.neighbors.shortlist import SHRINK, Shortlist, scale_for
from outlierlab.neighbors.tile_kernels import LANES, Side

TILE = 448  # rows on each side of a product, so that the result stays in the second-level cache
MAX_DEPTH = 4  # searches within searches; beyond that, a wider shortlist settles the query


class Tiles:
    """Shortlists from a comparison of every query with every point."""

    def __init__(self, points: Floats, scale: float, threads: Workers, depth: int = 0) -> None:
        self.points, self.scale, self.threads, self.depth = points, scale, threads, depth
        n, d = points.shape
        self.error = math.expm1((d + 16) * 2.0**-24)  # derived in tile_kernels
        # In a random order, the points seen so far say how near the best will be.
        self.order = np.random.default_rng(0).permutation(n) if n > TILE else np.arange(n)
        sample = np.sort(points[self.order[:: n // 16 + 1]], axis=0)
        self.centre = sample[len(sample) // 2]
        self.discrete = 2 * np.count_nonzero(sample[1:] == sample[:-1]) > sample.size
        step = 2 * threads.count if threads.count > 1 else 1
        self.n_tiles = step * math.ceil(n / TILE / step)
        self.size = LANES * math.ceil(n / self.n_tiles / LANES)
        self.n_tiles = math.ceil(n / self.size)
        self.values, self.halves = self._convert(points, self.order, self.n_tiles * self.size)

    def shortlist(self, queries: Floats, need: int, width: int) -> Shortlist:
        """Up to `width` points per query: if possible, its `need` nearest and all their ties."""
        result = Shortlist.empty(len(queries), width)
        blur = np.empty(len(queries))
        task = self.points, self.order, self.scale, self.error, need

        def recheck(side: Side, rows: Indices) -> None:
            side.keys[:, : kernels.pad(side.keys, side.counts)].sort(axis=1)
            kernels.recheck(task, queries, rows, side, result, blur)

        if queries is self.points:
            everyone = self._compare_pairs(width)
            tiles = range(self.n_tiles)
            parts = [(everyone.tile(t, self.size), self.order[t * self.size :]) for t in tiles]
            self.threads.each(recheck, parts)
        else:

            def search(start: int, stop: int) -> None:
                rows = np.arange(start, stop)
                recheck(self._compare_queries(queries, rows, width), rows)

            self.threads.over_rows(search, len(queries), TILE)
        if self.depth < MAX_DEPTH and blur.any():
            self._recentre(queries, need, result, blur)
        return result

    def _convert(self, X: Floats, rows: Indices, padded: int) -> tuple[Floats, Floats]:
        values = np.empty((len(rows), X.shape[1]), np.float32)
        halves = np.full(padded, np.inf, np.float32)

        def convert(start: int, stop: int) -> None:
            part, factor = slice(start, stop), self.scale * SHRINK
            kernels.to_float32(X, rows[part], self.centre, factor, values[part], halves[part])

        threads = self.threads if X is self.points else Workers(1)  # queries come from a thread
        threads.over_rows(convert, len(rows), len(rows))
        return values, halves

    @staticmethod
    def _side(values: Floats, halves: Floats, width: int, open_: bool = True) -> Side:
        limits = np.where(np.isfinite(halves) & open_, np.float32(np.inf), np.float32(-np.inf))
        keys = np.empty((len(halves), 2 * width + 8 if open_ else 0), np.int64)
        return Side(values, halves, limits, np.zeros(len(halves), np.int32), keys)

    def _keep(self, width: int, tiles_seen: int) -> int:
        """How many candidates are worth keeping so far. Too few costs a retry, never an error."""
        expected = width * tiles_seen * self.size / len(self.points)
        return min(width, int(expected + 3 * math.sqrt(expected) + 4))

    def _compare_pairs(self, width: int) -> Side:
        """Each pair of tiles once, in the rounds of a tournament so that threads seldom wait."""
        everyone = self._side(self.values, self.halves, width)
        tiles = [everyone.tile(t, self.size) for t in range(self.n_tiles)]
        locks = [threading.RLock() for _ in tiles]
        products = list(np.zeros((self.threads.count, self.size, self.size), np.float32))

        def play(a: int, b: int, keep: int) -> None:
            product = products.pop()
            with locks[min(a, b)], locks[max(a, b)]:
                rows = _multiply(tiles[a], tiles[b], product, keep if a == b else None)
                kernels.scan(rows, tiles[a], a * self.size, tiles[b], b * self.size, a != b, keep)
            products.append(product)

        self.threads.each(play, [(t, t, self._keep(width, 1)) for t in range(self.n_tiles)])
        games = []
        for seen, pairs in enumerate(_tournament(self.n_tiles), start=2):
            keep = self._keep(width, seen)
            games += [(a, b, keep) for a, b in pairs]
        self.threads.each(play, games)
        return everyone

    def _compare_queries(self, queries: Floats, rows: Indices, width: int) -> Side:
        side = self._side(*self._convert(queries, rows, len(rows)), width)
        points = self._side(self.values, self.halves, width, open_=False)
        product = np.zeros((len(rows), self.size), np.float32)
        for t in range(self.n_tiles):
            tile, keep = points.tile(t, self.size), self._keep(width, t + 1)
            _multiply(side, tile, product, None if t else keep)
            kernels.scan(product, side, 0, tile, t * self.size, False, keep)
        return side

    def _recentre(self, queries: Floats, need: int, result: Shortlist, blur: Floats) -> None:
        """Search again, locally, in tight clusters that float32 cannot resolve from the centre."""
        blurred = np.flatnonzero(blur)
        values, halves = self._convert(queries[blurred], np.arange(len(blurred)), len(blurred))
        factor, n, width = self.scale * SHRINK, len(self.points), result.distances.shape[1]
        while len(blurred):
            pivot, reach = queries[blurred[0]], 50 * blur[blurred[0]]
            inside = 2 * (halves + halves[0] - values @ values[0]) <= reach
            inside[0] = True
            estimates = 2 * (self.halves[:n] + halves[0] - self.values @ values[0])
            near = self.order[estimates < 9 * reach]
            clear = math.sqrt(kernels.lower_bound(9 * reach, halves[0], self.error)) * (1 - 1e-6)
            group = blurred[inside]
            blurred, values, halves = blurred[~inside], values[~inside], halves[~inside]
            if len(near) < need:
                continue
            points, members = self.points[near], queries[group]
            threads = self.threads if len(near) * len(group) > 1e6 else Workers(1)
            local = Tiles(points, scale_for(points, members), threads, self.depth + 1)
            found = local.shortlist(members, need, width)
            # Every other point is farther from the pivot than `clear`.
            offsets = np.linalg.norm((members - pivot) * factor, axis=1)
            result.horizon[group] = np.minimum(found.horizon, (clear - offsets) / factor)
            result.distances[group], result.indices[group] = found.distances, near[found.indices]


def _multiply(a: Side, b: Side, product: Floats, keep: int | None) -> Floats:
    """The products of two tiles. With `keep`, this is a's first tile, and sets its first limits."""
    m, n = len(a.values), len(b.values)
    np.matmul(a.values, b.values.T, out=product[:m, :n])
    if keep is not None and keep < n:
        estimates = kernels.least_of_groups(product[:m], b.halves, LANES * (1 + keep // 32))
        estimates.partition(keep, axis=1)
        a.limits[:m] = a.halves[:m] + estimates[:, keep]
    return product[:m]


def _tournament(n: int) -> list[list[tuple[int, int]]]:
    """Rounds in which no tile plays twice. Each meets every other once."""
    last = n - 1 + n % 2  # with an odd number of tiles, whoever meets `last` rests
    rounds = []
    for r in range(last):
        pairs = [((r + i) % last, (r - i) % last) for i in range(1, last // 2 + 1)]
        if last < n:
            pairs.append((r, last))
        rounds.append(pairs)
    return rounds
