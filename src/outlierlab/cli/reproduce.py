"""`outlierlab reproduce`."""

import argparse

from outlierlab.cli.console import say
from outlierlab.cli.running import show_workflow_progress
from outlierlab.core.files import load
from outlierlab.workflow.output_directory import OutputDirectory
from outlierlab.workflow.reproduce import reproduce


def run(options: argparse.Namespace) -> None:
    directory = OutputDirectory(options.directory, "reproduce")
    with show_workflow_progress(options) as launch_options:
        reproduce(directory, options.offline, options.settings, launch_options)
    claims = load(directory.path / "tables/claims.csv")
    say(*(f"{row.id:4} {row.verdict:17} {row.claim}" for row in claims.itertuples()))
    say("", f"Report: {directory.report}")
