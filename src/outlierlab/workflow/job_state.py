"""Decides from file contents, not from modification times, whether a job is up to date.

Each job has a directory in results/jobs/. Its description file holds the function, the arguments,
the file names and the fingerprint of the code, and is an input of the rule. Its record holds the
description and the file checksums of the last successful run. When the two disagree, the
description file is rewritten, so that Snakemake sees an updated input.
"""

import hashlib
import json
import os
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from outlierlab.core.checksum import compute_checksum
from outlierlab.core.json_files import read_json_object, write_json
from outlierlab.workflow.fingerprint import compute_fingerprint, find_source_file

JOBS_DIRECTORY = Path("results/jobs")
RECORDS_LOCK = JOBS_DIRECTORY / "records.lock"
RECORD_FILE = "record.json"
UNFINISHED_FILE = "unfinished"  # exists from a job's start until it succeeds; holds the log's path
LOCK_FILE = "lock"
SERIALIZATION_MODULES = ["outlierlab.core.files", "pyarrow"]  # they load and save for every job
DATA_SUFFIXES = (".csv", ".json", ".parquet")
OBJECT_REFERENCE = re.compile(r'"([\w.]+):[\w.]+"')  # a JSON string of the form "module:name"
MTIME_RESOLUTION_SECONDS = 2  # of FAT, the coarsest common file system

NamedFiles = Mapping[str, str | list[str]]


def build_description(
    parameters: Mapping[str, Any], inputs: NamedFiles, outputs: NamedFiles, modules: Iterable[str]
) -> dict[str, Any]:
    """The fingerprint covers `modules`, and the module of each "module:name" in `parameters`."""
    parameters_json = json.dumps(parameters, ensure_ascii=False)
    referenced = OBJECT_REFERENCE.findall(parameters_json)
    return {
        "parameters": json.loads(parameters_json),
        "inputs": inputs,
        "outputs": outputs,
        "fingerprint": compute_fingerprint([*referenced, *modules, *SERIALIZATION_MODULES]),
    }


def prepare_job(name: str, description: dict[str, Any]) -> tuple[str, bool]:
    """Write the description file if needed. Returns its path, and whether the job is up to date."""
    # The name depends on the content, so a dry run with other settings cannot affect a running job.
    digest = hashlib.sha256(json.dumps(description).encode()).hexdigest()[:16]
    path = JOBS_DIRECTORY / name / f"description-{digest}.json"
    record = read_json_object(path.with_name(RECORD_FILE))
    is_current = record.get("digest") == digest and _has_recorded_files(record)
    if not is_current:
        _remove_outdated_bytecode(description["fingerprint"], record.get("fingerprint", {}))
        reset_future_mtimes(list_paths(description["outputs"]))
    if not is_current or not read_json_object(path):
        # Snakemake ignores a newer input whose checksum is unchanged, so include the time.
        write_json(description | {"digest": digest, "time": time.time()}, path)
    return path.as_posix(), is_current


def invalidate_record(job_directory: Path) -> None:
    """Mark the job as outdated, in case it is killed while it replaces its outputs."""
    path = job_directory / RECORD_FILE
    write_json(read_json_object(path) | {"digest": None}, path)


def write_record(
    job_directory: Path,
    description: Mapping[str, Any],
    input_checksums: Mapping[str, str | None],
    output_checksums: Mapping[str, str | None],
) -> None:
    record = {
        "digest": description["digest"],
        "fingerprint": description["fingerprint"],
        "inputs": input_checksums,
        "outputs": output_checksums,
    }
    write_json(record, job_directory / RECORD_FILE)


def list_finished_jobs(directory: Path, start_time: float) -> list[str]:
    """The jobs that have written their record since `start_time`."""
    records = (directory / JOBS_DIRECTORY).glob(f"*/{RECORD_FILE}")
    return [path.parent.name for path in records if path.stat().st_mtime >= start_time]


def list_paths(files: NamedFiles) -> Iterator[str]:
    for paths in files.values():
        yield from [paths] if isinstance(paths, str) else paths


def reset_future_mtimes(paths: Iterable[str]) -> None:
    """Snakemake never finds a file from the future outdated, and rejects it as an input."""
    past = time.time() - MTIME_RESOLUTION_SECONDS
    for path in map(Path, paths):
        with suppress(OSError):  # a missing or read-only file
            if path.stat().st_mtime > time.time():
                os.utime(path, (past, past))


def _has_recorded_files(record: Mapping[str, Any]) -> bool:
    """Whether the inputs and data outputs are unchanged, and the other outputs exist.

    Later results are computed from the data outputs, so a modified one must be recomputed. A
    modified notebook or figure can stay until its job reruns.
    """
    outputs = record["outputs"]
    data_outputs = {path: outputs[path] for path in outputs if path.endswith(DATA_SUFFIXES)}
    expected = record["inputs"] | data_outputs
    if not all(Path(path).exists() for path in outputs):
        return False
    return all(compute_checksum(Path(path)) == checksum for path, checksum in expected.items())


def _remove_outdated_bytecode(current: Mapping[str, Any], recorded: Mapping[str, Any]) -> None:
    """Python reuses cached bytecode if the source has the same size and modification time."""
    for module, checksum in current["sources"].items():
        if recorded.get("sources", {}).get(module, checksum) != checksum:
            with suppress(OSError):
                Path(cache_from_source(str(find_source_file(module)))).unlink()
