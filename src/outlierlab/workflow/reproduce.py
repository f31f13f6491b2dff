"""The replication in a directory of its own."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

import yaml

from outlierlab.core.checksum import compute_checksum
from outlierlab.core.errors import InputError
from outlierlab.core.replacing import replacing
from outlierlab.workflow import PROJECT_DIRECTORY
from outlierlab.workflow.launcher import LaunchOptions, run_snakemake
from outlierlab.workflow.output_backup import move_to_backup_directory
from outlierlab.workflow.output_directory import OutputDirectory

PROJECT_FILE_PATTERNS = [
    "Snakefile",
    "config.yaml",
    "references.bib",
    "article/*.typ",
    "article/*.jinja",
    "data/**/*",
    "docs/*",
    "notebooks/source/*.md",
    "profiles/*/*",
]
RELEASE_SPECIFIC_FILES = ("Snakefile", "references.bib", "article/", "notebooks/source/")
"""These name the rules, tables and references of one release, and do not work with another's."""


def reproduce(
    directory: OutputDirectory, offline: bool, settings_file: Path | None, options: LaunchOptions
) -> None:
    arguments = ["--config", "offline=true"] if offline else []
    if settings_file:
        _check_settings_file(settings_file)
        arguments += ["--configfile", str(settings_file.resolve())]
    with directory.lock_command():
        with directory.lock_workflow():
            previous = directory.read_marker().get("files", {})
            checksums = copy_project_files(directory.path, previous, options.notify)
            directory.write_marker(files=checksums)
        options.notify(
            f"Running the replication in {directory.path}. The first run takes a few minutes."
        )
        run_snakemake(directory.path, arguments, options)


def copy_project_files(
    directory: Path, previous_checksums: Mapping[str, str], notify: Callable[[str], None]
) -> dict[str, str | None]:
    """Copy the project's files without losing the user's edits. Returns their checksums."""
    matches = [
        path for pattern in PROJECT_FILE_PATTERNS for path in PROJECT_DIRECTORY.glob(pattern)
    ]
    checksums = {}
    for source in sorted(filter(Path.is_file, matches)):
        name = source.relative_to(PROJECT_DIRECTORY).as_posix()
        target, previous = directory / name, previous_checksums.get(name)
        checksums[name], current = compute_checksum(source), compute_checksum(target)
        if current == checksums[name]:
            continue
        if current in (None, previous):
            _copy_file(source, target)
        elif checksums[name] == previous:
            notify(f"Using your edited {target}.")
        elif name.startswith(RELEASE_SPECIFIC_FILES):
            backup = move_to_backup_directory(directory, name)
            _copy_file(source, target)
            notify(
                f"Kept your edited {name} as {backup}. This release needs its own version, so "
                "copy your changes into that."
            )
        else:
            notify(f"Using your edited {target}. This release's version is {source}.")
    return checksums


def _copy_file(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as temporary_path:
        shutil.copyfile(source, temporary_path)


def _check_settings_file(path: Path) -> None:
    """Check that it holds a YAML mapping. The workflow validates the names and values."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file of settings.")
    try:
        values = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{path}: it is not YAML ({' '.join(str(error).split())}).") from None
    if not isinstance(values, dict):
        raise InputError(f"{path}: it needs lines such as 'seed: 2', like those of config.yaml.")
