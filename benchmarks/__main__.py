"""Times ours and the peers in turn. Each part rewrites its own section of docs/performance.md."""

import argparse
import os

import faiss
from threadpoolctl import threadpool_limits

from benchmarks import commands, k_sweep, large_k, learning, named_detectors, page, search

PARTS = {
    "search": search.searches,
    "detectors": search.detectors,
    "named_detectors": named_detectors.rows,
    "classifiers": learning.classifiers,
    "c45": learning.time_c45_on_hard_tables,
    "knn": large_k.time_classifier,
    "large_k": large_k.time_detectors,
    "k_sweep": k_sweep.time_k_sweep,
    "selectors": learning.selectors,
    "commands": commands.commands,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    for part in parser.parse_args().only or PARTS:
        rows = []
        for threads in sorted({1, len(os.sched_getaffinity(0))}):
            faiss.omp_set_num_threads(threads)
            with threadpool_limits(threads):
                for row in PARTS[part](threads):
                    line = (f"{name}: {cell}" for name, cell in page.cells(row).items())
                    print(*line, sep=" | ", flush=True)
                    rows.append(row)
        page.write(part, rows)


if __name__ == "__main__":
    main()
