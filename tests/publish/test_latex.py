"""The committed tables and the gallery's snippets, pasted into LaTeX documents."""

import re
import shutil
import subprocess

import pytest

from outlierlab.display.typeset import typeset_table
from tests.conftest import ROOT, require
from tests.replication.figure_checks import CATALOG, committed, named

PREAMBLES = {
    "one column": r"\documentclass{article}",
    "two columns of 85 mm": r"\documentclass[twocolumn]{article}"
    r"\usepackage[a4paper,textwidth=175mm,textheight=250mm,columnsep=5mm]{geometry}",
}


def assert_fits(directory, parts, layout="two columns of 85 mm"):
    require(shutil.which("pdflatex"), "LaTeX")
    start = PREAMBLES[layout] + r"\usepackage{booktabs,graphicx}\begin{document}"
    text = "\n\\clearpage\n".join([start, *parts, r"\end{document}"])
    (directory / "all.tex").write_text(text, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-output-directory", directory, directory / "all.tex"]
    run = subprocess.run(
        command, cwd=ROOT, capture_output=True, errors="replace", stdin=subprocess.DEVNULL
    )
    assert run.returncode == 0, run.stdout[-2000:]
    assert not re.findall(r"(?:Overfull|Float too large).*", run.stdout)


@pytest.mark.parametrize("layout", PREAMBLES)
def test_tables_fit_and_their_captions_name_the_positive_class(layout, tmp_path):
    paths = sorted(ROOT.glob("tables/*.tex"))
    assert len(paths) >= 3
    for path in paths:
        assert re.search(r"\\caption\{.*is the positive class", path.read_text("utf-8"))
    assert_fits(tmp_path, [rf"\input{{tables/{path.name}}}" for path in paths], layout)


def test_gallery_snippets_fit(tmp_path):
    gallery = (ROOT / "figures/README.md").read_text("utf-8")
    snippets = re.findall(r"```latex\n(.*?)```", gallery, re.DOTALL)
    assert len(snippets) == len(CATALOG)
    assert_fits(tmp_path, snippets)


def test_each_row_stands_under_its_classifier_and_above_the_reported_one():
    found = []
    for line in (ROOT / "tables/table1.tex").read_text(encoding="utf-8").splitlines():
        if heading := re.search(r"\\textbf\{(.*?)\}", line):
            classifier = heading[1]
        elif re.search(r"& \d", line):
            found.append([classifier, *line.removesuffix(r" \\").split(" & ")])
    table = committed("table1")
    numbers = table.select_dtypes("number").map("{:.2f}".format).to_numpy()
    rows = zip(named(table.classifier), named(table.selector), numbers, strict=True)
    assert found[::2] == [[classifier, selector, *cells] for classifier, selector, cells in rows]
    reported = committed("table1_comparison").published.map("{:.2f}".format)
    assert [cell for row in found[1::2] for cell in row[2:]] == list(reported)


def test_special_characters_are_escaped(tmp_path):
    text = r"a & b #1 \input{x} 5% ~^_$"
    table = committed("table1").assign(classifier=text)
    assert_fits(tmp_path, [typeset_table(table, text, "label", [text])["latex"]])
