"""What `reproduce` and `study` show while the workflow runs."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from outlierlab.cli.console import note, progress
from outlierlab.workflow.launcher import LaunchOptions


@contextmanager
def show_workflow_progress(options: argparse.Namespace) -> Iterator[LaunchOptions]:
    with progress("Running", None) as bar:

        def report_progress(finished_job_count: int) -> None:
            bar.n = finished_job_count

        yield LaunchOptions(options.cores, options.profile, report_progress, note)
