"""`study`: compares classifiers, selectors and detectors on a user's labelled table."""

from pathlib import Path

FIGURE_CATALOG = Path(__file__).parent / "figures.yaml"
