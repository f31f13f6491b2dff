"""Runs each detector on each data set in worker processes, with checkpoints for resuming."""

import pickle
import pickletools
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle
import joblib
import pandas as pd
from joblib.externals.loky import ProcessPoolExecutor
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from outlierlab.comparison.datasets import TaskFactory
from outlierlab.core.checksum import compute_checksum
from outlierlab.core.errors import InputError
from outlierlab.core.json_files import read_json_object, write_json
from outlierlab.evaluation.adapters import score_outliers
from outlierlab.evaluation.detector_set import RANKING_METRICS, compute_ranking_metrics
from outlierlab.workflow.fingerprint import compute_fingerprint, find_source_file

WORKER_IDLE_TIMEOUT_SECONDS = 30  # so that workers exit if the parent process is killed
SCORE_COLUMNS = ["dataset", "detector", *RANKING_METRICS, "seconds", "error"]
Outcome = dict[str, Any]


class Job(NamedTuple):
    dataset: str
    detector: str
    arguments: tuple[bytes, TaskFactory, int]  # of `_evaluate_detector`
    checkpoint: Path


def run_jobs(
    detectors: Mapping[str, Any],
    tasks: Mapping[str, TaskFactory],
    seed: int,
    worker_count: int,
    checkpoint_directory: Path,
) -> pd.DataFrame:
    """Return a row of `SCORE_COLUMNS` for each data set and detector.

    A checkpoint is reused only with the same data and code. All are deleted after a complete run,
    because a detector may also depend on things that its code does not show, such as a file.
    """
    pickles = {name: _pickle_detector(name, detector) for name, detector in detectors.items()}
    code_hashes = {name: _hash_code(content) for name, content in pickles.items()}
    jobs = []
    for dataset, make_tasks in tasks.items():
        data_hash = joblib.hash(make_tasks)
        for name, content in pickles.items():
            key = joblib.hash((dataset, name, data_hash, code_hashes[name], seed))
            checkpoint = checkpoint_directory / f"{key}.json"
            jobs.append(Job(dataset, name, (content, make_tasks, seed), checkpoint))

    outcomes = {job.checkpoint: read_json_object(job.checkpoint) for job in jobs}
    pending = [job for job in jobs if not outcomes[job.checkpoint]]
    finished_count = len(jobs) - len(pending)
    with tqdm(desc="Comparing", total=len(jobs), initial=finished_count, mininterval=1) as progress:
        for job, outcome in _run_in_workers(pending, worker_count):
            outcomes[job.checkpoint] = outcome
            if "error" not in outcome:
                with suppress(OSError):  # a run does not depend on its checkpoints
                    write_json(outcome, job.checkpoint)
            progress.update()
    for job in jobs:
        with suppress(OSError):
            job.checkpoint.unlink()
    rows = [{"dataset": j.dataset, "detector": j.detector} | outcomes[j.checkpoint] for j in jobs]
    return pd.DataFrame(rows, columns=SCORE_COLUMNS).astype({"error": "str"})


def _run_in_workers(jobs: Sequence[Job], worker_count: int) -> Iterator[tuple[Job, Outcome]]:
    """Yield each job's outcome. A job that kills its worker gets an error, and the rest go on."""
    unfinished = list(jobs)
    while unfinished:
        executor = ProcessPoolExecutor(worker_count, timeout=WORKER_IDLE_TIMEOUT_SECONDS)
        try:
            with suppress(BrokenExecutor):
                futures = {executor.submit(_evaluate_detector, *j.arguments): j for j in unfinished}
                for future in as_completed(futures):
                    job, outcome = futures[future], future.result()
                    unfinished = [other for other in unfinished if other is not job]
                    yield job, outcome
        finally:
            executor.shutdown(kill_workers=True)
        # Jobs start in order, so the one that killed a worker is among the first unfinished ones.
        suspects, unfinished = unfinished[:worker_count], unfinished[worker_count:]
        if len(jobs) == 1 and suspects:
            yield jobs[0], {"error": "its process crashed or ran out of memory"}
        else:
            for job in suspects:
                yield from _run_in_workers([job], 1)


def _evaluate_detector(pickled_detector: bytes, make_tasks: TaskFactory, seed: int) -> Outcome:
    """The mean metrics and seconds over the replicates, or else the `error` that was raised."""
    records = []
    try:
        detector = pickle.loads(pickled_detector)
        with threadpool_limits(1):
            for X, is_outlier in make_tasks():
                start_time = time.perf_counter()
                scores = score_outliers(detector, X, seed)
                seconds = time.perf_counter() - start_time
                records.append(compute_ranking_metrics(is_outlier, scores) | {"seconds": seconds})
    except (Exception, SystemExit) as error:
        return {"error": " ".join(f"{type(error).__name__}: {error}".split())}
    return pd.DataFrame(records).mean().to_dict()


def _pickle_detector(name: str, detector: Any) -> bytes:
    try:
        return cloudpickle.dumps(detector)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"Detector {name!r} cannot be sent to a worker: {error}") from None


def _hash_code(content: bytes) -> str:
    """Identify a pickle together with the source files and libraries that it refers to."""
    strings = {argument for _, argument, _ in pickletools.genops(content) if type(argument) is str}
    modules = [name for name in sorted(strings) if getattr(sys.modules.get(name), "__spec__", None)]
    fingerprint = compute_fingerprint(modules)
    # The fingerprint caches its checksums, but a file may have been edited since an earlier call.
    paths = filter(None, map(find_source_file, fingerprint["sources"]))
    return joblib.hash((content, fingerprint["libraries"], list(map(compute_checksum, paths))))
