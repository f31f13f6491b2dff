# The experiments on Kurian and Gladston Raj's paper. table1.smk computes Table 1 itself.


TABLE1_NAMES = ["table1", "table1_comparison", "table1_malignant"]


rule summarize_table1:
    """Compute Table 1, its intervals and its paired tests, as means over the seeds."""
    input:
        job=describe_job("summarize_table1"),
        folds="results/folds.csv",
        reported="results/reported_table1.parquet",
    output:
        table1=table("table1"),
        comparison=table("table1_comparison"),
        malignant=table("table1_malignant"),
        intervals=table("table1_intervals"),
        significance=table("significance"),
        confusion=table("confusion"),
        seed_tables=update("results/table1_seeds.csv"),
    log:
        "results/logs/summarize_table1.log",
    params:
        function="outlierlab.replication.kurian.table1.experiment:summarize_table1",
        averaging=config["protocol"]["averaging"],
        margin=config["margin"],
    shell:
        RUN_JOB


rule typeset_table1:
    """Write the three versions of Table 1 as Markdown and LaTeX."""
    input:
        job=describe_job("typeset_table1"),
        tables=expand("tables/{name}.csv", name=[*TABLE1_NAMES, "feature_rankings"]),
    output:
        markdown=[table(name, "md") for name in TABLE1_NAMES],
        latex=[table(name, "tex") for name in TABLE1_NAMES],
    log:
        "results/logs/typeset_table1.log",
    params:
        function="outlierlab.replication.kurian.table1.typesetting:typeset_table1",
        settings={key: config[key] for key in ("protocol", "seeds")},
        changed_settings=CHANGED_SETTINGS,
    shell:
        RUN_JOB


