"""`snakemake verify`, and its comparison of tables."""

import re
import shutil

import pytest

from outlierlab.workflow import verify
from outlierlab.workflow.verify import compare_tables, find_differences
from tests.conftest import ROOT
from tests.workflow.projects import TINY_SETTINGS, commit_all_files, copy_real_project, write_files


@pytest.mark.parametrize(
    ("stored", "recomputed", "same"),
    [
        ("0.912345", "0.912349", True),
        ("1", "0.999999", True),
        ("95.6412", "95.6413", True),
        ("95.6412", "95.6512", False),
        ("0.9123", "0.9124", False),
        ("100000", "100001", False),
        ("", "0", False),
        ("partly", "reproduced", False),
    ],
)
def test_rounding_passes_and_a_digit_that_matters_does_not(stored, recomputed, same):
    found = list(find_differences("t.csv", f"a,b\nx,{stored}", f"a,b\nx,{recomputed}"))
    assert (not found) == same


@pytest.mark.slow
def test_verify_recomputes_tables_that_git_does_not_have(tmp_path):
    """With other settings than those of the committed tables, the stored tables differ."""
    project = copy_real_project(tmp_path, **TINY_SETTINGS)
    shutil.copytree(ROOT / "tables", tmp_path / "tables")
    output = project.run(module="outlierlab.workflow.verify", succeeds=False)
    assert re.search(r"^tables/table1\.csv, line 2 .* stored '[\d.]+', recomputed", output, re.M)


def test_quick_check_compares_with_the_commit(tmp_path, monkeypatch):
    index = '{"reproducible_tables": ["tables/a.csv"]}'
    write_files(tmp_path, {"tables/a.csv": "x\n1\n", "results/index.json": index})
    commit_all_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert verify.main() == 0
    write_files(tmp_path, {"tables/a.csv": "x\n2\n"})
    assert "stored '1', recomputed '2'" in verify.main()


def test_verify_names_an_altered_cell(tmp_path):
    shutil.copytree(ROOT / "tables", tmp_path / "tables")
    names = ["tables/table1.csv", "tables/table1.tex"]
    assert compare_tables(names, tmp_path, ROOT) == []
    original = (tmp_path / names[0]).read_text()
    lines = [line.split(",") for line in original.splitlines()]
    lines[9][6] = "99.9"
    (tmp_path / names[0]).write_text("\n".join(map(",".join, lines)))
    (found,) = compare_tables(names, tmp_path, ROOT)
    assert "table1.csv, line 10 (knn, none), column accuracy: stored '99.9'" in found

    if shutil.which("git"):  # a run repairs the file on disk, but not the commit
        commit_all_files(tmp_path)
        (tmp_path / names[0]).write_text(original)
        assert compare_tables(names, tmp_path, ROOT) == [f"HEAD:{found}"]
