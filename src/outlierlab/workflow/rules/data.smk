# The data sets. A job's record tracks their content, so `ancient` ignores their file times.

import csv

from outlierlab.workflow import PROJECT_DIRECTORY

BENCHMARK_INDEX = (PROJECT_DIRECTORY / "data/benchmark/index.csv").read_text("utf-8")
DATASET_NAMES = [row["dataset"] for row in csv.DictReader(BENCHMARK_INDEX.splitlines())]
DATASET_FILES = ancient(expand("data/benchmark/{name}.npz", name=DATASET_NAMES))
WBCD_FILE = "data/breast-cancer-wisconsin.data"
REPORTED_TABLE_FILE = "data/kurian_table1.csv"


rule download_wbcd:
    """Download the breast cancer data from UCI, and check the copy in data/ against them."""
    input:
        job=describe_job("download_wbcd"),
        data_file=ancient(WBCD_FILE),
    output:
        source=update("results/source.json"),
    log:
        "results/logs/download_wbcd.log",
    params:
        function="outlierlab.replication.datasets.download:download_wbcd",
        offline=config["offline"],
        timeout=config["download_timeout"],
    shell:
        RUN_JOB


rule load_wbcd:
    """Verify and read the Wisconsin breast cancer data."""
    input:
        job=describe_job("load_wbcd"),
        data_file=ancient(WBCD_FILE),
    output:
        data=update("results/data.parquet"),
        about=update("results/about.json"),
    log:
        "results/logs/load_wbcd.log",
    params:
        function="outlierlab.replication.datasets.wbcd:load_wbcd",
    shell:
        RUN_JOB


rule load_reported_table:
    """Verify and read the values of the first paper's Table 1."""
    input:
        job=describe_job("load_reported_table"),
        data_file=ancient(REPORTED_TABLE_FILE),
    output:
        reported=update("results/reported_table1.parquet"),
    log:
        "results/logs/load_reported_table.log",
    params:
        function="outlierlab.replication.datasets.reported_table:load_reported_table",
    shell:
        RUN_JOB
