"""Checks of parameters and numeric input, with messages that name the cause."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, TypeGuard

import numpy as np

from outlierlab.core.arrays import Floats, TableLike
from outlierlab.core.errors import InputError


def check_integer(name: str, value: object, least: int = 1) -> int:
    """`value` as an int, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def check_between(name: str, value: object, above: float, at_most: float) -> float:
    """`value` as a float, if it lies in (`above`, `at_most`]."""
    if isinstance(value, Real) and not isinstance(value, bool) and above < float(value) <= at_most:
        return float(value)
    raise InputError(f"{name} must be above {above} and at most {at_most}, not {value!r}.")


def check_neighbors(name: str, k: object, n_rows: int) -> int:
    """`k` as an int, if each of `n_rows` rows has that many others."""
    k = check_integer(name, k)
    if k >= n_rows:
        raise InputError(
            f"{name} is {k}, but each of the n_samples = {n_rows} rows has only {n_rows - 1} "
            f"others. Lower {name} or give more rows."
        )
    return k


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a `value` that is not one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_sample_weight(sample_weight: Any, n_rows: int) -> Floats:
    """The weights as row counts. Weights that sum to 1 are scaled to a mean of 1."""
    weights = np.array(np.asarray(sample_weight), dtype=np.float64)
    if weights.shape != (n_rows,):
        raise InputError(f"sample_weight must have the shape ({n_rows},), not {weights.shape}.")
    if not (np.isfinite(weights).all() and (weights >= 0).all()):
        raise InputError("sample_weight must be finite and not negative.")
    if not weights.any():
        raise InputError("sample_weight is zero for every row. One weight must be positive.")
    if np.isclose(weights.sum(), 1):
        weights *= np.count_nonzero(weights) / weights.sum()
    return weights


def column_name(X: object, position: int) -> str:
    """A column's name if it has one, or else its index, for use in a message."""
    return repr(X.columns[position]) if hasattr(X, "columns") else f"at index {position}"


def is_plain(X: object) -> TypeGuard[np.ndarray]:
    """Whether X is a filled 2-D array of real numbers, which needs no conversion or diagnosis."""
    return type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and X.dtype.kind in "fiub"


def unmasked(X: Any) -> Any:
    """A masked array as a plain one, with NaN in the masked cells. Anything else as it is."""
    if not isinstance(X, np.ma.MaskedArray):
        return X
    if not np.ma.is_masked(X):
        return X.data
    return np.ma.filled(X.astype(np.float64 if X.dtype.kind in "fiub" else object), np.nan)


def finite_matrix(X: TableLike, gaps: bool = False) -> Floats:
    """X as a C-ordered float64 matrix. Text, NaN and infinity are refused by column.

    With `gaps`, NaN is allowed and becomes infinity, by which rows can be sorted and compared.
    """
    matrix = X = unmasked(X)
    if not is_plain(X):
        from sklearn.utils import check_array

        _refuse_non_numbers(X)
        matrix = check_array(X, dtype=np.float64, ensure_all_finite=False)
    matrix = np.require(matrix, np.float64, ["C", "W"])
    finite = np.isfinite(matrix)
    if not finite.all():
        refused = np.isinf(matrix) if gaps else ~finite
        if not refused.any():
            return np.where(finite, matrix, np.inf)
        row, column = np.argwhere(refused)[0]
        cause = "NaN (a missing value)" if np.isnan(matrix[row, column]) else "infinity"
        raise InputError(
            f"Column {column_name(X, column)} contains {cause}, first at row index {row}. "
            "Fill in or drop such cells."
        )
    return matrix


def _refuse_non_numbers(X: TableLike) -> None:
    import pandas as pd

    if not isinstance(X, pd.DataFrame | np.ndarray | list) or np.ndim(X) != 2:
        return
    frame = pd.DataFrame(X)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind in "fiubc":
            continue
        column = frame.iloc[:, position]
        if dtype.kind in "mM":
            cause = "dates or durations"
        elif words := [value for value in column if isinstance(value, str)]:
            stray = pd.to_numeric(pd.Series(words), errors="coerce").isna()
            cause = f"text, such as {str(words[stray.argmax()])!r}"
        else:
            continue
        raise InputError(
            f"Column {column_name(X, position)} contains {cause}. Convert it to numbers or drop it."
        )
