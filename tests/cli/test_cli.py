import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from outlierlab.cli import main
from outlierlab.core.checksum import compute_checksum
from outlierlab.workflow import reproduce
from tests.cli.conftest import HOSTILE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("study people.csv --label kind", "classes '007' (30 rows), '7' (90 rows)"),
        ("study people.csv --label kind --outlier 07", "no class '07'"),
        ("study people.csv --label id --outlier 0007", "needs 3 rows"),
        ("study people.csv --label kind --outlier 7 --out .", "did not make it"),
        ("reproduce .", "did not make it"),
        ("reproduce new --settings absent.yaml", "no such file of settings"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(arguments, message, run, people):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    out, error = run(*arguments.split(), code=2)
    assert (out, error.count("\n")) == ("", 1)
    assert message in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.slow
def test_study(run, people):
    folder = Path("my {study} $(é)").resolve()
    people.assign(kind=people.kind.replace("007", HOSTILE)).to_parquet("people.parquet")
    command = ["study", "people.parquet", "--label", "kind", "--repeats", 1, "--out", folder]
    run(*command, f"--outlier={HOSTILE}")
    table1 = pd.read_csv(folder / "tables/table1.csv")
    assert len(table1) == 12
    assert table1.sensitivity.min() > 90  # C4.5 too, though the telling column is tiny
    assert len(list(folder.glob("figures/figure[2-8]_*.p*"))) == 14
    for path in [*folder.glob("tables/*"), *folder.glob("results/*.json"), *folder.rglob("*.html")]:
        words = re.sub(r"base64,[^\"]*", "", path.read_text("utf-8"))
        assert not re.search("breast|benign|malignant|wbcd|kurian|paper", words, re.IGNORECASE)
    report = (folder / "results/report/index.html").read_text("utf-8")
    assert "<script" not in report
    assert "&lt;script&gt;" in report

    # A run that fails with another option leaves no old result, and none of the user's files go.
    (folder / "tables/mine.txt").write_text("notes")
    assert "workflow stopped" in run(*command, "--outlier=7", "--profile", "absent", code=2).err
    assert [path.name for path in folder.glob("[tf]*/*")] == ["mine.txt"]


@pytest.mark.parametrize(("content", "cause"), [("seed: [", "not YAML"), ("- 1", "needs lines")])
def test_reproduce_refuses_a_broken_file_of_settings(content, cause, tmp_path, capsys):
    (tmp_path / "my.yaml").write_text(content)
    assert main(["reproduce", str(tmp_path / "new"), "--settings", str(tmp_path / "my.yaml")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_reproduce_keeps_an_edited_setting(tmp_path):
    checksums = reproduce.copy_project_files(tmp_path, {}, print)
    (tmp_path / "config.yaml").write_text("mine")
    (tmp_path / "Snakefile").write_text("of an older release")
    checksums["Snakefile"] = compute_checksum(tmp_path / "Snakefile")
    reproduce.copy_project_files(tmp_path, checksums, print)
    assert (tmp_path / "config.yaml").read_text() == "mine"
    assert "rule all" in (tmp_path / "Snakefile").read_text()


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "outlierlab", "detect", "--help"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "examples:" in shown.stdout
    assert not re.search("numpy|pandas", shown.stderr)
