"""From cells to features and labels."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from outlierlab.core.arrays import Indices
from outlierlab.core.errors import InputError
from outlierlab.io import identifiers
from outlierlab.io.cells import Cells, Reason
from outlierlab.io.formats import read_cells
from outlierlab.io.header_detection import find_table
from outlierlab.io.type_inference import Forced, Reader, some

Column = str | int
"""A column's name, or its position counted from 1."""
Lines = str | int
"""A line of the file, or a range of lines such as "3-4"."""
MANY_ROWS = 100_000
"""Beyond this, handing each column's memory back to the system is worth its time."""


class UnknownColumn(InputError):
    def __init__(self, message: str, column: str = "") -> None:
        super().__init__(message)
        self.column = column


@dataclass
class Table:
    """A file's rows, in order.

    Attributes
    ----------
    features : float columns and category columns, with NaN where a value is missing.
    labels : the label column as categories of text, or None.
    set_aside : why each other column is not a feature.
    text : those other columns, as text.
    lines : the line, or spreadsheet row, of each row.
    unit : what `lines` counts, "line" or "row".
    kind : the file's format, in words.
    names : the names of all the file's columns, in order.
    notes : what the reader skipped, merged or guessed.
    has_header : whether the names come from the file.
    unreadable : for each numeric column with cells that are not numbers, their text by position.
    original : a function that yields the rows' cells as the file had them, or None.
    """

    path: Path
    features: pd.DataFrame
    labels: pd.Series | None
    set_aside: dict[str, str]
    text: pd.DataFrame
    lines: Indices
    unit: str
    kind: str
    names: list[str]
    notes: list[str] = field(default_factory=list)
    has_header: bool = True
    unreadable: dict[str, pd.Series] = field(default_factory=dict)
    original: Callable[[], Iterator[pa.RecordBatch]] | None = None

    def summary(self) -> list[str]:
        """A few lines on what was read and what was set aside."""
        n, d = self.features.shape
        nominal = sum(dtype == "category" for dtype in self.features.dtypes)
        missing = int(self.features.isna().to_numpy().sum())
        lines = [
            f"Read {self.path.name} ({self.kind}): {n:,} rows, {d - nominal:,} numeric and "
            f"{nominal:,} nominal features, {missing:,} missing cells."
        ]
        if self.labels is not None:
            counts = self.labels.value_counts(sort=False)
            classes = some(f"{name!r} {count:,}" for name, count in counts.items())
            lines.append(f"Label {self.labels.name!r}: {classes}.")
            if unlabelled := self.labels.isna().sum():
                lines[-1] += f" Rows without one: {unlabelled:,}."
        if self.set_aside:
            reasons = some(f"{name!r} ({why})" for name, why in self.set_aside.items())
            lines.append(f"Set aside: {reasons}. `keep` COLUMN makes one a feature.")
        return lines + self.notes


