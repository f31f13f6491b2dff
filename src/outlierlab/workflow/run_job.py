"""The entry point of every job: `python -m outlierlab.workflow.run_job DESCRIPTION LOG`.

It loads the rule's inputs, calls the rule's function, and saves and records the results.
"""

import gc
import inspect
import logging
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import ConfigDict, validate_call

from outlierlab.core.checksum import compute_checksum
from outlierlab.core.errors import InputError
from outlierlab.core.files import DirectoryContent, load, serialize
from outlierlab.core.importing import import_object
from outlierlab.core.json_files import read_json_object
from outlierlab.workflow import job_state
from outlierlab.workflow.output_backup import OutputWriter

GC_THRESHOLD = 100_000  # Python's default of 700 allocations slows imports, numba and matplotlib
PATH_ANNOTATIONS = (Path, Mapping[str, Path])


def main(description_file: Path, log_file: Path) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C also stops compiled code at once
    gc.set_threshold(GC_THRESHOLD)
    job_directory = description_file.parent
    with FileLock(job_directory / job_state.LOCK_FILE):
        _redirect_output(log_file)
        unfinished_marker = job_directory / job_state.UNFINISHED_FILE
        unfinished_marker.write_text(log_file.as_posix(), encoding="utf-8")
        job_state.reset_future_mtimes([str(description_file)])
        start_time = time.perf_counter()
        try:
            run_job(read_json_object(description_file), job_directory)
        except (InputError, OSError) as error:
            print(error, file=sys.stderr)
            return 1
        except (Exception, SystemExit):
            traceback.print_exc()
            return 1
        print(f"Finished in {time.perf_counter() - start_time:.1f} s.")
        unfinished_marker.unlink()
    return 0


def run_job(description: Mapping[str, Any], job_directory: Path) -> None:
    input_paths = list(job_state.list_paths(description["inputs"]))
    job_state.reset_future_mtimes(input_paths)
    input_checksums = {path: compute_checksum(Path(path)) for path in input_paths}
    result = _call_function(description["parameters"], description["inputs"])

    # Serialize everything first, so that an error leaves all previous outputs unchanged.
    outputs = description["outputs"]
    results = dict.fromkeys(outputs, result) if len(outputs) == 1 else result
    contents: dict[str, bytes] = {}
    for name, paths in outputs.items():
        contents.update(_serialize_output(results[name], paths))

    # A writer reads every job's record, and Windows cannot replace a file that is being read.
    with FileLock(job_state.RECORDS_LOCK):
        writer = OutputWriter(Path())
        job_state.invalidate_record(job_directory)
        output_checksums = writer.write_files(contents)
        if isinstance(result, DirectoryContent):
            (directory,) = (Path(path).parent for path in outputs.values())
            previous = {
                name for name in writer.recorded_checksums if directory in Path(name).parents
            }
            writer.remove_files(previous - contents.keys())
        job_state.write_record(job_directory, description, input_checksums, output_checksums)


def _call_function(parameters: Mapping[str, Any], inputs: job_state.NamedFiles) -> Any:
    """Pass the rule's params, and those of its inputs that the function's signature names."""
    arguments = dict(parameters)
    reference = arguments.pop("function")
    print(f"Calling {reference}", flush=True)
    function = import_object(reference)
    for name, parameter in inspect.signature(function).parameters.items():
        if name in inputs:
            read = Path if parameter.annotation in PATH_ANNOTATIONS else _load_file
            paths = inputs[name]
            if isinstance(paths, str):
                arguments[name] = read(paths)
            else:
                arguments[name] = {_get_stem(path): read(path) for path in paths}
    # Settings arrive as plain dicts, and are converted to the annotated types.
    convert_arguments = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
    return convert_arguments(function)(**arguments)


def _serialize_output(value: Any, paths: str | list[str]) -> Iterator[tuple[str, bytes]]:
    if isinstance(paths, list):
        for path in paths:
            yield path, serialize(value[_get_stem(path)], Path(path).suffix)
    elif isinstance(value, DirectoryContent):
        for name, content in value.items():
            yield (Path(paths).parent / name).as_posix(), content
    else:
        yield paths, serialize(value, Path(paths).suffix)


def _load_file(path: str) -> Any:
    return load(Path(path))


def _get_stem(path: str) -> str:
    return Path(path).name.partition(".")[0]


def _redirect_output(log_file: Path) -> None:
    """Send all output to the log. The package's own warnings also reach the console."""
    console = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="backslashreplace")
    with log_file.open("ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    sys.stdout = sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
    for stream in (console, sys.stderr):
        logging.getLogger("outlierlab").addHandler(logging.StreamHandler(stream))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
