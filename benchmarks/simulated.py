"""Tables whose truth is known: some with no outlier, and some with gross ones."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator

from benchmarks.tasks import named
from outlierlab.core.arrays import Floats

GROUP_SHARES = [0.7, 0.25, 0.05]
GROUP_SPACING = 5  # the deviation of the groups' centres, in deviations within a group
GROSS = 15  # deviations by which an outlier is moved
CLUMP_SPREAD = 0.3

Shape = tuple[int, int]


def _correlated(shape: Shape, rng: Generator) -> pd.DataFrame:
    """All columns correlate at 0.8."""
    return named(2 * rng.normal(size=(shape[0], 1)) + rng.normal(size=shape))


def _groups(shape: Shape, rng: Generator) -> pd.DataFrame:
    group = rng.choice(len(GROUP_SHARES), shape[0], p=GROUP_SHARES)
    centres = rng.normal(0, GROUP_SPACING, (len(GROUP_SHARES), shape[1]))
    X = centres[group] + rng.normal(size=shape)
    return named(X).assign(group=[f"group {each}" for each in group])


CLEAN: dict[str, Callable[[Shape, Generator], pd.DataFrame]] = {
    "Gaussian": lambda shape, rng: named(rng.normal(size=shape)),
    "Correlated Gaussian": _correlated,
    "Uniform": lambda shape, rng: named(rng.uniform(size=shape)),
    "Log-normal": lambda shape, rng: named(rng.lognormal(size=shape)),
    "Exponential": lambda shape, rng: named(rng.exponential(size=shape)),
    "Gumbel": lambda shape, rng: named(rng.gumbel(size=shape)),
    # Each column has its own mean, from 0.2 to 20.
    "Poisson counts": lambda shape, rng: named(
        rng.poisson(2 * 10 ** rng.uniform(-1, 1, shape[1]), shape)
    ),
    "Negative binomial counts": lambda shape, rng: named(rng.negative_binomial(2, 0.3, shape)),
    "Student's t, 3 degrees": lambda shape, rng: named(rng.standard_t(3, shape)),
    "70% zeros": lambda shape, rng: named(rng.lognormal(size=shape) * (rng.random(shape) > 0.7)),
    "90% blanks": lambda shape, rng: named(rng.normal(size=shape)).where(rng.random(shape) > 0.9),
    "Groups, named": _groups,
    "Groups, unnamed": lambda shape, rng: _groups(shape, rng).drop(columns="group"),
}


def gross(shape: Shape, count: int, clumped: bool, one_cell: bool, rng: Generator) -> Floats:
    """Gaussian rows, of which the first `count` are moved: each its own way, or all together."""
    X = rng.normal(size=shape)
    ways = rng.normal(size=(1 if clumped else count, shape[1]))
    if one_cell:
        ways *= np.abs(ways) == np.abs(ways).max(axis=1, keepdims=True)
    if clumped:
        X[:count] *= CLUMP_SPREAD
    X[:count] += GROSS * ways / np.linalg.norm(ways, axis=1, keepdims=True)
    return X
