"""Joins the results of related experiments into one table."""

from collections.abc import Mapping

import pandas as pd


def join_experiments(parts: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Stack the tables under a column `experiment`. Every key column precedes `metric`."""
    joined = pd.concat(parts, names=["experiment"]).reset_index(level="experiment")
    keys = [name for part in parts.values() for name in part.loc[:, :"metric"].columns[:-1]]
    return joined[list(dict.fromkeys(["experiment", *keys, *joined]))]
