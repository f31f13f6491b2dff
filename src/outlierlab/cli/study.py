"""`outlierlab study`."""

import argparse
from pathlib import Path

from outlierlab.cli.arguments import reading
from outlierlab.cli.console import note, progress, say, with_options
from outlierlab.cli.running import show_workflow_progress
from outlierlab.core.files import load
from outlierlab.display.names import display
from outlierlab.io import read_table
from outlierlab.io.outlier_classes import resolve_outlier_classes
from outlierlab.study.dataset import choose_settings, prepare_dataset
from outlierlab.study.summary import format_terminal_summary
from outlierlab.workflow.study import check_study_directory, run_study


def run(options: argparse.Namespace) -> None:
    directory = check_study_directory(
        options.out or Path(f"{options.file.stem}-study"), options.file
    )
    with progress("Reading", 1):
        table = read_table(options.file, options.label, **reading(options))
    data, about = prepare_dataset(table, *resolve_outlier_classes(table, options.outlier))
    settings = choose_settings(data, options.features, options.repeats, options.seed)
    about["notes"] = list(map(with_options, about["notes"]))
    note(*about["notes"])
    with show_workflow_progress(options) as launch_options:
        run_study(directory, data, about, settings, launch_options)
    results = load(directory.path / "tables/table1.csv").set_index(["classifier", "selector"])
    results = results.astype(float).rename(index=display).reset_index().rename(columns=display)
    say(*results.to_string(index=False, float_format="%.2f", na_rep="n/a").splitlines())
    say("", f"Percent, with {about['outlier']!r} as positive.", "")
    say(*format_terminal_summary(load(directory.path / "results/answer.json")), "")
    say(f"Tables: {directory.path / 'tables'}", f"Figures: {directory.path / 'figures'}")
    say(f"Report: {directory.report}")
