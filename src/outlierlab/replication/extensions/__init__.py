"""The papers' experiments on a user's own methods. The replication reads none of the results."""

from pathlib import Path

FIGURE_CATALOG = Path(__file__).parent / "figures.yaml"
