"""The workflow from cold, beside that of the last release: `python -m benchmarks.workflow`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

from benchmarks import page
from benchmarks.harness import compile_libraries

ROOT = Path(__file__).parents[1]
VERSIONS = {"This version": "HEAD", "Commit 7103039": "7103039"}


def cold(commit: str, target: str) -> float:
    """Seconds in a fresh clone, which has no results and no compiled code."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=folder, check=True)
        command = [sys.executable, "-m", "snakemake", target, "--config", "offline=true"]
        environment = os.environ | {"PYTHONPATH": f"{folder}/src", "PYTHONDONTWRITEBYTECODE": ""}
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    compile_libraries()
    rows = []
    for target in ["all", "table1"]:
        ours, release = (cold(commit, target) for commit in VERSIONS.values())
        rows.append([f"`snakemake {target}`", f"{ours:.0f} s", f"{release:.0f} s"])
        rows[-1].append(f"{ours / release:.2f}")
        print(*rows[-1], sep=" | ", flush=True)
    table = tabulate(rows, ["Command", *VERSIONS, "Ratio"], "github", disable_numparse=True)
    page.replace_section("workflow", f"{table}\n\n{page.machine(['numpy', 'numba'])}")


if __name__ == "__main__":
    main()
