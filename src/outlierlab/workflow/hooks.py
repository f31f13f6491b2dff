"""What the workflow does before its first job and after its last."""

import csv
import sys
from collections import Counter
from pathlib import Path

from filelock import AcquireReturnProxy

from outlierlab.core.errors import InputError
from outlierlab.workflow.job_state import JOBS_DIRECTORY, UNFINISHED_FILE, list_finished_jobs
from outlierlab.workflow.locking import WORKFLOW_LOCK, acquire_lock, wait_for_orphaned_jobs

MAX_LOG_LINES = 30


def start_run() -> AcquireReturnProxy:
    """Lock the working directory. The caller must keep the returned lock until the run ends."""
    try:
        lock = acquire_lock(Path(), WORKFLOW_LOCK)
    except InputError as error:
        sys.exit(str(error))
    wait_for_orphaned_jobs(Path())
    for marker in JOBS_DIRECTORY.glob(f"*/{UNFINISHED_FILE}"):
        marker.unlink()
    return lock


def print_failed_jobs() -> None:
    """Print the end of each failed job's log, which holds the cause, and the log's path."""
    for marker in sorted(JOBS_DIRECTORY.glob(f"*/{UNFINISHED_FILE}")):
        log_file = Path(marker.read_text(encoding="utf-8"))
        lines = log_file.read_text(encoding="utf-8", errors="replace").splitlines()[1:]
        cause = lines[-MAX_LOG_LINES:] or ["It was stopped, by an interrupt or for lack of memory."]
        print(f"\nThe job {marker.parent.name} failed:", *cause, sep="\n")
        print(f"Its log is {log_file.resolve()}", flush=True)


def print_summary(start_time: float, settings_note: str) -> None:
    """Say where the results are, and give the verdicts after a run of the whole replication."""
    finished_jobs = set(list_finished_jobs(Path(), start_time))
    lines = [settings_note] if settings_note else []
    if finished_jobs & {"build_site", "write_manifest"}:
        lines += _count_verdicts(Path("tables/claims.csv"))
        lines.append("Open results/report/index.html, or notebooks/00_summary.ipynb.")
        lines.append("The article is article/article.pdf.")
        lines.append("The verdicts are in tables/claims.md, and the figures in figures/.")
    elif "verify" not in finished_jobs:
        if "typeset_table1" in finished_jobs:
            lines.append("Table 1 is in tables/table1.md.")
        lines.append("Outputs of other targets are as they were. `snakemake` updates them all.")
    print("", *lines, sep="\n", file=sys.stderr)


def _count_verdicts(claims_file: Path) -> list[str]:
    """A line for each paper, with the number of claims that have each verdict."""
    with claims_file.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    lines = []
    for paper in dict.fromkeys(row["paper"] for row in rows):
        counts = Counter(row["verdict"] for row in rows if row["paper"] == paper)
        listing = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
        lines.append(f"{paper}: {listing}.")
    return lines
