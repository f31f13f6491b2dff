"""What the commands write, and what their status means."""

import bz2
import csv
import errno
import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from outlierlab.core.replacing import replacing

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes and pipes as POSIX has them")
SAME = {
    "code": ["NA", "02", "x", "", " padded "],
    "time": ["1:03", "2:10", "0:59", "1:00", "1:01"],
    "large": ["9007199254741015", "1.50", "-5", "+3", "-1.5E-3"],
    "text": ['say "no"', "a,b", "two\nlines", "-", "-4%"],
}
FORMULAS = {"formula": ["=1+1", "@a", "-1+A1", "+cmd", "-a"], "sum": ["-1-2"] * 5}


@pytest.mark.parametrize(
    ("name", "opener"), [("o.csv", open), ("o.csv.gz", gzip.open), ("o.csv.BZ2", bz2.open)]
)
def test_cells_are_repeated_as_they_were(name, opener, run):
    given = {title: cells * 8 for title, cells in (SAME | FORMULAS).items()}
    given["size"] = [f"{i * 7 % 13 - 5}.{i}0" for i in range(40)]
    with Path("in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([given, *zip(*given.values(), strict=True)])
    run("detect", "in.csv", "--out", name)
    with opener(name, "rt", newline="") as file:
        rows = list(csv.DictReader(file))
    for title, cells in given.items():
        assert [row[title] for row in rows] == ["'" * (title in FORMULAS) + c for c in cells]


@posix
def test_the_replaced_file_is_respected(run, people):
    out = Path("o.csv")
    out.write_text("old")
    out.chmod(0o444)
    assert "read-only" in run("detect", "absent.csv", "--out", out, code=2).err
    assert out.read_text() == "old"
    out.chmod(0o640)
    run("detect", "people.csv", "--out", out)
    assert (out.stat().st_mode & 0o777, out.read_text()[:4]) == (0o640, "line")


def test_the_next_write_clears_what_a_killed_one_left(tmp_path):
    killed = (
        "import os, pathlib\nfrom outlierlab.core.replacing import replacing\n"
        "with replacing(pathlib.Path('o.csv')) as partial:\n    partial.touch()\n    os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", killed], cwd=tmp_path, check=False)
    assert len(list(tmp_path.glob(".partial-*"))) == 1
    with replacing(tmp_path / "o.csv") as partial:
        partial.touch()
    assert list(tmp_path.iterdir()) == [tmp_path / "o.csv"]


def test_a_full_disk_is_named_under_a_later_error(tmp_path):
    def write():
        with replacing(tmp_path / "figure.pdf"):
            try:
                raise OSError(errno.ENOSPC, "full")
            finally:
                raise AttributeError

    with pytest.raises(OSError, match=r"No space left.*figure\.pdf"):
        write()


@posix
@pytest.mark.parametrize("ending", ["2>&1 | true", ">&- 2>&-"])
def test_the_work_is_done_when_nobody_listens(ending, people):
    command = f'"$0" -m outlierlab detect people.csv --out o.csv {ending}'
    subprocess.run(["bash", "-o", "pipefail", "-c", command, sys.executable], check=True)
    assert Path("o.csv").exists()


@posix
@pytest.mark.parametrize(
    "command", ["reproduce new", "study people.csv --label kind --outlier 7 --out new"]
)
def test_a_failure_has_its_status_when_nobody_listens(command, people):
    line = f'"$0" -m outlierlab {command} --profile absent 2>&1 | true'
    done = subprocess.run(["bash", "-o", "pipefail", "-c", line, sys.executable], check=False)
    assert done.returncode == 2
    assert Path("new/results/logs/snakemake.log").exists()
