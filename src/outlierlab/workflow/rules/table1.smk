# Classifiers, selectors and detectors on the labelled table in results/data.parquet. Both the
# replication and `outlierlab study` include these rules.

# On a cluster, the memory and the time limit grow with the table.
TABLE_RESOURCES = {"mem_mb": 1500 + CELL_COUNT // 5000, "runtime": 10 + CELL_COUNT // 20000}


rule cross_validate:
    """Cross-validate every classifier with every selector on the same folds."""
    input:
        job=describe_job("cross_validate"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
    output:
        folds=update("results/folds.csv"),
        mistakes=update("results/mistakes.parquet"),
        rankings=table("feature_rankings"),
    log:
        "results/logs/cross_validate.log",
    threads: 1 if CELL_COUNT < 100_000 else 4
    resources:
        **TABLE_RESOURCES,
    params:
        function="outlierlab.evaluation.classification:cross_validate",
        protocol=config["protocol"],
        seed=config["seed"],
        all_selectors=not IS_STUDY,
        seed_count=config.get("seeds", 1),
    shell:
        RUN_JOB


rule time_classifiers:
    """Measure each classifier's CPU time to fit and to predict."""
    input:
        job=describe_job("time_classifiers"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
    output:
        timings=table("timing_classifiers", timed=True),
    log:
        "results/logs/time_classifiers.log",
    resources:
        **TABLE_RESOURCES,
    params:
        function="outlierlab.evaluation.classification:time_classifiers",
        protocol=config["protocol"],
        seed=config["seed"],
    shell:
        RUN_JOB


rule compare_supervision:
    """Compare detectors that see no labels with classifiers that do, on Table 1's folds."""
    input:
        job=describe_job("compare_supervision"),
        classifiers=COMPILED_CLASSIFIERS,
        detectors=COMPILED_DETECTORS,
        data="results/data.parquet",
    output:
        comparison=table("detectors_and_classifiers"),
    log:
        "results/logs/compare_supervision.log",
    resources:
        **TABLE_RESOURCES,
    params:
        function="outlierlab.evaluation.supervision:compare_supervision",
        with_consensus=IS_STUDY,
        protocol=config["protocol"],
        seed=config["seed"],
        comparison=config["comparison"],
    shell:
        RUN_JOB
