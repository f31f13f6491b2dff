"""Records of what a run used and what it made."""

import hashlib
import platform
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from outlierlab.core.checksum import compute_checksum
from outlierlab.core.json_files import read_json_object
from outlierlab.workflow import PACKAGE_DIRECTORY
from outlierlab.workflow.output_backup import OutputWriter

MANIFEST_FILE = "results/manifest.json"
INDEX_FILE = "results/index.json"
OUTPUT_DIRECTORIES = ("tables/", "figures/", "notebooks/")


def describe_environment() -> dict[str, Any]:
    """The versions of Python and of all installed libraries, and a checksum of our source."""
    names = {distribution.name for distribution in metadata.distributions()}
    versions = {name.lower(): metadata.version(name) for name in names if name}
    source_code = b"".join(path.read_bytes() for path in sorted(PACKAGE_DIRECTORY.rglob("*.py")))
    return {
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        "versions": dict(sorted(versions.items())),
        "source_code_sha256": hashlib.sha256(source_code).hexdigest(),
    }


def index_results(files: Sequence[str], reproducible_tables: Sequence[str]) -> dict[str, Any]:
    """The checksums of `files`. A rule that may read any of them depends on this one index."""
    return {"sha256": _compute_checksums(files), "reproducible_tables": reproducible_tables}


def build_manifest(
    environment: Mapping[str, Any], settings: Mapping[str, Any], files: Sequence[str], source: Any
) -> dict[str, Any]:
    """The environment, the settings, the data's source and the checksums of `files`.

    Outputs that only the previous manifest lists are obsolete, and are removed.
    """
    previous_files = read_json_object(Path(MANIFEST_FILE)).get("sha256", {})
    obsolete = [name for name in previous_files if name not in files]
    OutputWriter(Path()).remove_files(n for n in obsolete if n.startswith(OUTPUT_DIRECTORIES))
    checksums = _compute_checksums(files)
    return {**environment, "settings": settings, "data": source, "sha256": checksums}


def _compute_checksums(files: Sequence[str]) -> dict[str, str | None]:
    return {name: compute_checksum(Path(name)) for name in sorted(files)}
