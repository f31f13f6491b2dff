import gzip
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal
from pandas.testing import assert_frame_equal

from outlierlab import read_table
from outlierlab.cli import arguments
from outlierlab.core.errors import InputError
from outlierlab.io import cells
from tests import oracles
from tests.conftest import ROOT, require

WBCD = ROOT / "data/breast-cancer-wisconsin.data"


@pytest.fixture
def read(tmp_path):
    def reader(content, *arguments, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, *arguments, **options)

    return reader


def clean():
    rng, n = np.random.default_rng(0), 40
    table = pd.DataFrame(
        {
            "id": [f"P{i:03}" for i in range(n)],
            "visit": pd.date_range("2024-01-05", periods=n, freq="9D"),
            "größe": rng.normal(170, 9, n).round(1),
            "income": rng.normal(30_000, 9000, n).round(2),
            "change": rng.integers(-9, 9, n),
            "town": rng.choice(["Köln", "São Paulo", "Paris, TX"], n),
            "class": rng.choice(["ill", "well"], n),
        }
    )
    table.loc[[0, 9], "größe"] = np.nan
    return table


def text(table=None, **options):
    return (clean() if table is None else table).to_csv(**{"index": False, **options})


def spelt(**columns):
    table = clean()
    return table.assign(
        **{name: table[name].map(how, na_action="ignore") for name, how in columns.items()}
    )


