"""Notebooks: their figures, their bytes, and that a reader can run them after the install."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from outlierlab.core.errors import InputError
from outlierlab.publish.notebooks import build_notebook
from tests.workflow.projects import CONFIG

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2]);"


def build(folder, *cells):
    source = folder / "source" / "chapter.md"
    source.parent.mkdir(exist_ok=True)
    source.write_text("# Title\n" + "".join(f"\n```python\n{cell}\n```\n" for cell in cells))
    return build_notebook(source, CONFIG, [], {})


def pictures(book):
    """For each code cell after the first, which only sets up."""
    code = [cell for cell in book.cells if cell.cell_type == "code"][1:]
    shown = [[output.get("data", {}) for output in cell.outputs] for cell in code]
    return [[data["image/png"].strip() for data in cell if "image/png" in data] for cell in shown]


def run_in_kernel(book, folder):
    return NotebookClient(book, timeout=300, resources={"metadata": {"path": folder}}).execute()


def test_each_figure_appears_once_under_its_cell(tmp_path):
    text = build(tmp_path, PLOT, "1 + 1", "plt.plot([1])\nplt.show()\nplt.plot([2]);")
    assert list(map(len, pictures(nbformat.reads(text, 4)))) == [1, 0, 2]


def test_user_configuration_does_not_change_the_bytes(tmp_path, monkeypatch):
    expected = build(tmp_path, PLOT)
    (tmp_path / "settings").write_text("font.size: 30")
    monkeypatch.setenv("MATPLOTLIBRC", str(tmp_path / "settings"))
    monkeypatch.setenv("MPLBACKEND", "agg")
    assert build(tmp_path, PLOT) == expected


def test_cell_error_is_reported_without_color_codes(tmp_path):
    with pytest.raises(InputError, match="ZeroDivisionError: division by zero") as raised:
        build(tmp_path, "1 / 0")
    assert "\x1b" not in str(raised.value)


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("notebooks/source/*.md")))
def test_committed_notebook_runs_without_results(name, tmp_path):
    for folder in "data", "tables", "notebooks":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    book = nbformat.read(tmp_path / "notebooks" / f"{name}.ipynb", 4)
    run_in_kernel(book, tmp_path / "notebooks")
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("notebooks/source/*_learn_*.md")), ids=lambda path: path.stem
)
def test_each_exercise_is_followed_by_a_folded_answer(path):
    markers = re.findall(r"^(\*\*Try it|<details>)", path.read_text("utf-8"), re.MULTILINE)
    assert markers == ["**Try it", "<details>"] * max(len(markers) // 2, 1)
