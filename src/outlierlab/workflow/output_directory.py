"""The directory that `reproduce` or `study` creates, identified by its marker file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from outlierlab.core.errors import InputError
from outlierlab.core.json_files import read_json_object, write_json
from outlierlab.workflow import locking

MARKER_FILE = ".outlierlab.json"
FORMAT_VERSION = 1


class OutputDirectory:
    """The output directory of one `command`."""

    def __init__(self, path: Path, command: str) -> None:
        self.path = path
        self.command = command
        self.report = path / "results/report/index.html"

    def read_marker(self) -> dict[str, Any]:
        """The marker's content, if any. Raises InputError if the directory holds other files."""
        marker = read_json_object(self.path / MARKER_FILE)
        if not marker and (self.path / MARKER_FILE).is_file():
            # The marker is damaged. Only `reproduce` writes a Snakefile.
            marker = {"command": "reproduce" if (self.path / "Snakefile").exists() else "study"}
        if marker.get("command") == self.command:
            return marker
        if self.path.exists() and (not self.path.is_dir() or any(self.path.iterdir())):
            raise InputError(
                f"{self.path}: it exists, and `outlierlab {self.command}` did not make it. "
                "Name a new or empty directory."
            )
        return {}

    def write_marker(self, **state: Any) -> None:
        marker = {"format": FORMAT_VERSION, "command": self.command, **state}
        write_json(marker, self.path / MARKER_FILE)

    @contextmanager
    def lock_command(self) -> Iterator[None]:
        """Exclude other commands. The directory is created if it does not exist."""
        if not self.read_marker():
            self.write_marker()
        with locking.acquire_lock(self.path, locking.COMMAND_LOCK):
            yield

    @contextmanager
    def lock_workflow(self) -> Iterator[None]:
        """Exclude Snakemake and its jobs, which may have outlived a killed command."""
        with locking.acquire_lock(self.path, locking.WORKFLOW_LOCK):
            locking.wait_for_orphaned_jobs(self.path)
            yield
