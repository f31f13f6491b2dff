"""A number for each row that depends on its values alone, to sample rows without sorting them."""

import numpy as np
from numpy.typing import NDArray

from outlierlab.core.arrays import Floats

Hashes = NDArray[np.uint64]
CACHED_CELLS = 2**15  # hashed at a time, so that they stay in the processor's cache


def row_hashes(X: Floats) -> Hashes:
    """Equal rows get equal hashes. Two others do with a chance of about one in 2^64."""
    first, second = (
        np.random.default_rng(0).integers(2**64, size=(2, X.shape[1]), dtype=np.uint64) | 1
    )
    hashes, step = np.empty(len(X), np.uint64), max(1, CACHED_CELLS // X.shape[1])
    for start in range(0, len(X), step):
        bits = (X[start : start + step] + 0.0).view(np.uint64)  # the sum turns -0.0 into 0.0
        for factors in first, second:  # a product carries changes upward, and a shift downward
            bits ^= bits >> 32
            bits *= factors
        hashes[start : start + step] = bits.sum(axis=1)
    return hashes
