"""The values that Kurian and Gladston Raj report in their Table 1."""

from pathlib import Path

import pandas as pd

from outlierlab.replication.datasets.integrity import verify_checksum

SHA256 = "8bd548f20a63cd129905ac0cc7cd53761b0ce4ba5d336c2c3e78608f7c1b4ac1"


def load_reported_table(data_file: Path) -> pd.DataFrame:
    """One row for each classifier and selector, with the metrics in percent."""
    verify_checksum(data_file, SHA256)
    return pd.read_csv(data_file)
