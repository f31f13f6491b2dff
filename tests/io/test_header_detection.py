"""From bytes to named columns of cells, on files that each test writes."""

import csv
import datetime
import gzip
import io
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from outlierlab import read_table
from outlierlab.core.errors import InputError
from outlierlab.io import delimited, formats
from outlierlab.io.header_detection import find_table

ROWS = np.random.default_rng(0).normal(50, 9, (30, 3)).round(2).tolist()
NAMES = ["a", "b", "c"]


@pytest.fixture
def write(tmp_path):
    def writer(rows, name="t.csv", edit=lambda book: None):
        path = tmp_path / name
        if name.endswith(".xlsx"):
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            edit(book)
            book.save(path)
        else:
            path.write_bytes((rows if isinstance(rows, str) else as_csv(rows)).encode())
        return path

    return writer


@pytest.fixture
def short_stretches(monkeypatch):
    monkeypatch.setattr(delimited, "HEAD", 400)
    monkeypatch.setattr(delimited, "STRETCH", 1600)


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def read(path, header=None, **options):
    cells = formats.read_cells(path, None, None, None)
    find_table(cells, header, [], **options)
    return cells


def original(cells):
    batches = (zip(*(c.to_pylist() for c in b.columns), strict=True) for b in cells.original())
    return [list(row) for batch in batches for row in batch]


HEADS = {
    "units": ([NAMES, ["cm", "kg", "s"]], NAMES),
    "survey": ([NAMES, ["How old?", "How tall?", "How far?"], ['{"id":"Q1"}'] * 3], NAMES),
    "logger": ([["TOA5", "777"], NAMES, ["V", "%", "m/s"], ["", "Min", "Avg"]], NAMES),
    "numbers above": ([["", 1, 2], NAMES], NAMES),
    "a summary above": ([["x", "y", "z"], [1, 2, 3], [], NAMES], NAMES),
    "a full title above": ([["Report", "by us", "draft"], [], NAMES], NAMES),
    "settings above": ([["Site", "north"], *[["Gain", 4]] * 5, NAMES], NAMES),
    "groups": ([["id", "Before", ""], ["", "x", "y"]], ["id", "Before x", "Before y"]),
    "a hash in a name": ([["# of visits", "b", "c #2"]], ["# of visits", "b", "c #2"]),
}


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
@pytest.mark.parametrize("kind", HEADS)
def test_the_header_is_the_block_above_the_data(kind, name, write):
    head, names = HEADS[kind]
    cells = read(write(head + ROWS, name))
    assert cells.names == names
    assert cells.lines.tolist() == list(range(len(head) + 1, len(head) + 31))


def test_one_answer_below_three_rows_of_header(write):
    cells = read(write(HEADS["survey"][0] + ROWS[:1]))
    assert (cells.names, cells.lines.tolist()) == (NAMES, [4])


def test_comments_may_outnumber_the_rows_and_end_in_the_names(write):
    body = "".join(f"{a}  {b} {c}\n" for a, b, c in ROWS)
    cells = read(write("# a remark, in words\n# two words\n#\n" * 20 + "# a b c\n" + body))
    assert (cells.names, len(cells.lines)) == (NAMES, 30)
    assert cells.notes == ["Left out 60 rows (comments): lines 1-60."]


def test_an_unclear_header_is_shown_and_can_be_named(write):
    names = ["probe", "1", "flag", "7", "flag", "3"]
    rows = [[f"p{i}", a, "AP"[i % 2], b, "PA"[i % 2], c] for i, (a, b, c) in enumerate(ROWS)]
    with pytest.raises(InputError, match=r"(?s)line 1: probe \| 1 \| flag.*`header_line`"):
        read(write([names, *rows]))
    assert read(write([names, *rows]), header_line=1).names == names
    assert len(read(write([names, *rows]), header=False).lines) == 31


def test_two_tables_in_one_file(write):
    path = write([NAMES, *ROWS[:9], [], ["x", "y", "z"], *ROWS])
    with pytest.raises(InputError, match=r"(?s)line 1: a \| b.*line 12: x \| y"):
        read(path)
    assert read(path, header_line="12").lines.tolist() == list(range(13, 43))
    assert read(path, skip=[3, "11-42"]).lines.tolist() == [2, *range(4, 11)]


@pytest.mark.parametrize("lines", ["0", "x", "9-3", "99"])
def test_lines_that_the_file_lacks(lines, write):
    with pytest.raises(InputError, match=f"no line '{lines}'"):
        read(write([NAMES, *ROWS]), skip=[lines])


