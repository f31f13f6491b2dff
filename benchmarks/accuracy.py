"""The default detector beside its peers, on folders of labelled tasks and on simulated tables."""

import argparse
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import accuracy_cells as cells
from benchmarks import accuracy_real as real
from benchmarks import accuracy_simulated as simulated
from benchmarks import tasks
from benchmarks.page import replace_section

PARTS = ["tasks", "cells", "known", "alarms", "gross", "designs", "sample"]


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument(
        "folders",
        nargs="*",
        type=Path,
        help="each a family of tasks: .npz files with X and y, or Parquet files with a column "
        "`outlier`; 1 is an outlier",
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the peers' answers")
    parser.add_argument("--details", type=Path, help="a CSV file for the figures of every task")
    parser.add_argument("--known", type=Path, help="a JSON file of public tables' wrong rows")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    options = parser.parse_args()
    if "tasks" in options.only and not options.folders:
        parser.error("give a folder of tasks, or choose other parts with --only")
    for folder in options.folders:
        if not tasks.files_in(folder):
            parser.error(f"{folder} has no .npz or .parquet file")
    return options


def _sections(part: str, options: argparse.Namespace) -> dict[str, list[pd.DataFrame]]:
    """The tables of one part, by the section of the page that shows them."""
    if part == "cells":
        return {part: [cells.score_generated_tables()]}
    if part == "known":
        return {part: [cells.score_known_errors(options.known)]} if options.known else {}
    if part == "alarms":
        return {part: [simulated.false_alarms(options.cache)]}
    if part == "gross":
        return {part: [simulated.gross_outliers()]}
    if part == "designs":
        return {part: [simulated.designs(options.cache)]}
    if part == "sample":
        return {part: [simulated.long_table()]}
    files = [file for folder in options.folders for file in tasks.files_in(folder)]
    runs, errors = real.measure(map(tasks.read, files), options.cache)
    if options.details:
        runs.to_csv(options.details, index=False)
    sections = {"accuracy": [real.ranking(runs, name) for name in ["ROC AUC", "Average precision"]]}
    if len(errors):
        sections["errors"] = [real.flags(runs), real.naming(errors)]
    return sections


def main() -> None:
    options = _options()
    for part in options.only:
        with threadpool_limits(1):
            sections = _sections(part, options)
        for name, tables in sections.items():
            text = "\n\n".join(
                table.to_markdown(tablefmt="github", disable_numparse=True) for table in tables
            )
            print(text, end="\n\n", flush=True)
            if options.write:
                replace_section(name, text)


if __name__ == "__main__":
    main()
