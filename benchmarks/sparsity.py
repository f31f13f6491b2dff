"""`SparsityCoefficient` against ELKI's AggarwalYuNaive. Both search every subspace."""

import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, agree, in_turns, peak_megabytes
from outlierlab.detectors.sparsity import SparsityCoefficient
from tests.oracles.aggarwal_yu import aggarwal_yu

CASES = [(1000, 20, 10, 2), (1000, 8, 5, 3)]  # rows, columns, bins, columns of a subspace
ELKI_RUNS = 3


def rows(threads: int) -> Iterator[Row]:
    if threads > 1:  # both use one thread
        return
    for n, d, n_bins, size in CASES:
        X = np.random.default_rng(0).standard_normal((n, d))
        ours = SparsityCoefficient(n_bins, size)
        seconds, _ = in_turns({"ours": partial(ours.fit, X)})
        with tempfile.TemporaryDirectory() as folder:
            runs = [aggarwal_yu(X, n_bins, size, Path(folder)) for _ in range(ELKI_RUNS)]
        agree(np.allclose(ours.outlier_scores_, -runs[0][0], 0, 1e-12), f"{ours} and ELKI")
        yield Row(
            "detectors",
            f"SparsityCoefficient {n:,} x {d}, {n_bins} bins, subspaces of {size}",
            threads,
            seconds["ours"],
            {"ELKI": statistics.median(taken for _, taken in runs)},
            peak_megabytes(partial(ours.fit, X)),
        )