def binary(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def arff():
    head = (
        "% a comment\n@RELATION people\n@attribute id string\n@attribute visit date yyyy-MM-dd\n"
        "@attribute größe REAL\n@attribute 'income' numeric\n@attribute change integer\n"
        "@attribute town {Köln , 'Paris, TX', \"São Paulo\"}\n@attribute class {ill,well}\n@data\n"
    )
    return head + text(spelt(town=repr), header=False, na_rep="?").replace('"', "")


def european(value):
    return f"{value:,.2f}".translate(str.maketrans(".,", ",."))


HEADER, BODY = text().split("\n", 1)
SPELLINGS = {
    "tabs.tsv": text(sep="\t"),
    "bars.txt": text(sep="|"),
    "spaces.data": text(sep=" ", na_rep="NA"),
    "decimal commas.csv": text(sep=";", decimal=","),
    "quoted decimal commas.csv": text(decimal=","),
    "thousands.csv": text(spelt(income="${:,.2f}".format)),
    "european thousands.csv": text(spelt(income=european), sep=";", decimal=","),
    "units in cells.csv": text(spelt(größe="{} cm".format)),
    "minus signs.csv": text(spelt(change=lambda x: str(x).replace("-", "\u2212"))),
    "trailing minus.csv": text(spelt(change=lambda x: f"{abs(x)}{'-' * (x < 0)}")),
    "currency code.csv": text(spelt(income=lambda x: f"EUR {x:,.2f}")),
    "rupees.csv": text(spelt(income=lambda x: f"₹{x}")),
    "reais.csv": text(spelt(change=lambda x: f"{'-' * (x < 0)}R$ {abs(x)}")),
    "fortran.csv": text(spelt(income=lambda x: f"{x:.8E}".replace("E", "D"))),
    "guarded.csv": text(spelt(income=lambda x: f'="{x}"', change=lambda x: f"'{x}")),
    "text.xls": text(sep="\t"),
    "workbook.csv": binary(lambda to: clean().to_excel(to, index=False)),
    "all quoted.csv": text(quoting=1),
    "single quotes.csv": text(quoting=2, quotechar="'"),
    "windows.csv": text(lineterminator="\r\n").encode("cp1252"),
    "old mac.csv": text(lineterminator="\r"),
    "bom.csv": text().encode("utf-8-sig"),
    "unicode.txt": text(sep="\t").encode("utf-16"),
    "excel hint.csv": "sep=;\n" + text(sep=";"),
    "title.csv": "Our survey, spring 2024\nRows:,40\n\n" + text(),
    "long title.csv": "Instrument setting: on\n" * 70 + text(),
    "padded title.csv": "Survey,,,,,,\n,,,,,,\n" + text(),
    "comments.csv": "# exported, by hand\n" + text() + "# end\n",
    "units row.csv": f"{HEADER}\n,,cm,EUR,kg,,\n{BODY}",
    "dashes row.csv": f"{HEADER}\n,,-,-,-,,\n{BODY}",
    "totals.csv": text() + "Total,,6000,1000000,3,,\n\nSource: our own survey\n",
    "joined files.csv": text().replace("\nP020", f"\n{HEADER}\nP020"),
    "joined with marks.csv": "\ufeff" + text().replace("\nP020", f"\n\ufeff{HEADER}\nP020"),
    "empty rows.csv": text().replace("\nP01", "\n\n,,,,,,\nP01"),
    "trailing columns.csv": text().replace("\n", ",,\n"),
    "header ends in a comma.csv": f"{HEADER},\n{BODY}",
    "saved index.csv": text(index=True),
    "r row names.csv": text(index=True, index_label=False),
    "marks.csv": text(na_rep="n/a"),
    "dash marks.csv": text(na_rep=" - "),
    "label spellings.csv": text().replace(",ill", ", ILL ", 3).replace(",well", ",Well.", 2),
    "dates.csv": text(date_format="%d/%m/%Y %H:%M"),
    "worded dates.csv": text(date_format="%b %d, %Y"),
    "numeric dates.csv": text(date_format="%Y%m%d"),
    "packed.csv.gz": gzip.compress(text().encode()),
    "book.XLSX": binary(lambda to: clean().to_excel(to, index=False, startrow=2, startcol=1)),
    "table.parquet": binary(
        lambda to: clean().astype({"town": "category"}).set_index("id").to_parquet(to)
    ),
    "people.arff": arff(),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_table(name, read):
    table, expected = read(SPELLINGS[name], "Class", name=name), clean()
    types = {"change": float, "town": "category"}
    assert_frame_equal(table.features, expected.iloc[:, 2:6].astype(types), check_exact=True)
    assert table.labels.tolist() == expected["class"].tolist()
    assert table.set_aside["visit"] == "dates"
    assert table.text["id"].tolist() == expected["id"].tolist()


@pytest.mark.parametrize("header", [None, "Sample code number", "idNumber"])
@pytest.mark.parametrize("shuffled", [False, True])
def test_sample_codes_that_repeat(header, shuffled, read, wbcd_missing):
    rows = WBCD.read_text().splitlines()
    order = np.random.default_rng(0).permutation(699) if shuffled else np.arange(699)
    head = [f"{header},{','.join('abcdefghi')},kind"] if header else []
    table = read("\n".join(head + [rows[i] for i in order]).replace(",", ";"), 11)
    assert_array_equal(table.features, wbcd_missing[0][order])
    assert table.set_aside == {header or "column 1": "identifier"}
    assert f"Set aside: {header or 'column 1'!r} (identifier)" in table.summary()[2]


@pytest.mark.parametrize(
    "name", ["income", "platelets", "Umsatz", "acid", "number of cells", "body mass index", "x1"]
)
@pytest.mark.parametrize("in_order", [False, True])
def test_large_distinct_measurements_are_kept(name, in_order, read):
    rng = np.random.default_rng(0)
    values = rng.choice(np.arange(150_000, 450_000), 300, replace=False)
    table = pd.DataFrame({name: np.sort(values) if in_order else values, "other": rng.random(300)})
    assert list(read(text(table)).features) == [name, "other"]


@pytest.mark.parametrize("kind", ["shuffled serial", "thinned rows", "prefixes"])
def test_oddly_named_codes_are_kept_and_named(kind, read):
    rng = np.random.default_rng(0)
    codes = {
        "shuffled serial": rng.permutation(200) + 100_001,
        "thinned rows": np.sort(rng.choice(260, 200, replace=False)),
        "prefixes": (rng.uniform(8.4, 9.3, 200) * 10 ** rng.integers(4, 9, 200)).astype(int),
    }
    table = read(text(pd.DataFrame({"Lfd": codes[kind], "x": rng.random(200)})))
    assert list(table.features) == ["Lfd", "x"]
    assert "may be codes: 'Lfd'" in table.notes[0]


def test_what_is_set_aside_and_how_to_override_it(read):
    n = np.arange(60)
    table = pd.DataFrame(
        {
            "No.": n + 1,
            "year": 1960 + n,
            "PatientID": n // 6,
            "batch": [f"{i * 37:05}" for i in n],
            "remark": [f"seen again after {i} days" for i in n],
            "region_code": n % 3,
            "genotype": np.array(["AA", "Aa", "aa"])[n % 3],
            "pension": np.array(["none", "full"])[n % 2],
            "dose": np.where(n == 5, -999, n % 7),
        }
    )
    result = read(text(table))
    assert list(result.set_aside.values()) == [
        "row numbers",
        "identifier",
        "identifier",
        "free text",
    ]
    assert result.features.select_dtypes("category").nunique().tolist() == [3, 3, 2]
    result = read(text(table), ignore=2, keep="patientid", nominal="dose", missing=["-999"])
    assert list(result.features) == ["PatientID", "region_code", "genotype", "pension", "dose"]
    assert result.features.dose.isna().sum() == 1
    assert result.features.dose.dtype == "category"


@pytest.mark.parametrize(
    ("content", "columns", "rows"),
    [
        ("x\n1,5\n2,5\n4,0\n", ["x"], [[1.5], [2.5], [4]]),
        ("my value\n1\n5\n2\n", ["my value"], [[1], [5], [2]]),
        ("1,5;2\n3,5;4\n", ["column 1", "column 2"], [[1.5, 2], [3.5, 4]]),
        ("0,0\n0,1\n0,2\n9,1", ["column 1", "column 2"], [[0, 0], [0, 1], [0, 2], [9, 1]]),
        ("  1.0   2\n 11.5  12\n", ["column 1", "column 2"], [[1, 2], [11.5, 12]]),
        ("0,1,2\n.5,.1,.7\n.2,.9,.3\n", ["0", "1", "2"], [[0.5, 0.1, 0.7], [0.2, 0.9, 0.3]]),
        ("2019,2020\n.5,.1\n.2,.9\n", ["2019", "2020"], [[0.5, 0.1], [0.2, 0.9]]),
        ("Report,2024\n\na,b\n1,2\n4,3\n7,1\n", ["a", "b"], [[1, 2], [4, 3], [7, 1]]),
        ("a,a\n1,2\n4,3\n", ["a", "a (2)"], [[1, 2], [4, 3]]),
        ("a;b\n1.234;0,5\n987;1,5\n", ["a", "b"], [[1234, 0.5], [987, 1.5]]),
        ("# x y\n1 2\n4 3\n", ["x", "y"], [[1, 2], [4, 3]]),
    ],
)
def test_small_tables(content, columns, rows, read):
    features = read(content).features
    assert (list(features), features.to_numpy().tolist()) == (columns, rows)


def test_a_table_of_words_with_gaps_is_not_prose(read):
    votes = np.random.default_rng(0).choice(["yes", "no", ""], (100, 16))
    assert read(text(pd.DataFrame(votes).add_prefix("vote "))).features.shape == (100, 16)


def test_labels_that_look_like_numbers(read):
    table = read("x,y\n1,007\n5,7\n2,2024_01\n8,7.0\n3,\n", "y")
    assert table.labels.tolist()[:3] == ["007", "7.0", "2024_01"]
    assert table.labels[1] == table.labels[3]
    assert pd.isna(table.labels[4])


def test_arff_as_weka_reads_it(read):
    content = (
        "@relation r\n@attribute n numeric\n@attribute 'the kind' {b , a, 'it\\'s c', NA}\n@data\n"
        "1, a % a comment\n? 'it\\'s c'\n{0 2}\n{1 NA}\n"
    )
    table = read(content, name="t.arff")
    assert_array_equal(table.features.n, [1, np.nan, 2, 0])
    assert table.features["the kind"].tolist() == ["a", "it's c", "b", "NA"]
    assert table.features["the kind"].cat.categories.tolist() == ["b", "a", "it's c", "NA"]
    assert table.lines.tolist() == [5, 6, 7, 8]


def test_wekas_examples():
    require(oracles.WEKA_EXAMPLES.exists(), "Weka's examples")
    vote = read_table(oracles.WEKA_EXAMPLES / "vote.arff", "Class")
    assert (vote.features.shape, vote.features.isna().sum().sum()) == ((435, 16), 392)


NUMBERS = "".join(f"{i * 7 % 31}.5,{i % 4}\n" for i in range(30))
ARFF = "@relation r\n@attribute a {x,y}\n@attribute b real\n@data\nx,1\n"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", f"a,b\n\n{NUMBERS}abc,1\n{NUMBERS}", "line 33, column 'a' has 'abc'.*`missing`"),
        ("t.csv", f"a,b\nabc,1\n{NUMBERS}", "line 2, column 'a' has 'abc'"),
        (
            "t.csv",
            f'a,b,c\n1,2,"x\ny"\n{NUMBERS.replace(".5", ",5")}inf,1,1\n',
            "line 34.*infinite",
        ),
        ("t.csv", f"a,b\n{NUMBERS}1,2,3\n", "line 32 has 3 fields"),
        ("t.csv", f"a,b\n{NUMBERS}1", "line 32 has 1 fields"),
        ("t.csv", f'a,b\n{NUMBERS}"1,2\n{NUMBERS}', "line 32 opens a quotation"),
        ("t.csv", "a;b\n1,234;1\n2,500;2\n", "line 2, column 'a' has '1,234'.*`decimal`"),
        ("t.csv", "", "no rows"),
        ("t.jsonl", '{"a":1,"b":2}\n' * 5, "JSON"),
        ("t.csv", f"a,b\n{NUMBERS}" + "n.m.,1\n" * 50, "line 32, column 'a' has 'n.m.'"),
        ("t.csv", "a,b\n", "no rows"),
        ("t.csv", bytes(range(256)) * 9, "not text"),
        (
            "t.csv",
            "Citation request:,,\n"
            + "If you publish, please cite us all\nThis is more of the text\n" * 9,
            "prose",
        ),
        ("t.csv", "id\na1\na2\na3\na4\n", "no column is left.*`keep`"),
        ("t.xlsx", SPELLINGS["book.XLSX"][:2000], "not a readable spreadsheet"),
        ("t.parquet", "a,b\n1,2\n", "not readable Parquet"),
        ("t.arff", ARFF + "z,2\n", "line 6, column 'a' has 'z'.*does not declare"),
        ("t.arff", ARFF + "x\n", "line 6 has 1 values"),
    ],
)
def test_refusals_name_the_file_and_the_cause(name, content, message, read):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read(content, name=name)


