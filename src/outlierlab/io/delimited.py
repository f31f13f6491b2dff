"""Delimited text. Arrow parses the regular stretches of a file, and the csv module the rest."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import IO, Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from outlierlab.core.errors import InputError
from outlierlab.io.cells import GAPS, Block, Cells, from_rows

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
HEAD = 2**18
"""The bytes that show the dialect, and which columns are measurements: more than any title."""
STRETCH = 2**24
"""The bytes parsed at once: enough for several threads, and little beside a large table."""
FRACTION = re.compile(r"-?(0\.\d+|\d+\.(\d\d?|\d{4,}))([eE][-+]?\d+)?")
"""A number whose dot cannot mark thousands. A column with one is no code and has one reading."""
Dialect = dict[str, Any]


def read_delimited(opened: Callable[[], IO[bytes]], delimiter: str | None) -> Cells:
    """`opened` gives the file as UTF-8, anew at each call."""
    with opened() as stream:
        head = "\n".join(map(bytes.decode, _read(stream, HEAD).splitlines()[:300])).lstrip("\ufeff")
    if re.match(r'\s*(\[?\s*\{\s*"|<[?!a-z]+[ >])', head):
        raise InputError("it is JSON, XML or HTML. Save it as CSV, TSV, ARFF, xlsx or Parquet.")
    if "\0" in head:
        raise InputError("it holds a NUL character. Remove it, or give the file's `encoding`.")
    declared = re.match(r'"?sep=(.)"?\n', head)  # Excel's own hint
    mark = delimiter or (declared[1] if declared else _delimiter(head))
    if len(mark) != 1 or mark in '"\r\n':
        raise InputError(f"{mark!r} cannot be the `delimiter`. Give one character.")
    dialect = {
        "delimiter": mark,
        "quotechar": "'" if re.match(rf"'[^'{re.escape(mark)}]*'{re.escape(mark)}", head) else '"',
        "escapechar": "\\" if re.search(r'\\"\w', head) else None,
        "skipinitialspace": mark == " " or bool(re.search(rf'{re.escape(mark)} +"[^",\n]', head)),
    }
    kind = f"text separated by {DELIMITERS.get(mark, repr(mark))}"
    cells = Cells.of(kind, _blocks(opened, dialect, True), partial(_blocks, opened, dialect, False))
    cells.widths, cells.delimiter = np.concatenate([block.widths for block in cells.blocks]), mark
    return cells


def _delimiter(head: str) -> str:
    """The mark that splits most lines evenly. Spaces separate only where nothing else does."""
    unquoted = re.sub(r'(?<![^,;\t| \n])"[^"]*(""[^"]*)*"', "x", head)
    lines = [line for line in unquoted.split("\n") if line.strip() and not re.match("#( |$)", line)]
    lines = lines[:3] + lines[max(3, len(lines) // 2) :][-50:]  # the header, and past any title
    even = {}
    for mark in DELIMITERS:
        widths = Counter(len(line.split(None if mark == " " else mark)) for line in lines)
        even[mark] = max((n for width, n in widths.items() if width > 1), default=0)
    sample, spaces = "\n".join(lines), even.pop(" ")
    if lines and not re.search(r"(?<!\d),|,(?!\d)|,\d+[,.]|\.\d+,", sample):
        beside = 2 * max(even[mark] for mark in ";\t|") > len(lines)
        if beside or re.search(r",\d+ +-?\d+,", sample) or "," not in lines[0]:
            del even[","]  # they are decimal commas
    best = [mark for mark in even if even[mark] == max(even.values())]
    if 2 * even[best[0]] <= spaces > len(lines) / 2:
        return " "
    if len(best) > 1 and even[best[0]]:
        import clevercsv

        found = clevercsv.Detector().detect(sample[:20_000], delimiters=best)
        return (found and found.delimiter) or best[0]
    return best[0] if "," in sample or even[best[0]] else ","


def _read(stream: IO[bytes], size: int) -> bytes:
    return stream.read(size) + stream.readline()


def _blocks(opened: Callable[[], IO[bytes]], dialect: Dialect, typed: bool) -> Iterator[Block]:
    with opened() as stream:
        rows, line = _records(_read(stream, HEAD).removeprefix(b"\xef\xbb\xbf"), stream, dialect, 1)
        yield from from_rows(rows)
        sample = [row for _, row in rows[len(rows) // 2 :][-100:] if row]
        width = Counter(map(len, sample)).most_common(1)[0][0] if sample else 1
        text = dict.fromkeys(map(str, range(width)), pa.string())
        measured = {
            str(j): pa.float64()
            for j, cells in enumerate(zip(*(r for r in sample if len(r) == width), strict=True))
            if typed
            and any(map(FRACTION.fullmatch, cells))
            and all(cell in GAPS or re.fullmatch(r"-?\d[-+.\deE]*", cell) for cell in cells)
        }
        while data := _read(stream, STRETCH):
            table = _regular(data, dialect, text | measured)
            if table is None and measured:
                table = _regular(data, dialect, text)
            if table is None:
                rows, line = _records(data, stream, dialect, line)
                yield from from_rows(rows)
            else:
                lines = np.arange(line, line := line + len(table))
                yield Block(lines, np.full(len(table), width), table.columns)


def _regular(data: bytes, dialect: Dialect, types: dict[str, pa.DataType]) -> pa.Table | None:
    """These lines as a table, if each is one row of these types."""
    mark, quote = dialect["delimiter"], dialect["quotechar"]
    if dialect["skipinitialspace"] or dialect["escapechar"] or not mark.isascii():
        return None
    quoted = quote.encode() in data
    with suppress(pa.ArrowInvalid):
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=list(types), block_size=STRETCH // 8),
            arrow_csv.ParseOptions(
                delimiter=mark,
                quote_char=quote,
                newlines_in_values=quoted,
                ignore_empty_lines=False,
            ),
            arrow_csv.ConvertOptions(column_types=types, null_values=GAPS),
        )
        n_lines = quoted and data.count(b"\n") + (not data.endswith(b"\n"))
        if not quoted or (len(table) == n_lines and data.count(quote.encode()) % 2 == 0):
            return table
    return None


def _records(
    data: bytes, rest: IO[bytes], dialect: Dialect, first: int
) -> tuple[list[tuple[int, list[str]]], int]:
    """The rows that start in `data`, each with its line; and the number of the next line."""
    own, rows, line = data.splitlines(keepends=True), [], first

    def lines() -> Iterator[str]:
        for text in map(bytes.decode, chain(own, rest)):
            yield text.replace("\t", " ").strip() + "\n" if dialect["delimiter"] == " " else text
        raise csv.Error

    reader = csv.reader(lines(), **dialect)
    try:
        while reader.line_num < len(own):
            rows.append((line, next(reader)))
            line = first + reader.line_num
    except csv.Error:
        raise InputError(
            f"line {line} opens a quotation that is not closed, or has a cell of more than "
            f"{csv.field_size_limit():,} characters. Close or remove the quotation mark."
        ) from None
    return rows, line
