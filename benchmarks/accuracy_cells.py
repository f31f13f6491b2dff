"""Whether `detect` flags the right cells: on generated tables, and on public ones with errors."""

import json
from itertools import product
from pathlib import Path

import pandas as pd

import outlierlab
from benchmarks.error_tables import CASES
from outlierlab.core.seeds import generator

ROW_COUNTS, REPEAT_COUNT = [100, 500, 3000], 10


def score_generated_tables() -> pd.DataFrame:
    """How many tables of each kind have exactly their wrong cells flagged."""
    runs = []
    for (kind, make_case), row_count, repeat in product(
        CASES.items(), ROW_COUNTS, range(REPEAT_COUNT)
    ):
        table, expected = make_case(row_count, generator(1, kind, row_count, repeat))
        cells = outlierlab.detect_cells(table)
        is_right = set(zip(cells["row"], cells["column"], strict=True)) == expected
        runs += [(name, f"{row_count:,} rows", is_right) for name in (kind, "all")]
    groups = pd.DataFrame(runs).groupby([0, 1], sort=False)[2]
    counts = groups.agg(lambda each: f"{each.sum()}/{len(each)}").unstack(sort=False)
    return counts.loc[[*CASES, "all"]].rename_axis(index="Flagged exactly right", columns=None)


def score_known_errors(path: Path) -> pd.DataFrame:
    """`path` is JSON that maps the name of each file beside it to {"rows": [its wrong rows]}."""
    counts = {}
    for name, entry in json.loads(path.read_bytes()).items():
        is_flagged = outlierlab.detect(path.parent / name)["is_outlier"]
        counts[name.split(".")[0]] = {
            "Rows": len(is_flagged),
            "Known errors": len(entry["rows"]),
            "Found": is_flagged[entry["rows"]].sum(),
            "Flags": is_flagged.sum(),
        }
    return pd.DataFrame(counts).T.rename_axis("Table")
