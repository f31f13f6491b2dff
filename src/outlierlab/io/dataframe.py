"""A DataFrame as a `Table`. Its text is read by the rules for files."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from outlierlab.core.errors import InputError
from outlierlab.io import Table
from outlierlab.io.cells import Cells, Reason, trimmed
from outlierlab.io.table import match_columns, naming, unique_names
from outlierlab.io.type_inference import Forced, Reader, Reading


def frame_table(frame: pd.DataFrame, title: str, like: Table | None = None) -> Table:
    """Numeric and categorical columns are features; dates, identifiers and free text are not.

    `title` stands for the file's name in messages. `like` is as in `read_table`.
    """
    columns = [_plain(column) for _, column in frame.items()]
    text = [_text(column.iloc[:0] if column.dtype == float else column) for column in columns]
    lines = np.arange(1, len(frame) + 1)
    cells = Cells("DataFrame", text, lines, "row", [" ".join(str(n).split()) for n in frame])
    names = unique_names(cells)
    features, aside = {}, {}
    with naming(Path(title)):
        if frame.empty:
            raise InputError("it has no rows of data.")
        reader = Reader(cells, names, (), None, lenient=True)
        wanted = range(len(names)) if like is None else match_columns(like, names, cells)
        for place, j in enumerate(wanted):
            forced: Forced = "nominal" if columns[j].dtype == "category" else None
            if like is not None:
                forced = "nominal" if like.features.dtypes.iloc[place] == "category" else "number"
            values, why = _feature(reader, j, columns[j], forced)
            if why is None:
                features[names[j]] = values
            else:
                aside[names[j]] = str(why)
        if not features:
            raise InputError("no column has numbers or categories.")
    table = pd.DataFrame(features, copy=False)
    keys = [name for name, why in aside.items() if why in (Reason.IDENTIFIER, Reason.DATES)]
    rest = pd.DataFrame({name: reader.text(names.index(name)) for name in keys}, table.index)
    notes = cells.notes + reader.notes({names.index(name) for name in features})
    source = lines, cells.unit, cells.kind, names, notes
    return Table(Path(title), table, None, aside, rest, *source, unreadable=reader.unreadable)


def _plain(column: pd.Series) -> pd.Series:
    """Numbers of any type, and durations, as float64 with NaN. Other columns stay as they are."""
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype.kind == "m":
        column = column.dt.total_seconds()
    if types.is_any_real_numeric_dtype(column.dtype) and column.dtype != float:
        return pd.Series(column.to_numpy(float, na_value=np.nan))
    return column


def _text(column: pd.Series) -> pa.ChunkedArray:
    text = pa.array(column.astype("str")).cast(pa.string())
    return trimmed(pa.chunked_array([text]) if isinstance(text, pa.Array) else text)


def _feature(reader: Reader, j: int, column: pd.Series, forced: Forced) -> Reading:
    if column.dtype == float and forced != "nominal":
        numbers = reader.finite(j, column.to_numpy())
        return numbers, Reason.EMPTY if not forced and np.isnan(numbers).all() else None
    if column.dtype == float:
        reader.cells.columns[j] = pa.chunked_array([pa.array(column, from_pandas=True)])
    if not forced and (column.dtype.kind == "M" or isinstance(column.dtype, pd.PeriodDtype)):
        return None, Reason.DATES
    return reader.feature(j, forced, leading=j == 0)
