"""`outlierlab compare`."""

import argparse
from collections import Counter
from collections.abc import Sequence
from typing import Any

from outlierlab.cli.console import note, say
from outlierlab.comparison.pipeline import compare_detectors
from outlierlab.core.errors import InputError
from outlierlab.core.files import serialize
from outlierlab.core.importing import import_object
from outlierlab.display.draw import FORMAT_METADATA, render_figure
from outlierlab.display.style import use_style
from outlierlab.workflow.output_backup import OutputWriter
from outlierlab.workflow.output_directory import OutputDirectory


def run(options: argparse.Namespace) -> None:
    detectors = _import_detectors(options.detectors)
    directory = OutputDirectory(options.out, "compare")
    with directory.lock_command():
        result = compare_detectors(
            detectors,
            options.datasets,
            seed=options.seed,
            cores=options.cores,
            checkpoint_directory=directory.path / "results/checkpoints",
        )
        contents = {
            f"{name}.csv": serialize(getattr(result, name), ".csv")
            for name in ("scores", "ranks", "pairwise_tests")
        }
        use_style()
        figure = result.plot_ranks()
        contents |= {f"ranks.{suffix}": render_figure(figure, suffix) for suffix in FORMAT_METADATA}
        contents["answer.txt"] = f"{result.answer}\n".encode()
        writer = OutputWriter(directory.path, note)
        previous_checksums = directory.read_marker().get("files", {})
        writer.recorded_checksums |= {name: {value} for name, value in previous_checksums.items()}
        directory.write_marker(files=writer.write_files(contents))
    ranks = result.ranks[["detector", "mean_rank", "roc_auc", "average_precision"]]
    say(*ranks.to_string(index=False, float_format="%.3f", na_rep="n/a").splitlines(), "")
    say(*result.answer.splitlines(), "", f"Tables and figure: {directory.path}")


def _import_detectors(references: Sequence[str]) -> dict[str, Any]:
    """Each detector under its own name, or under its whole reference if two share a name."""
    names = {reference: reference.partition(":")[2] for reference in references}
    name_counts = Counter(names.values())
    detectors = {}
    for reference, name in names.items():
        if not name:
            raise InputError(f"{reference!r} should have the form module:Name.")
        try:
            detectors[name if name_counts[name] == 1 else reference] = import_object(reference)
        except (Exception, SystemExit) as error:  # importing runs the user's code
            raise InputError(f"{reference!r} cannot be imported: {error}") from None
    return detectors
