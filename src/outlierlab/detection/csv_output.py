"""The files that `detect --out` and `detect --cells` write."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from outlierlab.core.arrays import Indices
from outlierlab.core.errors import InputError
from outlierlab.core.files import as_text
from outlierlab.core.replacing import replacing
from outlierlab.detection.explanation import explain_rows, list_cells
from outlierlab.detection.result import DetectionResult
from outlierlab.detection.wording import shown

COMPRESSION = {".gz": "gzip", ".bz2": "bz2"}
OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".parquet", ".arff", ".zip", ".xz", ".zst")
OWN_COLUMNS = ["line", "score", "rank", "is_outlier", "reason"]
EXPLAINED = 100  # the most unusual rows get a reason even if they are not flagged


def explained_rows(result: DetectionResult) -> Indices:
    return result.get_top_rows(max(EXPLAINED, int(result.flagged.sum())))


def list_flagged_cells(result: DetectionResult) -> pd.DataFrame:
    cells = list_cells(result, np.flatnonzero(result.flagged))
    return cells.drop(columns="predictors").infer_objects().reset_index(drop=True)


def check_outputs(
    inputs: list[Path | None], tables: list[Path | None], report: Path | None
) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input."""
    taken = [path for path in inputs if path]
    for path in filter(None, [*tables, report]):
        for other in taken:
            if path.resolve() == other.resolve() or (
                path.exists() and other.exists() and path.samefile(other)
            ):
                raise InputError(f"{path}: that would overwrite {other}. Choose another name.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not a file. Give the name of a file to write.")
        if not path.resolve().parent.is_dir() or not os.access(path.resolve().parent, os.W_OK):
            raise InputError(f"{path}: its folder does not exist or cannot be written to.")
        if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError(f"{path}: it is read-only. Choose another name, or make it writable.")
        suffix = path.suffix.lower()
        if suffix in OTHER_FORMATS or (path == report and suffix in COMPRESSION):
            raise InputError(
                f"{path}: the scores are CSV and the report is HTML. "
                "Use .csv, .csv.gz or .csv.bz2 for the one, and .html for the other."
            )
        taken.append(path)


def own_names(names: list[str]) -> list[str]:
    """The user's column names, changed only where the command's own columns need them."""
    result = []
    for name in names:
        new = name
        while new in OWN_COLUMNS or (new != name and new in names):
            new += " (input)"
        result.append(new)
    return result


def write_scores(result: DetectionResult, path: Path) -> None:
    """Write every row as it was, with its score, rank and flag, and a reason if it is unusual."""
    header = [OWN_COLUMNS[0], *own_names(result.table.names), *OWN_COLUMNS[1:]]
    _write_csv(header, _batches(result), path)


def write_cells(result: DetectionResult, path: Path) -> None:
    """Write one line for each suspect cell. `row` counts from 0, and `line` is the file's."""
    cells = list_flagged_cells(result)
    cells.insert(1, "line", result.table.lines[cells["row"]])
    columns = [
        pa.array(column.map(shown, na_action="ignore"), pa.string(), from_pandas=True)
        for _, column in cells.astype(object).items()
    ]
    _write_csv(list(cells), [columns] if len(cells) else [], path)


def _write_csv(header: list[str], batches: Iterable[list[pa.Array]], path: Path) -> None:
    with (
        replacing(path.resolve()) as partial,
        partial.open("wb") as file,
        pa.output_stream(file, COMPRESSION.get(path.suffix.lower())) as stream,
    ):
        stream.write(",".join(_fields(pa.array(header)).to_pylist()).encode() + b"\n")
        for columns in batches:
            lines = pc.binary_join_element_wise(*map(_fields, columns), ",")
            stream.write("\n".join([*lines.to_pylist(), ""]).encode())


def _batches(result: DetectionResult) -> Iterator[list[pa.Array]]:
    """The file's columns, for some rows at a time."""
    table, explained = result.table, explained_rows(result)
    reasons = np.full(len(table.lines), None)
    reasons[explained] = explain_rows(result, explained)["reason"]
    own = [table.lines, result.scores, result.ranks, result.flagged.astype(np.int8), reasons]
    assert table.original is not None
    end = 0
    for batch in table.original():
        start, end = end, end + batch.num_rows
        if end <= len(table.lines):
            lines, *results = (pa.array(each[start:end], from_pandas=True) for each in own)
            yield [lines, *batch.columns, *results]
    if end != len(table.lines):
        raise InputError(f"{table.path}: it changed while it was being scored. Run this again.")


def _fields(column: pa.Array) -> pa.Array:
    """Cells as CSV has them: quoted only if they must be, and never a spreadsheet's formula."""
    text = column.cast(pa.string()).fill_null("")
    if not bytes(text.buffers()[2] or b"").translate(None, b"0123456789.-"):
        # Most columns hold plain numbers, and searching each of their cells is slow.
        minus = pc.starts_with(text, "-")
        if pc.sum(pc.count_substring(text.filter(minus), "-")).as_py() in (None, minus.true_count):
            return text
    text = pa.array(as_text(pd.Series(text, dtype="str"))).cast(pa.string())
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, '[",\r\n]'), quoted, text)
