"""The replication of both papers: data sets, one package for each experiment, and verdicts."""

from pathlib import Path

EXPERIMENTS = [
    "kurian/table1",
    "kurian/diagnostics",
    "kurian/protocol_grid",
    "bhutada/concentration",
    "bhutada/hubness",
    "bhutada/synthetic_detection",
    "bhutada/real_detection",
    "bhutada/iqr_fences",
    "bhutada/flag_rates",
    "bhutada/timing",
    "kurian/feature_selection",
    "kurian/future_work",
    "kurian/rarity",
]
FIGURE_CATALOGS = [Path(__file__).parent / name / "figures.yaml" for name in EXPERIMENTS]
"""Those of the experiments that have figures, in the order of the figures' numbers."""
TABLE_TITLES = Path(__file__).with_name("tables.yaml")
