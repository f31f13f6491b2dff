"""Five synthetic designs of outliers among Gaussian rows. Each favors another kind of detector."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from outlierlab.core.arrays import Floats, Mask
from outlierlab.core.seeds import generator


def generate_dataset(
    design: str, row_count: int, dimension: int, share: float, rng: Generator
) -> tuple[Floats, Mask]:
    """Return (X, is_outlier). The outliers come first and are the fraction `share` of the rows."""
    outlier_count = round(share * row_count)
    X = DESIGNS[design](rng.standard_normal((row_count, dimension)), outlier_count, rng)
    return X, np.arange(row_count) < outlier_count


def generate_replicate(
    design: str, row_count: int, dimension: int, share: float, replicate: int, seed: int
) -> tuple[Floats, Mask]:
    """Call `generate_dataset` with the random stream that all experiments use for `replicate`."""
    rng = generator(seed, design, dimension, replicate)
    return generate_dataset(design, row_count, dimension, share, rng)


# Each design takes standard normal rows and turns the first `outlier_count` into outliers.


def _inject_global_outliers(X: Floats, outlier_count: int, rng: Generator) -> Floats:
    """Scale outliers by a factor that shrinks with the dimension, to keep difficulty constant."""
    X[:outlier_count] *= math.exp(1.5 / math.sqrt(X.shape[1]))
    return X


def _inject_two_density_outliers(X: Floats, outlier_count: int, rng: Generator) -> Floats:
    """Inject global outliers into a dense cluster (standard deviation 0.1) and a sparse one."""
    X = _inject_global_outliers(X, outlier_count, rng)
    X[::2] = 0.1 * X[::2] - 1
    X[1::2] += 1
    return X


def _inject_subspace_outliers(X: Floats, outlier_count: int, rng: Generator) -> Floats:
    """Move outliers to radius 5 in the first two columns. The other columns are unchanged."""
    X[:outlier_count, :2] *= 5 / np.linalg.norm(X[:outlier_count, :2], axis=1, keepdims=True)
    return X


def _inject_correlation_outliers(X: Floats, outlier_count: int, rng: Generator) -> Floats:
    """Correlate all d columns at 0.8, then resample sqrt(d) / 2 of them for the outliers."""
    row_count, dimension = X.shape
    X = math.sqrt(0.8) * rng.standard_normal((row_count, 1)) + math.sqrt(0.2) * X
    resampled_count = math.ceil(math.sqrt(dimension) / 2)
    X[:outlier_count, :resampled_count] = rng.standard_normal((outlier_count, resampled_count))
    return X


def _inject_clustered_outliers(X: Floats, outlier_count: int, rng: Generator) -> Floats:
    """Form one dense cluster whose squared norm is 3 standard deviations above the expected one."""
    dimension = X.shape[1]
    direction = rng.standard_normal((dimension,))
    radius = math.sqrt(dimension + 3 * math.sqrt(2 * dimension))
    center = direction * radius / math.sqrt(math.fsum(direction**2))
    X[:outlier_count] = 0.3 * X[:outlier_count] + center
    return X


DESIGNS: dict[str, Callable[[Floats, int, Generator], Floats]] = {
    "global": _inject_global_outliers,
    "two_densities": _inject_two_density_outliers,
    "subspace": _inject_subspace_outliers,
    "correlation": _inject_correlation_outliers,
    "clump": _inject_clustered_outliers,
}
