"""Directories that released commits wrote still open, with the user's edits."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from outlierlab.cli import main
from outlierlab.workflow import reproduce
from outlierlab.workflow.launcher import LaunchOptions, run_snakemake
from outlierlab.workflow.output_directory import OutputDirectory
from tests.conftest import ROOT, require
from tests.workflow.projects import read_backups

pytestmark = pytest.mark.slow
LAUNCHER_MODULES = {"e5db56c": "outlierlab.cli.launch", "7103039": "outlierlab.workflow.folder"}
LIMITED_COMMAND = """
from {launcher_module} import Folder
from outlierlab.cli import main
run_all = Folder.snakemake
Folder.snakemake = lambda self, words, how: run_all(self, {targets} + keep_options(words), how)
keep_options = lambda words: [word for word in words if word not in ("all", "tables_and_figures")]
main({command})
"""


@pytest.fixture(params=LAUNCHER_MODULES)
def run_release(request, tmp_path):
    """Runs a command of a released commit in `tmp_path`, for only some targets."""
    require(shutil.which("git"), "git")
    archive = subprocess.run(["git", "archive", request.param], cwd=ROOT, capture_output=True)
    if archive.returncode:  # no installation can supply it
        pytest.skip("needs the project's git history")
    if sys.platform != "linux":
        pytest.skip("release 0.1.0 runs only on Linux")
    (tmp_path / "env").symlink_to(sys.prefix)  # release 0.1.0 fails if this path has a space
    interpreter = tmp_path / "env" / Path(sys.executable).relative_to(sys.prefix)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "release", filter="data")

    def run_command(command, targets):
        module = LAUNCHER_MODULES[request.param]
        code = LIMITED_COMMAND.format(launcher_module=module, targets=targets, command=command)
        # On so few rows, interpreting is faster than compiling.
        variables = {"PYTHONPATH": str(tmp_path / "release/src"), "NUMBA_DISABLE_JIT": "1"}
        environment = os.environ | variables
        subprocess.run([interpreter, "-c", code], cwd=tmp_path, env=environment, check=True)

    return run_command


def test_replication_directory_keeps_edits(run_release, tmp_path, monkeypatch):
    target, directory = "tables/concentration.csv", tmp_path / "old"
    run_release(["reproduce", "old", "--offline", "--cores", "1"], [target])
    replaced = ["Snakefile", "notebooks/source/01_data.md", target]
    still_used = ["config.yaml", "profiles/default/config.yaml"]
    for name in replaced + still_used:
        with (directory / name).open("a") as file:
            file.write("# mine\n")

    def run_target(path, arguments, options):
        run_snakemake(path, [target, *arguments], options)

    messages = []
    monkeypatch.setattr(reproduce, "run_snakemake", run_target)
    options = LaunchOptions(1, notify=messages.append)
    reproduce.reproduce(OutputDirectory(directory, "reproduce"), True, None, options)
    backups = read_backups(directory)
    assert sorted(backups) == sorted(Path(name).name for name in replaced)
    assert all(text.endswith("# mine\n") for text in backups.values())
    assert all(name in "".join(messages) for name in replaced)
    assert all((directory / name).read_text().endswith("# mine\n") for name in still_used)
    assert all((directory / name).read_bytes() == (ROOT / name).read_bytes() for name in replaced)


def test_study_directory_keeps_edits(run_release, tmp_path, monkeypatch, capsys):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "b"])
    table["kind"] = np.where(table.a > 0.5, "odd", "usual")
    table.to_csv(tmp_path / "t.csv", index=False)
    options = "--label kind --outlier odd --repeats 1 --out old"
    command, directory = ["study", "t.csv", *options.split()], tmp_path / "old"
    run_release(command, ["tables/table1.md"])
    (directory / "tables/table1.md").write_text("mine")
    monkeypatch.chdir(tmp_path)
    assert main(command) == 0
    assert "tables/table1.md" in capsys.readouterr().err
    backups = read_backups(directory)
    assert backups.pop("table1.md") == "mine"
    # Release 0.1.0 recorded no checksums, so its other outputs are kept too if they differ.
    assert not backups or not (directory / ".snakemake/written.json").exists()