def test_unknown_columns_and_files(read, tmp_path):
    with pytest.raises(InputError, match=r"no column 'klass'.*'class'"):
        read(text(), "klass")
    with pytest.raises(InputError, match="no column 8"):
        read(text(), ignore=[8])
    with pytest.raises(InputError, match="no such file"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("name", ["tabs.tsv", "book.XLSX", "table.parquet", "people.arff"])
def test_limits(name, read, monkeypatch):
    monkeypatch.setattr(cells, "MAX_ROWS", 30)
    with pytest.raises(InputError, match="limit of 30 rows"):
        read(SPELLINGS[name], name=name)


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("finish", ["59:10", "1:02:03", "?", "25:00"], [3550, 3723, np.nan, 1500]),
        ("run", ["1:31.25", "1:29.5", "1:30.75", ""], [91.25, 89.5, 90.75, np.nan]),
        ("time", ["00:03:10", "00:04:00", "00:00:59", "00:12:01"], [190, 240, 59, 721]),
        ("gap", ["0 days 00:01:00", '"1 day, 2:00:01"', "2 days 00:00:00"], [60, 93_601, 172_800]),
        ("call duration", ["3:10", "4:00", "0:59", "12:01"], [190, 240, 59, 721]),
    ],
)
def test_durations_are_measurements(name, cells, expected, read):
    table = read(f"x,{name}\n" + "".join(f"{i}.5,{cell}\n" for i, cell in enumerate(cells)))
    np.testing.assert_array_equal(table.features[name], expected)