def read_table(
    path: str | os.PathLike[str],
    label: Column | None = None,
    ignore: Column | Collection[Column] = (),
    *,
    keep: Column | Collection[Column] = (),
    nominal: Column | Collection[Column] = (),
    missing: str | Collection[str] = (),
    default_missing: bool = True,
    header: bool | None = None,
    header_line: Lines | None = None,
    skip: Lines | Collection[Lines] = (),
    decimal: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    like: Table | None = None,
    lenient: bool = False,
) -> Table:
    """Read delimited text, ARFF, a spreadsheet or Parquet as features and labels.

    A column is given by its name, in any letter case, or by its position counted from 1.
    Identifiers, dates and free text are set aside. docs/own-data.md states the rules.

    Parameters
    ----------
    path : the file. Text may be packed as .gz or .bz2, and Parquet may be a folder.
    label : the column of classes, if there is one.
    ignore : columns to set aside.
    keep : columns that are features, even if they look like identifiers, dates or free text.
    nominal : columns that are categories, even if they look like numbers.
    missing : further marks for a missing value, such as "-999".
    default_missing : whether the usual marks, such as "NA" and "?", mean a missing value.
    header : whether a row names the columns. By default, found from the file.
    header_line : the header's line, or its lines, such as "3-4". By default, found from the file.
    skip : lines to leave out, each a number or a range such as "51-53".
    decimal : "." or ",". By default, found from the file.
    delimiter : the character between the fields of a text file. By default, found from the file.
    encoding : of a text file. Needed unless it is Unicode or Western European.
    sheet : the name of a spreadsheet's sheet. By default, the largest visible one.
    like : a table whose features this file must have too. They are read as they were there, and
        any other column is set aside.
    lenient : whether a stray word among numbers is made NaN and listed, rather than refused.

    Returns
    -------
    Table
        Its `features` have shape (n_rows, n_features), and its `labels` (n_rows,), both in the
        file's order. `summary()` says what was read and what was set aside.

    Raises
    ------
    InputError
        A ValueError that names the file and, for a faulty cell, its line and column.

    Examples
    --------
    >>> table = read_table("data/breast-cancer-wisconsin.data", label=11)
    >>> table.features.shape, table.set_aside
    ((699, 9), {'column 1': 'identifier'})
    """
    path = Path(path)
    ignore, keep, nominal = _listed(ignore), _listed(keep), _listed(nominal)
    with naming(path):
        cells = read_cells(path, delimiter, encoding, sheet)
        if not default_missing and cells.delimiter:  # the parser takes NA among numbers for a gap
            cells.blocks = Cells.of(cells.kind, cells.reread(), cells.reread).blocks
        wanted = [str(column) for column in (label, *nominal) if column is not None]
        find_table(cells, header, wanted, header_line, _listed(skip))
        names, marks = unique_names(cells), list(map(str, _listed(missing)))
        reader = Reader(cells, names, marks, decimal, lenient, default_missing)
        target = None if label is None else column_position(label, names)
        reasons = {column_position(column, names): "ignored" for column in ignore}
        forced: dict[int, Forced] = {column_position(column, names): "keep" for column in keep}
        forced |= {column_position(column, names): "nominal" for column in nominal}
        if like is not None:
            order = match_columns(like, names, cells)
            dtypes = zip(order, like.features.dtypes, strict=True)
            forced = {j: "nominal" if dtype == "category" else "number" for j, dtype in dtypes}
            others = (j for j in range(len(names)) if j not in forced)
            unmatched = f"not a feature of {like.path.name}"
            reasons = {j: like.set_aside.get(names[j], unmatched) for j in others}
        if clash := forced.keys() & {target, *reasons}:
            raise InputError(f"column {names[min(clash)]!r} cannot be a feature and also left out.")
        labels = None
        if target is not None:
            reasons.pop(target, None)
            labels = pd.Series(reader.categories(target, shortest_merged=1), name=names[target])
            if labels.isna().all():
                raise InputError(f"the label column {names[target]!r} is empty.")
        rest = [j for j in range(len(names)) if j != target and j not in reasons]
        frame = _features(reader, rest if like is None else order, forced, reasons)
        if frame.empty:
            listed = some(f"{names[j]!r} ({why})" for j, why in reasons.items())
            raise InputError(
                f"no column is left to use as a feature (read as {cells.kind}). "
                + (f"Set aside: {listed}. Name a feature with `keep`." if listed else "")
            )
    aside = {names[j]: str(reasons[j]) for j in sorted(reasons)}
    index = pd.RangeIndex(len(cells.lines))
    text = pd.DataFrame({names[j]: reader.text(j) for j in sorted(reasons)}, index=index)
    notes = cells.notes + reader.notes({target, *frame})
    frame.columns = pd.Index([names[j] for j in frame])
    source = cells.lines, cells.unit, cells.kind, names, notes, cells.has_header
    return Table(path, frame, labels, aside, text, *source, reader.unreadable, cells.original)


