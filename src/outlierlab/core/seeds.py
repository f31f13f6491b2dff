"""Random streams that repeat."""

import zlib

import numpy as np


def generator(seed: int, *setting: object) -> np.random.Generator:
    """A random stream of its own for each setting, so that no result depends on the others."""
    return np.random.default_rng([seed, zlib.crc32(" ".join(map(str, setting)).encode())])