def test_a_short_header_is_refused_unless_rows_have_names(write):
    with pytest.raises(InputError, match="line 1 has 2 names, but the rows below have 3"):
        read(write([NAMES[:2], *ROWS]))
    assert read(write([NAMES, *([i, *row] for i, row in enumerate(ROWS))])).names == ["", *NAMES]


@pytest.mark.parametrize("last", [1, 20, 200])
def test_a_category_named_like_a_total_is_data(last, write):
    grades = ["Poor"] * 200 + ["Good"] * 200 + ["Average"] * last
    rows = [[grade, *ROWS[i % 30]] for i, grade in enumerate(grades)]
    assert len(read(write([["grade", *NAMES], *rows])).lines) == len(rows)


@pytest.mark.parametrize("numbers", [0, 1])
def test_rare_categories_at_either_end_are_data(numbers, write):
    rows = [["red", "round", "big", "new"], ["blue", "flat", "small", "old"]] * 15
    rows = [["teal", "oval", "huge", "worn"], *rows, ["dark red", "", "", ""]]
    rows = [row + [i % 31 or ""] * numbers for i, row in enumerate(rows)]
    cells = read(write([["colour", "shape", "size", "state", "n"][: 4 + numbers], *rows]))
    assert (len(cells.lines), cells.notes) == (32, [])


def test_sums_below_an_empty_row_are_totals_and_other_numbers_are_not(write):
    sums = [None, *np.sum(ROWS, axis=0)[1:].round(2)]
    cells = read(write([NAMES, *ROWS, [], sums], "t.xlsx"))
    assert len(cells.lines) == 30
    assert cells.notes[-1] == "Left out 1 row (totals or notes): row 33."
    assert len(read(write([NAMES, *ROWS, [], [None, 900, 800]], "t.xlsx")).lines) == 31


@pytest.mark.parametrize("seed", range(20))
def test_valid_rfc_4180_reads_as_written(seed, write, short_stretches):
    rng = np.random.default_rng(seed)
    odd = ["'80s", "men'", "1, High St\nLeeds, UK", 'a "b"', "C:\\", "x;y", "p|q", '\\"x', "NA"]
    odd += [', "x', " 02", "1:03", "9007199254741015", "a\r\nb"]
    words = rng.choice(odd, 2, replace=False).tolist() + ["plain"] * seed * 3
    rows = [[f"{rng.normal():.5f}", *rng.choice(words, 2).tolist(), f"{i}"] for i in range(400)]
    cells = read(write([[*NAMES, "d"], *rows]))
    assert original(cells) == rows
    assert cells.columns[0].cast(pa.float64()).to_pylist() == [float(row[0]) for row in rows]
    heights = [1 + "".join(row).count("\n") for row in rows]
    assert cells.lines.tolist() == (2 + np.cumsum([0, *heights[:-1]])).tolist()


def test_a_long_file_keeps_its_lines_and_its_codes(write, short_stretches):
    rows = [[f"{i % 97}.50", f"{i % 9:02}", f"{i}.25"] for i in range(2000)]
    rows[700][0], rows[900][2] = "NA", "oops"
    body = [*rows[:500], [], *rows[500:1200], ["# a remark"], NAMES, *rows[1200:]]
    cells = read(write([NAMES, *body, ["Total", "", "1"]]))
    assert cells.lines.tolist() == [i + 2 for i, row in enumerate(body) if row[1:] and row != NAMES]
    assert [column.type for column in cells.columns] == [pa.float64(), pa.string(), pa.string()]
    assert (cells.columns[0].null_count, cells.columns[2][900].as_py()) == (1, "oops")
    assert original(cells) == rows
    with pytest.raises(InputError, match="line 1502 has 2 fields"):
        read(write([NAMES, *rows[:1500], [1, 2], *rows[1500:]]))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_an_accent_late_in_the_file(encoding, tmp_path, short_stretches, monkeypatch):
    monkeypatch.setattr(formats, "MAX_LINE", 1000)
    path = tmp_path / "t.csv"
    path.write_bytes(("x,town\n" + "1.5,Bonn\n" * 900 + "2.5,Köln\n").encode(encoding))
    assert read(path).columns[1][-1].as_py() == "Köln"


def test_merged_cells(write):
    def merge(book):
        for cells in ["A1:A2", "B1:C1", "A3:A17", "A18:A32"]:
            book.active.merge_cells(cells)

    rows = [[{0: "ill", 15: "well"}.get(i), *row[:2]] for i, row in enumerate(ROWS)]
    cells = read(write([["group", "Before"], [None, "x", "y"], *rows], "t.xlsx", merge))
    assert cells.names == ["group", "Before x", "Before y"]
    assert cells.columns[0].to_pylist() == ["ill"] * 15 + ["well"] * 15