def _features(
    reader: Reader, columns: list[int], forced: dict[int, Forced], reasons: dict[int, str]
) -> pd.DataFrame:
    """The features among `columns`, named by position. The others are added to `reasons`."""
    block = np.empty((len(columns), len(reader.cells.lines)))  # a row takes memory once it is used
    numeric: list[int] = []
    nominal: dict[int, pd.Categorical] = {}
    for j in columns:
        values, why = reader.feature(j, forced.get(j), leading=not (numeric or nominal))
        if why is Reason.ROW_NUMBERS and len(columns) == 1:
            why = None  # a lone column of consecutive numbers is the data
        if why:
            if why is not Reason.EMPTY or reader.header(j):
                reasons[j] = why
        elif isinstance(values, np.ndarray):
            block[len(numeric)] = values
            numeric.append(j)
        else:
            nominal[j] = values
        if j and not why:  # free the cells; the first column may yet be set aside
            reader.cells.columns[j] = pa.chunked_array([], pa.string())
            if len(reader.cells.lines) > MANY_ROWS:
                pa.default_memory_pool().release_unused()
    block = block[: len(numeric)]
    unnamed_first = not reader.cells.has_header and numeric[:1] == [0] and 0 not in forced
    if unnamed_first and identifiers.are_sample_codes(block[0], block[1:]):
        reasons[0], block, numeric = Reason.IDENTIFIER, block[1:], numeric[1:]
    frame = pd.DataFrame(block.T, columns=numeric, copy=False)
    if nominal:
        frame = pd.concat([frame, pd.DataFrame(nominal)], axis=1)
        frame = frame[[j for j in columns if j in frame]]
    return frame


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before a fault of the input. Any other error is a bug, and passes."""
    try:
        yield
    except UnknownColumn as error:
        raise UnknownColumn(f"{path}: {error}", error.column) from None
    except (InputError, OSError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None


def _listed(columns: Column | Collection[Column]) -> list[Column]:
    return [columns] if isinstance(columns, str | int | np.integer) else list(columns)


def unique_names(cells: Cells) -> list[str]:
    names = [name or f"column {j}" for j, name in enumerate(cells.names or [], start=1)]
    taken, seen = set(names), Counter[str]()
    for j, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            names[j] = f"{name} ({seen[name]})"
    return names


def column_position(column: Column, names: list[str]) -> int:
    if isinstance(column, str):
        wanted = " ".join(column.split())
        if wanted in names:
            if f"{wanted} (2)" in names:
                raise InputError(f"several columns are named {wanted!r}. Give a position instead.")
            return names.index(wanted)
        alike = [j for j, name in enumerate(names) if name.casefold() == wanted.casefold()]
        if len(alike) == 1:
            return alike[0]
    if str(column).isdecimal() and 1 <= int(column) <= len(names):
        return int(column) - 1
    raise UnknownColumn(
        f"it has no column {column!r}. Give a position from 1 to {len(names)}, or one of "
        f"{some(map(repr, names), 40)}.",
        str(column),
    )


def match_columns(like: Table, names: list[str], cells: Cells) -> list[int]:
    """The positions here of the features of `like`."""
    if not any(cells.names or []) or not like.has_header:
        wanted = list(like.features)
        if len(names) == len(like.names):
            return [like.names.index(name) for name in wanted]
        if len(names) == len(wanted):
            return list(range(len(names)))
        raise InputError(
            f"its {len(names)} columns cannot be matched with the {len(like.names)} of "
            f"{like.path.name} without names. Give both files a header."
        )
    positions = {name.casefold(): j for j, name in enumerate(names)}
    positions |= {name: j for j, name in enumerate(names)}
    if absent := some(repr(name) for name in like.features if name.casefold() not in positions):
        raise InputError(f"it lacks {absent}, which {like.path.name} has. Add or `ignore` them.")
    return [positions.get(name, positions[name.casefold()]) for name in like.features]
