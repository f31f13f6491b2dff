"""`outlierlab detect`."""

import argparse

from outlierlab.cli.arguments import reading
from outlierlab.cli.console import note, printable, progress, say, with_options
from outlierlab.core.errors import InputError
from outlierlab.detection.csv_output import check_outputs, write_cells, write_scores
from outlierlab.detection.methods import method_named
from outlierlab.detection.pipeline import quality, read_tables, top_rows
from outlierlab.detection.scoring import score_table
from outlierlab.detection.summary import format_headline, list_notes
from outlierlab.io.outlier_classes import resolve_outlier_classes


def run(options: argparse.Namespace) -> None:
    method = method_named(options.method)
    check_outputs([options.file, options.train], [options.out, options.cells], options.report)
    if options.outlier and options.label is None:
        raise InputError("--outlier names a class, so it needs --label.")
    with progress("Reading", 3) as bar:
        table, train = read_tables(options.file, options.train, options.label, **reading(options))
        outliers = []
        if table.labels is not None:
            outliers = resolve_outlier_classes(table, options.outlier, rarest_by_default=True)
        bar.set_description_str("Scoring")
        bar.update()
        result = score_table(
            table, train, method, options.contamination, options.neighbors, not options.no_scale
        )
        notes, measured = list_notes(result), []
        if outliers:
            measured = [with_options(quality(result, outliers, guessed=not options.outlier))]
        bar.set_description_str("Explaining")
        bar.update()
        top = top_rows(result, options.top)
        results = [format_headline(result), *result.column_notes, *measured]
        if options.out:
            write_scores(result, options.out)
        if options.cells:
            write_cells(result, options.cells)
        if options.report:
            from outlierlab.detection.report import write_report  # matplotlib loads slowly

            write_report(result, [*measured, *map(with_options, notes)], options.report)
    note(
        *notes, *(f"Wrote {path}." for path in (options.out, options.cells, options.report) if path)
    )
    cells = [[*map(printable, row)] for row in [top.columns, *top.to_numpy()]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if not result.flagged.any():
        say("Nothing is flagged. These rows are only the most unusual:")
    say(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells), "", *results)
