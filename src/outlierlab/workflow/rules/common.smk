# How every rule tracks and runs its job. docs/workflow.md explains the conventions.

import os
import sys
from pathlib import Path

from outlierlab.core.importing import extend_module_search_path
from outlierlab.display.catalog import read_catalog
from outlierlab.workflow import PACKAGE_DIRECTORY, hooks, job_state
from outlierlab.workflow.fingerprint import list_script_imports

# -P keeps a user's file in the working directory from shadowing a library.
RUN_JOB = "{sys.executable:q} -P -m outlierlab.workflow.run_job {input.job:q} {log:q}"
COMPILED_CLASSIFIERS = "results/compiled_classifiers.txt"
COMPILED_DETECTORS = "results/compiled_detectors.txt"
JOB_RULES = []
TIMED_TABLES = set()

extend_module_search_path()
# Jobs inherit these. Otherwise glibc unmaps each large array when it is freed, which is slow.
os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 * 2**20))
os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(256 * 2**20))


def table(name, suffix="csv", timed=False):
    """An output in tables/. A `timed` table differs between runs, so `verify` skips it."""
    path = f"tables/{name}.{suffix}"
    if timed:
        TIMED_TABLES.add(path)
    # With `update`, Snakemake keeps the previous file until the job has succeeded.
    return report(update(path), caption="table.rst", category="Tables")


def describe_job(rule_name, script=None):
    """The input that changes with the rule's params, code, libraries and input data.

    `script` names a further input whose import statements count as the job's code.
    """
    JOB_RULES.append(rule_name)

    def write_description(wildcards):
        declared = getattr(rules, rule_name)
        inputs = fill_wildcards(declared.input, wildcards)
        modules = list_script_imports(Path(inputs[script]).read_text("utf-8")) if script else []
        outputs = fill_wildcards(declared.output, wildcards)
        parameters = dict(declared.params.items())
        description = job_state.build_description(parameters, inputs, outputs, modules)
        path, is_current = job_state.prepare_job("-".join([rule_name, *wildcards]), description)
        return ancient(path) if is_current else path

    return write_description


def fill_wildcards(named_files, wildcards):
    def fill_path(path):
        return str(path).format(**dict(wildcards.items()))

    return {
        name: fill_path(paths) if isinstance(paths, str) else list(map(fill_path, paths))
        for name, paths in named_files.items()
        if name != "job"
    }


def map_tables_to_functions():
    """The files that the rules defined so far write to tables/, each with its function."""
    return {
        str(path): getattr(rules, name).params.function
        for name in JOB_RULES
        for path in getattr(rules, name).output
        if path.startswith("tables/")
    }


def load_figure_catalog(path):
    return {name: entry.model_dump() for name, entry in read_catalog([path], config).items()}


def list_figure_files(names):
    return expand("figures/{name}.{format}", name=names, format=["png", "pdf", "svg"])


def list_package_files(*patterns):
    paths = (path for pattern in patterns for path in sorted(PACKAGE_DIRECTORY.glob(pattern)))
    return list(map(declare_source_file, paths))


def declare_source_file(path):
    """An input that no rule writes. A relative path stays valid when the checkout is moved."""
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return ancient(path.as_posix())


onstart:
    global directory_lock
    directory_lock = hooks.start_run()


onerror:
    hooks.print_failed_jobs()


rule compile_classifiers:
    """Compile the classifiers once, so that parallel jobs find them in numba's cache."""
    input:
        job=describe_job("compile_classifiers"),
    output:
        marker=update(COMPILED_CLASSIFIERS),
    log:
        "results/logs/compile_classifiers.log",
    params:
        function="outlierlab.workflow.compile_classifiers:compile_classifiers",
    shell:
        RUN_JOB


rule compile_detectors:
    """Compile the detectors once, so that parallel jobs find them in numba's cache."""
    input:
        job=describe_job("compile_detectors"),
    output:
        marker=update(COMPILED_DETECTORS),
    log:
        "results/logs/compile_detectors.log",
    params:
        function="outlierlab.workflow.compile_detectors:compile_detectors",
    shell:
        RUN_JOB
