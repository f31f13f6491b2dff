"""The article says what the tables say. Its text is read back from the PDF by Poppler."""

import re
import shutil
import subprocess
import unicodedata

import pytest
import yaml

from outlierlab.core.errors import InputError
from outlierlab.core.files import load, save
from outlierlab.publish.article import typeset_article
from outlierlab.replication.claims import format_effect
from outlierlab.replication.prose import FAILED_CHECK_WARNING
from tests.conftest import ROOT, require
from tests.replication.figure_checks import CATALOG
from tests.workflow.projects import CONFIG


def copy_project(directory):
    for name in ("article", "tables", "figures", "data"):
        ignored = shutil.ignore_patterns("*.png", "*.svg", "*.npz", "article.pdf")
        shutil.copytree(ROOT / name, directory / name, ignore=ignored)
    shutil.copy(ROOT / "references.bib", directory)
    return directory


def build_article(directory, changed_settings=()):
    content = typeset_article(directory / "article/article.typ", CONFIG, changed_settings, CATALOG)
    (directory / "article/article.pdf").write_bytes(content)
    return directory / "article/article.pdf"


def extract_text(pdf):
    require(shutil.which("pdftotext"), "Poppler's pdftotext")
    command = ["pdftotext", "-raw", "-enc", "UTF-8", pdf, "-"]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def normalize_text(text):
    """Remove what typesetting changes: spaces, hyphens, quotes and ligatures."""
    return re.sub(r"[^A-Za-z0-9.%]", "", unicodedata.normalize("NFKC", text))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build_article(copy_project(tmp_path_factory.mktemp("project")))


@pytest.fixture(params=["fresh", "committed"])
def text(request, built):
    return extract_text(built if request.param == "fresh" else ROOT / "article/article.pdf")


def test_article_has_the_credit_and_the_version_and_no_failed_check(text):
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    assert all(author["name"] in text[:300] for author in citation["authors"])
    assert f"version {citation['version']}" in text[:400]
    assert f"version {citation['version']}" in (ROOT / "references.bib").read_text("utf-8")
    assert normalize_text(FAILED_CHECK_WARNING) not in normalize_text(text)
    assert "n/a" not in text


def test_article_has_each_verdict_and_the_replicated_figures(text):
    for claim in load(ROOT / "tables/claims.csv").to_dict("records"):
        row = [claim["id"], claim["claim"], claim["where"], ".", claim["evidence"]]
        row += [
            format_effect(claim),
            claim["effect"],
            "must be",
            claim["criterion"],
            claim["verdict"],
        ]
        assert normalize_text("".join(row)) in normalize_text(text)
    numbers = re.findall(r"^Figure\s(R?\d+)\. [A-Z]", text, re.MULTILINE)
    assert [number for number in numbers if number.isdigit()] == list("2345678")


def test_each_cell_of_table_1_stands_beside_the_reported_one(text):
    cells = load(ROOT / "tables/table1_comparison.csv")
    numbers = [float(number) for number in re.findall(r"\d+\.\d\d\b", text)]
    expected = pytest.approx(cells[["estimate", "published"]].to_numpy().ravel(), abs=0.00501)
    assert any(numbers[i : i + 2 * len(cells)] == expected for i in range(len(numbers)))


def test_bytes_repeat_in_another_directory(built, tmp_path):
    assert build_article(copy_project(tmp_path)).read_bytes() == built.read_bytes()
    assert b"CreationDate" not in built.read_bytes()


def test_overturned_statement_fails_the_build_or_is_marked(tmp_path):
    path = copy_project(tmp_path) / "tables/protocol_grid.csv"
    save(load(path).assign(selection_gain=3.0), path)
    with pytest.raises(InputError, match=r"article\.typ, line \d+: the tables do not support"):
        build_article(tmp_path)
    text = normalize_text(extract_text(build_article(tmp_path, ["seed = 2"])))
    assert normalize_text(f"selection does not help. {FAILED_CHECK_WARNING}") in text
    assert text.count(normalize_text(FAILED_CHECK_WARNING)) == 1
    assert normalize_text("Made with changed settings: seed = 2.") in text


def test_cell_is_not_read_as_markup(tmp_path):
    path, markup = copy_project(tmp_path) / "tables/claims.csv", "#panic() *and* @nobody"
    save(load(path).assign(evidence=markup), path)
    assert markup in extract_text(build_article(tmp_path))


def test_missing_figure_is_named(tmp_path):
    (copy_project(tmp_path) / "figures/hubness.pdf").unlink()
    with pytest.raises(InputError, match=r"hubness\.pdf"):
        build_article(tmp_path)


def test_article_cites_every_reference():
    keys = re.findall(r"^@\w+\{(\w+),", (ROOT / "references.bib").read_text("utf-8"), re.M)
    cited = re.findall(r"@(\w+)", (ROOT / "article/article.typ").read_text("utf-8"))
    assert keys
    assert not set(keys) - set(cited)