def test_times_of_day_are_set_aside_unless_kept(read):
    content = "x,time\n1.5,09:30:00\n2.5,23:59:01\n0.5,12:00:00\n"
    assert read(content).set_aside == {"time": "times of day"}
    assert read(content, keep="time").features["time"].tolist() == [34_200, 86_341, 43_200]


def test_dilutions_are_categories(read):
    titres = ["1:10", "1:20", "1:40", "1:160"] * 3
    table = read("x,titre\n" + "".join(f"{i}.5,{cell}\n" for i, cell in enumerate(titres)))
    assert table.features["titre"].tolist() == titres


@pytest.mark.parametrize("form", ["{0} {1}", "{0}{1}", "{0}.5 ± 0.1", "{0}/80"])
def test_a_measurement_that_is_no_plain_number_is_not_dropped(form, read):
    cells = [form.format(100 + i, "kg" if i % 2 else "g") for i in range(30)]
    with pytest.raises(InputError, match=r"line [23], column 'y' has '10[01].*not a number"):
        read("x,y\n" + "".join(f"{i}.5,{cell}\n" for i, cell in enumerate(cells)))


@pytest.mark.parametrize(
    ("name", "is_code"),
    [("Probennummer", True), ("Kunden-Nr.", True), ("código", True), ("peak snr", False)],
)
def test_codes_named_in_other_languages(name, is_code, read):
    numbers = np.random.default_rng(0).integers(100, 9999, 30)
    table = read(f"{name},x\n" + "".join(f"{n},{i}.5\n" for i, n in enumerate(numbers)))
    assert (name in table.set_aside) == is_code


