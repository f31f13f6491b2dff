"""Whole processes: `detect` beside pandas with Isolation Forest, and `study`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import Row, compile_libraries

# A child's peak memory includes its parent's at the fork, so a small process starts each command.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
PEER = """
import sys, joblib, pandas
from sklearn.ensemble import IsolationForest
X = pandas.read_csv(sys.argv[1], engine="pyarrow")
with joblib.parallel_config("threading", n_jobs=int(sys.argv[2])):
    print(IsolationForest().fit(X).score_samples(X).argmin())
"""
OURS = ["-m", "outlierlab"]
TURNS = 3


def _run(*arguments: object, **environment: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of one Python process."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    kilobytes = subprocess.check_output(command, env=os.environ | environment)
    return time.perf_counter() - start, int(kilobytes) / 1000


def _once(work: str, threads: int, *arguments: object, **environment: str) -> Row:
    seconds, megabytes = _run(*OURS, *arguments, **environment)
    return Row("commands", work, threads, seconds, megabytes=megabytes)


def _beside_peer(work: str, threads: int, path: Path) -> Row:
    commands = {
        "ours": [*OURS, "detect", path],
        "Isolation Forest": ["-c", PEER, path, 1],
        "The same, threaded": ["-c", PEER, path, threads],
    }
    turns = [{name: _run(*each) for name, each in commands.items()} for _ in range(TURNS)]
    times = {name: statistics.median(turn[name][0] for turn in turns) for name in commands}
    megabytes = max(turn["ours"][1] for turn in turns)
    return Row("commands", work, threads, times.pop("ours"), times, megabytes)


def _table(folder: str, n: int, d: int, labelled: bool = False) -> Path:
    """Gaussian rows with four decimals, 5% of them with a wider spread."""
    rng = np.random.default_rng(0)
    wide = rng.random(n) < 0.05
    X = rng.standard_normal((n, d)) * np.where(wide, 1.3, 1)[:, None]
    table = pd.DataFrame(X.round(4)).add_prefix("x")
    if labelled:
        table["kind"] = np.where(wide, "wide", "usual")
    path = Path(folder, "table.csv")
    csv.write_csv(pa.table(table), path)
    return path


def commands(threads: int) -> Iterator[Row]:
    if threads < len(os.sched_getaffinity(0)):
        return
    compile_libraries()
    with tempfile.TemporaryDirectory() as folder:
        path, cold = _table(folder, 700, 9), {"NUMBA_CACHE_DIR": f"{folder}/cache"}
        yield _once("detect 700 x 9, first run", threads, "detect", path, **cold)
        for n, d in [(700, 9), (100_000, 30), (1_000_000, 50)]:
            yield _beside_peer(f"detect {n:,} x {d}", threads, _table(folder, n, d))
        out = ["--out", Path(folder, "out.csv")]
        yield _once("The same, with --out", threads, "detect", path, *out)
        codes = np.random.default_rng(0).integers(50, size=(20_000, 100))
        pd.DataFrame(codes).astype(str).radd("c").add_prefix("x").to_csv(path, index=False)
        yield _once("detect 20,000 x 100 nominal", threads, "detect", path)
        yield _once("detect 20,000 x 100 numeric", threads, "detect", _table(folder, 20_000, 100))
        study = ["study", _table(folder, 5000, 30, labelled=True), "--out", Path(folder, "study")]
        yield _once("study 5,000 x 30", threads, *study, "--label", "kind", "--outlier", "wide")
