"""The kinds of array that the package passes around. Docstrings give their shapes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
"""Values, distances or scores: float64 unless a docstring says otherwise."""
Indices: TypeAlias = NDArray[np.integer[Any]]
"""Positions, codes or counts."""
Mask: TypeAlias = NDArray[np.bool_]
"""One answer, yes or no, for each row or cell."""
Labels: TypeAlias = NDArray[Any]
"""Classes as the user spelt them: numbers or text."""
TableLike: TypeAlias = ArrayLike
"""Rows and columns from a user: a DataFrame, a 2-D array or nested lists."""