@pytest.mark.parametrize(("usual", "other"), [("$", "€"), ("EUR ", "USD ")])
def test_mixed_currencies_are_refused(usual, other, read):
    with pytest.raises(InputError, match=r"line 4, column 'fee' has .*not a number"):
        read(f"x,fee\n1.5,{usual}3\n2.5,{usual}7\n0.5,{other}4\n4.5,{usual}9\n")


def test_codes_that_start_like_a_currency(read):
    table = read("tube,x\n" + "".join(f"CHF{i * 37 % 100:03},{i}.5\n" for i in range(20)))
    assert table.set_aside == {"tube": "identifier"}


def test_a_row_of_data_may_equal_the_header(read):
    table = read("milk,tea\nmilk,no\nmilk,tea\nno,tea\nno,no\n", header=True)
    assert table.features["milk"].tolist() == ["milk", "milk", "no", "no"]


def test_one_quoted_column_with_decimal_commas(read):
    table = read('"length, mm"\n"1,5"\n"2,25"\n"3,5"\n')
    assert table.features["length, mm"].tolist() == [1.5, 2.25, 3.5]


def test_a_stray_word_among_durations(read):
    with pytest.raises(InputError, match="line 3, column 'lap' has 'DNF'"):
        read("x,lap\n1.5,1:30\n2.5,DNF\n0.5,1:32\n4.5,1:35\n")


def test_a_named_encoding(read):
    table = read("вес,рост\n1,2\n4,3\n".encode("cp1251"), encoding="cp1251")
    assert list(table.features) == ["вес", "рост"]


@pytest.mark.parametrize("bug", [ValueError, pa.ArrowInvalid])
def test_a_bug_in_the_reader_is_not_blamed_on_the_file(read, monkeypatch, bug):
    def broken(*arguments):
        raise bug("a bug")

    monkeypatch.setattr("outlierlab.io.table.find_table", broken)
    with pytest.raises(bug, match=r"^a bug$") as caught:
        read(text())
    assert not isinstance(caught.value, InputError)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("t.csv.gz", b"not packed", {}),
        ("t.parquet", b"not Parquet", {}),
        ("t.csv", b"a,b\n1,2\n3,\x004\n", {"encoding": "utf-8"}),
        ("t.csv", b"a,b\n1,2\n3,4\n", {"encoding": "none such"}),
        ("t.csv", b"a,b\n1,2\n3,4\n", {"missing": "\udcff"}),
    ],
)
def test_faults_that_libraries_meet_name_the_file(read, name, content, options):
    with pytest.raises(InputError, match=f"{name}: "):
        read(content, name=name, **options)


def column(cells, name="y", **options):
    """A file with these cells beside a column of decimals."""
    return text(pd.DataFrame({"x": np.arange(len(cells)) * 7 % 31 + 0.5, name: cells}), **options)


def said(table):
    return " ".join(table.summary())


