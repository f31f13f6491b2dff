"""The Wisconsin breast cancer data, read from the copy in data/."""

from pathlib import Path
from typing import Any

import pandas as pd

from outlierlab.replication.datasets import WBCD_CLASSES
from outlierlab.replication.datasets.integrity import verify_checksum

SHA256 = "402c585309c399237740f635ef9919dc512cca12cbeb20de5e563a4593f22b64"
COLUMNS = [
    "Sample_code_number",
    "Clump_thickness",
    "Uniformity_of_cell_size",
    "Uniformity_of_cell_shape",
    "Marginal_adhesion",
    "Single_epithelial_cell_size",
    "Bare_nuclei",
    "Bland_chromatin",
    "Normal_nucleoli",
    "Mitoses",
    "Class",
]


def read_wbcd(data_file: Path) -> pd.DataFrame:
    """All columns of UCI's file, with NaN for missing values."""
    verify_checksum(data_file, SHA256)
    return pd.read_csv(data_file, names=COLUMNS, na_values="?", dtype=float)


def load_wbcd(data_file: Path) -> dict[str, Any]:
    """`data`: the grades and, last, whether a row is malignant. `about`: the classes' names."""
    table = read_wbcd(data_file)
    data = table[COLUMNS[1:-1]].rename(columns=lambda name: name.replace("_", " "))
    data["malignant"] = table.Class == 4
    return {"data": data, "about": WBCD_CLASSES}