def test_a_hidden_sheet_is_passed_over(write):
    def hide(book):
        sheet = book.create_sheet("lookup")
        sheet.sheet_state = "hidden"
        for row in ROWS * 3:
            sheet.append(row)

    assert read(write([NAMES, *ROWS], "t.xlsx", hide)).names == NAMES


def test_formulas_without_values_are_named(write):
    cells = read(write([NAMES, *([a, b, "=A2/B2"] for a, b, _ in ROWS)], "t.xlsx"))
    assert "30 formulas have no saved value" in cells.notes[0]


def test_a_far_off_cell_is_named(write):
    path = write([NAMES, *ROWS], "t.xlsx", lambda book: book.active.cell(1_048_576, 26, " "))
    with pytest.raises(InputError, match="Z1048576"):
        read(path)


def test_dates_among_their_serial_numbers(write):
    days = [datetime.date(2010, 1, 3), 39_000, 39_291] * 10
    rows = [[day, *row[:2]] for day, row in zip(days, ROWS, strict=True)]
    assert read_table(write([NAMES, *rows], "t.xlsx")).set_aside == {"a": "dates"}


@pytest.mark.parametrize("decimal", [None, ","])
@pytest.mark.parametrize("kind", ["xlsx", "xlsx with text", "arff", "parquet"])
def test_a_typed_number_is_not_parsed_again(kind, decimal, write, tmp_path):
    numbers = [1.126, 987.0, 2.251, 1.5] * 5
    if kind == "parquet":
        pd.DataFrame({"a": numbers}).to_parquet(path := tmp_path / "t.parquet")
    elif kind == "arff":
        head = "@relation r\n@attribute a real\n@data\n"
        path = write(head + "\n".join(map(str, numbers)), "t.arff")
    else:
        cells = ["1,5" if "text" in kind and x == 1.5 else x for x in numbers]
        path = write([["a", "b"], *([cell, "2,5"] for cell in cells)], "t.xlsx")
    assert read_table(path, decimal=decimal).features["a"].tolist() == numbers


def test_parquet_with_an_index_and_in_parts(tmp_path):
    frame = pd.DataFrame(ROWS, columns=NAMES).assign(site=["x"] * 15 + ["y"] * 15)
    frame.set_index("a").to_parquet(tmp_path / "t.parq")
    assert read_table(tmp_path / "t.parq").set_aside == {"a": "identifier"}
    frame.assign(n=9007199254741015).to_parquet(tmp_path / "parts", partition_cols=["site"])
    expected = [[*map(str, row[:3]), "9007199254741015", row[3]] for row in frame.to_numpy()]
    assert original(read(tmp_path / "parts")) == expected


def test_arff_cells_as_written(write):
    path = write("@relation r\n@attribute a real\n@attribute b {x}\n@data\n02,?\n", "t.arff")
    assert original(read(path)) == [["02", "?"]]


def test_a_packed_file_takes_little_memory_and_plain_text_few_imports(tmp_path):
    small, large = tmp_path / "small.csv.gz", tmp_path / "large.csv.gz"
    small.write_bytes(gzip.compress(as_csv([NAMES, *ROWS]).encode()))
    large.write_bytes(gzip.compress(b"1,2\n" * 2**18) * 300)
    program = f"""
import pathlib, sys, tracemalloc, pyarrow
from outlierlab.io import formats
formats.MAX_BYTES = 2 * 10**8
tracemalloc.start()
formats.read_cells(pathlib.Path({str(small)!r}), None, None, None)
try:
    formats.read_cells(pathlib.Path({str(large)!r}), None, None, None)
    sys.exit("not refused")
except ValueError as error:
    assert "limit of 0.2 GB" in str(error)
assert tracemalloc.get_traced_memory()[1] + pyarrow.default_memory_pool().max_memory() < 5e7
assert not {{"chardet", "clevercsv", "python_calamine"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_rows_between_stray_quotation_marks_are_pointed_out(write):
    cells = read(write('a,b\n1,x\n2,"y\n3,x\n4,y"\n5,x\n'))
    assert cells.lines.tolist() == [2, 3, 6]
    assert cells.notes == ["A quoted cell runs over several lines from line 3."]


def test_labels_keep_their_spelling_in_a_long_file(write, short_stretches):
    rows = [[f"{i}.5", ["1.1", "1.10"][i % 2]] for i in range(900)]
    labels = read_table(write([["x", "code"], *rows]), "code").labels
    assert labels.tolist() == [code for _, code in rows]


def test_spreadsheet_errors_stay_as_written(write):
    cells = read(write([NAMES, *ROWS, [1.5, "#DIV/0!", 2]], "t.xlsx"))
    assert original(cells)[-1] == ["1.5", "#DIV/0!", "2"]
