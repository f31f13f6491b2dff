"""A replication of two papers on outlier detection, with exact and fast methods."""

from typing import Any

from outlierlab.core.version import __version__

__all__ = ["__version__", "compare_detectors", "detect", "detect_cells", "read_table"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `outlierlab --help` does not wait for pandas.
    if name == "read_table":
        from outlierlab.io import read_table

        return read_table
    if name in ("detect", "detect_cells"):
        from outlierlab.detection import pipeline

        return getattr(pipeline, name)
    if name == "compare_detectors":
        from outlierlab.comparison.pipeline import compare_detectors

        return compare_detectors
    raise AttributeError(f"module 'outlierlab' has no attribute {name!r}")
