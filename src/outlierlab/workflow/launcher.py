"""Runs Snakemake in an output directory, for `reproduce` and `study`."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from outlierlab.core.errors import InputError
from outlierlab.core.importing import MODULE_DIRECTORY_VARIABLE
from outlierlab.workflow import PROJECT_DIRECTORY
from outlierlab.workflow.job_state import JOBS_DIRECTORY, UNFINISHED_FILE, list_finished_jobs

POLL_INTERVAL_SECONDS = 0.5
MAX_LOG_LINES = 10


class LaunchOptions(NamedTuple):
    """Snakemake's resources, and the callbacks for progress and for messages."""

    cores: int | None = None
    profile: str | None = None
    report_progress: Callable[[int], None] = lambda finished_job_count: None
    notify: Callable[[str], None] = lambda message: None


def run_snakemake(directory: Path, arguments: Sequence[str], options: LaunchOptions) -> None:
    """Snakemake writes to stderr, which is logged. The workflow's own messages use stdout."""
    command = [sys.executable, "-m", "snakemake", *arguments]
    if options.profile:
        command += ["--profile", _resolve_profile(options.profile)]
    if options.cores:
        command += ["--cores", str(options.cores)]
    variables = {"PYTHONIOENCODING": "utf-8", MODULE_DIRECTORY_VARIABLE: str(Path.cwd())}
    log_file = directory / "results/logs/snakemake.log"
    log_file.parent.mkdir(parents=True, exist_ok=True)
    with (
        log_file.open("wb") as log,
        subprocess.Popen(
            command, cwd=directory, env=os.environ | variables, stdout=subprocess.PIPE, stderr=log
        ) as process,
    ):
        try:
            _wait_with_progress(process, directory, options)
        except KeyboardInterrupt:
            _interrupt_process_tree(process.pid)
            raise
        finally:
            for line in process.communicate()[0].decode(errors="replace").splitlines():
                options.notify(line)
    if process.returncode:
        if not any((directory / JOBS_DIRECTORY).glob(f"*/{UNFINISHED_FILE}")):
            for line in log_file.read_text("utf-8", "replace").splitlines()[-MAX_LOG_LINES:]:
                options.notify(line)
        raise InputError(f"the workflow stopped, for the reason above. Its log is {log_file}.")


def _wait_with_progress(
    process: subprocess.Popen[bytes], directory: Path, options: LaunchOptions
) -> None:
    start_time = time.time()
    while process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=POLL_INTERVAL_SECONDS)
        with suppress(OSError):  # a record is being replaced
            options.report_progress(len(list_finished_jobs(directory, start_time)))


def _interrupt_process_tree(process_id: int) -> None:
    """Act like Ctrl-C in a terminal. Snakemake then cancels any jobs on a cluster."""
    interrupt = signal.SIGINT if os.name == "posix" else signal.SIGTERM
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(process_id)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(interrupt)


def _resolve_profile(name: str) -> str:
    """A local directory, one of the project's profiles, or else a name for Snakemake to look up."""
    for path in (Path(name), PROJECT_DIRECTORY / name, PROJECT_DIRECTORY / "profiles" / name):
        if path.is_dir() and any(path.glob("*.yaml")):
            return str(path.resolve())
    return name
