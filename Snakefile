# The replication of both papers. Run `snakemake`; the settings are in config.yaml.

import time

from outlierlab.replication import FIGURE_CATALOGS
from outlierlab.replication.datasets import WBCD_CLASSES as CLASSES
from outlierlab.replication.prose import format_provenance_note
from outlierlab.workflow import DEFAULT_CONFIG, RULES_DIRECTORY, config_schema


configfile: DEFAULT_CONFIG
configfile: "config.yaml"


config.update(config_schema.validate_config(config))
CHANGED_SETTINGS = config_schema.list_changed_settings(config)
PROVENANCE_NOTE = format_provenance_note(CHANGED_SETTINGS)
START_TIME = time.time()
CELL_COUNT = 699 * 9  # of the breast cancer data, which sets the resources on a cluster
IS_STUDY = False  # table1.smk also serves `outlierlab study`


include: RULES_DIRECTORY / "common.smk"  # how a rule tracks and runs its job


CATALOGS = {path.parent.name: load_figure_catalog(path) for path in FIGURE_CATALOGS}


include: RULES_DIRECTORY / "data.smk"  # the data sets
include: RULES_DIRECTORY / "table1.smk"  # classifiers and selectors on labelled data
include: RULES_DIRECTORY / "kurian.smk"  # the experiments on the first paper
include: RULES_DIRECTORY / "bhutada.smk"  # the experiments on the second paper
include: RULES_DIRECTORY / "verdicts.smk"  # the verdicts on both papers' claims
include: RULES_DIRECTORY / "extensions.smk"  # the user's own methods
include: RULES_DIRECTORY / "plots.smk"  # each experiment's figures
include: RULES_DIRECTORY / "publish.smk"  # the notebooks, the article and the site


rule all:
    """Every table, figure and notebook, the article and the site."""
    default_target: True
    input:
        gallery="figures/README.md",
        site="results/report/index.html",
        manifest="results/manifest.json",
    localrule: True


rule table1:
    """Only the first paper's Table 1 and its numbered figures."""
    input:
        source="results/source.json",
        tables=expand(
            "tables/{name}.{suffix}",
            name=["table1", "table1_comparison", "table1_malignant"],
            suffix=["csv", "md", "tex"],
        ),
        figures=list_figure_files(CATALOGS["table1"]),
        gallery="figures/README.md",
    localrule: True


rule article:
    """The article, and the results that it shows."""
    input:
        pdf=ARTICLE,
    localrule: True


rule book:
    """The site, and the results that it shows."""
    input:
        site="results/report/index.html",
    localrule: True


rule verify:
    """Recompute the tables in an empty directory, and compare them with the stored ones."""
    input:
        job=describe_job("verify"),
    log:
        "results/logs/verify.log",
    localrule: True
    params:
        function="outlierlab.workflow.verify:verify_tables",
        tables=REPRODUCIBLE_TABLES,
        settings=select_replication_settings(config),
        snakefile=Path(workflow.basedir, "Snakefile").as_posix(),
        cores=workflow.cores,
    shell:
        RUN_JOB


onsuccess:
    hooks.print_summary(START_TIME, PROVENANCE_NOTE if CHANGED_SETTINGS else "")
