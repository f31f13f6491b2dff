"""Numeric, nominal and missing values as the plain arrays that compiled code reads."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from outlierlab.core.arrays import Floats, Indices, Labels, TableLike
from outlierlab.core.checks import column_name, is_plain, unmasked
from outlierlab.core.errors import InputError

MAX_NUMERIC_CODES = 20  # distinct numbers in a text column that always count as categories
MAX_WORD_FRACTION = 0.1  # of the rows or the distinct values, for a text column to be numeric
Table: TypeAlias = np.ndarray | pd.DataFrame
Categories = dict[int, pd.Index]
"""The values of each nominal column, by the column's position."""


def as_table(X: TableLike) -> Table:
    """X as a numeric array, or as a DataFrame if it may have nominal columns."""
    X = unmasked(X)
    if hasattr(X, "to_pandas"):  # polars or Arrow: an array would lose the names and the types
        X = X.to_pandas()
    if is_plain(X) or (isinstance(X, pd.DataFrame) and X.size):
        return X
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind == "U":
        X = np.array(X, dtype=object)  # numpy would turn the numbers beside a word into words
    array = check_array(X, dtype=None, ensure_all_finite=False)
    return array if is_plain(array) else pd.DataFrame(array)


def encode_features(table: Table, known: Categories | None = None) -> tuple[Floats, Categories]:
    """One float64 row per column of `table`: numbers, category codes, and NaN where missing.

    With the `known` categories of a training table, any other category counts as missing.

    Returns
    -------
    columns : ndarray of shape (n_columns, n_rows)
    categories : dict
        The values of each nominal column, by the column's position.
    """
    categories = {} if known is None else known
    dtypes = [table.dtype] if isinstance(table, np.ndarray) else table.dtypes.tolist()
    if not categories and all(isinstance(t, np.dtype) and t.kind in "fiub" for t in dtypes):
        values = table if isinstance(table, np.ndarray) else table.to_numpy(np.float64)
        columns = np.array(values.T, dtype=np.float64, order="C")
    else:
        columns = np.empty(table.shape[::-1])
        for j, (_, column) in enumerate(pd.DataFrame(table).items()):
            if known is None and (found := _categories_of(column)) is not None:
                categories[j] = found
            columns[j] = _codes(column, categories[j]) if j in categories else _numbers(column)
    infinite = np.isinf(columns)
    if infinite.any():
        name = column_name(table, int(infinite.any(axis=1).argmax()))
        raise InputError(f"Column {name} contains infinity. Use NaN for a missing value.")
    return columns, categories


def encode_labelled_table(X: TableLike, y: ArrayLike) -> tuple[Floats, Indices, Indices, int]:
    """The encoded columns, their `arities`, the rows' class codes, and the number of classes."""
    columns, categories = encode_features(as_table(X))
    codes, classes = encode_classes(y, columns.shape[1])
    return columns, arities(categories, len(columns)), codes, len(classes)


def arities(categories: Categories, n_columns: int) -> Indices:
    """The number of values of each nominal column, and 0 for a numeric one."""
    result = np.zeros(n_columns, dtype=np.int64)
    for j, values in categories.items():
        result[j] = max(len(values), 1)
    return result


def encode_classes(y: ArrayLike, n_rows: int) -> tuple[Indices, Labels]:
    """Each row's class index, and the classes: in category order if y has one, or else sorted.

    Returns
    -------
    codes : ndarray of shape (n_rows,)
    classes : ndarray of shape (n_classes,)
    """
    if y is None:
        raise InputError("This method requires y to be passed, but the target y is None.")
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        labels = pd.Categorical(y)
        codes, classes = labels.codes, labels.categories.to_numpy()
    else:
        y = np.asarray(unmasked(y))
        y = y if y.ndim == 1 else column_or_1d(y, warn=True)
        codes, classes = pd.factorize(y, sort=True) if y.dtype.kind in "fO" else _unique(y)
        others = (c for c in classes.tolist() if not isinstance(c, str))
        # scikit-learn's check takes longer than a small fit, so words and whole numbers skip it.
        if not all(isinstance(c, int | float) and c % 1 == 0 for c in others):
            check_classification_targets(classes)
    if len(codes) != n_rows:
        raise InputError(f"X has {n_rows} rows but y has {len(codes)} labels.")
    lowest = codes.min()
    if lowest < 0:
        raise InputError(f"Input y contains NaN at index {codes.argmin()}. Drop unlabelled rows.")
    if lowest == codes.max():
        raise InputError(f"y has only one class, {classes[lowest]}. At least two are needed.")
    return codes.astype(np.int64), classes


def _unique(y: Labels) -> tuple[Indices, Labels]:
    ordered = np.sort(y)
    classes = np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))
    return classes.searchsorted(y), classes


def _categories_of(column: pd.Series) -> pd.Index | None:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.categories
    if pd.api.types.infer_dtype(column) != "string":
        return None
    counts = column.value_counts()
    return None if _holds_numbers(counts) else pd.Index(sorted(counts.index))


def _holds_numbers(value_counts: pd.Series) -> bool:
    """Whether a text column is a numeric one, so that `_numbers` parses it or names its bad value.

    Codes such as "1", "2" and "3", or "2", "4" and "more", are categories.
    """
    is_word = pd.to_numeric(value_counts.index, errors="coerce").isna()
    row_count = value_counts.sum()
    if not is_word.any():
        return len(value_counts) > max(MAX_NUMERIC_CODES, row_count / 2)
    word_fraction = min(is_word.mean(), value_counts[is_word].sum() / row_count)
    return word_fraction <= MAX_WORD_FRACTION


def _codes(column: pd.Series, categories: pd.Index) -> Floats:
    own, values = pd.factorize(column)
    positions = categories.get_indexer(values)
    if (positions < 0).any() and len(categories):
        known_kinds = {isinstance(category, str) for category in categories.tolist()}
        for value in values[positions < 0].tolist():
            if isinstance(value, str) not in known_kinds:
                raise InputError(
                    f"Column {column.name!r} has the value {value!r}, but its training categories "
                    f"were of another type, such as {categories.tolist()[0]!r}. Convert it."
                )
    codes = np.append(positions, -1)[own]
    return np.where(codes < 0, np.nan, codes)


def _numbers(column: pd.Series) -> Floats:
    if column.dtype.kind in "mMc":
        raise InputError(f"Column {column.name!r} has type {column.dtype}. Convert it to numbers.")
    try:
        return column.to_numpy(dtype=np.float64, na_value=np.nan)
    except ValueError as error:
        raise InputError(
            f"Column {column.name!r} mixes numbers and text: {error}. Use NaN for a missing value, "
            "or give a nominal column the dtype 'category'."
        ) from None
