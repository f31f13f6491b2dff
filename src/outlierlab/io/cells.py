"""The cells of a file, before anything is known about their meaning; and the limits on size."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from outlierlab.core.arrays import Indices, Mask
from outlierlab.core.errors import InputError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 50_000
MAX_CELLS = 250_000_000
"""2 GB as float64. The limits refuse a file before it can exhaust a laptop's memory."""
GAPS = ["", "NA", "?"]
"""The usual marks for a missing measurement. Any other leaves its column as text."""


class Reason(StrEnum):
    """Why the reader sets a column aside. The values are shown to users."""

    IDENTIFIER = "identifier"
    ROW_NUMBERS = "row numbers"
    DATES = "dates"
    TIMES_OF_DAY = "times of day"
    FREE_TEXT = "free text"
    NESTED = "lists or bytes"
    EMPTY = "empty"


class Block(NamedTuple):
    """Consecutive rows of a file. A column's type may differ from one block to the next."""

    lines: Indices
    widths: Indices  # the fields in each row
    columns: list[pa.ChunkedArray]

    def column(self, j: int, keep: Mask) -> pa.ChunkedArray:
        if j >= len(self.columns):
            return pa.chunked_array([pa.nulls(keep.sum(), pa.string())])
        return self.columns[j] if keep.all() else self.columns[j].filter(keep)


@dataclass
class Cells:
    """Columns of trimmed text, or of numbers that need no reading. An empty cell is null.

    A file's rows wait in `blocks` until `keep_rows` joins those that are data into `columns`.
    """

    kind: str  # the format, in words
    columns: list[pa.ChunkedArray]
    lines: Indices  # where each row is in the file, counted from 1
    unit: str = "line"  # what `lines` counts
    names: list[str] | None = None  # "" for a column without one
    widths: Indices | None = None  # the fields in each row of a text file
    delimiter: str | None = None  # of a text file
    has_header: bool = True
    categories: dict[int, list[str]] = field(default_factory=dict)  # as the file declares them
    unusable: dict[int, Reason] = field(default_factory=dict)  # by the type that the file declares
    notes: list[str] = field(default_factory=list)
    original: Callable[[], Iterator[pa.RecordBatch]] | None = None  # the kept rows, as written
    blocks: list[Block] = field(default_factory=list)
    reread: Callable[[], Iterable[Block]] = list  # the same rows, untrimmed and unparsed
    retype: Callable[["Cells"], None] | None = None  # gives the kept rows the file's own types

    @classmethod
    def of(
        cls, kind: str, source: Iterable[Block], reread: Callable[[], Iterable[Block]]
    ) -> "Cells":
        blocks, n_rows = [], 0
        for block in source:
            check_size((n_rows := n_rows + len(block.lines)) - 1, len(block.columns))
            columns = [trimmed(c) if c.type == pa.string() else c for c in block.columns]
            blocks.append(block._replace(columns=columns))
        if not any(block.columns for block in blocks):
            raise InputError("it has no rows of data.")
        lines = np.concatenate([block.lines for block in blocks])
        return cls(kind, [], lines, blocks=blocks, reread=reread)

    def column(self, j: int, keep: Mask) -> pa.ChunkedArray:
        """These rows of a column: numbers if some blocks have numbers and the rest agree."""
        masks = np.split(keep, np.cumsum([len(block.lines) for block in self.blocks])[:-1])
        parts = [block.column(j, mask) for block, mask in zip(self.blocks, masks, strict=True)]
        if len(parts) == 1:
            return parts[0]
        if any(part.type != pa.string() for part in parts):
            with suppress(pa.ArrowInvalid):
                return pa.chunked_array([c for part in parts for c in as_numbers(part).chunks])
        chunks = [chunk.cast(pa.string()) for part in parts for chunk in part.chunks]
        return pa.chunked_array(chunks, pa.string())

    def keep_rows(self, keep: Mask, codes: Collection[int] = ()) -> None:
        """`codes` are columns whose spelling matters, as that of 1.1 and 1.10 may."""
        names = self.names or []
        self.columns = [self.column(j, keep) for j in range(len(names))]
        parsed = {j for b in self.blocks for j, c in enumerate(b.columns) if c.type != pa.string()}
        self.lines, self.blocks = self.lines[keep], []
        self.widths = None if self.widths is None else self.widths[keep]
        self.original = partial(_as_written, self.reread, self.lines, names)
        words = {j for j, column in enumerate(self.columns) if column.type == pa.string()}
        if self.delimiter and (again := sorted(parsed & {*codes, *words})):
            text = pa.Table.from_batches(batch.select(again) for batch in self.original())
            for j, column in zip(again, text.columns, strict=True):
                self.columns[j] = trimmed(column)
        if self.retype:
            self.retype(self)
        self.retype = None


def _as_written(
    reread: Callable[[], Iterable[Block]], lines: Indices, names: list[str]
) -> Iterator[pa.RecordBatch]:
    for block in reread():
        keep = np.isin(block.lines, lines)
        columns = [block.column(j, keep).cast(pa.string()) for j in range(len(names))]
        yield from pa.table(columns, names).to_batches()


def check_size(n_rows: int, n_columns: int) -> None:
    sizes = {"rows": n_rows, "columns": n_columns, "cells": n_rows * n_columns}
    for what, limit in [("rows", MAX_ROWS), ("columns", MAX_COLUMNS), ("cells", MAX_CELLS)]:
        if sizes[what] > limit:
            raise InputError(f"it has more than the limit of {limit:,} {what}. Use a part of it.")


def trimmed(text: pa.Array) -> pa.Array:
    text = pc.utf8_trim_whitespace(text)
    empty = pc.equal(text, "")
    return pc.if_else(empty, None, text) if pc.any(empty).as_py() else text


def as_numbers(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if column.type == pa.string():
        column = pc.if_else(pc.is_in(column, pa.array(GAPS)), None, column)
    return column.cast(pa.float64())


def from_rows(records: Iterable[tuple[int, list[str]]]) -> Iterator[Block]:
    """Blocks of about a million cells from (line number, fields). Rows may differ in length."""
    records = iter(records)
    while True:
        lines, lengths, fields = [], [], list[str]()
        for line, row in records:
            lines.append(line)
            lengths.append(len(row))
            fields += row
            if len(fields) + len(lines) > 1_000_000:
                break
        if not lines:
            return
        check_size(len(lines) - 1, max(lengths))
        flat, widths = pa.chunked_array([fields], pa.string()), np.array(lengths)
        starts = widths.cumsum() - widths
        columns = [flat.take(pa.array(starts + j, mask=widths <= j)) for j in range(max(lengths))]
        yield Block(np.array(lines), widths, columns)
