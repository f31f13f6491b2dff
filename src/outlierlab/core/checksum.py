"""File checksums."""

import hashlib
from pathlib import Path


def compute_checksum(path: Path) -> str | None:
    """The file's SHA-256 digest, or None if the file does not exist."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
