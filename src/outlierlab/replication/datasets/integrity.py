"""Checksum verification of the files in data/."""

from pathlib import Path

from outlierlab.core.checksum import compute_checksum
from outlierlab.core.errors import InputError


def verify_checksum(path: Path, expected_sha256: str) -> None:
    if compute_checksum(path) != expected_sha256:
        raise InputError(
            f"{path} does not have its recorded checksum. Restore it from git, or delete it and "
            "run `outlierlab reproduce` again."
        )
