"""Spreadsheets: xlsx, xls and ods. A cell keeps the type that it has in the sheet."""

import re
import zipfile
import zlib
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from outlierlab.core.errors import InputError
from outlierlab.io.cells import Block, Cells, Reason, check_size, from_rows
from outlierlab.io.values import is_number

SERIAL_DATES = (10_000, 80_000)
"""The years 1927 to 2119, as a spreadsheet counts days."""
SMALL_SHEET = 2 * 10**7
"""The bytes of XML that can be searched in a moment."""


def read_workbook(path: Path, sheet: str | None) -> Cells:
    notes = _faults(path)
    name, names, rows = _sheet(path, sheet)
    reread = partial(_blocks, path, name)
    cells = Cells.of(f"spreadsheet, sheet {name!r}", _blocks(path, name, rows), reread)
    if sheet is None and len(names) > 1:
        notes.append(f"Took the largest visible sheet of {names}; see `sheet`.")
    cells.unit, cells.notes, cells.retype = "row", notes, partial(_retype, rows)
    return cells


def _sheet(path: Path, sheet: str | None) -> tuple[str, list[str], list[list[Any]]]:
    """The sheet's name, all names, and its rows. Except in ods, a merged cell fills its rows."""
    from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            merges = not (zipfile.is_zipfile(file) and zipfile.Path(file, "mimetype").exists())
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(f"it has no sheet {sheet!r}. Its sheets are {book.sheet_names}.")
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        names = [sheet] if sheet else shown or book.sheet_names
        sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in names)
        chosen = max(sheets, key=lambda each: each.height * each.width)
    except CalamineError as error:
        advice = "Save it again, or unzip it."
        raise InputError(f"it is not a readable spreadsheet ({error}). {advice}") from None
    check_size(*(chosen.end or (0, 0)))
    found = chosen.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[cell.value if type(cell) is CellError else cell for cell in row] for row in found]
    for (top, left), (bottom, _) in chosen.merged_cell_ranges if merges else []:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return chosen.name, book.sheet_names, rows


def _faults(path: Path) -> list[str]:
    """What calamine cannot report of an xlsx: formulas with no value, and a far-off cell."""
    uncomputed = 0
    with suppress(zipfile.BadZipFile, zlib.error), zipfile.ZipFile(path) as book:
        for part in book.infolist():
            if part.filename.startswith("xl/worksheets/") and part.file_size < SMALL_SHEET:
                xml = book.read(part)
                uncomputed += len(
                    re.findall(rb'(?<!"str")><f\b[^<]*</f>(<v ?/>|<v></v>|</c>)', xml)
                )
                used = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>', xml)
                if used and int(used[-1][1]) > 100_000 + 10 * len(used):
                    raise InputError(
                        f"its cell {b''.join(used[-1]).decode()} lies far below the others, so the "
                        "sheet is almost all empty. Delete that row."
                    )
    advice = "Open and save the file in a spreadsheet program."
    return [f"{uncomputed:,} formulas have no saved value. {advice}"] if uncomputed else []


def _blocks(path: Path, sheet: str, rows: list[list[Any]] | None = None) -> list[Block]:
    rows = _sheet(path, sheet)[2] if rows is None else rows
    text = ([str(v).removesuffix(".0" * isinstance(v, float)) for v in row] for row in rows)
    return list(from_rows(enumerate(text, start=1)))


def _retype(rows: list[list[Any]], cells: Cells) -> None:
    kept = [rows[line - 1] for line in cells.lines]
    for j, column in enumerate(cells.columns):
        text, values = column.to_pylist(), [row[j] for row in kept]
        numbers = [value if type(value) in (int, float) else None for value in values]
        typed, known = len(kept) - numbers.count(None), len(kept) - column.null_count
        dates = sum(isinstance(value, date) for value in values)
        serials = sum(SERIAL_DATES[0] < (number or 0) < SERIAL_DATES[1] for number in numbers)
        if dates and 2 * (dates + serials) > known and serials >= typed - dates:
            cells.unusable[j] = Reason.DATES
        elif typed == known > 0:
            cells.columns[j] = pa.chunked_array([[n and float(n) for n in numbers]], pa.float64())
        elif typed and 2 * sum(is_number(cell) for cell in text if cell) > known:
            # Beside text, 1.126 is spelt 1126e-3, which is the same under either decimal mark.
            for i, number in enumerate(numbers):
                if number is not None and number % 1:
                    power = int(Decimal(text[i]).as_tuple().exponent)
                    text[i] = f"{Decimal(text[i]).scaleb(-power)}e{power}"
            cells.columns[j] = pa.chunked_array([text], pa.string())