@pytest.mark.parametrize(("odd", "usual"), [("{}k", "{}00"), ("{}%", "0.{}"), ("{} g", "{} kg")])
@pytest.mark.parametrize("n_odd", [2, 15, 38])
def test_a_column_has_one_unit(odd, usual, n_odd, read):
    cells = [(odd if i < n_odd else usual).format(40 + i) for i in range(40)]
    with pytest.raises(InputError, match=r"column 'y'.*one format and unit"):
        read(column(cells))
    table = read(column(cells), lenient=True)
    minority = cells[:n_odd] if n_odd < 20 else cells[n_odd:]
    assert table.unreadable["y"].tolist() == minority
    assert table.features.y.isna().sum() == len(minority)


def test_a_few_values_in_mixed_units_are_named(read):
    table = read(column(["76k", "77k", "900", "52000"] * 5))
    assert table.features.y.dtype == "category"
    assert "not all numbers of one format: 'y'" in said(table)


@pytest.mark.parametrize(
    "code", ["10.0.0.{}".format, lambda i: f"{i * 37:03x}", lambda i: f"{i}{'AAB'[i % 3]}"]
)
def test_codes_that_start_with_digits_are_not_mixed_units(code, read):
    assert read(column([code(i) for i in range(40)])).set_aside == {"y": "identifier"}


def test_one_leading_zero_makes_no_code(read):
    assert read(column(["012", "7", "31", "145"])).features.y.tolist() == [12, 7, 31, 145]


def test_zero_and_exponents_are_no_other_unit(read):
    assert read(column(["47%", "0", "5%"])).features.y.tolist() == [47, 0, 5]
    assert read(column(["$1e2", "$12", "$3"])).features.y.tolist() == [100, 12, 3]


def test_lists_of_choices_are_not_decimals(read):
    answers = ["1", "2", "3", "1,3", "2,4", "4", "1,2,3"] * 4
    assert read(column(answers)).features.y.tolist() == answers
    assert read(column(["1,75", "1,8", "2"])).features.y.tolist() == [1.75, 1.8, 2]


@pytest.mark.parametrize("kind", ["xlsx", "parquet", "arff"])
@pytest.mark.parametrize("decimal", [None, ","])
def test_typed_numbers_are_not_parsed_again(kind, decimal, read):
    table = pd.DataFrame({"a": [1.126, 2.251, 987, 3.5], "b": ["1,5", "2,5", "1,5", "3,5"]})
    content = "@relation r\n@attribute a real\n@attribute b string\n@data\n"
    content += text(table, header=False)
    if kind != "arff":
        write = table.to_excel if kind == "xlsx" else table.to_parquet
        content = binary(lambda to: write(to, index=False))
    result = read(content, name=f"t.{kind}", decimal=decimal, missing="987")
    assert_array_equal(result.features.a, [1.126, 2.251, np.nan, 3.5])


@pytest.mark.parametrize("decimal", [None, ","])
@pytest.mark.parametrize(("cell", "value"), [("n/a", np.nan), ("1,5", 1.5)])
def test_typed_numbers_among_text(decimal, cell, value, read):
    table = pd.DataFrame({"a": [1.126, 2.251, cell, 3.376], "b": [4, 2, 7, 1]})
    result = read(binary(lambda to: table.to_excel(to, index=False)), decimal=decimal)
    assert_array_equal(result.features.a, [1.126, 2.251, value, 3.376])


@pytest.mark.parametrize("name", ["Sample NO3", "obs", "key presses", "lines_code", "Level 2"])
def test_measurements_with_names_like_those_of_codes(name, read):
    counts = np.random.default_rng(0).integers(20, 900, 60)
    assert_array_equal(read(column(counts, name)).features[name], counts)


def test_long_numbers_without_a_header_are_codes_only_if_they_stand_alone(read):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(10**5, 10**7, (50, 2))).assign(x=rng.random(50))
    assert not read(text(table, header=False)).set_aside
    assert list(read(text(table.iloc[:, 1:], header=False)).set_aside) == ["column 1"]
    assert not read(text(table.iloc[:, 1:], header=False), keep=1).set_aside


