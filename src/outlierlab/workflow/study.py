"""A study in a directory of its own."""

import hashlib
from pathlib import Path
from typing import Any

import pandas as pd

from outlierlab.core.errors import InputError
from outlierlab.core.files import serialize
from outlierlab.study.dataset import StudySettings
from outlierlab.workflow import PROJECT_DIRECTORY, RULES_DIRECTORY
from outlierlab.workflow.launcher import LaunchOptions, run_snakemake
from outlierlab.workflow.output_backup import OutputWriter
from outlierlab.workflow.output_directory import OutputDirectory

SNAKEMAKE_ARGUMENTS = [
    *["--snakefile", str(RULES_DIRECTORY / "study.smk")],
    *["--workflow-profile", str(PROJECT_DIRECTORY / "profiles/default")],
    *["--configfile", "results/settings.json"],
]


def check_study_directory(path: Path, input_file: Path) -> OutputDirectory:
    """The output directory for a study of `input_file`, if it is safe to write there."""
    directory = OutputDirectory(path, "study")
    directory.read_marker()
    for name in ("tables", "figures", "results"):
        if input_file.resolve().is_relative_to((path / name).resolve()):
            raise InputError(
                f"{input_file} is inside the output directory and would be overwritten. "
                "Set `out` to another directory."
            )
    return directory


def run_study(
    directory: OutputDirectory,
    data: pd.DataFrame,
    about: dict[str, Any],
    settings: StudySettings,
    options: LaunchOptions,
) -> None:
    """Resume the study, or restart it if its data or settings have changed."""
    inputs = {
        "results/data.parquet": serialize(data, ".parquet"),
        "results/about.json": serialize(about, ".json"),
        "results/settings.json": serialize(settings.model_dump(), ".json"),
    }
    fingerprint = hashlib.sha256(b"".join(inputs.values())).hexdigest()
    with directory.lock_command():
        with directory.lock_workflow():
            writer = OutputWriter(directory.path, options.notify)
            if directory.read_marker().get("fingerprint") != fingerprint:
                # Otherwise a failed run would leave old results beside new ones.
                writer.remove_files(writer.recorded_checksums)
            writer.write_files(inputs)
            directory.write_marker(fingerprint=fingerprint)
        run_snakemake(directory.path, SNAKEMAKE_ARGUMENTS, options)
