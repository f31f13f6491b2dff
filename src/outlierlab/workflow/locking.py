"""The lock that keeps two runs out of one directory. The system releases it if a run is killed."""

from pathlib import Path

from filelock import AcquireReturnProxy, FileLock, Timeout

from outlierlab.core.errors import InputError
from outlierlab.workflow.job_state import JOBS_DIRECTORY, LOCK_FILE

WORKFLOW_LOCK = ".snakemake/outlierlab.lock"  # held by Snakemake while it runs jobs
COMMAND_LOCK = ".snakemake/command.lock"  # held by `reproduce` or `study` from start to end


def acquire_lock(directory: Path, lock_file: str) -> AcquireReturnProxy:
    """A context manager that releases the lock. Raises InputError if another process holds it."""
    try:
        return FileLock(directory / lock_file).acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{directory.resolve()}: another run is using it. Wait for that to end."
        ) from None


def wait_for_orphaned_jobs(directory: Path) -> None:
    """A job outlives a killed Snakemake process, and holds its own lock until it ends."""
    for lock_file in (directory / JOBS_DIRECTORY).glob(f"*/{LOCK_FILE}"):
        with FileLock(lock_file):
            pass