def test_serial_dates_are_set_aside_or_named(read):
    days = 45_000 + np.arange(30) // 2 * 7
    assert read(column(days, "Visit date")).set_aside == {"Visit date": "dates"}
    assert "serial numbers for dates: 'admitted'" in said(read(column(days, "admitted")))
    assert read(column(["2023-03-15", "2023-04-02", *days[:4]])).set_aside == {"y": "dates"}


def test_na_is_a_class_among_codes_or_on_request(read):
    zones = ["EU", "NA", "APAC"] * 4
    assert read(column(zones), "y").labels.tolist() == zones
    assert read(column(zones)).features.y.tolist() == zones
    assert read(column(zones), "y", missing="NA").labels.isna().sum() == 4
    for words in [["ill", "NA", "well"] * 4, ["YES", "NA", "NO"] * 4]:
        assert read(column(words), "y").labels.isna().sum() == 4
        assert read(column(words), "y", default_missing=False).labels.tolist() == words


@pytest.mark.parametrize("n", [3, 60_000])
def test_without_the_usual_marks_na_is_no_number(n, read):
    with pytest.raises(InputError, match=f"line {n + 2}, column 'y' has 'NA'"):
        read(column([*np.arange(n) / 4, "NA", 7.5]), default_missing=False)


def test_a_quoted_cell_is_one_cell_even_if_it_looks_like_rows(read):
    table = read('a,b,c\n1,2,x\n1,2,"y\n3,4,x\n5,6,y"\n7,8,x\n')
    assert table.features.a.tolist() == [1, 1, 7]


@pytest.mark.parametrize("mark", ["ND", "***", "-"])
def test_marks_for_missing_are_counted_and_named(mark, read):
    table = read(column([0.36, mark, mark, mark, 0.39, mark]))
    assert_array_equal(table.features.y, [0.36, *[np.nan] * 3, 0.39, np.nan])
    assert f"'y' (4 of {mark!r})" in said(table)


def test_values_beyond_a_limit(read):
    table = read(column([0.33, "<0.05", 0.28, "< 0.05", ">2"]))
    assert table.features.y.tolist() == [0.33, 0.05, 0.28, 0.05, 2]
    assert "as the limit: 'y' (3 such as '<0.05')" in said(table)
    for classes in [["<=50K", ">50K"] * 5, ["1", "2", ">2"] * 5]:
        assert read(column(classes)).features.y.tolist() == classes


def test_a_named_index_is_an_identifier(read):
    table = pd.DataFrame({"well": [12, 222, 231, 93], "a": [0.1, 0.4, 0.2, 0.3]}).set_index("well")
    assert read(binary(table.to_parquet), name="t.parquet").set_aside == {"well": "identifier"}


def test_features_can_be_edited(read):
    features = read(text(), "class").features
    features.iloc[0, 0] = 1
    assert features.iloc[0, 0] == 1


def test_reading_options_reach_the_reader(tmp_path):
    (path := tmp_path / "t.csv").write_text("p,q\nx,y\n1.5,na\n9,b\n2.5,b\n0.5,na\n")
    given = ["--header-line", "2", "--skip", "4", "--no-default-missing"]
    options = arguments.parser().parse_args(["detect", str(path), *given])
    features = read_table(path, **arguments.reading(options)).features
    assert features.to_dict("list") == {"x": [1.5, 2.5, 0.5], "y": ["na", "b", "na"]}


def test_notes_name_keywords_and_reasons_are_plain_text(read):
    table = read(text(), "class")
    assert "`keep`" in table.summary()[2]
    assert repr(table.set_aside) == "{'id': 'identifier', 'visit': 'dates'}"


def test_reading_a_table_does_not_import_numba():
    program = "import sys, outlierlab; outlierlab.read_table(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, WBCD], text=True).split()
    assert "pyarrow" in modules
    assert "numba" not in modules


@pytest.mark.parametrize("named", [{"label": 2}, {"label": "code"}, {"nominal": ["code"]}])
def test_codes_that_look_like_decimals_stay_apart_in_a_long_file(named, tmp_path):
    (tmp_path / "t.csv").write_text("x,code\n" + "0.25,1.1\n0.75,1.10\n" * 30_000)
    table = read_table(tmp_path / "t.csv", **named)
    codes = table.features.code if table.labels is None else table.labels
    assert list(codes.cat.categories) == ["1.1", "1.10"]
