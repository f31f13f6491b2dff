# The study of a user's own table. `outlierlab study` writes its data and its settings.

import json
from pathlib import Path

from outlierlab.study import FIGURE_CATALOG

PROVENANCE_NOTE = f"Made with seed {config['seed']}."
CHANGED_SETTINGS = []
ABOUT = json.loads(Path("results/about.json").read_bytes())
CLASSES = {key: ABOUT[key] for key in ("normal", "outlier", "positive")}
CELL_COUNT = config["cells"]
IS_STUDY = True  # adds the default detector, and omits the Gini reading that ignores the class


include: "common.smk"


CATALOGS = {"study": load_figure_catalog(FIGURE_CATALOG)}


include: "table1.smk"
include: "plots.smk"


rule summarize_folds:
    """Compute Table 1, its intervals and its paired tests from the folds' confusion counts."""
    input:
        job=describe_job("summarize_folds"),
        folds="results/folds.csv",
        about="results/about.json",
    output:
        table1=table("table1"),
        intervals=table("table1_intervals"),
        significance=table("significance"),
        confusion=table("confusion"),
    log:
        "results/logs/summarize_folds.log",
    params:
        function="outlierlab.evaluation.summaries:summarise_folds",
        averaging=config["protocol"]["averaging"],
        margin=config["margin"],
    shell:
        RUN_JOB


rule typeset_table1:
    """Write Table 1 as Markdown and LaTeX."""
    input:
        job=describe_job("typeset_table1"),
        table="tables/table1.csv",
        about="results/about.json",
    output:
        markdown=table("table1", "md"),
        latex=table("table1", "tex"),
    log:
        "results/logs/typeset_table1.log",
    params:
        function="outlierlab.display.typeset:typeset_user_table1",
        provenance_note=PROVENANCE_NOTE,
    shell:
        RUN_JOB


rule summarize_study:
    """Rank the combinations, and list the best one's features, rules and mistakes."""
    input:
        job=describe_job("summarize_study"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
        about="results/about.json",
        folds="results/folds.csv",
        mistakes="results/mistakes.parquet",
        rankings="tables/feature_rankings.csv",
    output:
        standings=table("standings"),
        misclassified=table("misclassified"),
        tree=table("tree", "txt"),
        answer=update("results/answer.json"),
    log:
        "results/logs/summarize_study.log",
    resources:
        **TABLE_RESOURCES,
    params:
        function="outlierlab.study.summary:summarize_study",
        protocol=config["protocol"],
        alpha=config["alpha"],
    shell:
        RUN_JOB


TABLES = list(map_tables_to_functions())


rule build_report:
    """Write the study's HTML report."""
    default_target: True
    input:
        job=describe_job("build_report"),
        tables=TABLES,
        figures=list_figure_files(CATALOGS["study"]),
        templates=list_package_files("display/templates/*", "study/templates/*"),
        about="results/about.json",
        answer="results/answer.json",
    output:
        page=update("results/report/index.html"),
    log:
        "results/logs/build_report.log",
    params:
        function="outlierlab.study.report:build_report",
        settings=config,
        catalog=CATALOGS["study"],
        files=TABLES,
    shell:
        RUN_JOB
