# The user's own methods. A rule exists only if `extensions` in the configuration calls for it.

from outlierlab.core.errors import InputError
from outlierlab.replication.extensions import FIGURE_CATALOG

EXTENSIONS = config["extensions"]
USER_NAMES = [name for methods in EXTENSIONS.values() for name in methods]
SYNTHETIC_PARAMS = {
    key: config["synthetic"][key] for key in ("rows", "share", "dimensions", "repeats")
}

if USER_NAMES:
    # Imported only here, because it loads scikit-learn.
    from outlierlab.replication.extensions.validation import check_extensions

    try:
        check_extensions(config)
    except InputError as error:
        sys.exit(f"Configuration error: {error}")


if EXTENSIONS["classifiers"] or EXTENSIONS["selectors"]:

    rule run_extended_table1:
        """Cross-validate the user's classifiers and selectors on the folds of the first seed."""
        input:
            job=describe_job("run_extended_table1"),
            compiled=COMPILED_CLASSIFIERS,
            data="results/data.parquet",
            about="results/about.json",
        output:
            table1=table("table1_extended"),
            intervals=table("table1_extended_intervals"),
            significance=table("table1_extended_significance"),
        log:
            "results/logs/run_extended_table1.log",
        params:
            function="outlierlab.replication.extensions.classification:run_extended_table1",
            classifiers=EXTENSIONS["classifiers"],
            selectors=EXTENSIONS["selectors"],
            protocol=config["protocol"],
            seed=config["seed"],
            margin=config["margin"],
        shell:
            RUN_JOB

    rule typeset_extended_table1:
        """Write the extended Table 1 as Markdown and LaTeX."""
        input:
            job=describe_job("typeset_extended_table1"),
            table="tables/table1_extended.csv",
            about="results/about.json",
        output:
            markdown=table("table1_extended", "md"),
            latex=table("table1_extended", "tex"),
        log:
            "results/logs/typeset_extended_table1.log",
        params:
            function="outlierlab.display.typeset:typeset_user_table1",
            provenance_note=f"It uses the folds of seed {config['seed']}. {PROVENANCE_NOTE}",
            user_names=USER_NAMES,
        shell:
            RUN_JOB


if EXTENSIONS["detectors"]:

    rule run_extended_detection:
        """Run the user's detectors on the replication's synthetic designs."""
        input:
            job=describe_job("run_extended_detection"),
            compiled=COMPILED_DETECTORS,
        output:
            summary=table("detection_extended"),
        log:
            "results/logs/run_extended_detection.log",
        params:
            **SYNTHETIC_PARAMS,
            function="outlierlab.replication.extensions.detection:run_synthetic_detection",
            detectors=EXTENSIONS["detectors"],
            seed=config["seed"],
        shell:
            RUN_JOB

    rule run_extended_real_detection:
        """Run the user's detectors on the real data sets."""
        input:
            job=describe_job("run_extended_real_detection"),
            compiled=COMPILED_DETECTORS,
            dataset_files=DATASET_FILES,
        output:
            summary=table("real_detection_extended"),
        log:
            "results/logs/run_extended_real_detection.log",
        params:
            function="outlierlab.replication.extensions.detection:run_real_detection",
            detectors=EXTENSIONS["detectors"],
            share=config["tasks"]["share"],
            draws=config["tasks"]["draws"],
            seed=config["seed"],
        shell:
            RUN_JOB


if EXTENSIONS["designs"]:

    rule run_extended_designs:
        """Run the reference detectors, and the user's, on the user's synthetic designs."""
        input:
            job=describe_job("run_extended_designs"),
            compiled=COMPILED_DETECTORS,
        output:
            summary=table("designs_extended"),
        log:
            "results/logs/run_extended_designs.log",
        params:
            **SYNTHETIC_PARAMS,
            function="outlierlab.replication.extensions.detection:run_synthetic_detection",
            designs=EXTENSIONS["designs"],
            detectors=EXTENSIONS["detectors"],
            seed=config["seed"],
        shell:
            RUN_JOB


# One catalogue for each figure, so that drawing it runs no other extension.
for figure_name, entry in load_figure_catalog(FIGURE_CATALOG).items():
    if f"tables/{entry['data'][0]}.csv" in map_tables_to_functions():
        CATALOGS[figure_name] = {figure_name: entry | {"options": {"user_names": USER_NAMES}}}
