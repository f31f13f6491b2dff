"""Labelled tables, read from a folder."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Mask
from outlierlab.core.seeds import generator

MOST_ROWS = 3000  # so that the slower peers take seconds
ANSWERS = ["outlier", "fault", "fault_column"]  # columns that are not features


class Task(NamedTuple):
    family: str
    name: str
    table: pd.DataFrame
    is_outlier: Mask
    planted: pd.DataFrame | None = None  # `fault` and `fault_column`, if cells were made wrong


def named(X: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(X).add_prefix("x")


def files_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.npz"), *folder.glob("*.parquet")])


def read(file: Path) -> Task:
    """From .npz with `X` and `y`, or Parquet with a column `outlier`. The folder is its family."""
    if file.suffix == ".npz":
        with np.load(file) as arrays:
            table = named(arrays["X"].astype(float)).assign(outlier=arrays["y"])
    else:
        table = pd.read_parquet(file)
    kept = np.sort(generator(0, file.stem).permutation(len(table))[:MOST_ROWS])
    table = table.iloc[kept].reset_index(drop=True)
    return Task(
        family=file.absolute().parent.name,
        name=file.stem,
        table=table.drop(columns=ANSWERS, errors="ignore"),
        is_outlier=table["outlier"].to_numpy() == 1,
        planted=table[["fault", "fault_column"]] if "fault_column" in table else None,
    )