rule run_protocol_grid:
    """Compute Table 1 under every combination of the unstated protocol choices."""
    input:
        job=describe_job("run_protocol_grid"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
        reported="results/reported_table1.parquet",
    output:
        grid=table("protocol_grid"),
    log:
        "results/logs/run_protocol_grid.log",
    params:
        function="outlierlab.replication.kurian.protocol_grid.experiment:run_protocol_grid",
        protocol=config["protocol"],
        seed=config["seed"],
    shell:
        RUN_JOB


rule diagnose_reported_table:
    """Measure how far the reported Table 1 is from ours, under several explanations."""
    input:
        job=describe_job("diagnose_reported_table"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
        reported="results/reported_table1.parquet",
        sweep_counts="results/feature_counts.parquet",
    output:
        diagnostics=table("table1_diagnostics"),
    log:
        "results/logs/diagnose_reported_table.log",
    params:
        function="outlierlab.replication.kurian.diagnostics.experiment:diagnose_reported_table",
        protocol=config["protocol"],
        seed=config["seed"],
        seed_count=config["seeds"],
    shell:
        RUN_JOB


rule run_features_kept:
    """Compute Table 1 for every number of selected features, under every seed."""
    input:
        job=describe_job("run_features_kept"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
    output:
        summary=update("results/selection/features_kept.parquet"),
        counts=update("results/feature_counts.parquet"),
    log:
        "results/logs/run_features_kept.log",
    priority: 1
    params:
        function="outlierlab.replication.kurian.feature_selection.experiment:run_features_kept",
        protocol=config["protocol"],
        seed=config["seed"],
        seed_count=config["seeds"],
        margin=config["margin"],
    shell:
        RUN_JOB


rule run_irrelevant_columns:
    """Compute Table 1 after adding shuffled copies of the columns."""
    input:
        job=describe_job("run_irrelevant_columns"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
    output:
        summary=update("results/selection/irrelevant_columns.parquet"),
    log:
        "results/logs/run_irrelevant_columns.log",
    params:
        function="outlierlab.replication.kurian.feature_selection.experiment:run_irrelevant_columns",
        protocol=config["protocol"],
        seed=config["seed"],
        margin=config["margin"],
        column_counts=config["open_questions"]["irrelevant_columns"],
    shell:
        RUN_JOB


rule run_wide_selection:
    """Measure the gain from feature selection on the high-dimensional data sets."""
    input:
        job=describe_job("run_wide_selection"),
        classifiers=COMPILED_CLASSIFIERS,
        dataset_files=DATASET_FILES,
    output:
        summary=update("results/selection/wide_selection.parquet"),
    log:
        "results/logs/run_wide_selection.log",
    params:
        **config["wide_selection"],
        function="outlierlab.replication.kurian.feature_selection.wide_selection:run_wide_selection",
        protocol=config["protocol"],
        seed=config["seed"],
    shell:
        RUN_JOB


rule join_feature_selection:
    """Join the three experiments on feature selection into one table."""
    input:
        job=describe_job("join_feature_selection"),
        parts=expand(
            "results/selection/{name}.parquet",
            name=["features_kept", "irrelevant_columns", "wide_selection"],
        ),
    output:
        joined=table("feature_selection"),
    log:
        "results/logs/join_feature_selection.log",
    params:
        function="outlierlab.replication.joining:join_experiments",
    shell:
        RUN_JOB


rule run_future_work:
    """Compare PCA, a tuned k-NN and two baselines with the paper's classifiers."""
    input:
        job=describe_job("run_future_work"),
        classifiers=COMPILED_CLASSIFIERS,
        data="results/data.parquet",
    output:
        methods=table("future_work"),
        tuning=update("results/tuned_knn.csv"),
    log:
        "results/logs/run_future_work.log",
    params:
        function="outlierlab.replication.kurian.future_work.experiment:run_future_work",
        protocol=config["protocol"],
        seed=config["seed"],
        margin=config["margin"],
        neighbor_counts=config["open_questions"]["neighbors"],
        inner_fold_count=config["open_questions"]["inner_folds"],
        tree_count=config["open_questions"]["trees"],
    shell:
        RUN_JOB


rule run_rarity:
    """Compare classifiers with detectors as malignant training rows become rare."""
    input:
        job=describe_job("run_rarity"),
        classifiers=COMPILED_CLASSIFIERS,
        detectors=COMPILED_DETECTORS,
        data="results/data.parquet",
    output:
        replicates=update("results/rarity_draws.csv"),
        summary=table("rarity"),
    log:
        "results/logs/run_rarity.log",
    params:
        **config["rarity"],
        function="outlierlab.replication.kurian.rarity.experiment:run_rarity",
        protocol=config["protocol"],
        seed=config["seed"],
    shell:
        RUN_JOB


rule run_novelty:
    """Compare classifiers with one-class models on an outlier class that training excludes."""
    input:
        job=describe_job("run_novelty"),
        classifiers=COMPILED_CLASSIFIERS,
        detectors=COMPILED_DETECTORS,
        dataset_files=DATASET_FILES,
        class_file=ancient("data/benchmark/classes.csv"),
    output:
        replicates=update("results/novelty_draws.csv"),
        summary=table("novelty"),
    log:
        "results/logs/run_novelty.log",
    params:
        **config["novelty"],
        function="outlierlab.replication.kurian.novelty.experiment:run_novelty",
        protocol=config["protocol"],
        seed=config["seed"],
    shell:
        RUN_JOB


rule run_single_columns:
    """Compare Grubbs's, Rosner's and Dixon's tests with IQR fences on univariate samples."""
    input:
        job=describe_job("run_single_columns"),
        detectors=COMPILED_DETECTORS,
    output:
        replicates=update("results/single_column_draws.csv"),
        summary=table("single_columns"),
    log:
        "results/logs/run_single_columns.log",
    params:
        **config["single_columns"],
        function="outlierlab.replication.kurian.single_columns.experiment:run_single_columns",
        alpha=config["alpha"],
        seed=config["seed"],
    shell:
        RUN_JOB
