"""From a file to its cells: which format it has, its encoding, and Parquet."""

import io
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from outlierlab.core.errors import InputError
from outlierlab.io.arff import read_arff
from outlierlab.io.cells import Block, Cells, Reason, check_size
from outlierlab.io.delimited import read_delimited
from outlierlab.io.excel import read_workbook

# A table has too few letters to tell one legacy code page from another; others must be named.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
MAX_BYTES = 4 * 10**9
MAX_LINE = 2**22
"""Bytes: enough for the most columns allowed, with 80 characters in each."""


def read_cells(path: Path, delimiter: str | None, encoding: str | None, sheet: str | None) -> Cells:
    """Every row of a file. `find_table` then keeps the data and fills `Cells.columns`."""
    if path.is_dir() and any(path.glob("**/*.parq*")):
        return _read_parquet(path)
    if not path.is_file():
        raise InputError("it is not a file." if path.exists() else "there is no such file.")
    _check_bytes(path.stat().st_size)
    with path.open("rb") as file:  # not by the suffix: instruments often name their text files .xls
        signature = file.read(4)
    if path.suffix.lower() in (".parquet", ".parq", ".pq"):
        return _read_parquet(path)
    if signature in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        return read_workbook(path, sheet)
    sample = _beyond_ascii(path)
    if sample and not encoding:
        import chardet

        guess = chardet.detect(sample, max_bytes=len(sample), include_encodings=ENCODINGS)
        if not (encoding := guess["encoding"]):
            raise InputError("it is not text. Save it as CSV, TSV, ARFF, xlsx or Parquet.")
    encoding = (encoding or "ascii").lower()
    opened = partial(_as_utf8, path.absolute(), encoding)
    try:
        is_arff = ".arff" in map(str.lower, path.suffixes)
        cells = read_arff(opened) if is_arff else read_delimited(opened, delimiter)
    except (UnicodeError, LookupError) as why:
        raise InputError(f"it cannot be read as {encoding} ({why}). Give its `encoding`.") from None
    cells.kind += f", {encoding}"
    return cells


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"it holds more than the limit of {MAX_BYTES / 1e9:g} GB. Use a part.")


def _beyond_ascii(path: Path) -> bytes:
    """The first stretch that is not plain ASCII. The same pass measures a packed file."""
    sample, size = b"", 0
    with _as_utf8(path, "ascii") as stream:
        while data := stream.read(MAX_LINE):
            if len(data) == MAX_LINE and b"\n" not in data and b"\r" not in data:
                raise InputError(f"it has a line of more than the limit of {MAX_LINE:,} bytes.")
            if not sample and (not data.isascii() or b"\0" in data):
                sample = data = data + stream.readline(MAX_LINE)
            _check_bytes(size := size + len(data))
    return sample


def _as_utf8(path: Path, encoding: str) -> IO[bytes]:
    stream = pa.input_stream(path)  # unpacks .gz and .bz2
    if encoding != "ascii":
        stream = pa.transcoding_input_stream(stream, encoding, "utf-8")
    return io.BufferedReader(stream)


def _read_parquet(path: Path) -> Cells:
    unusable: dict[int, Reason] = {}
    table = _parquet_table(path)
    index = (table.schema.pandas_metadata or {}).get("index_columns", [])
    for j, (name, kind) in enumerate(zip(table.column_names, table.schema.types, strict=True)):
        if pa.types.is_temporal(kind) and not pa.types.is_duration(kind):
            unusable[j] = Reason.DATES
        elif _is_nested(kind) or name in index:
            unusable[j] = Reason.IDENTIFIER if name in index else Reason.NESTED
    cells = Cells.of("Parquet", _parquet_blocks(path, table), partial(_parquet_blocks, path))
    cells.unit, cells.unusable = "row", unusable
    cells.names = [name.strip() for name in table.column_names]
    return cells


def _parquet_table(path: Path) -> pa.Table:
    from pyarrow import parquet

    try:
        data = parquet.ParquetDataset(path)
        check_size(sum(part.count_rows() for part in data.fragments), len(data.schema))
        return data.read()
    except pa.ArrowException as error:
        raise InputError(f"it is not readable Parquet ({error}). Save it again.") from None


def _is_nested(kind: pa.DataType) -> bool:
    return pa.types.is_nested(kind) or "binary" in str(kind) or "extension" in str(kind)


def _parquet_blocks(path: Path, table: pa.Table | None = None) -> list[Block]:
    typed = table is not None
    table, columns = _parquet_table(path) if table is None else table, []
    for column in table.columns:
        kind = column.type
        if pa.types.is_floating(kind):
            if pc.any(nan := pc.is_nan(column)).as_py():
                column = pc.if_else(nan, None, column)
        elif _is_nested(kind):
            text = [None if cell is None else str(cell) for cell in column.to_pylist()]
            column = pa.chunked_array([text], pa.string())
        elif pa.types.is_duration(kind):
            column = column.cast(pa.int64())
        elif pa.types.is_decimal(kind):  # by way of text, which rounds to the nearest float
            column = column.cast(pa.string()).cast(pa.float64()) if typed else column
        elif not pa.types.is_integer(kind):
            column = column.cast(pa.string())
        columns.append(column)
    return [Block(np.arange(len(table)) + 1, np.full(len(table), len(columns)), columns)]
