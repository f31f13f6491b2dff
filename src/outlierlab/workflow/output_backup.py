"""Replaces and removes outputs, after moving any that the user modified to edited/."""

import hashlib
import itertools
import logging
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from outlierlab.core.checksum import compute_checksum
from outlierlab.core.json_files import read_json_object
from outlierlab.core.replacing import replacing
from outlierlab.workflow.job_state import JOBS_DIRECTORY, RECORD_FILE

BACKUP_DIRECTORY = "edited"  # a sibling of notebooks/, so that relative paths in a notebook work
EARLIER_RECORDS = {".snakemake/written.json": "", "results/report/.written.json": "results/report/"}
"""Checksum files that stored directories may hold, each with the prefix of its paths."""
MAX_LISTED_FILES = 10
logger = logging.getLogger(__name__)


class OutputWriter:
    """Writes to a project directory. Paths are relative to it, in POSIX form."""

    def __init__(self, directory: Path, notify: Callable[[str], None] = logger.warning) -> None:
        self.directory = directory
        self.notify = notify
        self.recorded_checksums = _read_recorded_checksums(directory)

    def write_files(self, contents: Mapping[str, bytes]) -> dict[str, str]:
        """Write each file atomically, unless it is unchanged. Returns the checksums."""
        checksums = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
        changed = [
            name for name in contents if compute_checksum(self.directory / name) != checksums[name]
        ]
        self._back_up_modified_files(changed)
        for name in changed:
            (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.directory / name) as temporary_path:
                temporary_path.write_bytes(contents[name])
        return checksums

    def remove_files(self, names: Iterable[str]) -> None:
        names = sorted(filter(is_user_facing, names))
        self._back_up_modified_files(names)
        for name in names:
            (self.directory / name).unlink(missing_ok=True)

    def _back_up_modified_files(self, names: Iterable[str]) -> None:
        """Move the files that match neither a recorded checksum nor git's HEAD."""
        unverified = []
        for name in filter(is_user_facing, names):
            path, recorded = self.directory / name, self.recorded_checksums.get(name, set())
            if not path.is_file() or compute_checksum(path) in recorded:
                continue
            committed = read_committed_file(self.directory, name)
            if committed == path.read_bytes():
                continue
            backup = move_to_backup_directory(self.directory, name)
            if recorded or committed is not None:
                self.notify(f"Kept your edited {name} as {backup}.")
            else:  # no record exists, as in a project unpacked from an archive
                unverified.append(name)
        if unverified:
            listing = ", ".join(unverified[:MAX_LISTED_FILES])
            if len(unverified) > MAX_LISTED_FILES:
                listing += f" and {len(unverified) - MAX_LISTED_FILES} more"
            self.notify(f"Kept what you may have edited in {BACKUP_DIRECTORY}/: {listing}.")


def is_user_facing(name: str) -> bool:
    """False for the intermediate files in results/."""
    return not name.startswith("results/") or name.startswith("results/report/")


def move_to_backup_directory(directory: Path, name: str) -> str:
    """Move a file, and number it if its name is taken. Returns its new relative path."""
    path = directory / name
    stems = itertools.chain([path.stem], (f"{path.stem}-{n}" for n in itertools.count(2)))
    candidates = (f"{BACKUP_DIRECTORY}/{stem}{path.suffix}" for stem in stems)
    backup = next(candidate for candidate in candidates if not (directory / candidate).exists())
    (directory / BACKUP_DIRECTORY).mkdir(exist_ok=True)
    shutil.move(path, directory / backup)
    return backup


def read_committed_file(directory: Path, name: str) -> bytes | None:
    """The file's content in git's HEAD, or None if `directory` is no checkout or lacks the file."""
    if not (directory / ".git").exists() or not shutil.which("git"):
        return None
    process = subprocess.run(["git", "show", f"HEAD:{name}"], cwd=directory, capture_output=True)
    return None if process.returncode else process.stdout


def _read_recorded_checksums(directory: Path) -> dict[str, set[str]]:
    checksums = defaultdict(set)
    for record_file, prefix in EARLIER_RECORDS.items():
        for name, checksum in read_json_object(directory / record_file).items():
            checksums[prefix + name].add(checksum)
    for path in (directory / JOBS_DIRECTORY).glob(f"*/{RECORD_FILE}"):
        for name, checksum in read_json_object(path).get("outputs", {}).items():
            checksums[name].add(checksum)
    return dict(checksums)
