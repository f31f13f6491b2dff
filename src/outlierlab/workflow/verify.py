"""Recomputes the tables elsewhere and compares them, cell by cell, with the stored ones."""

import csv
import itertools
import logging
import math
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from outlierlab.core.errors import InputError
from outlierlab.core.json_files import read_json_object
from outlierlab.workflow import PROJECT_DIRECTORY
from outlierlab.workflow.manifest import INDEX_FILE
from outlierlab.workflow.output_backup import read_committed_file

TOLERANCE = 2e-5
"""Relative, or absolute below 1. Processors round sums differently, which can change a table's
sixth digit. A change of 0.01 in a percentage is five times as large."""
logger = logging.getLogger("outlierlab.verify")


def verify_tables(
    tables: Sequence[str], settings: Mapping[str, Any], snakefile: str, cores: int
) -> None:
    """Raises InputError if a recomputed table differs from the one on disk or in git's HEAD."""
    with tempfile.TemporaryDirectory(prefix="outlierlab-verify-") as directory:
        shutil.copytree("data", Path(directory, "data"))
        config = yaml.safe_dump({**settings, "offline": True}, sort_keys=False)
        Path(directory, "config.yaml").write_text(config, encoding="utf-8")
        command = [sys.executable, "-m", "snakemake", *tables, "--snakefile", snakefile]
        command += ["--directory", directory, "--cores", str(cores), "--profile", "none"]
        command += ["--workflow-profile", str(PROJECT_DIRECTORY / "profiles/default")]
        if subprocess.run(command).returncode:
            raise InputError("verify: the tables could not be recomputed.")
        differences = compare_tables(tables, Path(), Path(directory))
    for difference in differences:
        logger.warning(difference)
    if differences:
        raise InputError(f"verify: {len(differences)} differences.")
    logger.warning("verify: all %d tables match.", len(tables))


def compare_tables(tables: Sequence[str], project: Path, recomputed: Path) -> list[str]:
    differences = []
    for name in tables:
        if not (project / name).exists():
            differences.append(f"{name}: the file is missing")
            continue
        expected = (recomputed / name).read_text(encoding="utf-8")
        on_disk = (project / name).read_text(encoding="utf-8", errors="replace")
        differences += find_differences(name, on_disk, expected)
        # A run overwrites the table on disk, so the committed version needs its own check.
        committed = read_committed_file(project, name)
        if committed is not None and committed.decode() != on_disk:
            differences += find_differences(f"HEAD:{name}", committed.decode(), expected)
    return differences


def find_differences(name: str, stored: str, recomputed: str) -> Iterator[str]:
    stored_rows, recomputed_rows = _split_rows(name, stored), _split_rows(name, recomputed)
    missing_row: list[str] = []
    pairs = itertools.zip_longest(stored_rows, recomputed_rows, fillvalue=missing_row)
    for line_number, (stored_row, row) in enumerate(pairs, start=1):
        if len(stored_row) != len(row):
            yield f"{name}, line {line_number}: stored {stored_row}, recomputed {row}"
            continue
        for index, (stored_cell, cell) in enumerate(zip(stored_row, row, strict=True)):
            if not _cells_match(stored_cell, cell):
                location = f"{name}, line {line_number}"
                if len(row) > 1:
                    location += f" ({', '.join(row[:2])[:50]}), column {recomputed_rows[0][index]}"
                yield f"{location}: stored {stored_cell!r}, recomputed {cell!r}"


def _split_rows(name: str, text: str) -> list[list[str]]:
    lines = text.splitlines()
    return list(csv.reader(lines)) if name.endswith(".csv") else [[line] for line in lines]


def _cells_match(stored: str, recomputed: str) -> bool:
    """Text and counts must be equal, and decimal numbers within TOLERANCE."""
    if stored == recomputed or (stored + recomputed).isdigit():
        return stored == recomputed
    try:
        return math.isclose(float(stored), float(recomputed), rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    except ValueError:
        return False


def main() -> int | str:
    """Compare the tables of a finished run with git's HEAD, or else with recomputed ones."""
    tables = read_json_object(Path(INDEX_FILE)).get("reproducible_tables")
    if tables and all(read_committed_file(Path(), name) is not None for name in tables):
        return "\n".join(compare_tables(tables, Path(), Path())) or 0
    return subprocess.run([sys.executable, "-m", "snakemake", "verify"]).returncode


if __name__ == "__main__":
    sys.exit(main())
